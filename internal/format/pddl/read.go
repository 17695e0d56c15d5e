// Package pddl reads and writes sliding-tile problems in the planning language
// PDDL, and writes their domains and plans.
package pddl

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
)

// Encoding is a way to state the puzzle in PDDL.
type Encoding string

// The two encodings in use, with their usual names, which count from 1.
const (
	// IPC is that of the 2008 planning competition: (at t_3 p_ROW_COLUMN).
	IPC Encoding = "pddl"
	// Korf is that in which Korf's boards are passed around: (at t3 pCOLUMN pROW).
	Korf Encoding = "pddl-korf"
)

// LabelsComment begins the line of a problem that lists its tiles' labels in JSON.
const LabelsComment = "; labels "

// Problem is a board and its goal. A wall is a cell that neither holds a tile nor is empty, so no action
// can use it. Identical tiles are one object on several cells. The goal says nothing of an open cell.
type Problem struct {
	Name        string
	Encoding    Encoding
	Board, Goal board.Board
	// Objects names the cells row by row, and then the tiles from 1, as a problem that was read does.
	// In the Korf encoding a cell has two names. Nil stands for the usual names.
	Objects []string
	// Labels are written in a comment, and are not read.
	Labels []string
}

// Parser reads one problem, a line at a time. Names mean nothing to it: the facts give the grid.
type Parser struct {
	problem    Problem
	open       [][]string        // the first words of each list that is open
	init, goal map[string]string // the tile on each cell, or "" for the blank
	// links holds the facts "neighbor", "inc" and "dec": for each first argument, the second ones.
	links map[string]map[string][]string
}

// NewParser returns a parser that is about to read "(define".
func NewParser() *Parser {
	return &Parser{init: map[string]string{}, goal: map[string]string{}, links: map[string]map[string][]string{"neighbor": {}, "inc": {}, "dec": {}}}
}

// Done reports whether every bracket is closed.
func (p *Parser) Done() bool { return len(p.open) == 0 }

var spaceBrackets = strings.NewReplacer("(", " ( ", ")", " ) ", "\ufeff", "")

// Line reads a line, and returns its first fault.
func (p *Parser) Line(text string) (err error) {
	const deepest, longestFact = 32, 4
	text, _, _ = strings.Cut(strings.ToLower(text), ";")
	for word := range strings.FieldsSeq(spaceBrackets.Replace(text)) {
		switch top := len(p.open) - 1; {
		case word == "(" && top == deepest:
			return fmt.Errorf("brackets may nest %d deep", deepest)
		case word == "(":
			p.open = append(p.open, nil)
		case top < 0:
			return fmt.Errorf("%.20q follows the end of the problem", word)
		case word == ")":
			list := p.open[top]
			p.open = p.open[:top]
			if len(list) > 0 && err == nil {
				if err = p.closed(list); err != nil {
					err = fmt.Errorf("(%.60s): %w", strings.Join(list, " "), err)
				}
			}
		case len(p.open[top]) <= longestFact:
			p.open[top] = append(p.open[top], word)
		}
	}
	return err
}

func (p *Parser) within(name string) bool {
	return slices.ContainsFunc(p.open, func(list []string) bool { return len(list) > 0 && list[0] == name })
}

// closed takes in a list, without the lists inside it.
func (p *Parser) closed(list []string) error {
	name, args := list[0], list[1:]
	if name == "neighbour" || name == "adjacent" {
		name = "neighbor"
	}
	switch {
	case name == "domain":
		return errors.New("this is a PDDL domain, which holds no board: give the problem")
	case name == "problem" && len(args) == 1:
		p.problem.Name = args[0]
	case p.within(":goal") && name != "and":
		return p.placeTile(p.goal, name, args)
	case !p.within(":init") || name == "tile" || name == "position" || name == "=" || name == "total-cost":
	case p.links[name] != nil && len(args) == 2:
		const most = 4
		if others := p.links[name][args[0]]; len(others) > most {
			return errors.New("a cell of a grid has at most four neighbours")
		} else if !slices.Contains(others, args[1]) {
			p.links[name][args[0]] = append(others, args[1])
		}
	default:
		return p.placeTile(p.init, name, args)
	}
	return nil
}

// placeTile takes in a fact "at", "empty" or "blank". The count of a cell's names shows the encoding.
func (p *Parser) placeTile(tiles map[string]string, name string, args []string) error {
	tile := ""
	if name == "at" && len(args) > 1 {
		tile, args = args[0], args[1:]
	} else if name != "empty" && name != "blank" {
		args = nil
	}
	encoding := map[int]Encoding{1: IPC, 2: Korf}[len(args)]
	if encoding == "" {
		return errors.New("this is no fact of the two sliding-tile encodings")
	} else if p.problem.Encoding != "" && p.problem.Encoding != encoding {
		return errors.New("the two encodings are mixed")
	}
	cell := strings.Join(args, " ")
	if other, taken := tiles[cell]; taken && other != tile {
		return errors.New("the cell is taken")
	}
	p.problem.Encoding, tiles[cell] = encoding, tile
	return nil
}

// Problem returns what has been read.
func (p *Parser) Problem() (Problem, error) {
	if !p.Done() {
		return p.problem, errors.New("a bracket is not closed")
	}
	cells, width := p.gridOfNeighbours()
	if p.problem.Encoding == Korf {
		cells, width = p.gridOfAxes()
	}
	// A wall between two cells makes another puzzle, for which our plans would be wrong.
	if cells == nil {
		return p.problem, errors.New("the facts that join the cells do not make a whole grid")
	}
	size, err := board.NewSize(width, len(cells)/width)
	if err != nil {
		return p.problem, err
	}
	tiles := p.tileNames(len(cells))
	p.problem.Objects = slices.Concat(cells, tiles)
	if p.problem.Board, err = p.start(size, cells, tiles); err != nil {
		return p.problem, fmt.Errorf("in :init: %w", err)
	}
	if p.problem.Goal, err = p.end(size, cells, tiles); err != nil {
		return p.problem, fmt.Errorf("in :goal: %w", err)
	}
	return p.problem, nil
}

// tileNames returns the names of the tiles from 1, which are numbered in the order of their names.
// A variant's tiles keep the numbers in their usual names, since those may have gaps.
func (p *Parser) tileNames(cells int) []string {
	names := slices.Compact(slices.SortedFunc(maps.Values(p.init), compareNames))
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	if len(names) == cells-1 && len(p.goal) >= cells-1 {
		return names
	}
	var usual []string
	for _, name := range names {
		number, _ := strconv.Atoi(strings.TrimLeft(name, "t_"))
		if number < 1 || number > board.MaxVariantCells || name != p.problem.Encoding.tile(number) {
			return names
		}
		for len(usual) < number {
			usual = append(usual, p.problem.Encoding.tile(len(usual)+1))
		}
	}
	return usual
}

// start returns the board. A cell without a fact is a wall, or the blank if it is the only one and no fact names that.
func (p *Parser) start(size board.Size, cells, tiles []string) (board.Board, error) {
	numbers, unnamed, err := fill(cells, tiles, p.init, board.Wall)
	if err != nil {
		return board.Board{}, err
	}
	if len(unnamed) == 1 && !slices.Contains(numbers, board.Blank) {
		numbers[unnamed[0]] = board.Blank
	}
	return board.New(size, numbers)
}

// end returns the goal. A free cell without a fact is open, unless only the blank is left for it.
func (p *Parser) end(size board.Size, cells, tiles []string) (board.Board, error) {
	numbers, unnamed, err := fill(cells, tiles, p.goal, board.Open)
	if err != nil {
		return board.Board{}, err
	}
	var open []int
	for _, cell := range unnamed {
		if p.problem.Board.Tile(cell) == board.Wall {
			numbers[cell] = board.Wall
		} else {
			open = append(open, cell)
		}
	}
	if len(open) == 1 && !slices.Contains(numbers, board.Blank) {
		numbers[open[0]] = board.Blank
	}
	goal, err := board.New(size, numbers)
	if err != nil {
		return goal, err
	}
	return goal, board.Fit(p.problem.Board, goal)
}

// fill returns what the facts put on each cell, and the cells of which they say nothing. Those get the filler.
func fill(cells, tiles []string, facts map[string]string, filler int) (numbers, unnamed []int, err error) {
	numbers = make([]int, len(cells))
	for i, cell := range cells {
		tile, given := facts[cell]
		place, known := slices.BinarySearchFunc(tiles, tile, compareNames)
		switch {
		case !given:
			numbers[i], unnamed = filler, append(unnamed, i)
		case known:
			numbers[i] = place + 1
		case tile != "":
			return nil, nil, fmt.Errorf("%w: %.20s is not on the board", board.ErrTiles, tile)
		}
	}
	if len(cells)-len(unnamed) < len(facts) {
		return nil, nil, fmt.Errorf("%w: a cell lies outside the board", board.ErrSize)
	}
	return numbers, unnamed, nil
}
