package phases

// A stored chain is a line of JSON, padded to whole words. For each phase there follow a word with its ball's radius, and the buckets.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

const (
	// A ball has room for one in ballPart of its phase's states: a solution then costs fewer look-ups to find than to keep.
	// It has room for at least minBall and at most maxBall, which holds radius 7 of Kociemba's first phase.
	ballPart, minBall, maxBall = 16, 1 << 12, 14e6
	// ballBytes is the most for all the balls of a chain.
	ballBytes = 96 << 20
	// FindBytes is more than [Find] takes.
	FindBytes = 16 << 20
	// FillBytes is the memory that [Chain.Fill] takes beside its table, and Memory is that with the largest table.
	FillBytes, Memory = frontierBytes, FillBytes + ballBytes
)

// ErrDamaged means that a table has not the size of its chain.
var ErrDamaged = errors.New("the stored phases are damaged: remove them with the other tables")

// sizeBalls shares out the memory. The last phase is the last to give way, since it may have the most states.
func (c *Chain) sizeBalls() {
	for most := maxBall; ; most *= 0.9 {
		total := 0
		for i := range c.Phases {
			p := &c.Phases[i]
			cosets := min(max(p.States/ballPart, minBall), most)
			if p.States > maxWhole {
				cosets = maxBall
			}
			p.Buckets = int(cosets / maxLoad / bucketEntries)
			total += 8 * p.Buckets
		}
		if total <= ballBytes {
			return
		}
	}
}

func (c *Chain) head() []byte {
	line, _ := json.Marshal(c) // it holds only finite numbers
	return append(append(line, bytes.Repeat([]byte{' '}, 7-len(line)%8)...), '\n')
}

// Size returns the bytes of the chain's table.
func (c *Chain) Size() int {
	size := len(c.head())
	for _, p := range c.Phases {
		size += 8 * (1 + p.Buckets)
	}
	return size
}

// Fill writes the chain and builds its balls, in a table of zeros.
func (c *Chain) Fill(ctx context.Context, cores *budget.Cores, table []byte) error {
	if len(table) != c.Size() {
		return ErrDamaged
	}
	balls := table[copy(table, c.head()):]
	if len(balls) == 0 {
		return nil
	}
	frontier, err := tablefile.Alloc(frontierBytes)
	if err != nil {
		return err
	}
	defer frontier.Free()
	words := tablefile.View[uint64](balls)
	for i, p := range c.Phases {
		b := ball{buckets: words[1:][:p.Buckets]}
		if err := b.fill(&c.Phases[i], frontier.Bytes[:0:frontierBytes], func() error { return cores.Poll(ctx) }); err != nil {
			return err
		}
		words[0], words = uint64(b.radius), words[1+p.Buckets:]
	}
	return nil
}

// Read returns the chain that has filled a table. Its balls are slices of the table.
func Read(table []byte) (*Chain, error) {
	line, balls, _ := bytes.Cut(table, []byte{'\n'})
	c := new(Chain)
	if json.Unmarshal(line, c) != nil || c.Size() != len(table) {
		return nil, ErrDamaged
	}
	for i, p := range c.Phases {
		words := tablefile.View[uint64](balls[:8*(1+p.Buckets)])
		c.Phases[i].ball, balls = ball{words[1:], int(words[0])}, balls[8*len(words):]
	}
	return c, nil
}
