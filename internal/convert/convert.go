// Package convert writes boards in other programs' formats, and poses them for other goals.
package convert

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/pddl"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
)

// Format is a way to write puzzles.
type Format struct {
	Name string
	// Goal is the name of the goal that the format's readers take for granted, if any.
	Goal string
	// HoldsGoal tells whether the format states the goal.
	HoldsGoal bool
	// HoldsLabels tells whether it writes the tiles' labels. Such a format takes variants too.
	HoldsLabels bool
	// IsPlan tells whether the format needs moves.
	IsPlan bool
	// Header, if set, returns what stands above the puzzles. If Counted is set,
	// it needs their count.
	Header  func(count int) string
	Counted bool

	shape string // the only one that it takes: a size, "square", or "" for any
	text  func(Puzzle) (string, error)
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{Name: "board", HoldsLabels: true, text: func(p Puzzle) (string, error) { return p.written().Format(p.Board) + "\n", nil }},
	{Name: "tsv", HoldsGoal: true, HoldsLabels: true, Header: func(int) string { return "id\tboard\tgoal\tmoves\tmove_style\n" }, text: tableRow},
	{Name: "grid", HoldsLabels: true, text: grid},
	{Name: "flat", HoldsLabels: true, text: func(p Puzzle) (string, error) { return spell(p.Board, p.word(), ",", ",") + "\n", nil }},
	{Name: "list", HoldsLabels: true, text: list},
	{Name: "korf", Goal: "first", text: func(p Puzzle) (string, error) {
		if strings.Trim(p.name(), "0123456789") != "" {
			p.ID = nil
		}
		return p.name() + " " + spell(p.Board, strconv.Itoa, " ", " ") + "\n", nil
	}},
	{Name: "tatham", Goal: "last", text: boardOnly(func(b board.Board) string { return b.Size().String() + ":" + spell(b, strconv.Itoa, ",", ",") + "\n" })},
	{Name: "princeton", Goal: "last", shape: "square", text: boardOnly(withSizeLine)},
	{Name: "school42", Goal: "snail", shape: "square", text: boardOnly(func(b board.Board) string {
		verdict := map[bool]string{true: "solvable", false: "unsolvable"}[board.Solvable(b, board.Snail(b.Size()))]
		return "# This puzzle is " + verdict + "\n" + withSizeLine(b)
	})},
	{
		Name: "uva", Goal: "last", shape: "4x4", Counted: true, Header: func(count int) string { return fmt.Sprintln(count) },
		text: boardOnly(func(b board.Board) string { return spell(b, strconv.Itoa, " ", "\n") + "\n" }),
	},
	{Name: "poj", Goal: "last", shape: "3x3", text: boardOnly(func(b board.Board) string {
		return strings.Replace(spell(b, strconv.Itoa, " ", " "), "0", "x", 1) + "\n"
	})},
	{Name: string(pddl.IPC), HoldsGoal: true, HoldsLabels: true, text: problem(pddl.IPC)},
	{Name: string(pddl.Korf), HoldsGoal: true, HoldsLabels: true, text: problem(pddl.Korf)},
	{Name: "plan", IsPlan: true, text: func(p Puzzle) (string, error) { return cmp.Or(p.Encoding, pddl.IPC).Plan(p.Board, p.Moves, p.Objects) }},
}

// Named returns the format of a name, or else the default.
func Named(name string) *Format {
	if name == Fogleman.Name {
		return &Fogleman
	}
	return &Formats[max(0, slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name }))]
}

// HoldsMoves tells whether the format has a place for moves.
func (f *Format) HoldsMoves() bool { return f.IsPlan || f.Name == "tsv" }

// Text returns a puzzle in the format.
func (f *Format) Text(p Puzzle) (string, error) {
	size := p.Board.Size()
	if f.Name == "tatham" && min(size.Width(), size.Height()) < 2 {
		return "", fmt.Errorf("the format tatham takes no %v board: both sides must be at least 2", size)
	} else if f.shape != "" && f.shape != size.String() && (f.shape != "square" || size.Width() != size.Height()) {
		return "", fmt.Errorf("the format %s takes only %s boards, not %v", f.Name, f.shape, size)
	}
	return f.text(p)
}

// File is Text for a puzzle that has a file to itself.
func (f *Format) File(p Puzzle) (string, error) {
	text, err := f.Text(p)
	if f.Header != nil {
		text = f.Header(1) + text
	}
	return text, err
}

func boardOnly(text func(board.Board) string) func(Puzzle) (string, error) {
	return func(p Puzzle) (string, error) { return text(p.Board), nil }
}

// spell writes a word for each cell, with the given marks between cells and between rows.
func spell(b board.Board, word func(tile int) string, cells, rows string) string {
	var text strings.Builder
	for cell, tile := range b.Tiles() {
		if cell%b.Size().Width() > 0 {
			text.WriteString(cells)
		} else if cell > 0 {
			text.WriteString(rows)
		}
		text.WriteString(word(tile))
	}
	return text.String()
}

// grid ends a lone row with a slash, or it would be read as a flat list.
func grid(p Puzzle) (string, error) {
	rows := spell(p.Board, p.word(), " ", "\n")
	if p.Board.Size().Height() == 1 {
		rows += "/"
	}
	return rows + "\n\n", nil
}

// list writes JSON, with strings for the cells that are no numbers.
func list(p Puzzle) (string, error) {
	word := p.word()
	item := func(tile int) string {
		if _, err := strconv.Atoi(word(tile)); err == nil {
			return word(tile)
		}
		quoted, _ := json.Marshal(word(tile)) // a string cannot fail
		return string(quoted)
	}
	return "[[" + spell(p.Board, item, ",", "],[") + "]]\n", nil
}

func withSizeLine(b board.Board) string {
	return fmt.Sprintf("%d\n%s\n", b.Size().Width(), spell(b, strconv.Itoa, " ", "\n"))
}

func tableRow(p Puzzle) (string, error) {
	moves, err := p.Style.Format(p.Board, p.Moves)
	if err != nil {
		return "", err
	}
	labels, goal := p.written(), notation.GoalName(p.Goal)
	if goal == "" || labels != nil {
		goal = labels.Format(p.Goal)
	}
	var row strings.Builder
	err = text.WriteRows(&row, '\t', []string{p.name(), labels.Format(p.Board), goal, labels.Tiles(moves), string(p.Style)})
	return row.String(), err
}

func problem(e pddl.Encoding) func(Puzzle) (string, error) {
	return func(p Puzzle) (string, error) {
		return pddl.Problem{Name: p.name(), Encoding: e, Board: p.Board, Goal: p.Goal, Labels: p.Labels}.String(), e.Holds(p.Board)
	}
}
