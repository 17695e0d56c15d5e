package insert

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/words"
)

const (
	// maxWord is the length of the longest word in a library. Longer ones seldom cancel enough to pay.
	maxWord = 14
	// Words of up to shortWord moves are kept whatever they change: they replace a move, or swap two.
	shortWord = 4
	// fewPlaces is the most places that a longer word may change, unless no word changes so few.
	fewPlaces = 6
	// maxBaseCycle is the length of the longest 3-cycle that is better than none.
	maxBaseCycle = 1000
	// entryBytes is about the memory for a word of a library.
	entryBytes = 160
	// samplesPerPoll take about a millisecond.
	samplesPerPoll = 256
)

// entry is a word with what it does.
type entry struct {
	moves     []int
	transfers []transfer // to the first slot of each place that it changes
	signs     uint64
}

// Library is the words that are worth inserting, and the 3-cycles. It never changes.
type Library struct {
	*Pieces
	// entries is sorted by moves, in the order of their axes. With a word it has its
	// inverse and their rotations, so only cancelling on the left needs to be looked for.
	entries []entry
	rank    []int32    // by move, for that order
	byFirst []int32    // by rank: where the entries that begin with that move start
	byShift [][]int32  // by a transfer's two slots: the entries with few transfers that have it
	cycles  []cycleSet // by orbit; nil where no 3-cycle was found
	memory  int64      // for one search
	impure  []bool     // by orbit: whether its 3-cycles also change other orbits, whose own do not
}

// Sampler finds words by trying random commutators and other short words. More samples make a better library.
type Sampler struct {
	*Pieces
	rng     *rand.Rand
	seen    map[uint64]bool
	found   []entry
	fewest  int            // places that any word changes
	seeds   [][]seed       // by orbit
	sparse  [][]sparseWord // by orbit with no seed: the words that change it, and fewest places in all
	impure  [][]seed       // by such an orbit: the shortest word that is a 3-cycle there, and changes only orbits with seeds besides
	lacking []int          // the orbits that have no seed, but may have a 3-cycle
	effect  group.Perm
	spare   []group.Point
	word    []words.Syllable
	samples int
}

// NewSampler returns a sampler that has found nothing yet.
func NewSampler(p *Pieces) *Sampler {
	s := &Sampler{
		Pieces: p, rng: rand.New(rand.NewPCG(7, 8)), seen: map[uint64]bool{}, fewest: math.MaxInt32, seeds: make([][]seed, len(p.orbits)),
		impure: make([][]seed, len(p.orbits)), sparse: make([][]sparseWord, len(p.orbits)), effect: group.Identity(len(p.points)), spare: make([]group.Point, len(p.points)),
	}
	for i, o := range p.orbits {
		if o.size > maxRigidPlaces*o.turns {
			s.lacking = append(s.lacking, i)
		}
	}
	return s
}

// Samples returns how many words have been tried.
func (s *Sampler) Samples() int { return s.samples }

// Sample tries so many more words, unless poll fails or the memory is full.
func (s *Sampler) Sample(count int, memory int64, poll func() error) {
	var moves []int
	for end := s.samples + count; s.samples < end && (s.samples%samplesPerPoll > 0 || poll() == nil); s.samples++ {
		s.word = s.Push(s.word[:0], s.draw())
		moves = s.trim(s.Append(moves[:0], s.word...))
		if len(moves) == 0 || len(moves) > maxBaseCycle {
			continue
		}
		hash := s.hash(moves)
		if s.seen[hash] || !s.keepsHeld(moves...) {
			continue
		}
		e := s.describe(moves)
		s.noteSparse(e)
		s.noteImpure(e)
		if s.noteCycle(e); len(e.transfers) > 0 && len(moves) <= maxWord {
			s.fewest = min(s.fewest, len(e.transfers))
		}
		if s.worthKeeping(e) && int64(len(s.found)*2*len(moves)*entryBytes) < memory {
			s.seen[hash], s.found = true, append(s.found, entry{slices.Clone(moves), slices.Clone(e.transfers), e.signs})
		}
	}
}

func (s *Sampler) worthKeeping(e entry) bool {
	return len(e.moves) <= shortWord || len(e.moves) <= maxWord && len(e.transfers) <= max(fewPlaces, s.fewest+s.fewest/2)
}

// hash is the same for a word and its rotations.
func (s *Sampler) hash(moves []int) (sum uint64) {
	for i, move := range moves {
		around := [...]group.Point{group.Point(move), group.Point(moves[(i+1)%len(moves)]), group.Point(moves[(i+2)%len(moves)]), group.Point(moves[(i+3)%len(moves)])}
		sum += xxh3.Hash(group.Raw(around[:]))
	}
	return sum
}

// trim drops the setup moves around a word. Inserting it at another point makes up for them.
func (s *Sampler) trim(moves []int) []int {
	for len(moves) > 1 && s.undo[moves[0]] == moves[len(moves)-1] {
		moves = moves[1 : len(moves)-1]
	}
	return moves
}

// random returns a word of one or more syllables, at most so many.
func (s *Sampler) random(most int) (moves []int) {
	for range 1 + s.rng.IntN(most) {
		axis := &s.Axes[s.axes[s.rng.IntN(len(s.axes))]]
		move := axis.Moves[s.rng.IntN(len(axis.Moves))]
		for moves = append(moves, move); axis.Order > 2*len(axis.Moves) && s.rng.IntN(3) == 0; {
			moves = append(moves, move) // a power that takes several moves
		}
	}
	return moves
}

func (p *Pieces) conjugate(setup, word []int) []int {
	return p.AppendInverse(slices.Concat(setup, word), setup)
}

func (p *Pieces) commutator(a, b []int) []int { return p.AppendInverse(p.conjugate(a, b), b) }

// draw returns a word of a form that often changes few pieces.
func (s *Sampler) draw() []int {
	if s.lacking = slices.DeleteFunc(s.lacking, func(i int) bool { return s.hasShortSeed(i) }); s.samples > seekFrom && len(s.lacking) > 0 && s.rng.IntN(2) == 0 {
		return s.seek(s.lacking[s.rng.IntN(len(s.lacking))])
	}
	switch form := s.rng.IntN(16); {
	case form < 1:
		return s.random(shortWord)
	case form < 3:
		return s.commutator(s.random(1), s.random(1))
	case form < 9:
		return s.commutator(s.conjugate(s.random(1), s.random(1)), s.random(1))
	case form < 12:
		return s.commutator(s.random(3), s.random(2))
	case form < 13:
		return slices.Repeat(s.random(3), 2+s.rng.IntN(3))
	case form < 15 && len(s.found) > 0: // a word that was kept, with one move for another
		moves := slices.Clone(s.found[s.rng.IntN(len(s.found))].moves)
		old, other := moves[s.rng.IntN(len(moves))], s.moves[s.rng.IntN(len(s.moves))]
		for i, move := range moves {
			if move == old {
				moves[i] = other
			} else if move == s.undo[old] && s.undo[other] >= 0 {
				moves[i] = s.undo[other]
			}
		}
		return moves
	}
	return s.commutator(s.conjugate(s.random(2), s.random(1)), s.random(1))
}

// describe works out what a word does. It leaves that in s.effect too.
func (s *Sampler) describe(moves []int) entry {
	e := entry{moves: moves}
	for slot := range s.effect {
		s.effect[slot] = group.Point(slot)
	}
	for _, move := range moves {
		s.play(s.effect, move, s.spare)
		e.signs ^= s.signs[move]
	}
	for _, place := range s.places {
		if from := s.effect[place]; from != place {
			e.transfers = append(e.transfers, transfer{place, from})
		}
	}
	return e
}

// noteCycle keeps a word that has just been described if it is a 3-cycle, or if its square or fourth power is.
func (s *Sampler) noteCycle(e entry) {
	const mostPlaces = 3 * fewPlaces
	if len(e.transfers) < 3 || len(e.transfers) > mostPlaces {
		return
	}
	for effect, times := s.effect, 1; times <= 4; effect, times = effect.Then(effect), 2*times {
		var moved []group.Point
		for _, t := range e.transfers {
			if effect[t.to] != t.to {
				moved = append(moved, t.to)
			}
		}
		if len(moved) != 3 {
			continue
		}
		if t, isCycle := s.cycleAt(effect, moved[0]); isCycle {
			seeds := &s.seeds[s.orbitOf[t[0]]]
			if length := times * len(e.moves); *seeds == nil || len(*seeds) < maxSeeds && length <= len((*seeds)[0].moves)+seedSlack {
				if *seeds = append(*seeds, seed{t, slices.Repeat(e.moves, times)}); length < len((*seeds)[0].moves) {
					(*seeds)[0], (*seeds)[len(*seeds)-1] = (*seeds)[len(*seeds)-1], (*seeds)[0]
				}
			}
		}
		return
	}
}

// cycleAt returns the cycle of a place, and whether it goes through three places and leaves no twist.
func (p *Pieces) cycleAt(effect group.Perm, place group.Point) (t triple, isCycle bool) {
	t = triple{effect[place], place, effect[effect[place]]}
	return t, effect[t[2]] == place && p.place[t[0]] != place
}

// Library returns the library of the words so far, with tables of 3-cycles within so much memory.
func (s *Sampler) Library(memory int64, poll func() error) (*Library, error) {
	l := &Library{Pieces: s.Pieces, memory: memory, rank: make([]int32, len(s.undo)), byFirst: make([]int32, len(s.undo)+1)}
	next := int32(0)
	for _, axis := range s.Axes {
		for _, move := range axis.Moves {
			l.rank[move], next = next, next+1
		}
	}
	for i, core := range s.found {
		if i%samplesPerPoll == 0 && poll() != nil {
			return nil, poll()
		}
		for _, moves := range [...][]int{core.moves, s.AppendInverse(nil, core.moves)} {
			twice := slices.Concat(moves, moves)
			for start := 0; start < len(moves) && len(moves) <= maxWord && s.worthKeeping(core); start++ {
				e := s.describe(twice[start:][:len(moves)])
				if l.entries = append(l.entries, e); len(e.transfers) == 3 && len(s.seeds[s.orbitOf[e.transfers[0].to]]) < maxSeeds/2 {
					s.noteCycle(e)
				}
			}
		}
	}
	byMoves := func(a, b entry) int {
		return slices.CompareFunc(a.moves, b.moves, func(a, b int) int { return cmp.Compare(l.rank[a], l.rank[b]) })
	}
	slices.SortFunc(l.entries, byMoves)
	l.entries = slices.CompactFunc(l.entries, func(a, b entry) bool { return byMoves(a, b) == 0 })
	l.index()
	for i, seeds := range s.seeds {
		impure := s.impure[i] != nil && !s.hasShortSeed(i) && (seeds == nil || len(s.impure[i][0].moves) < len(seeds[0].moves))
		if l.impure = append(l.impure, impure); impure {
			seeds = s.impure[i]
		}
		cycles, err := l.newCycleSet(s.orbits[i], seeds, memory/int64(len(s.seeds)), min(maxTableSteps, stepsPerSample*int64(s.samples)), poll)
		if l.cycles = append(l.cycles, cycles); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// index makes the lists by which entries are found, and lays their transfers out in a row.
func (l *Library) index() {
	const mostSlots = 300 // beyond which the list for each pair of slots takes too much memory
	n, total := len(l.points), 0
	if n <= mostSlots {
		l.byShift = make([][]int32, n*n)
	}
	for _, e := range l.entries {
		total += len(e.transfers)
	}
	transfers := make([]transfer, 0, total)
	for i := range l.entries {
		e := &l.entries[i]
		transfers = append(transfers, e.transfers...)
		e.transfers = transfers[len(transfers)-len(e.transfers):]
		l.byFirst[l.rank[e.moves[0]]+1]++
		for _, t := range e.transfers {
			if at := int(t.to)*n + int(t.from); len(e.transfers) <= 2*fewPlaces && l.byShift != nil {
				l.byShift[at] = append(l.byShift[at], int32(i))
			}
		}
	}
	for rank := range l.undo {
		l.byFirst[rank+1] += l.byFirst[rank]
	}
}
