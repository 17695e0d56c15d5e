package rigid

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/maphash"
	"slices"

	"github.com/taquin/taquin/internal/resource/budget"
)

// A table holds the distance to the goal of every state that can be reached from some state.
type table struct {
	// records is open-addressed. A record is a state in its canonical order, and then its distance plus 1, or 0 if the record is free.
	records  []byte
	seed     maphash.Seed
	solvable bool
}

const distanceBytes = 4

// tableBytes is the size of a table that is three quarters full.
func tableBytes(states, pieces int) int64 {
	return int64(states+states/3+1) * int64(pieces+distanceBytes)
}

// An order puts a layout's states in the form that all layouts with its signature share: by class, and then by cell.
type order struct {
	// pieces lists the pieces by the rank of their class, and first has for each of those where its class begins.
	pieces, first []int
	sorted        State
}

func newOrder(l *Layout, ranks []uint8) *order {
	n := len(l.classOf)
	o := &order{make([]int, n), make([]int, n), make(State, n)}
	for piece := range o.pieces {
		o.pieces[piece] = piece
	}
	slices.SortFunc(o.pieces, func(a, b int) int { return int(ranks[l.classOf[a]]) - int(ranks[l.classOf[b]]) })
	for i := 1; i < n; i++ {
		o.first[i] = i
		if l.classOf[o.pieces[i]] == l.classOf[o.pieces[i-1]] {
			o.first[i] = o.first[i-1]
		}
	}
	return o
}

// sort returns a state's canonical form, which the next call overwrites.
func (o *order) sort(s State) State {
	for i, piece := range o.pieces {
		at := i
		for ; at > o.first[i] && o.sorted[at-1] > s[piece]; at-- {
			o.sorted[at] = o.sorted[at-1]
		}
		o.sorted[at] = s[piece]
	}
	return o.sorted
}

func newTable(ctx context.Context, cores *budget.Cores, all *Sweep, solvable bool, o *order) (*table, error) {
	t := &table{make([]byte, tableBytes(all.Len(), all.pieces)), maphash.MakeSeed(), solvable}
	for depth := range all.Depths() {
		from, to := all.Layer(depth)
		for i := from; i < to; i++ {
			state := o.sort(all.State(i))
			record := t.find(state)
			copy(record, state)
			binary.LittleEndian.PutUint32(record[len(state):], uint32(depth+1))
			if i%pollChildren > 0 {
				continue
			}
			if err := cores.Poll(ctx); err != nil {
				return nil, err
			}
		}
	}
	return t, nil
}

// find returns the record of a canonical state, or the free one that it would get.
func (t *table) find(s State) []byte {
	size := len(s) + distanceBytes
	at := int(maphash.Bytes(t.seed, s)>>32*uint64(len(t.records)/size)>>32) * size
	for {
		record := t.records[at : at+size]
		if binary.LittleEndian.Uint32(record[len(s):]) == 0 || bytes.Equal(record[:len(s)], s) {
			return record
		}
		at += size
		if at == len(t.records) {
			at = 0
		}
	}
}

// distance returns that of a canonical state, or −1 if the table lacks it.
func (t *table) distance(s State) int { return int(binary.LittleEndian.Uint32(t.find(s)[len(s):])) - 1 }

// descend returns a shortest solution of a state that a solvable table has.
func (t *table) descend(l *Layout, o *order, start State) ([]Move, error) {
	state, next := slices.Clone(start), slices.Clone(start)
	moves := make([]Move, t.distance(o.sort(state)))
	for i := range moves {
		moved := -1
		l.Moves(state, func(piece, to int) {
			if moved >= 0 {
				return
			}
			next[piece] = byte(to)
			if t.distance(o.sort(next)) == len(moves)-i-1 {
				moved = piece
			} else {
				next[piece] = state[piece]
			}
		})
		if moved < 0 {
			return nil, errors.New("a table of distances has a state with no move towards the goal")
		}
		moves[i] = NewMove(int(state[moved]), int(next[moved]))
		state[moved] = next[moved]
	}
	return moves, nil
}
