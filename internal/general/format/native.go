package format

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/spec"
)

// version is the newest version of taquin's own format. A file that names none is version 1.
const version = 3

var nativeKeywords = []string{"puzzle", "name", "set", "cells", "orientations", "move", "oneway", "goal", "start", "rotation", "sequence", "piece"}

// nativeReader reads taquin's own format.
type nativeReader struct {
	*lines
	spec    *spec.Spec
	version int

	// These describe the set in hand, which has been added to the spec if size is above 0.
	set         string
	size, turns int

	groups []spec.Group // of the lines "piece"
}

func readNative(l *lines, s *spec.Spec) error {
	r := nativeReader{lines: l, spec: s, version: 1, turns: 1}
	for first := true; l.next(); first = false {
		if err := r.statement(strings.TrimSuffix(strings.ToLower(l.words[0]), ":"), first); err != nil {
			return err
		} else if len(s.Goals) > spec.MaxGoals {
			return s.Check()
		}
	}
	if err := s.ResolveAll(); err != nil || r.groups == nil {
		return err
	}
	drawn := *s
	if err := drawn.Check(); err != nil {
		return err
	}
	pieces, err := drawn.AsPieces(r.groups)
	if err == nil {
		*s = *pieces
	}
	return err
}

func (r *nativeReader) statement(keyword string, first bool) (err error) {
	s, text := r.spec, r.rest(1)
	begun := s.Moves != nil || r.version > 1 && (s.Goals != nil || s.Start.Line > 0)
	fromVersion3 := slices.Contains([]string{"rotation", "sequence", "piece"}, keyword)
	needsCells := fromVersion3 || slices.Contains([]string{"move", "oneway", "goal", "start"}, keyword)
	switch {
	case fromVersion3 && r.version < 3:
		err = fmt.Errorf(`%s needs version 3 of the format: begin the file with "puzzle 3"`, keyword)
	case needsCells && r.size == 0:
		err = fmt.Errorf("a line such as \"cells 9\" must come before %s", keyword)
	case keyword == "puzzle":
		if r.version, _ = strconv.Atoi(text); !first || r.version < 1 {
			err = fmt.Errorf("\"puzzle %d\" gives the format's version, on the first line", version)
		} else if r.version > version {
			err = fmt.Errorf("the file is in version %d of the format, which needs a newer taquin", r.version)
		}
	case keyword == "name":
		s.Name = text
	case keyword == "set":
		err = r.beginSet(text, begun)
	case keyword == "cells" && r.size == 0:
		err = r.readCells(text)
	case keyword == "orientations" && s.Moves == nil:
		err = r.readOrientations(text)
	case keyword == "move" || keyword == "oneway":
		err = readMove(s, text, spec.Move{Line: r.Number, OneWay: keyword == "oneway"})
	case keyword == "rotation":
		err = readMove(s, text, spec.Move{Line: r.Number, ScrambleOnly: true, Rotation: true})
	case keyword == "sequence":
		err = r.readSequence()
	case keyword == "piece":
		err = r.readPiece()
	case keyword == "goal":
		s.Goals = append(s.Goals, spec.Text{Line: r.Number, Pieces: s.Split(text)})
	case keyword == "start" && s.Start.Line == 0:
		s.Start = spec.Text{Line: r.Number, Pieces: append([]string{}, s.Split(text)...)}
	case keyword == "cells" && !begun:
		err = errors.New(`cells comes once; for more, begin each set with "set NAME", in a file that starts with "puzzle 2"`)
	case keyword == "cells" || keyword == "start" || keyword == "orientations":
		err = errors.New("cells, orientations and start each come once, the first two before any move")
	default:
		err = fmt.Errorf("unknown keyword %.40q: a line starts with puzzle, name, set, cells, orientations, move, oneway, rotation, sequence, piece, start or goal", r.words[0])
	}
	return err
}

func (r *nativeReader) readOrientations(text string) error {
	turns, err := strconv.Atoi(text)
	if err != nil {
		return fmt.Errorf("%.40q is not a number of orientations", text)
	} else if r.turns != 1 && r.turns != turns {
		return fmt.Errorf("these cells already have %d orientations; pieces that differ in that go in different sets", r.turns)
	}
	r.turns = turns
	if r.size == 0 {
		return nil
	}
	s := r.spec
	s.Sets, s.Cells = s.Sets[:len(s.Sets)-1], s.Cells[:len(s.Cells)-r.size]
	return s.AddSet(r.set, r.size, r.turns)
}

func (r *nativeReader) beginSet(name string, late bool) error {
	switch {
	case r.version < 2:
		return errors.New(`sets need version 2 of the format: begin the file with "puzzle 2"`)
	case late:
		return errors.New("the sets come before any move, start or goal")
	case r.set == "" && (r.size > 0 || r.turns != 1):
		return errors.New(`the lines above need a line "set NAME" too`)
	case r.set != "" && r.size == 0:
		return fmt.Errorf("the set %.40s has no line \"cells\"", r.set)
	}
	r.set, r.size, r.turns = name, 0, 1
	return r.spec.CheckSetName(name)
}

// parseSize reads WxH.
func parseSize(text string) (width, height int, ok bool) {
	w, h, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	width, _ = strconv.Atoi(w)
	height, _ = strconv.Atoi(h)
	// Cutting down what is too large anyway keeps the product from overflowing.
	return min(width, group.MaxPoints+1), min(height, group.MaxPoints+1), width > 0 && height > 0
}

// readCells reads a count, a size, or the cells' names in rows.
func (r *nativeReader) readCells(text string) error {
	s := r.spec
	var names []string
	if count, err := strconv.Atoi(text); err == nil {
		r.size = count
	} else if width, height, ok := parseSize(text); ok {
		r.size, s.Width = width*height, width
	} else if names = strings.FieldsFunc(text, spec.IsSeparator); strings.Contains(text, "/") {
		row, _, _ := strings.Cut(text, "/")
		r.size, s.Width = len(names), len(strings.FieldsFunc(row, spec.IsSeparator))
	} else {
		r.size = len(names)
	}
	if err := s.AddSet(r.set, r.size, r.turns); err != nil {
		return err
	} else if len(s.Sets) > 1 { // rows would run across the sets
		s.Width = 0
	}
	for _, name := range names {
		if slices.Contains(s.CellNames, name) || !isCellName(name) || r.set != "" && strings.Contains(name, ".") {
			return fmt.Errorf("%.40q cannot name a cell: names differ, and hold none of ( ) + : ? nor, in a set, a dot", name)
		}
		s.CellNames = append(s.CellNames, name)
	}
	s.CellNames = append(s.CellNames, make([]string, r.size-len(names))...)
	return nil
}

// readMove reads a move's name and its cycles.
func readMove(s *spec.Spec, text string, m spec.Move) (err error) {
	name, _, _ := strings.Cut(text, "(")
	m.Name, text = strings.TrimRight(name, " :="), text[len(name):]
	if m.Name == "" || text == "" {
		return errors.New("a move is a name and its cycles, such as: move R (1 2 3)(4 5)")
	}
	if m.Perm, err = s.ParseCycles(text); err != nil {
		return fmt.Errorf("move %.40s: %w", m.Name, err)
	}
	return s.AddMove(m)
}

// readSequence reads a name, and the moves that it stands for.
func (r *nativeReader) readSequence() error {
	factors := strings.TrimPrefix(r.rest(2), "=")
	if factors == "" {
		return errors.New("a sequence is a name and its moves, such as: sequence Rw x L")
	}
	return r.spec.AddMove(spec.Move{Name: r.words[1], Line: r.Number, Factors: factors, ScrambleOnly: true})
}

// readPiece reads a name, and the cells of its stickers.
func (r *nativeReader) readPiece() error {
	if len(r.words) < 3 || !isCellName(r.words[1]) || len(r.groups) == len(r.spec.Cells) {
		return errors.New("a piece is a name and the cells of its stickers, such as: piece UFR 4 5 10")
	}
	g := spec.Group{Name: r.words[1], Line: r.Number}
	for _, name := range r.words[2:] {
		cell := slices.IndexFunc(r.spec.Unmoved(), func(cell int) bool { return r.spec.CellName(cell) == name })
		if cell < 0 || slices.Contains(g.Cells, cell) {
			return fmt.Errorf("%.40q is no cell, or comes twice", name)
		}
		g.Cells = append(g.Cells, cell)
	}
	r.groups = append(r.groups, g)
	return nil
}

func isCellName(name string) bool {
	return !strings.ContainsAny(name, "()+:?") && !strings.ContainsFunc(name, spec.IsSeparator)
}
