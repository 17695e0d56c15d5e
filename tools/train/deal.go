package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/beam"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/slide/large/staged"
)

// deal is one kind of board to train on, with its beam and its latest results.
type deal struct {
	name  string
	size  board.Size
	walk  int // 0 for a random board
	multi bool
	beam  *beam.Beam

	boards, solved   int
	moves, manhattan int64 // of those solved
}

func parseDeal(text string, multi bool) (d *deal, err error) {
	d = &deal{name: text, multi: multi}
	size, walk, walks := strings.Cut(text, ":")
	if d.size, err = board.ParseSize(size); err != nil {
		return nil, err
	} else if min(d.size.Width(), d.size.Height()) < 2 {
		return nil, fmt.Errorf("%s: the sides must be at least 2", text)
	}
	d.beam = beam.New(grid.New(board.Last(d.size), board.Last(d.size)), multi, nil, 1)
	if walks {
		d.walk, err = strconv.Atoi(walk)
	}
	return d, err
}

// cornerShare is the part of the random boards whose goal has the blank in a corner, as most goals do.
const cornerShare = 0.85

// sweptDistance is the tiles' mean distance from home down to which a large board is swept first.
const sweptDistance = 6

// next deals a board. Only the place of the goal's blank matters to the score.
func (d *deal) next(random *rand.Rand) *grid.Grid {
	deal := func() board.Board {
		b, _ := board.New(d.size, random.Perm(d.size.Cells())) // any order is valid
		return b
	}
	goal := board.Last(d.size)
	if d.walk > 0 || random.Float64() > cornerShare {
		goal = deal()
	}
	if d.walk == 0 {
		for {
			if b := deal(); board.Solvable(b, goal) {
				g := grid.New(b, goal)
				if !d.multi {
					staged.Sweep(g, sweptDistance)
				}
				return g
			}
		}
	}
	g := grid.New(goal, goal)
	for steps := g.Steps(); len(g.Moves) < d.walk; {
		m := board.Move(random.IntN(len(steps)))
		if undoes := len(g.Moves) > 0 && g.Moves[len(g.Moves)-1] == m.Reverse(); !undoes && !g.Locked[g.Blank+steps[m]] {
			g.Slide(g.Blank + steps[m])
		}
	}
	return g
}

// summary describes the results since the last one.
func (d *deal) summary() string {
	text := fmt.Sprintf("%s %3.0f%% %.3f", d.name, 100*float64(d.solved)/float64(d.boards), float64(d.moves)/float64(d.manhattan))
	d.boards, d.solved, d.moves, d.manhattan = 0, 0, 0, 0
	return text
}
