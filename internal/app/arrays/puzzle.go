package arrays

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/puzzle"
)

// Effect is what an action of a permutation puzzle does: cell i gets the piece in cell From[i], whose orientation rises by Twists[i].
type Effect struct {
	From   []int `json:"from"`
	Twists []int `json:"twists"`
}

// anything stands for what a goal leaves open.
const anything = math.MinInt16

func turned(orientation int16, twist, count int) int16 {
	return int16(uint32(int(orientation)+twist) % uint32(count))
}

// permuting is the rules of a puzzle whose moves permute its cells. The actions are its moves.
// A cell holds its piece's label, and after that its orientation if any piece of the puzzle can be turned.
type permuting struct {
	coded[puzzle.State, string]
	effects []Effect
	// orientations has the number of each cell, or is nil if each has just one.
	orientations []int
	// A solved state differs from one of the goals in at most wrong cells.
	goals [][]int16
	wrong int
}

// NewPuzzle returns the space of a puzzle, of which start is a state. Its kind lets so many cells be wrong.
func NewPuzzle(source Source[puzzle.State, string], p *puzzle.Puzzle, start puzzle.State, wrong int) (*Space, error) {
	r := &permuting{wrong: wrong}
	d := Description{Kind: "puzzle", Metric: p.Metric(), Shape: []int{len(start)}, Actions: p.Moves()}
	if slices.ContainsFunc(p.Cells(), func(c puzzle.Cell) bool { return c.Orientations > 1 }) {
		for _, c := range p.Cells() {
			r.orientations = append(r.orientations, max(1, c.Orientations))
		}
		d.Shape = append(d.Shape, 2)
	}
	var labels []string
	for _, piece := range start {
		label, turn, _ := strings.Cut(piece, ":")
		if label == puzzle.Any || turn == puzzle.Any {
			return nil, errors.New("the goal leaves some pieces open, so an array needs a start or a state that shows them all")
		}
		labels = append(labels, label)
	}
	a := newAlphabet(labels, nil)
	r.coded = coded[puzzle.State, string]{
		Source: source,
		encode: func(state puzzle.State) []int16 { return r.cellsOf(a, state) },
		decode: func(cells []int16) (puzzle.State, error) { return r.stateOf(a, cells) },
	}
	for _, move := range p.Moves() {
		effect, err := p.Effect(move)
		if err != nil {
			return nil, err
		}
		r.effects = append(r.effects, Effect{effect.From, effect.Twists})
	}
	for _, goal := range p.Goals() {
		d.Goals, r.goals = append(d.Goals, p.FormatState(goal)), append(r.goals, r.pattern(a, goal))
	}
	d.Start, d.Labels, d.Effects, d.Orientations = r.encode(start), a.labels, r.effects, r.orientations
	return newSpace(d, r, true, source.Config), nil
}

func (r *permuting) cellsOf(a alphabet, state puzzle.State) (cells []int16) {
	for _, piece := range state {
		label, turn, _ := strings.Cut(piece, ":")
		cells = append(cells, a.codes[label])
		if r.orientations != nil {
			orientation, _ := strconv.Atoi(turn) // a piece that is not turned has none
			cells = append(cells, int16(orientation))
		}
	}
	return cells
}

// pattern returns the cells of a goal.
func (r *permuting) pattern(a alphabet, goal puzzle.State) []int16 {
	cells := r.cellsOf(a, goal)
	for i, piece := range goal {
		own := row(cells, i, len(cells)/len(goal))
		if piece == puzzle.Any {
			own[0] = anything
		}
		if len(own) > 1 && strings.HasSuffix(piece, puzzle.Any) {
			own[1] = anything
		}
	}
	return cells
}

// solved asks the kind only about a state that is like a goal, since that takes a hundred times as long.
func (r *permuting) solved(cells []int16) bool {
	numbers := 1
	if r.orientations != nil {
		numbers = 2
	}
	for _, goal := range r.goals {
		differences := 0
		for i := 0; i < len(goal) && differences <= numbers*r.wrong; i++ {
			if goal[i] != cells[i] && goal[i] != anything {
				differences++
			}
		}
		if differences <= numbers*r.wrong {
			return r.coded.solved(cells)
		}
	}
	return false
}

func (r *permuting) stateOf(a alphabet, cells []int16) (puzzle.State, error) {
	width := 1
	if r.orientations != nil {
		width = 2
	}
	state := make(puzzle.State, len(cells)/width)
	for i := range state {
		piece, err := a.label(cells[width*i])
		if err != nil {
			return nil, err
		}
		if width == 2 && cells[2*i+1] != 0 {
			piece = fmt.Sprintf("%s:%d", piece, cells[2*i+1])
		}
		state[i] = piece
	}
	return state, nil
}

func (r *permuting) moves(cells []int16, into *successors) {
	into.clear()
	for action, effect := range r.effects {
		next := into.add(action, cells)
		for to, from := range effect.From {
			if r.orientations == nil {
				next[to] = cells[from]
				continue
			}
			next[2*to] = cells[2*from]
			next[2*to+1] = turned(cells[2*from+1], effect.Twists[to], r.orientations[to])
		}
	}
}

func (r *permuting) sources(cells []int16, into *successors) {
	into.clear()
	for action, effect := range r.effects {
		before := into.add(action, cells)
		for to, from := range effect.From {
			if r.orientations == nil {
				before[from] = cells[to]
				continue
			}
			before[2*from] = cells[2*to]
			before[2*from+1] = turned(cells[2*to+1], r.orientations[to]-effect.Twists[to], r.orientations[to])
		}
	}
}
