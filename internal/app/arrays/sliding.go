package arrays

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// directions has the letter of each [board.Move].
const directions = "ULRD"

// sliding is the rules of boards with one blank. A cell holds what [board.Board.Tile] gives.
// The action 4k+m slides k+1 tiles as the [board.Move] m says, and k is 0 but in the multi-tile metric.
type sliding struct {
	coded[board.Board, board.Move]
	labels   notation.Labels
	goal     []int16
	ordinary bool
	// longest is the most tiles of one move.
	longest int
	// slid has the cell of the tile that each move slides, by the blank's cell, or −1.
	slid [][len(directions)]int
}

// NewSliding returns the space of an entry's goal.
func NewSliding(source Source[board.Board, board.Move], entry notation.Entry) (*Space, error) {
	size := entry.Goal.Size()
	if size.Cells() > math.MaxInt16 || slices.Max(entry.Board.Tiles()) > math.MaxInt16 {
		return nil, fmt.Errorf("a board in an array may have up to %d cells, and no higher tile", math.MaxInt16)
	}
	encode := func(b board.Board) []int16 { return convert[int16](b.Tiles()) }
	decode := func(cells []int16) (board.Board, error) { return board.New(size, convert[int](cells)) }
	r := &sliding{
		coded:  coded[board.Board, board.Move]{source, encode, decode},
		labels: entry.Labels, goal: encode(entry.Goal), ordinary: entry.Goal.IsOrdinary(), longest: 1,
	}
	if source.Kind.Metric() == search.MultiTile {
		r.longest = max(size.Width(), size.Height()) - 1
	}
	r.slid = make([][len(directions)]int, size.Cells())
	for blank := range r.slid {
		for move := range board.Down + 1 {
			cell, ok := size.Step(blank, move)
			if !ok || r.goal[cell] == board.Wall {
				cell = -1
			}
			r.slid[blank][move] = cell
		}
	}
	d := Description{
		Kind: "sliding", Metric: source.Kind.Metric(), Shape: []int{size.Height(), size.Width()}, Start: encode(entry.Board),
		Labels: map[int16]string{}, Goals: []string{entry.Labels.Format(entry.Goal)},
	}
	for _, tile := range d.Start {
		d.Labels[tile] = entry.Labels.Label(int(tile))
	}
	for action := range len(directions) * r.longest {
		name := string(directions[action%len(directions)])
		if action >= len(directions) {
			name += strconv.Itoa(1 + action/len(directions))
		}
		d.Actions = append(d.Actions, name)
	}
	s := newSpace(d, r, true, source.Config)
	s.solvedCells = encode(entry.Goal.Filled())
	return s, nil
}

func convert[To, From int | int16](from []From) []To {
	to := make([]To, len(from))
	for i, n := range from {
		to[i] = To(n)
	}
	return to
}

// check passes a small ordinary board without making a [board.Board] of it.
func (r *sliding) check(cells []int16) error {
	var seen uint64
	for _, tile := range cells {
		seen |= 1 << uint16(tile)
	}
	if r.ordinary && len(cells) < 64 && seen == 1<<len(cells)-1 {
		return nil
	}
	return r.coded.check(cells)
}

func (r *sliding) solved(cells []int16) bool {
	for cell, wanted := range r.goal {
		if cells[cell] != wanted && wanted != board.Open {
			return false
		}
	}
	return true
}

func (r *sliding) moves(cells []int16, into *successors) {
	into.clear()
	start := slices.Index(cells, board.Blank)
	for move := range len(directions) {
		blank, next := start, cells
		for k := 0; k < r.longest && r.slid[blank][move] >= 0; k++ {
			cell := r.slid[blank][move]
			next = into.add(len(directions)*k+move, next)
			next[blank], next[cell] = next[cell], board.Blank
			blank = cell
		}
	}
}

// sources is moves, since each move can be undone.
func (r *sliding) sources(cells []int16, into *successors) { r.moves(cells, into) }

func (r *sliding) format(cells []int16) string { return r.labels.Format(r.state(cells)) }
