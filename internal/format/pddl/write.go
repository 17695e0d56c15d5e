package pddl

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
)

func (e Encoding) domainName() string {
	if e == Korf {
		return "strips-sliding-tile"
	}
	return "n-puzzle-typed"
}

func (e Encoding) tile(tile int) string {
	if e == Korf {
		return fmt.Sprintf("t%d", tile)
	}
	return fmt.Sprintf("t_%d", tile)
}

func (e Encoding) cell(size board.Size, cell int) string {
	row, column := cell/size.Width()+1, cell%size.Width()+1
	if e == Korf {
		return fmt.Sprintf("p%d p%d", column, row)
	}
	return fmt.Sprintf("p_%d_%d", row, column)
}

// Domain returns a domain with the names of the encoding's public one, so that
// problems and plans suit both.
func (e Encoding) Domain() string {
	head := "(define (domain " + e.domainName() + ")\n"
	if e != Korf {
		return head + `  (:requirements :strips :typing)
  (:types position tile)
  (:predicates (at ?t - tile ?p - position) (empty ?p - position) (neighbor ?p ?q - position))
  (:action move
    :parameters (?t - tile ?p ?q - position)
    :precondition (and (at ?t ?p) (empty ?q) (neighbor ?p ?q))
    :effect (and (not (at ?t ?p)) (not (empty ?q)) (at ?t ?q) (empty ?p))))
`
	}
	text := head + `  (:requirements :strips :action-costs)
  (:predicates (tile ?t) (position ?p) (inc ?p ?q) (dec ?p ?q) (at ?t ?x ?y) (blank ?x ?y))
  (:functions (total-cost) - number)`
	for _, action := range [][3]string{
		{"up", "dec ?to ?y", "?x ?to"}, {"down", "inc ?to ?y", "?x ?to"},
		{"left", "dec ?to ?x", "?to ?y"}, {"right", "inc ?to ?x", "?to ?y"},
	} {
		// As in the public domain, (dec a b) means that b is before a, so an action
		// is named for where the blank goes.
		text += fmt.Sprintf(`
  (:action move-%s
    :parameters (?t ?x ?y ?to)
    :precondition (and (at ?t ?x ?y) (%s) (blank %s))
    :effect (and (not (at ?t ?x ?y)) (not (blank %[3]s)) (at ?t %[3]s) (blank ?x ?y) (increase (total-cost) 1)))`,
			action[0], action[1], action[2])
	}
	return text + ")\n"
}

// Holds returns an error unless the encoding can state a board. Korf's has no facts on cells
// but those of their tiles, so it would lose a row or column that is all walls.
func (e Encoding) Holds(b board.Board) error {
	size, rows, columns := b.Size(), map[int]bool{}, map[int]bool{}
	for cell, tile := range b.Tiles() {
		if tile != board.Wall {
			rows[cell/size.Width()], columns[cell%size.Width()] = true, true
		}
	}
	if e == Korf && len(rows)*len(columns) < size.Cells() {
		return fmt.Errorf("the format %s cannot hold a whole row or column of walls; %s can", e, IPC)
	}
	return nil
}

// String returns the problem as PDDL.
func (p Problem) String() string {
	e, size := p.Encoding, p.Board.Size()
	var text strings.Builder
	fmt.Fprintf(&text, "(define (problem %s)\n", identifier(p.Name))
	if p.Labels != nil {
		list, _ := json.Marshal(p.Labels) // strings cannot fail
		fmt.Fprintf(&text, "  %s%s\n", LabelsComment, list)
	}
	fmt.Fprintf(&text, "  (:domain %s)\n  (:objects", e.domainName())
	tiles := slices.Compact(slices.Sorted(slices.Values(p.Board.Tiles())))
	tiles = slices.DeleteFunc(tiles, func(tile int) bool { return tile <= 0 })
	for _, tile := range tiles {
		text.WriteString(" " + e.tile(tile))
	}
	blank, metric := "empty", ""
	if e == Korf {
		blank, metric = "blank", "\n  (:metric minimize (total-cost))"
		writeKorfGrid(&text, size, tiles)
	} else {
		writeIPCGrid(&text, size)
	}
	fmt.Fprintf(&text, "\n    (%s %s)", blank, e.cell(size, p.Board.Blank()))
	e.writeTiles(&text, p.Board)
	text.WriteString(")\n  (:goal (and")
	e.writeTiles(&text, p.Goal)
	if p.Goal.Blank() >= 0 && slices.Contains(p.Goal.Tiles(), board.Open) {
		fmt.Fprintf(&text, "\n    (%s %s)", blank, e.cell(size, p.Goal.Blank()))
	}
	return text.String() + "))" + metric + ")\n"
}

// writeIPCGrid ends the objects, and begins the facts with those that never change.
func writeIPCGrid(text *strings.Builder, size board.Size) {
	text.WriteString(" - tile\n   ")
	for cell := range size.Cells() {
		text.WriteString(" " + IPC.cell(size, cell))
	}
	text.WriteString(" - position)\n  (:init")
	for cell := range size.Cells() {
		text.WriteString("\n   ")
		for m := range board.Move(4) {
			if other, ok := size.Step(cell, m); ok {
				fmt.Fprintf(text, " (neighbor %s %s)", IPC.cell(size, cell), IPC.cell(size, other))
			}
		}
	}
}

// writeKorfGrid does the same for the other encoding.
func writeKorfGrid(text *strings.Builder, size board.Size, tiles []int) {
	side := max(size.Width(), size.Height())
	for i := range side {
		fmt.Fprintf(text, " p%d", i+1)
	}
	text.WriteString(")\n  (:init\n    (= (total-cost) 0)\n   ")
	for _, tile := range tiles {
		fmt.Fprintf(text, " (tile t%d)", tile)
	}
	text.WriteString("\n    (position p1)")
	for i := 2; i <= side; i++ {
		fmt.Fprintf(text, "\n    (position p%d) (inc p%d p%[1]d) (dec p%[1]d p%d)", i, i-1)
	}
}

func (e Encoding) writeTiles(text *strings.Builder, b board.Board) {
	for cell, tile := range b.Tiles() {
		if tile > 0 {
			fmt.Fprintf(text, "\n    (at %s %s)", e.tile(tile), e.cell(b.Size(), cell))
		}
	}
}

// identifier makes a PDDL name of any text.
func identifier(name string) string {
	name = strings.Map(func(c rune) rune {
		if c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '_' {
			return c
		}
		return '-'
	}, strings.ToLower(name))
	if name == "" || name[0] < 'a' || !strings.ContainsAny(name, "-_0123456789") { // a plain word may be a keyword
		return strings.TrimSuffix("board-"+name, "-")
	}
	return name
}

// Plan returns moves from b as a plan, one action a line. The objects are those of a [Problem].
func (e Encoding) Plan(b board.Board, moves []board.Move, objects []string) (string, error) {
	var text strings.Builder
	size, tiles, blank := b.Size(), b.Tiles(), b.Blank()
	if objects == nil {
		for cell := range size.Cells() {
			objects = append(objects, e.cell(size, cell))
		}
	}
	name := func(tile int) string {
		if len(objects) == size.Cells() {
			return e.tile(tile)
		}
		return objects[size.Cells()+tile-1]
	}
	for i, m := range moves {
		from, ok := size.Step(blank, m)
		if !ok || tiles[from] == board.Wall {
			return "", &board.IllegalMoveError{Index: i, Move: m}
		}
		if tile := name(tiles[from]); e == Korf {
			to, y, _ := strings.Cut(objects[blank], " ")
			if m == board.Up || m == board.Down {
				to = y
			}
			fmt.Fprintf(&text, "(move-%v %s %s %s)\n", m.Reverse(), tile, objects[from], to)
		} else {
			fmt.Fprintf(&text, "(move %s %s %s)\n", tile, objects[from], objects[blank])
		}
		tiles[blank], blank = tiles[from], from
	}
	return fmt.Sprintf("%s; cost = %d (unit cost)\n", &text, len(moves)), nil
}
