package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/taquin/taquin/board"
)

const (
	magic   = "taquin checkpoint\n"
	version = 1

	// MaxBytes is the size of the largest checkpoint.
	MaxBytes = 16 << 20
	// MaxSolution is the length of the longest solution that is worth keeping:
	// a board that needs more is far from any proof.
	MaxSolution = 1 << 16
	maxUnits    = 1 << 20
)

// The reasons not to trust a checkpoint.
var (
	ErrDamaged = errors.New("it is damaged")
	ErrOther   = errors.New("it belongs to another proof")
	ErrNewer   = errors.New("it was written by a later release")
)

// header is the part of fixed size, which follows the magic.
type header struct {
	Version                   uint32
	Key                       Key
	Bound, Width, Units       uint32
	Done, Spent, Last, Before float64
}

// Encode returns the stored form of a state.
func Encode(key Key, s State) []byte {
	data, _ := binary.Append([]byte(magic), binary.LittleEndian, header{ // fails only for a type of no fixed size
		version, key, uint32(s.Bound), uint32(s.Width), uint32(len(s.Open)), s.Done, s.Spent, s.Last, s.Before,
	})
	data = appendMoves(data, s.Solution)
	for _, path := range s.Open {
		data = appendMoves(data, path)
	}
	sum := sha256.Sum256(data)
	return append(data, sum[:]...)
}

func appendMoves(data []byte, moves []board.Move) []byte {
	data = binary.AppendUvarint(data, uint64(len(moves)))
	for i, m := range moves {
		if i%4 == 0 {
			data = append(data, 0)
		}
		data[len(data)-1] |= byte(m) << (i % 4 * 2)
	}
	return data
}

// Decode returns the state that data holds, if it is whole and has the given key.
func Decode(key Key, data []byte) (State, error) {
	end := len(data) - sha256.Size
	if end < len(magic)+4 || len(data) > MaxBytes || !bytes.HasPrefix(data, []byte(magic)) ||
		sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return State{}, ErrDamaged
	}
	data = data[len(magic):end]
	if v := binary.LittleEndian.Uint32(data); v > version {
		return State{}, fmt.Errorf("%w, in format %d", ErrNewer, v)
	}
	var h header
	n, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil || !h.sensible() {
		return State{}, ErrDamaged
	} else if h.Key != key {
		return State{}, ErrOther
	}
	s := State{Bound: int(h.Bound), Width: int(h.Width), Done: h.Done, Spent: h.Spent, Last: h.Last, Before: h.Before}
	var ok bool
	s.Solution, data, ok = readMoves(data[n:], MaxSolution)
	for ok && len(s.Open) < int(h.Units) {
		var path []board.Move
		path, data, ok = readMoves(data, s.Bound)
		s.Open = append(s.Open, path)
	}
	if !ok || len(data) > 0 || len(s.Solution) > 0 && len(s.Solution) < s.Bound {
		return State{}, ErrDamaged
	}
	return s, nil
}

func (h header) sensible() bool {
	for _, x := range []float64{h.Done, h.Spent, h.Last, h.Before} {
		if math.IsNaN(x) || x < 0 || x > 1e30 {
			return false
		}
	}
	return h.Version == version && h.Done <= 1 && h.Units <= maxUnits && max(h.Bound, h.Width) <= math.MaxInt32
}

func readMoves(data []byte, most int) (moves []board.Move, rest []byte, ok bool) {
	count, n := binary.Uvarint(data)
	if n <= 0 || count > uint64(most) || (count+3)/4 > uint64(len(data)-n) {
		return nil, nil, false
	}
	moves = make([]board.Move, count)
	for i := range moves {
		moves[i] = board.Move(data[n+i/4] >> (i % 4 * 2) & 3)
	}
	return moves, data[n+(len(moves)+3)/4:], true
}
