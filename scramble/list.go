package scramble

import (
	"context"
	"fmt"
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/exact"
)

// urn draws the numbers below its size in random order: a Fisher–Yates shuffle
// that stores only the places that it has disturbed.
type urn struct {
	left  int
	moved map[int]int
}

func (u *urn) draw(d *stream) int {
	at := func(place int) int {
		if number, ok := u.moved[place]; ok {
			return number
		}
		return place
	}
	place := d.below(u.left)
	u.left--
	number := at(place)
	u.moved[place] = at(u.left)
	return number
}

// lists holds all the boards at some distances, each list made when it is first needed.
type lists struct {
	goal    board.Board
	options Options

	mu     sync.Mutex
	layers map[int]*exact.Layer
	boards map[int][]board.Board // in place of a layer that is far larger than its few boards
}

func newLists(goal board.Board, options Options) *lists {
	return &lists{goal: goal, options: options, layers: map[int]*exact.Layer{}, boards: map[int][]board.Board{}}
}

// at returns board i of those at a distance.
func (l *lists) at(ctx context.Context, distance, i int) (board.Board, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.layers[distance] == nil && l.boards[distance] == nil {
		if err := l.build(ctx, distance); err != nil {
			return board.Board{}, err
		}
	}
	if boards := l.boards[distance]; boards != nil {
		return boards[i], nil
	}
	return l.layers[distance].At(l.goal, int64(i))
}

func (l *lists) build(ctx context.Context, distance int) error {
	size := l.goal.Size()
	if need := exact.Bytes(size); !listed(size) && need > budget.Memory(l.options.Memory) {
		return fmt.Errorf("%w: listing the %v boards at distance %d needs %s", ErrMemory, size, distance, humanize.IBytes(uint64(need)))
	}
	layer, err := exact.BuildLayer(ctx, size, l.goal.Blank(), distance, l.options.Threads)
	if err != nil {
		return err
	}
	if listed(size) {
		l.layers[distance] = layer
		return nil
	}
	boards := make([]board.Board, layer.Len())
	for i := range boards {
		if boards[i], err = layer.At(l.goal, int64(i)); err != nil {
			return err
		}
	}
	l.boards[distance] = boards
	return nil
}
