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
const version = 1

var nativeKeywords = []string{"puzzle", "name", "cells", "orientations", "move", "oneway", "goal", "start"}

func readNative(l *lines, s *spec.Spec) error {
	turns := 1
	for first := true; l.next(); first = false {
		keyword := strings.TrimSuffix(strings.ToLower(l.words[0]), ":")
		var err error
		switch needsCells := slices.Contains([]string{"move", "oneway", "goal", "start"}, keyword); {
		case needsCells && s.Cells == nil:
			err = fmt.Errorf("a line such as \"cells 9\" must come before %s", keyword)
		case keyword == "puzzle":
			if n, _ := strconv.Atoi(l.rest(1)); !first || n < 1 {
				err = fmt.Errorf("\"puzzle %d\" gives the format's version, on the first line", version)
			} else if n > version {
				err = fmt.Errorf("the file is in version %d of the format, which needs a newer taquin", n)
			}
		case keyword == "name":
			s.Name = l.rest(1)
		case keyword == "cells" && s.Cells == nil:
			err = readCells(s, l.rest(1), turns)
		case keyword == "orientations" && s.Moves == nil:
			if turns, _ = strconv.Atoi(l.rest(1)); s.Cells != nil {
				size := len(s.Cells)
				s.Sets, s.Cells = nil, nil
				err = s.AddSet("", size, turns)
			}
		case keyword == "move" || keyword == "oneway":
			err = readMove(s, l.rest(1), spec.Move{Line: l.Number, OneWay: keyword == "oneway"})
		case keyword == "goal":
			if s.Goals = append(s.Goals, spec.Text{Line: l.Number, Pieces: s.Split(l.rest(1))}); len(s.Goals) > spec.MaxGoals {
				return s.Check()
			}
		case keyword == "start" && s.Start.Line == 0:
			s.Start = spec.Text{Line: l.Number, Pieces: append([]string{}, s.Split(l.rest(1))...)}
		case keyword == "cells" || keyword == "start" || keyword == "orientations":
			err = errors.New("cells, orientations and start each come once, the first two before any move")
		default:
			err = fmt.Errorf("unknown keyword %.40q: a line starts with puzzle, name, cells, orientations, move, oneway, start or goal", l.words[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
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
func readCells(s *spec.Spec, text string, turns int) error {
	if count, err := strconv.Atoi(text); err == nil {
		return s.AddSet("", count, turns)
	} else if width, height, ok := parseSize(text); ok {
		s.Width = width
		return s.AddSet("", width*height, turns)
	}
	s.CellNames = strings.FieldsFunc(text, spec.IsSeparator)
	if err := s.AddSet("", len(s.CellNames), turns); err != nil {
		return err
	}
	for i, name := range s.CellNames {
		if slices.Index(s.CellNames, name) < i || strings.ContainsAny(name, "()+:?") {
			return fmt.Errorf("%.40q cannot name a cell: names differ, and hold none of ( ) + : ?", name)
		}
	}
	if row, _, rows := strings.Cut(text, "/"); rows {
		s.Width = len(strings.FieldsFunc(row, spec.IsSeparator))
	}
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
