package blocks

import (
	"context"
	"errors"
	"slices"

	"github.com/taquin/taquin/internal/slide/rigid"
)

// survey holds all the positions that one can reach, by their distance from the goal.
// What it tells depends on the puzzle alone, never on the order in which a search meets positions.
type survey struct {
	// tooLarge tells that there are more positions than were allowed. Nothing else is then known.
	tooLarge bool
	// counts has the number of positions at each distance. It is empty if none meets the goal.
	counts []int
	layer  func(distance int) []Board
}

// survey visits the positions that the puzzle's start can reach, unless there are more than most.
func (k puzzle) survey(ctx context.Context, most int) (s survey, err error) {
	resources := k.solver.resources
	resources.Cores.Enter(ctx)
	defer resources.Cores.Leave()
	layout, start := rigid.New(k.spec(k.start))
	all, solvable, err := rigid.Explore(ctx, layout, start, rigid.Limits{Pool: resources.Tables, Memory: resources.Tables.Memory(), States: most})
	if errors.Is(err, rigid.ErrStates) {
		return survey{tooLarge: true}, nil
	} else if err != nil {
		return s, err
	}
	defer all.Close()
	if all.Len() > most || !solvable {
		return survey{tooLarge: all.Len() > most}, nil
	}
	layers := make([][]byte, all.Depths())
	for distance := range layers {
		from, to := all.Layer(distance)
		s.counts = append(s.counts, to-from)
		for i := from; i < to; i++ {
			layers[distance] = append(layers[distance], all.State(i)...)
		}
	}
	s.layer = func(distance int) (boards []Board) {
		for state := range slices.Chunk(layers[distance], len(start)) {
			boards = append(boards, k.start.arranged(state))
		}
		return boards
	}
	return s, nil
}

// farthest returns the greatest distance, or −1 if none is known.
func (s survey) farthest() int { return len(s.counts) - 1 }

// sorted returns the positions at a distance, each with the labels that tidy gives it, in the order of their cells.
func (s survey) sorted(distance int, tidy func(Board) Board) []Board {
	var boards []Board
	for _, b := range s.layer(distance) {
		boards = append(boards, tidy(b))
	}
	slices.SortFunc(boards, func(a, b Board) int { return slices.Compare(a.cells, b.cells) })
	return boards
}

// class is the same for pieces that are interchangeable.
type class struct {
	shape string
	lane  int // the row or column of a car that keeps to it
}

func (b Board) classOf(p Piece) class {
	c := class{shape: shape(b.size, p.Cells)}
	switch across, down := b.axes(p.Cells); {
	case !down:
		c.lane = p.Cells[0] / b.size.Width()
	case !across:
		c.lane = p.Cells[0] % b.size.Width()
	}
	return c
}

// unnamed returns the pieces of b that the goal does not name.
func (g Goal) unnamed(b Board) []Piece {
	return slices.DeleteFunc(b.All(), func(p Piece) bool { return slices.Contains(g.cells, p.Label) })
}

// tidier returns a function that gives interchangeable pieces their labels in the order in which the start has them.
func (k puzzle) tidier() func(Board) Board {
	labels := map[class][]string{}
	for _, p := range k.goal.unnamed(k.start) {
		c := k.start.classOf(p)
		labels[c] = append(labels[c], p.Label)
	}
	return func(b Board) Board {
		used := map[class]int{}
		pieces := k.goal.unnamed(b)
		b.cells = b.Cells()
		for _, p := range pieces {
			c := b.classOf(p)
			b.paint(p.Cells, labels[c][used[c]])
			used[c]++
		}
		return b
	}
}

// paint fills some cells, of a board whose cells nobody else has.
func (b Board) paint(cells []int, label string) {
	for _, cell := range cells {
		b.cells[cell] = label
	}
}
