package record

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/taquin/taquin/kind"
)

// ParseRange reads the distance of a scramble: "40" or "20-30".
func ParseRange(text string) (*kind.Range, error) {
	from, to, two := strings.Cut(strings.NewReplacer("..", "-", "–", "-", ":", "-", " ", "").Replace(text), "-")
	if !two {
		to = from
	}
	low, errLow := strconv.ParseUint(from, 10, 31)
	high, errHigh := strconv.ParseUint(to, 10, 31)
	if errLow != nil || errHigh != nil || low > high {
		return nil, errors.New("write a number of moves, such as 40, or a rising range, such as 20-30")
	}
	return &kind.Range{Min: int(low), Max: int(high)}, nil
}

// RandomSeed returns a seed that is short enough to type, and exact as a number in JSON.
func RandomSeed() uint64 { return rand.Uint64N(1e15) }

// ParseSeed takes a number as it is, and other text by the start of its SHA-256 hash.
func ParseSeed(text string) (uint64, error) {
	if text == "" {
		return 0, errors.New("write a number, or some text")
	}
	if seed, err := strconv.ParseUint(text, 10, 64); err == nil {
		return seed, nil
	}
	hash := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint64(hash[:]), nil
}
