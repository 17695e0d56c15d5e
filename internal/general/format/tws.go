package format

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/lazy"
)

// blank is the label of the pieces that a .tws file writes as "?": they are alike, but not a wildcard.
const blank = "_"

// rotation matches the names of moves that turn the whole puzzle.
var rotation = lazy.Regexp(`^([xyz][2']?|[A-Z_]+v)$`)

// twsArguments gives the words that follow each keyword.
var twsArguments = map[string]string{
	"Name": "TEXT...", "Set": "NAME SIZE MODULUS", "Solved": "", "StartState": "", "Move": "NAME", "MoveTransformation": "NAME",
	"MoveAlias": "NAME MOVE", "MoveSequence": "NAME MOVE...",
}

func readTWS(l *lines, s *spec.Spec) error {
	for first := true; l.next(); first = false {
		keyword, args := l.words[0], l.words[1:]
		usage, known := twsArguments[keyword]
		var err error
		switch wanted := len(strings.Fields(usage)); {
		case keyword == "Illegal":
			err = errors.New("the keyword Illegal is not supported: taquin cannot forbid positions")
		case keyword == "Multiplicators" || keyword == "ParallelMoves": // ksolve works these out by now, as taquin does
			err = skipHints(l)
		case !known:
			err = fmt.Errorf("the keyword %.40q is not supported", keyword)
		case len(args) < wanted || len(args) > wanted && !strings.HasSuffix(usage, "..."):
			err = fmt.Errorf("write: %s %s", keyword, usage)
		case keyword == "Name" && first:
			s.Name = l.rest(1)
		case keyword == "Set" && s.Goals == nil:
			err = readSet(s, args)
		case usage == "" && s.Goals == nil && s.Sets != nil:
			goal := spec.Text{Line: l.Number}
			goal.Pieces, err = readPosition(l, s, keyword == "Solved")
			s.Goals = append(s.Goals, goal)
		case strings.HasPrefix(keyword, "Move") && s.Goals != nil:
			err = readTWSMove(l, s)
		default:
			err = fmt.Errorf("%s is out of place: the order is Name, each Set, one goal, then the moves", keyword)
		}
		if err != nil {
			return err
		}
	}
	return s.ResolveAll()
}

// skipHints passes over a block that says nothing new. Its End must come before the next keyword.
func skipHints(l *lines) error {
	keyword, line := l.words[0], l.Number
	for l.next() && l.words[0] != "Illegal" {
		if _, known := twsArguments[l.words[0]]; known {
			break
		} else if l.rest(0) == "End" {
			return nil
		}
	}
	return spec.At(line, fmt.Errorf("%s has no End", keyword))
}

func readSet(s *spec.Spec, args []string) error {
	size, _ := strconv.Atoi(args[1])
	turns, _ := strconv.Atoi(args[2])
	switch {
	case size < 1 || size > 255 || turns < 1 || turns > 127:
		return errors.New("a set has 1 to 255 slots, and a modulus of 1 to 127")
	case isRow(args[0]) || args[0] == "End" || slices.ContainsFunc(s.Sets, func(set spec.Set) bool { return set.Name == args[0] }):
		return fmt.Errorf("%.40q cannot name a set: names differ, and do not start with a digit", args[0])
	}
	return s.AddSet(args[0], size, turns)
}

func readTWSMove(l *lines, s *spec.Spec) error {
	keyword, m := l.words[0], spec.Move{Name: l.words[1], Line: l.Number}
	m.ScrambleOnly = keyword == "MoveAlias" || rotation().MatchString(m.Name)
	if keyword == "MoveAlias" || keyword == "MoveSequence" {
		m.Factors = l.rest(2)
		return s.AddMove(m)
	}
	from, twist := s.Unmoved(), make([]int, len(s.Cells))
	old := keyword == "Move" // counts from 1, and gives twists by the slot that a piece leaves
	err := readBlock(l, s, func(set spec.Set, turns bool) error {
		row, err := readRow(l, set, turns, old)
		if err != nil {
			return err
		}
		for i, n := range row {
			switch cell := set.First + i; {
			case n < 0:
				return errors.New("? cannot be used in a move")
			case turns && old:
				twist[cell] = row[from[cell]-set.First]
			case turns:
				twist[cell] = n
			case n >= set.Size || slices.Index(row, n) < i:
				return fmt.Errorf("move %.40s is not a permutation: %s comes twice or is not a slot", m.Name, l.words[i])
			default:
				from[cell] = set.First + n
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	m.Perm = model.Lift(s.Cells, from, twist)
	return spec.At(m.Line, s.AddMove(m))
}

func isRow(word string) bool { return word[0] == '?' || '0' <= word[0] && word[0] <= '9' }

// readBlock reads up to End, and calls row at each row of pieces or of orientations.
func readBlock(l *lines, s *spec.Spec, row func(set spec.Set, turns bool) error) error {
	var seen []string
	for l.next() {
		// A puzzle that is not from a .tws file has one set, which answers to any name.
		name := l.words[0]
		at := slices.IndexFunc(s.Sets, func(set spec.Set) bool { return set.Name == name || set.Name == "" && seen == nil })
		switch {
		case name == "End" && len(l.words) == 1:
			return nil
		case at < 0 || len(l.words) > 1:
			return fmt.Errorf("expected the name of a set, or End, not %.40q", l.rest(0))
		case slices.Contains(seen, name):
			return fmt.Errorf("set %.40s comes twice", name)
		case !l.next() || !isRow(l.words[0]):
			return fmt.Errorf("set %.40s has no row of pieces", name)
		}
		seen = append(seen, name)
		if err := row(s.Sets[at], false); err != nil {
			return err
		}
		if !l.next() {
			break
		} else if !isRow(l.words[0]) {
			l.back()
		} else if err := row(s.Sets[at], true); err != nil {
			return err
		}
	}
	if len(seen) == len(s.Sets) && len(s.Moves) > 0 && s.Origin == nil {
		return nil // ksolve lets a definition end with the last rows of its last move
	}
	return errors.New("the file ends before End")
}

// readRow returns a row's numbers, counted from 0, with −1 for "?".
func readRow(l *lines, set spec.Set, turns, fromOne bool) ([]int, error) {
	if len(l.words) != set.Size {
		return nil, fmt.Errorf("the row has %d entries, and set %.40s has %d slots", len(l.words), set.Name, set.Size)
	}
	low, high := 0, 255
	if turns && set.Turns > 1 {
		high = set.Turns - 1
	} else if fromOne && !turns {
		low = 1
	}
	row := make([]int, set.Size)
	for i, word := range l.words {
		n, err := strconv.ParseUint(word, 10, 8)
		if row[i] = int(n) - low; word == "?" {
			row[i] = -1
		} else if word[0] == '?' {
			return nil, fmt.Errorf("%.40q: ksolve's ignored pieces are not supported; give them one label in the goal", word)
		} else if err != nil || int(n) < low || int(n) > high {
			return nil, fmt.Errorf("%.40q is not a number from %d to %d", word, low, high)
		} else if turns {
			row[i] %= set.Turns // ksolve turns a piece of one orientation to mark it as moved
		}
	}
	return row, nil
}

// readPosition reads a goal, or a scramble if the puzzle has its pieces already. Labels count from 1.
func readPosition(l *lines, s *spec.Spec, fromOne bool) ([]string, error) {
	pieces := make([]string, len(s.Cells))
	for cell := range pieces {
		if pieces[cell] = strconv.Itoa(cell - s.Sets[s.Cells[cell].Set].First + 1); s.Origin != nil {
			pieces[cell], _, _ = strings.Cut(s.Origin[cell], ":")
		}
	}
	return pieces, readBlock(l, s, func(set spec.Set, turns bool) error {
		row, err := readRow(l, set, turns, fromOne)
		for i, n := range row {
			switch piece := &pieces[set.First+i]; {
			case turns && n < 0:
				*piece += ":" + spec.Any
			case turns:
				*piece = spec.Piece(*piece, n)
			case n < 0 || n == 255:
				*piece = blank
			default:
				*piece = strconv.Itoa(n + 1)
			}
		}
		return err
	})
}
