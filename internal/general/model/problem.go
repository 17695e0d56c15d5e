package model

import (
	"iter"
	"math/big"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
)

// Kind is a sort of piece. Pieces of one kind are interchangeable.
type Kind struct {
	// First and Turns give its colours. Turns is 1 if its orientation does not matter.
	First, Turns int
	Set, Count   int
}

// Put colours a cell with a piece of this kind.
func (k Kind) Put(state []group.Point, cell Cell, orientation int) {
	for i := range cell.Turns {
		state[cell.First+i] = group.Point(k.First + (i-orientation+cell.Turns)%k.Turns)
	}
}

// Palette is a puzzle's kinds, in the order of their colours.
type Palette []Kind

// At returns the kind and the orientation of the piece in a cell.
func (p Palette) At(state []group.Point, cell Cell) (kind, orientation int) {
	colour := int(state[cell.First])
	kind, _ = slices.BinarySearchFunc(p, colour, func(k Kind, colour int) int {
		return max(k.First-colour, min(0, k.First+k.Turns-1-colour))
	})
	return kind, (p[kind].Turns - (colour - p[kind].First)) % p[kind].Turns
}

// Colours returns the number of colours.
func (p Palette) Colours() int { return p[len(p)-1].First + p[len(p)-1].Turns }

// Arrangements counts the ways to arrange and turn a state's pieces within each part of the cells.
func (m *Model) Arrangements(palette Palette, state []group.Point, parts [][]int) *big.Int {
	count := big.NewInt(1)
	for _, part := range parts {
		seen := make([]int64, len(palette))
		for i, cell := range part {
			kind, _ := palette.At(state, m.Cells[cell])
			seen[kind]++
			count.Mul(count, big.NewInt(int64((i+1)*palette[kind].Turns))).Quo(count, big.NewInt(seen[kind]))
		}
	}
	return count
}

// Goal is a colouring to reach.
type Goal struct {
	Colours []group.Point
	// Free marks the points that accept any colour; it is nil if there are none.
	Free []bool
	// Open is Free with the points that any piece may take, but only one kind is left for.
	Open []bool
	// Spare counts, by kind, the pieces that are left for the free cells.
	Spare []int
}

// IsFree reports whether a point accepts any colour.
func (g *Goal) IsFree(point int) bool { return g.Free != nil && g.Free[point] }

// Problem is a model with its pieces and goals.
type Problem struct {
	*Model
	Palette Palette
	Goals   []Goal
	// Wrong is how many cells may differ from a goal in a solved state.
	Wrong int
	// Rotated tells that the goals include each way to hold the puzzle.
	Rotated bool
}

// Lenient returns the problem in which so many cells may be wrong.
func (p *Problem) Lenient(wrong int) *Problem {
	lenient := &Problem{Model: p.Model, Palette: p.Palette, Goals: slices.Clone(p.Goals), Wrong: wrong}
	for i, goal := range p.Goals {
		lenient.Goals[i].Free = goal.Open // since a piece may now be missing from its own cell
	}
	return lenient
}

// Solved reports whether the state is one of the goals, but for the cells that may be wrong.
func (p *Problem) Solved(state []group.Point) bool {
	for i := range p.Goals {
		goal, wrong := &p.Goals[i], 0
		for c := 0; c < len(p.Cells) && wrong <= p.Wrong; c++ {
			// One point tells a cell's piece and its orientation.
			if point := p.Cells[c].First; state[point] != goal.Colours[point] && !goal.IsFree(point) {
				wrong++
			}
		}
		if wrong <= p.Wrong {
			return true
		}
	}
	return false
}

// Recolouring maps colours to colours.
type Recolouring []group.Point

// Unchanged returns the recolouring that changes none of so many colours.
func Unchanged(colours int) Recolouring { return Recolouring(group.Identity(colours)) }

// Apply returns the state in the new colours.
func (r Recolouring) Apply(state []group.Point) []group.Point { return group.Perm(state).Apply(r) }

// Blur returns the abstraction of a pattern database: a recolouring that merges all
// kinds but the kept ones into one without orientation. It also returns the abstract palette.
func (p Palette) Blur(keep []int) (Recolouring, Palette) {
	abstraction, rest := Unchanged(p.Colours()), -1
	var left Palette
	for i, kind := range p {
		if slices.Contains(keep, i) {
			left = append(left, kind)
			continue
		}
		if rest < 0 {
			rest, left = len(left), append(left, Kind{First: kind.First, Turns: 1})
		}
		left[rest].Count += kind.Count
		for turn := range kind.Turns {
			abstraction[kind.First+turn] = group.Point(left[rest].First)
		}
	}
	return abstraction, left
}

// Fills yields each abstract state that a goal accepts, by filling its free cells in every way. It reuses one slice.
func (p *Problem) Fills(goal *Goal, abstraction Recolouring) iter.Seq[[]group.Point] {
	state := abstraction.Apply(goal.Colours)
	var spare []Kind
	for i, count := range goal.Spare {
		kind := p.Palette[i]
		if kind.Count = count; abstraction[kind.First] == abstraction[kind.First+kind.Turns-1] {
			kind.First, kind.Turns = int(abstraction[kind.First]), 1
		}
		if at := slices.IndexFunc(spare, func(k Kind) bool { return k.First == kind.First && k.Set == kind.Set }); at >= 0 {
			spare[at].Count += count
		} else {
			spare = append(spare, kind)
		}
	}
	free := slices.DeleteFunc(slices.Clone(p.Cells), func(c Cell) bool { return !goal.IsFree(c.First) })
	return func(yield func([]group.Point) bool) { fill(state, free, slices.Clone(spare), yield) }
}

func fill(state []group.Point, free []Cell, spare []Kind, yield func([]group.Point) bool) bool {
	if len(free) == 0 {
		return yield(state)
	}
	for i, kind := range spare {
		if kind.Count == 0 || kind.Set != free[0].Set {
			continue
		}
		spare[i].Count--
		for orientation := range kind.Turns {
			if kind.Put(state, free[0], orientation); !fill(state, free[1:], spare, yield) {
				return false
			}
		}
		spare[i].Count++
	}
	return true
}
