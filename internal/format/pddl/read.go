// Package pddl reads and writes sliding-tile problems in the planning language
// PDDL, and writes their domains and plans.
package pddl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
)

// Encoding is a way to state the puzzle in PDDL.
type Encoding string

// The two encodings in use. Both count from 1.
const (
	// IPC is that of the 2008 planning competition: (at t_3 p_ROW_COLUMN).
	IPC Encoding = "pddl"
	// Korf is that in which Korf's boards are passed around: (at t3 pCOLUMN pROW).
	Korf Encoding = "pddl-korf"
)

// Problem is a board and its goal.
type Problem struct {
	Name        string
	Encoding    Encoding
	Board, Goal board.Board
}

type place struct{ row, column int } // from 0

// Parser reads one problem, a line at a time.
type Parser struct {
	problem    Problem
	open       [][]string // the first words of each list that is open
	init, goal map[place]int
	links      map[[2]place]bool // the facts "neighbor"
	steps      map[string]int    // counts the facts "inc" and "dec"
}

// NewParser returns a parser that is about to read "(define".
func NewParser() *Parser {
	return &Parser{init: map[place]int{}, goal: map[place]int{}, links: map[[2]place]bool{}, steps: map[string]int{}}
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
			if p.open = p.open[:top]; len(list) > 0 && err == nil {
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
	switch {
	case name == "domain":
		return errors.New("this is a PDDL domain, which holds no board: give the problem")
	case name == "problem" && len(args) == 1:
		p.problem.Name = args[0]
	case p.within(":goal") && name != "and":
		return p.placeTile(p.goal, name, args)
	case !p.within(":init") || name == "tile" || name == "position" || name == "=" || name == "total-cost":
	case name == "neighbor" && len(args) == 2:
		from, err := p.place(args[:1])
		to, errTo := p.place(args[1:])
		if p.links[[2]place{from, to}] = true; err == nil && errTo == nil && distance(from, to) != 1 {
			return errors.New("these cells are not side by side")
		}
		return errors.Join(err, errTo)
	case (name == "inc" || name == "dec") && len(args) == 2:
		pair, err := p.place(args)
		if p.steps[name]++; err == nil && pair.row-pair.column != map[string]int{"inc": 1, "dec": -1}[name] {
			return errors.New("the positions are not in the order of their numbers")
		}
		return err
	default:
		return p.placeTile(p.init, name, args)
	}
	return nil
}

func distance(a, b place) int {
	return max(a.row-b.row, b.row-a.row) + max(a.column-b.column, b.column-a.column)
}

func (p *Parser) placeTile(tiles map[place]int, name string, args []string) error {
	tile := 0
	if name == "at" && len(args) > 1 {
		var ok bool
		if tile, ok = number(args[0], map[bool]string{true: "t_", false: "t"}[len(args) == 2], board.MaxSide*board.MaxSide); !ok {
			return errors.New("a tile is named as in (at t_3 p_1_2) or (at t3 p2 p1)")
		}
		args = args[1:]
	} else if name != "empty" && name != "blank" {
		return errors.New("this is no fact of the two sliding-tile encodings")
	}
	at, err := p.place(args)
	if other, taken := tiles[at]; err == nil && taken && other != tile {
		return errors.New("the cell is taken")
	}
	tiles[at] = tile
	return err
}

// place reads the name of a cell, which shows the encoding.
func (p *Parser) place(args []string) (at place, err error) {
	var okRow, okColumn bool
	encoding := IPC
	if len(args) == 1 {
		row, column, _ := strings.Cut(strings.TrimPrefix(args[0], "p_"), "_")
		at.row, okRow = number(row, "", board.MaxSide)
		at.column, okColumn = number(column, "", board.MaxSide)
	} else if encoding = Korf; len(args) == 2 {
		at.column, okColumn = number(args[0], "p", board.MaxSide)
		at.row, okRow = number(args[1], "p", board.MaxSide)
	}
	if !okRow || !okColumn {
		return at, fmt.Errorf("a cell is named p_ROW_COLUMN, or pCOLUMN pROW, from 1 to %d", board.MaxSide)
	}
	if p.problem.Encoding != "" && p.problem.Encoding != encoding {
		return at, errors.New("the two encodings are mixed")
	}
	p.problem.Encoding = encoding
	return place{at.row - 1, at.column - 1}, nil
}

func number(word, prefix string, most int) (int, bool) {
	digits, ok := strings.CutPrefix(word, prefix)
	n, err := strconv.Atoi(digits)
	return n, ok && err == nil && n >= 1 && n <= most
}

// Problem returns what has been read.
func (p *Parser) Problem() (Problem, error) {
	if !p.Done() {
		return p.problem, errors.New("a bracket is not closed")
	}
	width, height := 0, 0
	for at := range p.init {
		width, height = max(width, at.column+1), max(height, at.row+1)
	}
	size, err := board.NewSize(width, height)
	if err == nil {
		p.problem.Board, err = fill(size, p.init)
	}
	if err != nil {
		return p.problem, fmt.Errorf("in :init: %w", err)
	}
	if p.problem.Goal, err = fill(size, p.goal); err != nil {
		return p.problem, fmt.Errorf("in :goal: %w", err)
	}
	// A problem with walls is another puzzle, for which our plans would be wrong.
	if p.problem.Encoding == IPC && len(p.links) != 2*(2*size.Cells()-width-height) ||
		p.problem.Encoding == Korf && min(p.steps["inc"], p.steps["dec"]) < max(width, height)-1 {
		return p.problem, fmt.Errorf("the facts that join the cells do not make a whole %v grid", size)
	}
	return p.problem, nil
}

// fill makes a board of facts, which need not name the blank.
func fill(size board.Size, facts map[place]int) (board.Board, error) {
	if len(facts) < size.Cells()-1 {
		return board.Board{}, fmt.Errorf("%w: %d of the %d cells are given", board.ErrTiles, len(facts), size.Cells())
	}
	tiles := make([]int, size.Cells())
	for at, tile := range facts {
		if at.row >= size.Height() || at.column >= size.Width() {
			return board.Board{}, fmt.Errorf("%w: a cell lies outside the %v board", board.ErrSize, size)
		}
		tiles[at.row*size.Width()+at.column] = tile
	}
	return board.New(size, tiles)
}
