package phases

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A ball holds the cosets near a phase's goal, each with its distance. It is a hash table whose
// buckets are words of four entries. An entry is a fingerprint, and 1 plus the distance.
//
// Two cosets may share a fingerprint. The search then wastes a step or misses a solution, and neither makes a result wrong.
type ball struct {
	buckets []uint64
	// Every coset within radius is in the ball.
	radius int
}

const (
	entryBits, distanceBits = 16, 5
	bucketEntries           = 64 / entryBits
	distanceMask            = 1<<distanceBits - 1
	maxRadius               = distanceMask - 1
	// far is the distance of a coset outside the ball.
	far = 1 << 20
	// ones has the lowest bit of each entry.
	ones = 0x0001_0001_0001_0001
	// maxLoad is the part of the entries that may be used. Beyond it, look-ups pass many full buckets.
	maxLoad = 0.8
	// frontierBytes holds the cosets that are yet to be expanded: enough for radius 11 on two faces of a megaminx.
	frontierBytes = 52 << 20
	// pollCosets take about a millisecond to expand.
	pollCosets = 1 << 10
)

func (b *ball) home(hash uint64) uint64 {
	bucket, _ := bits.Mul64(hash, uint64(len(b.buckets)))
	return bucket
}

func fingerprint(hash uint64) uint64 {
	return max(hash>>spreadBits&(1<<entryBits-1)&^distanceMask, 1<<distanceBits)
}

// find returns a coset's distance, given the contents of its home bucket. If that is far, it also returns the bucket with room for it.
func (b *ball) find(hash, contents uint64) (distance int, bucket uint64) {
	wanted := fingerprint(hash) * ones
	for bucket = b.home(hash); ; contents = b.buckets[bucket] {
		differences := contents&^(distanceMask*ones) ^ wanted
		if equal := (differences - ones) &^ differences & (ones << (entryBits - 1)); equal != 0 {
			return int(contents>>(bits.TrailingZeros64(equal)&^(entryBits-1))&distanceMask) - 1, bucket
		}
		if contents>>(64-entryBits) == 0 {
			return far, bucket
		}
		bucket++
		if bucket == uint64(len(b.buckets)) {
			bucket = 0
		}
	}
}

func (b *ball) distance(hash uint64) int {
	distance, _ := b.find(hash, b.buckets[b.home(hash)])
	return distance
}

// add reports whether the coset was new.
func (b *ball) add(hash uint64, distance int) bool {
	known, bucket := b.find(hash, b.buckets[b.home(hash)])
	if known == far {
		b.buckets[bucket] = b.buckets[bucket]<<entryBits | fingerprint(hash) | uint64(distance+1)
	}
	return known == far
}

// A tracker follows the slots that tell a phase's cosets apart. A coset is the list of where those are,
// and its hash is a sum of keys, one for each slot's colour and place. Its lowest bits are the coset's spread.
type tracker struct {
	homes []uint8
	to    [][maxSlots]uint8 // by turn, where it takes the content of each slot
	rows  []int             // for each tracked slot, its colour's first row
	keys  []uint64          // by row
	after []uint64          // by row, then turn: the key after that turn
}

// newTracker tracks a phase's turns, or their inverses.
func newTracker(p *Phase, inverse bool) *tracker {
	t := &tracker{to: make([][maxSlots]uint8, len(p.Turns))}
	for i, turn := range p.Turns {
		to := turn.Perm
		if !inverse {
			to = to.Inverse()
		}
		for slot := range to {
			t.to[i][slot] = uint8(to[slot])
		}
	}
	rng := rand.NewPCG(11, 12) // stored balls depend on these keys
	for _, colour := range p.Tracked {
		first := len(t.keys)
		for slot, away := range awayFrom(p, colour) {
			t.keys = append(t.keys, rng.Uint64()<<spreadBits|uint64(away))
			if p.Colours[slot] == colour {
				t.homes, t.rows = append(t.homes, uint8(slot)), append(t.rows, first)
			}
		}
		for slot := range p.Colours {
			for i := range t.to {
				t.after = append(t.after, t.keys[first+int(t.to[i][slot])])
			}
		}
	}
	return t
}

func (t *tracker) hash(coset []uint8) (hash uint64) {
	for k, slot := range coset {
		hash += t.keys[t.rows[k]+int(slot)]
	}
	return hash
}

// children writes the coset's hash after each turn.
func (t *tracker) children(coset []uint8, hashes []uint64) {
	row := func(k int) []uint64 { return t.after[(t.rows[k]+int(coset[k]))*len(hashes):][:len(hashes)] }
	clear(hashes)
	k := 0
	for ; k+4 <= len(coset); k += 4 {
		a, b, c, d := row(k), row(k+1), row(k+2), row(k+3)
		for i := range hashes {
			hashes[i] += a[i] + b[i] + c[i] + d[i]
		}
	}
	for ; k < len(coset); k++ {
		for i, key := range row(k) {
			hashes[i] += key
		}
	}
}

// move writes where some slots are after a turn.
func (t *tracker) move(out, slots []uint8, turn int) {
	to, out := &t.to[turn], out[:len(slots)]
	for k, slot := range slots {
		out[k] = to[slot]
	}
}

// fill searches backwards from the goal, one distance at a time, while the next distance seems to fit.
func (b *ball) fill(p *Phase, frontier []uint8, poll func() error) error {
	t := newTracker(p, true)
	width, room := len(t.homes), int(maxLoad*bucketEntries*float64(len(b.buckets)))-1
	hashes, contents := make([]uint64, len(p.Turns)), make([]uint64, len(p.Turns))
	b.add(t.hash(t.homes), 0)
	frontier = append(frontier[:0], t.homes...)
	layers := [][]uint8{frontier}
	for b.radius = 0; b.radius < maxRadius; b.radius++ {
		distance, start, whole := b.radius+1, len(frontier), true
		for from, layer := range layers {
			if !slices.ContainsFunc(p.Turns, func(turn Turn) bool { return from+turn.Cost == distance }) {
				continue
			}
			for count := 0; len(layer) > 0; count, layer = count+1, layer[width:] {
				if room < len(hashes) {
					return nil
				}
				if count%pollCosets == 0 && poll() != nil {
					return poll()
				}
				t.children(layer[:width], hashes)
				for i, hash := range hashes { // all loads are begun at once, so that their cache misses overlap
					contents[i] = b.buckets[b.home(hash)]
				}
				for i, hash := range hashes {
					if from+p.Turns[i].Cost != distance || !b.add(hash, distance) {
						continue
					}
					room--
					end := len(frontier)
					whole = end+width <= cap(frontier)
					if whole {
						frontier = frontier[:end+width]
						t.move(frontier[end:], layer[:width], i)
					}
				}
			}
		}
		layers = append(layers, frontier[start:])
		if !whole || outgrows(layers, width, room) {
			b.radius++
			break
		}
	}
	return nil
}

// outgrows reports whether the next layer will have far more cosets than there is room for. It judges
// by the growth from two layers back, since turns of two moves make the layers alternate.
func outgrows(layers [][]uint8, width, room int) bool {
	const slack = 1.25 // growth slows as the ball fills its space
	last := len(layers) - 1
	if last < 4 || len(layers[last-2]) == 0 {
		return false
	}
	growth := float64(len(layers[last])) / float64(len(layers[last-2]))
	return growth*float64(len(layers[last-1])/width) > slack*float64(room)
}
