package scramble

import (
	"context"
	"sync"

	"github.com/taquin/taquin/board"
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

	mu   sync.Mutex
	made map[int]list
}

// list returns board i of those at one distance.
type list func(i int) (board.Board, error)

// at returns board i of those at a distance.
func (l *lists) at(ctx context.Context, distance, i int) (board.Board, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.made[distance] == nil {
		if err := l.build(ctx, distance); err != nil {
			return board.Board{}, err
		}
	}
	return l.made[distance](i)
}

func (l *lists) build(ctx context.Context, distance int) error {
	size := l.goal.Size()
	if !listed(size) {
		if err := l.options.fits(exact.Bytes(size), "listing the %v boards at distance %d", size, distance); err != nil {
			return err
		}
	}
	layer, err := exact.BuildLayer(ctx, size, l.goal.Blank(), distance, l.options.threads(size))
	if err != nil {
		return err
	}
	if listed(size) {
		l.made[distance] = func(i int) (board.Board, error) { return layer.At(l.goal, int64(i)) }
		return nil
	}
	boards := make([]board.Board, layer.Len()) // in place of a layer that is far larger than its few boards
	for i := range boards {
		if boards[i], err = layer.At(l.goal, int64(i)); err != nil {
			return err
		}
	}
	l.made[distance] = func(i int) (board.Board, error) { return boards[i], nil }
	return nil
}
