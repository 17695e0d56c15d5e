// Package convert writes boards in other programs' formats, and poses them for other goals.
package convert

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/pddl"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
)

// Puzzle is what there is to convert.
type Puzzle struct {
	Name        string // its id, if it has one
	Number      int    // its place in the input, from 1
	Board, Goal board.Board
	Moves       []board.Move // legal ones, or nil
	Style       notation.Style
	Encoding    pddl.Encoding // of the problem that it came from, if any
	Objects     []string      // likewise
}

// Format is a way to write puzzles.
type Format struct {
	Name string
	// Goal is the name of the goal that the format's readers take for granted, if any.
	Goal string
	// HoldsGoal tells whether the format states the goal.
	HoldsGoal bool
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
	{Name: "board", text: boardOnly(func(b board.Board) string { return b.String() + "\n" })},
	{Name: "tsv", HoldsGoal: true, Header: func(int) string { return "id\tboard\tgoal\tmoves\tmove_style\n" }, text: tableRow},
	{Name: "grid", text: boardOnly(func(b board.Board) string { return spell(b, " ", "\n") + "\n\n" })},
	{Name: "flat", text: boardOnly(func(b board.Board) string { return spell(b, ",", ",") + "\n" })},
	{Name: "list", text: boardOnly(func(b board.Board) string { return "[[" + spell(b, ",", "],[") + "]]\n" })},
	{Name: "korf", Goal: "first", text: func(p Puzzle) (string, error) {
		if p.Name == "" || strings.Trim(p.Name, "0123456789") != "" {
			p.Name = fmt.Sprint(p.Number)
		}
		return p.Name + " " + spell(p.Board, " ", " ") + "\n", nil
	}},
	{Name: "tatham", Goal: "last", text: boardOnly(func(b board.Board) string { return b.Size().String() + ":" + spell(b, ",", ",") + "\n" })},
	{Name: "princeton", Goal: "last", shape: "square", text: boardOnly(withSizeLine)},
	{Name: "school42", Goal: "snail", shape: "square", text: boardOnly(func(b board.Board) string {
		verdict := map[bool]string{true: "solvable", false: "unsolvable"}[board.Solvable(b, board.Snail(b.Size()))]
		return "# This puzzle is " + verdict + "\n" + withSizeLine(b)
	})},
	{
		Name: "uva", Goal: "last", shape: "4x4", Counted: true, Header: func(count int) string { return fmt.Sprintln(count) },
		text: boardOnly(func(b board.Board) string { return spell(b, " ", "\n") + "\n" }),
	},
	{Name: "poj", Goal: "last", shape: "3x3", text: boardOnly(func(b board.Board) string {
		return strings.Replace(spell(b, " ", " "), "0", "x", 1) + "\n"
	})},
	{Name: string(pddl.IPC), HoldsGoal: true, text: problem(pddl.IPC)},
	{Name: string(pddl.Korf), HoldsGoal: true, text: problem(pddl.Korf)},
	{Name: "plan", IsPlan: true, text: func(p Puzzle) (string, error) { return cmp.Or(p.Encoding, pddl.IPC).Plan(p.Board, p.Moves, p.Objects) }},
}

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

func boardOnly(text func(board.Board) string) func(Puzzle) (string, error) {
	return func(p Puzzle) (string, error) { return text(p.Board), nil }
}

// spell writes the tiles with the given marks between cells and between rows.
func spell(b board.Board, cells, rows string) string {
	return strings.NewReplacer(" ", cells, "/", rows).Replace(strings.TrimSuffix(b.String(), "/"))
}

func withSizeLine(b board.Board) string {
	return fmt.Sprintf("%d\n%s\n", b.Size().Width(), spell(b, " ", "\n"))
}

func tableRow(p Puzzle) (string, error) {
	moves, err := p.Style.Format(p.Board, p.Moves)
	if err != nil {
		return "", err
	}
	id, goal := cmp.Or(p.Name, fmt.Sprint(p.Number)), cmp.Or(notation.GoalName(p.Goal), p.Goal.String())
	var row strings.Builder
	err = text.WriteRows(&row, '\t', []string{id, p.Board.String(), goal, moves, string(p.Style)})
	return row.String(), err
}

func problem(e pddl.Encoding) func(Puzzle) (string, error) {
	return func(p Puzzle) (string, error) {
		return pddl.Problem{Name: cmp.Or(p.Name, fmt.Sprint(p.Number)), Encoding: e, Board: p.Board, Goal: p.Goal}.String(), nil
	}
}
