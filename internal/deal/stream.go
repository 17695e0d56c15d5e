package deal

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// Stream is a source of random numbers. ChaCha8's output is specified, and the
// rest is written out here, so that no release of Go can change a seed's states.
type Stream struct{ source rand.ChaCha8 }

// Purpose keeps apart the streams of one seed.
type Purpose uint64

// The purposes: states at any distance, the choice of distances, and one try at a state.
const (
	ForRandom Purpose = iota
	ForPlan
	ForAttempt
)

// NewStream returns the numbers of a seed for one attempt at one draw.
func NewStream(seed uint64, p Purpose, draw, attempt int) *Stream {
	var key [32]byte
	for i, word := range [...]uint64{seed, uint64(p), uint64(draw), uint64(attempt)} {
		binary.LittleEndian.PutUint64(key[8*i:], word)
	}
	s := new(Stream)
	s.source.Seed(key)
	return s
}

// Below returns a uniform number from 0 to n−1, by Lemire's method.
func (s *Stream) Below(n int) int {
	bound := uint64(n)
	for {
		high, low := bits.Mul64(s.source.Uint64(), bound)
		if low >= bound || low >= -bound%bound {
			return int(high)
		}
	}
}

// Uniform returns a uniform number from 0 up to total. The conversion stops a
// compiler from fusing the product with a later sum, which rounds differently.
func (s *Stream) Uniform(total float64) float64 {
	return float64(float64(s.source.Uint64()>>11) / (1 << 53) * total)
}
