package scramble

import (
	"context"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/exact"
)

// keptCells is the size up to which the lists of all distances together are small enough to keep.
const keptCells = 9

// lists holds all the boards at some distances, each list made when it is first needed.
type lists struct {
	*dealing
	*madeLists
	goal board.Board
}

// madeLists is what a dealer keeps from one deal to the next.
type madeLists struct {
	mu    sync.Mutex
	made  map[int]list
	table *exact.Table // once a list is made, if the size is listed whole
}

// list returns board i of those at one distance.
type list func(i int) (board.Board, error)

// makeRoom drops the lists, unless they are small.
func (l *lists) makeRoom() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.made == nil || l.goal.Size().Cells() > keptCells {
		l.made = map[int]list{}
	}
}

// at returns board i of those at a distance. Its moves are nil unless the size is listed whole.
func (l *lists) at(ctx context.Context, distance, i int) (d dealt, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.made[distance] == nil {
		l.made[distance], err = l.build(ctx, distance)
	}
	if err != nil {
		return d, err
	}
	d.State, err = l.made[distance](i)
	if err == nil && l.table != nil {
		d.Moves = l.table.Solve(d.State, l.goal) // it takes the first move that leads nearer
		err = board.Replay(d.State, l.goal, d.Moves)
	}
	return d, err
}

func (l *lists) build(ctx context.Context, distance int) (_ list, err error) {
	size := l.goal.Size()
	threads := attemptThreads(l.DealOptions, size)
	if !listed(size) {
		err = l.Fits(exact.Bytes(size), "listing the %v boards at distance %d", size, distance)
	} else if l.table == nil {
		l.table, err = exact.Build(ctx, size, l.goal.Blank(), threads, nil)
	}
	if err != nil {
		return nil, err
	}
	layer, err := exact.BuildLayer(ctx, size, l.goal.Blank(), distance, threads)
	if err != nil {
		return nil, err
	}
	if listed(size) {
		return func(i int) (board.Board, error) { return layer.At(l.goal, int64(i)) }, nil
	}
	boards := make([]board.Board, layer.Len()) // in place of a layer that is far larger than its few boards
	for i := range boards {
		if boards[i], err = layer.At(l.goal, int64(i)); err != nil {
			return nil, err
		}
	}
	return func(i int) (board.Board, error) { return boards[i], nil }, nil
}
