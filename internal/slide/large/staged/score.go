package staged

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/grid"
)

// unit is the score of a weight of 1.
const unit = 32

// role is a tile's part in a stage.
type role uint32

const (
	bystander role = iota
	target
	roles
)

// conflictReach is how far past a tile and its home conflicts are looked for.
const conflictReach = 8

// scorer prices the moves on a grid for one stage. Scores count from the stage's root.
type scorer struct {
	*grid.Grid
	tiles []tileInfo

	// slopes holds a move's price by role, and by how far ahead the tile's home is.
	slopes                       [roles][]int32
	side                         int32
	home, conflict, pull, spread int32
	bond, wall                   int32
	weights                      weights
	keyMasks                     [roles]uint32
	axes                         [4]axis

	targets        []grid.Cell
	focus, witness grid.Cell // targets that were not placed when last looked at
}

// tileInfo describes a tile, and the cell that names it.
type tileInfo struct {
	key, cellKey uint32
	role         role
}

// axis picks from a cell the coordinate that a move changes.
type axis struct {
	mask, sign int32
	shift      uint8
}

func (s *scorer) attach(g *grid.Grid) {
	s.Grid = g
	if s.tiles != nil {
		return
	}
	s.tiles, s.side = make([]tileInfo, len(g.Tile)), int32(max(g.Open.Width(), g.Open.Height()))
	random := rand.NewPCG(1, 2)
	for c := range g.Cells {
		keys := random.Uint64()
		s.tiles[c] = tileInfo{key: uint32(keys), cellKey: uint32(keys >> 32)}
	}
	shift := uint8(bits.TrailingZeros32(uint32(g.Stride)))
	s.axes = [4]axis{
		board.Up: {-g.Stride, -1, shift}, board.Down: {-g.Stride, 1, shift},
		board.Left: {g.Stride - 1, -1, 0}, board.Right: {g.Stride - 1, 1, 0},
	}
}

func (s *scorer) weigh(w weights) {
	if w == s.weights {
		return
	}
	scale := func(weight float64) int32 { return int32(math.Round(unit * weight)) }
	s.weights, s.home, s.conflict = w, scale(w.Home), scale(w.Conflict)
	s.pull, s.spread, s.bond, s.wall = scale(w.Pull), scale(w.Spread), scale(w.Bond), scale(w.Wall)
	for r, extra := range [roles]float64{target: w.Target} {
		cost := func(d int32) int32 {
			steps := math.Abs(float64(d))
			return scale(math.Pow(steps, w.Power) + extra*steps)
		}
		s.slopes[r] = s.slopes[r][:0]
		for ahead := -s.side; ahead <= s.side; ahead++ {
			s.slopes[r] = append(s.slopes[r], cost(ahead-1)-cost(ahead))
		}
	}
}

// stage makes the tiles of a line the targets, or all tiles if it has no length.
// If blind, boards count as the same when their targets and blanks are.
func (s *scorer) stage(l grid.Line, blind bool) {
	for _, c := range s.targets {
		s.tiles[c].role = bystander
	}
	s.targets = s.targets[:0]
	for i := range l.Len {
		c := l.At(i)
		s.tiles[c].role = target
		s.targets = append(s.targets, c)
	}
	if l.Len == 0 {
		for c := range s.Cells {
			if c != s.Home {
				s.targets = append(s.targets, c)
			}
		}
	}
	s.keyMasks = [roles]uint32{target: math.MaxUint32}
	if !blind {
		s.keyMasks[bystander] = math.MaxUint32
	}
	s.focus, s.witness = s.targets[0], s.targets[0]
	s.aim()
}

// aim puts the focus on the first target that is not placed, if there is one.
func (s *scorer) aim() {
	if s.pull == 0 && s.Place[s.focus] != s.focus {
		return
	}
	for _, c := range s.targets {
		if s.Place[c] != c {
			s.focus = c
			return
		}
	}
}

// done reports whether all targets are placed.
func (s *scorer) done() bool {
	if s.Place[s.witness] != s.witness {
		return false
	}
	for _, c := range s.targets {
		if s.Place[c] != c {
			s.witness = c
			return false
		}
	}
	return true
}

// rehash returns the change in the hash, a sum of products of keys, when a tile slides.
func (s *scorer) rehash(tile, from, to grid.Cell) uint32 {
	t := &s.tiles[tile]
	return (t.key&s.keyMasks[t.role] | 1) * (s.tiles[to].cellKey - s.tiles[from].cellKey)
}

// slide returns the change in the score when m slides a tile.
func (s *scorer) slide(tile, from, to grid.Cell, m board.Move) int32 {
	a := &s.axes[m&3]
	ahead := (tile&a.mask - from&a.mask) >> (a.shift & 31) * a.sign
	change := s.slopes[s.tiles[tile].role][s.side+ahead]
	if uint32(ahead) > 1 {
		return change
	}
	// The tile enters its own line (1) or leaves it (0).
	at := from + (to-from)*ahead
	cost := s.conflict * s.conflicts(tile, at, &s.axes[m&3^1])
	if at == tile {
		cost -= s.settled(at)
	}
	return change + cost*(2*ahead-1)
}

// settled returns what a tile gains by being at home.
func (s *scorer) settled(tile grid.Cell) int32 {
	gain := -s.home
	for _, c := range [...]grid.Cell{tile - s.Stride, tile - 1, tile + 1, tile + s.Stride} {
		var worth int32
		if s.Tile[c] == c {
			worth = s.bond
		}
		if s.Locked[c] {
			worth = s.wall
		}
		gain += worth
	}
	return gain
}

// conflicts counts the tiles that are in the wrong order with a tile that stands
// in its own line, which runs along an axis. The loop has no branch to mispredict.
func (s *scorer) conflicts(tile, at grid.Cell, along *axis) (count int32) {
	shift, line := along.shift&31, tile&^along.mask
	low, high := s.Open.Left, s.Open.Right
	if shift != 0 {
		low, high = s.Open.Top, s.Open.Bottom
	}
	step := grid.Cell(1) << shift
	first := max(line+low<<shift, min(tile, at)-conflictReach*step)
	last := min(line+high<<shift, max(tile, at)+conflictReach*step)
	tiles, across := s.Tile, ^along.mask
	for c := first; c <= last; c += step {
		other := tiles[c]
		// The sign bit is set if other belongs to the line, and if the orders differ.
		count -= (((other^tile)&across - 1) & ((other - tile) ^ (c - at))) >> 31
	}
	return count
}
