package api

import (
	"context"
	"errors"
	"sync"
)

// Estimates of what a request holds beside its search, rounded up from the sizes of its values and of their JSON.
const (
	// requestBytes covers a connection's buffers and stack, a small board, and its answer.
	requestBytes = 64 << 10
	// bodyFactor covers what is made of each byte of a body. "R49" is 49 moves of 4 bytes.
	bodyFactor = 64
	// These are for each move that is scrambled, improved or reviewed, each node that is traced, and each cell that is dealt.
	scrambledBytes, improvedBytes, reviewedBytes, tracedBytes, dealtBytes = 16, 24, 200, 512, 32
	// A deal at a distance lists boards or counts walks. Listing those of 10 to 12 cells takes most.
	listBytes, wholeListBytes = 8 << 20, 128 << 20
	// layoutBytes covers the positions of blocks that a game's slider lists.
	layoutBytes = 32 << 20

	// readers is how many puzzles are read at once. A short text may stand for a large one, whose size is known only afterwards.
	readers = 2
)

// errFull refuses a request for which there is no memory now.
var errFull = errors.New("the server's memory is taken by other requests; try again in a moment")

// room is the memory for requests themselves: their bodies, what is read from those, and their answers.
type room struct {
	total int64

	mu    sync.Mutex
	taken int64
}

// Claim is one request's part of the memory. A nil *Claim is granted everything.
type Claim struct {
	room  *room
	bytes int64
}

// ClaimBody claims the memory to receive a body of so many bytes. It returns a problem, or else a claim to release.
func (l *Lanes) ClaimBody(length int64) (*Claim, *Problem) {
	c := l.newClaim()
	return c, NewProblem(c.add(requestBytes + length))
}

func (l *Lanes) newClaim() *Claim {
	if l == nil || l.private {
		return nil
	}
	return &Claim{room: &l.room}
}

// add claims more. A claim counts as half the room at most, so that any request is answered by a server that is
// otherwise idle. It must leave a quarter of its own size free, so that large requests never shut out small ones.
func (c *Claim) add(bytes int64) error {
	if c == nil {
		return nil
	}
	r := c.room
	r.mu.Lock()
	defer r.mu.Unlock()
	wanted := min(c.bytes+bytes, r.total/2)
	taken := r.taken - c.bytes + wanted
	if wanted > c.bytes && taken+wanted/4 > r.total {
		return errFull
	}
	r.taken, c.bytes = taken, wanted
	return nil
}

// Release gives the memory back.
func (c *Claim) Release() {
	if c == nil {
		return
	}
	c.room.mu.Lock()
	defer c.room.mu.Unlock()
	c.room.taken -= c.bytes
	c.bytes = 0
}

// read calls parse once it is one of the [readers].
func (l *Lanes) read(ctx context.Context, parse func() error) error {
	if l == nil || l.private {
		return parse()
	}
	if !take(l.reading) { // a request that need not wait gives what it can, even after ctx has ended
		select {
		case l.reading <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer func() { <-l.reading }()
	return parse()
}
