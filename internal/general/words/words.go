// Package words works on sequences of moves: it merges their moves, shortens solutions,
// and writes any member of a puzzle's group as one.
package words

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/resource/budget"
)

const (
	maxWordLength = 20_000 // of one entry, which bounds the memory
	triesPerRound = 2000   // members sifted between checks of the context and of progress
	minAdded      = 4      // a round that fills fewer entries has stalled
)

// entry is a member with its word.
type entry struct {
	perm, inverse group.Perm
	word          []uint16
}

// Book is a stabiliser chain whose transversals hold words. It is filled on demand, and
// swaps in shorter words as it meets them (Minkwitz, 1998). Even so they are long, so it is the last resort.
type Book struct {
	*model.Model
	letters     []entry  // the moves, and the inverses that are not moves
	undo        []uint16 // by letter
	levels      [][]*entry
	filled      [][]group.Point // by level, the points that have an entry
	used        []int           // the levels that have one
	lengthLimit int             // words beyond this are dropped; it rises when the filling stalls
	rng         *rand.Rand
	added       int
	bytes       int64 // in the entries

	perm group.Perm
	word []uint16
}

// New returns an empty book.
func New(m *model.Model) *Book {
	b := &Book{Model: m, lengthLimit: 12, rng: rand.New(rand.NewPCG(5, 6)), perm: make(group.Perm, m.Points), filled: make([][]group.Point, m.Points)}
	for i, move := range m.Moves {
		b.letters, b.undo = append(b.letters, entry{move, move.Inverse(), []uint16{uint16(i)}}), append(b.undo, uint16(m.Undo[i]))
	}
	for i, move := range m.Moves {
		if letter := uint16(len(b.letters)); m.Undo[i] < 0 {
			b.letters, b.undo = append(b.letters, entry{move.Inverse(), move, []uint16{letter}}), append(b.undo, uint16(i))
			b.undo[i] = letter
		}
	}
	for range m.Points {
		b.levels = append(b.levels, make([]*entry, m.Points))
	}
	return b
}

// Write returns moves whose product is the member, or nil if they would be too many or need more memory. It fills
// the chain as far as needed, and for at least the given rounds, which shorten the words.
func (b *Book) Write(ctx context.Context, cores *budget.Cores, member group.Perm, rounds int, memory int64) ([]int, error) {
	for ; ; rounds-- {
		if word, ok := b.lookUp(member); ok && (rounds <= 0 || cores.Poll(ctx) != nil) {
			return b.toMoves(word), nil //nolint:nilerr // the end of ctx only stops the shortening
		} else if err := cores.Poll(ctx); err != nil || b.lengthLimit > maxWordLength || b.bytes > memory {
			return nil, err
		}
		b.added = 0
		for range triesPerRound {
			b.try()
		}
		if _, ok := b.lookUp(member); b.added < minAdded && !ok {
			b.lengthLimit += b.lengthLimit/8 + 1
		}
	}
}

func (b *Book) lookUp(member group.Perm) (word []uint16, ok bool) {
	for point, level := range b.levels {
		if int(member[point]) != point {
			e := level[member[point]]
			if e == nil {
				return nil, false
			}
			word, member = b.join(word, e.word), e.inverse.Then(member)
		}
	}
	return word, true
}

// toMoves turns letters into moves. A one-way move is undone by repeating it.
func (b *Book) toMoves(word []uint16) []int {
	const maxMoves = 1 << 22 // bounds the memory of a solution
	moves := []int{}
	for _, letter := range word {
		move, times := int(letter), 1
		if move >= len(b.Moves) {
			move = int(b.undo[letter])
			times = b.Moves[move].Order() - 1
		}
		if len(moves)+times > maxMoves {
			return nil
		}
		moves = append(moves, slices.Repeat([]int{move}, times)...)
	}
	return moves
}

// join appends more to a word, and drops letters that cancel.
func (b *Book) join(word, more []uint16) []uint16 {
	for len(word) > 0 && len(more) > 0 && b.undo[more[0]] == word[len(word)-1] {
		word, more = word[:len(word)-1], more[1:]
	}
	return append(word, more...)
}

func (b *Book) inverseWord(word []uint16) []uint16 {
	back := make([]uint16, len(word))
	for i, letter := range word {
		back[len(word)-1-i] = b.undo[letter]
	}
	return back
}

// try sifts one random member: a short word, an entry conjugated by a few
// moves, or the product of an entry with one of the same or a deeper level.
func (b *Book) try() {
	letter := func() *entry { return &b.letters[b.rng.IntN(len(b.letters))] }
	pick := func(level int) *entry { return b.levels[level][b.filled[level][b.rng.IntN(len(b.filled[level]))]] }
	var factors []*entry
	switch way := b.rng.IntN(8); {
	case way == 0 || len(b.used) == 0:
		for range 1 + b.rng.IntN(6) {
			factors = append(factors, letter())
		}
	case way < 5:
		factors = append(factors, pick(b.used[max(b.rng.IntN(len(b.used)), b.rng.IntN(len(b.used)))]))
		for range 1 + b.rng.IntN(3) {
			l := letter()
			factors = append(slices.Insert(factors, 0, l), &b.letters[b.undo[l.word[0]]])
		}
	default:
		at := b.rng.IntN(len(b.used))
		deeper := min(at+b.rng.IntN(2)*b.rng.IntN(len(b.used)-at), len(b.used)-1)
		factors = append(factors, pick(b.used[deeper]), pick(b.used[at]))
	}
	// The member is kept as its inverse's word, so that dividing it appends.
	b.word = b.word[:0]
	copy(b.perm, group.Identity(b.Points))
	for _, f := range factors {
		b.divide(f)
	}
	b.sift()
}

// divide puts an entry's inverse before the member that is being sifted.
func (b *Book) divide(e *entry) {
	b.perm.Into(b.perm, e.inverse)
	b.word = b.join(b.word, e.word)
}

func (b *Book) sift() {
	for point, level := range b.levels {
		if int(b.perm[point]) == point {
			continue
		} else if len(b.word) > b.lengthLimit {
			return
		}
		old := level[b.perm[point]]
		if old == nil || len(b.word) < len(old.word) {
			perm, inverse := slices.Clone(b.perm), b.perm.Inverse()
			b.store(point, &entry{perm, inverse, b.inverseWord(b.word)})
			b.store(point, &entry{inverse, perm, slices.Clone(b.word)})
		}
		if old == nil {
			return
		}
		b.divide(old)
	}
}

func (b *Book) store(point int, e *entry) {
	slot := &b.levels[point][e.perm[point]]
	if *slot == nil {
		b.filled[point] = append(b.filled[point], e.perm[point])
		b.added, b.bytes = b.added+1, b.bytes+2*e.perm.Bytes()+2*int64(len(e.word))
		if at, found := slices.BinarySearch(b.used, point); !found {
			b.used = slices.Insert(b.used, at, point)
		}
	}
	if *slot == nil || len(e.word) < len((*slot).word) {
		*slot = e
	}
}
