package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
)

const (
	magic = "taquin checkpoint\n"
	// Version 1 has steps of two bits, and one move a step. Version 2 adds an extension
	// to the header. It is written only where version 1 will not do.
	version = 2
	// maxStepBits is enough for any move of any puzzle.
	maxStepBits = 24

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

// extension follows the header from version 2 on.
type extension struct {
	Length             uint32
	StepBits, Reversed uint16
}

// Encode returns the stored form of a state.
func Encode(key Key, s State) []byte {
	h := header{1, key, uint32(s.Bound), uint32(s.Width), uint32(len(s.Open)), s.Done, s.Spent, s.Last, s.Before}
	paths, stepBits := slices.Concat([]Path{s.Solution}, s.Open), 2
	for _, path := range paths {
		for _, step := range path {
			stepBits = max(stepBits, bits.Len(uint(step)))
		}
	}
	ext := extension{Length: uint32(s.Length), StepBits: uint16(stepBits)}
	if s.Reversed && len(s.Open) > 0 {
		ext.Reversed = 1
	}
	if stepBits > 2 || s.Length != len(s.Solution) || ext.Reversed == 1 {
		h.Version = version
	}
	data, _ := binary.Append([]byte(magic), binary.LittleEndian, h) // fails only for a type of no fixed size
	if h.Version > 1 {
		data, _ = binary.Append(data, binary.LittleEndian, ext)
	}
	for _, path := range paths {
		data = appendPath(data, path, stepBits)
	}
	sum := sha256.Sum256(data)
	return append(data, sum[:]...)
}

// appendPath appends a path's length, and its steps from the lowest bit up.
func appendPath(data []byte, path Path, stepBits int) []byte {
	data = binary.AppendUvarint(data, uint64(len(path)))
	for i := range len(path) * stepBits {
		if i%8 == 0 {
			data = append(data, 0)
		}
		data[len(data)-1] |= byte(path[i/stepBits]>>(i%stepBits)&1) << (i % 8)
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
	data, ext := data[n:], extension{StepBits: 2}
	if h.Version > 1 {
		if n, err = binary.Decode(data, binary.LittleEndian, &ext); err != nil || ext.StepBits < 2 || ext.StepBits > maxStepBits || ext.Reversed > 1 {
			return State{}, ErrDamaged
		}
		data, s.Reversed = data[n:], ext.Reversed == 1 && h.Units > 0
	}
	var ok bool
	s.Solution, data, ok = readPath(data, MaxSolution, int(ext.StepBits))
	for ok && len(s.Open) < int(h.Units) {
		var path Path
		path, data, ok = readPath(data, s.Bound, int(ext.StepBits))
		s.Open = append(s.Open, path)
	}
	if s.Length = len(s.Solution); h.Version > 1 {
		s.Length = int(min(ext.Length, MaxSolution))
	}
	if !ok || len(data) > 0 || len(s.Solution) > 0 && s.Length < s.Bound {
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
	return h.Version >= 1 && h.Done <= 1 && h.Units <= maxUnits && max(h.Bound, h.Width) <= math.MaxInt32
}

func readPath(data []byte, most, stepBits int) (path Path, rest []byte, ok bool) {
	count, n := binary.Uvarint(data)
	if n <= 0 || count > uint64(most) || (count*uint64(stepBits)+7)/8 > uint64(len(data)-n) {
		return nil, nil, false
	}
	path = make(Path, count)
	for i := range len(path) * stepBits {
		path[i/stepBits] |= int(data[n+i/8]>>(i%8)&1) << (i % stepBits)
	}
	return path, data[n+(len(path)*stepBits+7)/8:], true
}
