package scramble

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// stream is a source of random numbers. ChaCha8's output is specified, and the
// rest is written out here, so that no release of Go can change a seed's boards.
type stream struct{ source rand.ChaCha8 }

// purpose keeps apart the streams of one seed.
type purpose uint64

const (
	forRandom purpose = iota
	forPlan
	forAttempt
)

func newStream(seed uint64, p purpose, draw, attempt int) *stream {
	var key [32]byte
	for i, word := range [...]uint64{seed, uint64(p), uint64(draw), uint64(attempt)} {
		binary.LittleEndian.PutUint64(key[8*i:], word)
	}
	d := new(stream)
	d.source.Seed(key)
	return d
}

// below returns a uniform number from 0 to n−1, by Lemire's method.
func (d *stream) below(n int) int {
	bound := uint64(n)
	for {
		high, low := bits.Mul64(d.source.Uint64(), bound)
		if low >= bound || low >= -bound%bound {
			return int(high)
		}
	}
}

// uniform returns a uniform number from 0 up to total. The conversion stops a
// compiler from fusing the product with a later sum, which rounds differently.
func (d *stream) uniform(total float64) float64 {
	return float64(float64(d.source.Uint64()>>11) / (1 << 53) * total)
}
