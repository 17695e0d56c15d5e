package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// Any stands in a goal for any piece, and after a colon for any orientation.
const Any = "?"

const anyTurn = -1

// Piece writes a label with an orientation.
func Piece(label string, turn int) string {
	if turn == 0 {
		return label
	}
	return label + ":" + strconv.Itoa(turn)
}

// IsSeparator reports whether a character separates the pieces of a state.
func IsSeparator(c rune) bool {
	if ' ' < c && c <= '~' {
		return c == ',' || c == '/' || c == ';'
	}
	return unicode.IsSpace(c) || unicode.IsControl(c)
}

func split(piece string, turns int) (label string, turn int, err error) {
	label, text, turned := strings.Cut(piece, ":")
	if turned && text != Any {
		turn, err = strconv.Atoi(text)
	}
	switch {
	case label == "" || strings.ContainsFunc(label, IsSeparator):
		return "", 0, fmt.Errorf("%.40q is not a piece: write a label, or LABEL:ORIENTATION", piece)
	case !turned || text == Any && turns == 1:
		return label, 0, nil
	case text == Any:
		return label, anyTurn, nil
	case err != nil || turn < 0 || turn >= turns:
		return "", 0, fmt.Errorf("the orientation of %.40q must be from 0 to %d", piece, turns-1)
	}
	return label, turn, nil
}

// sort is the pieces of one label in one set.
type sort struct {
	set        int
	label      string
	count      int
	named      bool // some goal has it
	unoriented bool
	written    []string // a piece in each orientation
}

// Colouring gives each sort of piece a kind.
type Colouring struct {
	Palette model.Palette
	kinds   []int // by sort
}

type stock struct {
	sorts  []sort
	places map[setLabel]int    // in sorts
	labels map[string]bool     // of any set
	usual  []map[string]turned // by set: the pieces as they are written, so that most need no parsing
	// Full tells apart all that the puzzle does, and Solving only what its goals do.
	Full, Solving Colouring
	// Accepted are the goals and then their rotations. Targets are those in the Solving colours, and GoalOf tells whose each is.
	Accepted [][]string
	Targets  []model.Goal
	GoalOf   []int
	// Origin is the start, or else the first goal.
	Origin []string
}

// turned is a piece, as its place in sorts and its orientation.
type turned struct{ at, turn int }

type setLabel struct {
	set   int
	label string
}

// find returns the place of a sort, or −1.
func (s *Spec) find(set int, label string) int {
	if at, ok := s.places[setLabel{set, label}]; ok {
		return at
	}
	return -1
}

func (s *Spec) addSort(x sort) (at int) {
	s.places[setLabel{x.set, x.label}], s.labels[x.label] = len(s.sorts), true
	for turn := range s.Sets[x.set].Turns {
		x.written = append(x.written, Piece(x.label, turn))
		if x.label != Any {
			s.usual[x.set][x.written[turn]] = turned{len(s.sorts), turn}
		}
	}
	s.sorts = append(s.sorts, x)
	return len(s.sorts) - 1
}

func (s *Spec) checkCount(pieces []string) error {
	if len(pieces) != len(s.Cells) {
		return fmt.Errorf("there are %d pieces for %d cells", len(pieces), len(s.Cells))
	}
	return nil
}

// read calls do for each piece of a state.
func (s *Spec) read(pieces []string, do func(cell int, label string, turn int) error) error {
	if err := s.checkCount(pieces); err != nil {
		return err
	}
	for i, piece := range pieces {
		label, turn, err := split(piece, s.Cells[i].Turns)
		if err == nil {
			err = do(i, label, turn)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// takeStock works out which pieces the puzzle has: those of its start, or else
// those that its goals name, and unnamed ones for the cells that are left.
func (s *Spec) takeStock() error {
	s.stock = stock{places: map[setLabel]int{}, labels: map[string]bool{}}
	room := make([]int, len(s.Sets))
	for i, set := range s.Sets {
		room[i], s.usual = set.Size, append(s.usual, map[string]turned{})
	}
	texts := s.Goals
	if s.Start.Pieces != nil {
		texts = append([]Text{s.Start}, texts...)
	}
	for i, text := range texts {
		goal, used := i > 0 || s.Start.Pieces == nil, make([]int, len(s.Cells)+1) // one sort too many is an error
		err := s.read(text.Pieces, func(cell int, label string, turn int) error {
			set := s.Cells[cell].Set
			if label == Any {
				return nil
			}
			at := s.find(set, label)
			if at < 0 {
				at = s.addSort(sort{set: set, label: label})
			}
			x := &s.sorts[at]
			if used[at]++; used[at] > x.count {
				if x.count, room[set] = x.count+1, room[set]-1; room[set] < 0 {
					return fmt.Errorf("wrong pieces: this goal needs more of %.40s than the puzzle has", s.qualify(set, label))
				}
			}
			if goal && x.named && x.unoriented != (turn == anyTurn) {
				return fmt.Errorf("the orientation of %.40s must matter everywhere or nowhere", s.qualify(set, label))
			} else if goal {
				x.named, x.unoriented = true, turn == anyTurn
			}
			return nil
		})
		if err != nil {
			return At(text.Line, err)
		}
	}
	for set, count := range room {
		if count > 0 {
			s.addSort(sort{set: set, label: Any, count: count, unoriented: true})
		}
	}
	s.Full, s.Solving = s.colouring(false), s.colouring(true)
	if err := s.acceptGoals(); err != nil {
		return err
	}
	s.Origin = s.Filled(texts[0].Pieces)
	_, err := s.Encode(s.Origin, s.Full)
	return At(texts[0].Line, err)
}

func (s *Spec) colouring(merge bool) (c Colouring) {
	unnamed, colours := map[int]int{}, 0
	for _, x := range s.sorts {
		kind := model.Kind{First: colours, Turns: s.Sets[x.set].Turns, Set: x.set}
		at, merged := len(c.Palette), merge && !x.named
		if x.unoriented || merged {
			kind.Turns = 1
		}
		if known, ok := unnamed[x.set]; merged && ok {
			at = known
		} else if c.Palette, colours = append(c.Palette, kind), colours+kind.Turns; merged {
			unnamed[x.set] = at
		}
		c.Palette[at].Count += x.count
		c.kinds = append(c.kinds, at)
	}
	return c
}

func (s *Spec) points() int { return s.Cells[len(s.Cells)-1].First + s.Cells[len(s.Cells)-1].Turns }

// target colours a goal that takeStock has checked. Free cells that can hold one thing only are filled in.
func (s *Spec) target(pieces []string) model.Goal {
	palette := s.Solving.Palette
	goal := model.Goal{Colours: make([]group.Point, s.points()), Free: make([]bool, s.points())}
	for _, kind := range palette {
		goal.Spare = append(goal.Spare, kind.Count)
	}
	var free []model.Cell
	_ = s.read(pieces, func(i int, label string, turn int) error {
		if cell := s.Cells[i]; label == Any {
			free = append(free, cell)
		} else {
			kind := s.Solving.kinds[s.find(cell.Set, label)]
			palette[kind].Put(goal.Colours, cell, max(turn, 0))
			goal.Spare[kind]--
		}
		return nil
	})
	var choices []model.Kind // for the set in hand
	for _, cell := range free {
		if goal.Open == nil {
			goal.Open = make([]bool, s.points())
		}
		copy(goal.Open[cell.First:], slices.Repeat([]bool{true}, cell.Turns))
		if choices == nil || choices[0].Set != cell.Set {
			choices = nil
			for i, kind := range palette {
				if kind.Set == cell.Set && goal.Spare[i] > 0 {
					choices = append(choices, kind)
				}
			}
		}
		if choices[0].Put(goal.Colours, cell, 0); len(choices) > 1 || choices[0].Turns > 1 {
			copy(goal.Free[cell.First:], slices.Repeat([]bool{true}, cell.Turns))
		}
	}
	if !slices.Contains(goal.Free, true) {
		goal.Free = nil
	}
	return goal
}

// Filled puts the pieces that a state leaves out into its open cells.
func (s *Spec) Filled(pieces []string) []string {
	pieces, sorts := slices.Clone(pieces), slices.Clone(s.sorts)
	_ = s.read(pieces, func(cell int, label string, _ int) error {
		if label != Any {
			sorts[s.find(s.Cells[cell].Set, label)].count--
		}
		return nil
	})
	_ = s.read(pieces, func(cell int, label string, _ int) error {
		if label == Any {
			x := &sorts[slices.IndexFunc(sorts, func(x sort) bool { return x.set == s.Cells[cell].Set && x.count > 0 })]
			pieces[cell], x.count = x.label, x.count-1
		}
		return nil
	})
	return pieces
}

// Encode checks that a state has the puzzle's pieces, and colours it. Where the
// puzzle has unnamed pieces, any unknown label is one of them.
func (s *Spec) Encode(pieces []string, c Colouring) ([]group.Point, error) {
	if err := s.checkCount(pieces); err != nil {
		return nil, err
	}
	state := make([]group.Point, s.points())
	var used [group.MaxPoints]int16 // by sort, each of which has a piece
	for i, cell := range s.Cells {
		piece, usual := s.usual[cell.Set][pieces[i]]
		if !usual {
			var err error
			piece, err = s.parsePiece(pieces[i], cell)
			if err != nil {
				return nil, err
			}
		}
		count := s.sorts[piece.at].count
		if int(used[piece.at]) == count {
			label, _, _ := strings.Cut(pieces[i], ":")
			return nil, fmt.Errorf("wrong pieces: %.40q is one too many, as the puzzle has %d like it", s.qualify(cell.Set, label), count)
		}
		used[piece.at]++
		c.Palette[c.kinds[piece.at]].Put(state, cell, piece.turn)
	}
	return state, nil
}

func (s *Spec) parsePiece(piece string, cell model.Cell) (turned, error) {
	label, turn, err := split(piece, cell.Turns)
	at := s.find(cell.Set, label)
	if at < 0 {
		at = s.find(cell.Set, Any)
	}
	switch {
	case err != nil:
	case at < 0:
		err = fmt.Errorf("wrong pieces: the puzzle has no piece %.40q", s.qualify(cell.Set, label))
	case turn == anyTurn && !s.sorts[at].unoriented:
		err = fmt.Errorf("the orientation of %.40s matters in the goal, so it must be given", s.qualify(cell.Set, label))
	}
	return turned{at, max(turn, 0)}, err
}

// Decode returns pieces that Encode colours as the state. Where a colouring
// merges several labels, they are given out in the puzzle's order.
func (s *Spec) Decode(state []group.Point, c Colouring) []string {
	pieces, used := make([]string, len(s.Cells)), make([]int, len(s.sorts))
	for i, cell := range s.Cells {
		kind, turn := c.Palette.At(state, cell)
		at := 0
		for c.kinds[at] != kind || used[at] == s.sorts[at].count {
			at++
		}
		used[at]++
		if x := s.sorts[at]; x.unoriented && x.label != Any && cell.Turns > 1 {
			pieces[i] = x.label + ":" + Any
		} else {
			pieces[i] = x.written[turn]
		}
	}
	return pieces
}

// Labels returns the labels of a set.
func (s *Spec) Labels(set int) (labels []string) {
	for _, x := range s.sorts {
		if x.set == set {
			labels = append(labels, x.label)
		}
	}
	return labels
}

// Split cuts a state's text into pieces. Where every label is one character, none need separate them.
func (s *Spec) Split(text string) []string {
	pieces := slices.AppendSeq(make([]string, 0, min(len(s.Cells), len(text))), strings.FieldsFuncSeq(text, IsSeparator))
	if len(pieces) == len(s.Cells) {
		return pieces
	}
	run := strings.Join(pieces, "")
	if strings.Contains(run, ":") || utf8.RuneCountInString(run) != len(s.Cells) {
		return pieces
	}
	// "12 3" is a state that lacks a piece, but words of one length are rows.
	uneven := slices.ContainsFunc(pieces, func(row string) bool { return len(row) != len(pieces[0]) || strings.ContainsAny(row, `"'.[]()`) })
	if uneven && len(pieces) != strings.Count(text, "/")+1 {
		return pieces
	}
	return strings.Split(run, "")
}
