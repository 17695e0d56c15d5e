package index

import (
	"context"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/resource/budget"
)

// FoldBytes is the memory that a fold takes for each block.
const FoldBytes = 16

// Fold is a symmetry reduction: it keeps one block of each class of symmetric blocks.
type Fold struct {
	// Kept lists the blocks that are kept, and Weights how many each stands for.
	Kept, Weights []uint32
	// Links leads from each block to its index in Kept, by one of Rows.
	Links []Link
	// Rows holds permutations of a block. The first changes nothing.
	Rows []uint16
}

// Fold folds the space by those symmetries of its root that map blocks to
// blocks. It returns nil if that is the identity alone.
func (s *Space) Fold(ctx context.Context, cores *budget.Cores, symmetries []symmetry.Symmetry) (*Fold, error) {
	if len(s.levels) < 2 {
		return nil, nil
	}
	outer, block := s.levels[len(s.levels)-2], s.levels[len(s.levels)-1]
	symmetries = slices.DeleteFunc(slices.Clone(symmetries[1:]), func(sym symmetry.Symmetry) bool {
		return !respects(sym.Colours, outer.abstraction, s.root)
	})
	if len(symmetries) == 0 {
		return nil, nil
	}
	const unset = ^uint32(0)
	f := &Fold{Links: slices.Repeat([]Link{{Block: unset}}, s.Blocks), Rows: group.Indexes[uint16](s.Block)}
	rows := make([]map[string]uint32, len(symmetries))
	for i := range rows {
		rows[i] = map[string]uint32{}
	}
	maxRows := min(1<<30, max(1<<19, s.States()/64)) // more would cost what the fold saves
	for b := range uint32(s.Blocks) {
		if f.Links[b].Block != unset {
			continue
		} else if err := cores.Poll(ctx); err != nil {
			return nil, err
		}
		kept := len(f.Kept)
		f.Links[b], f.Kept, f.Weights = Link{Block: uint32(kept)}, append(f.Kept, b), append(f.Weights, 1)
		reach := s.undoBlock(b).Inverse()
		first := reach.Apply(block.states.at(0))
		for i, sym := range symmetries {
			image, ok := s.Locate(sym.Image(first))
			if !ok || f.Links[image.Block].Block != unset {
				continue
			}
			carry := reach.Then(sym.Points).Then(s.undoBlock(image.Block))
			key := slices.Clone(carry)
			restrict(key, block.relevant)
			row, known := rows[i][group.Key(key)]
			if !known {
				if int64(len(f.Rows)) > maxRows {
					continue
				}
				row, f.Rows = uint32(len(f.Rows)), append(f.Rows, block.sources(carry, sym.Colours)...)
				rows[i][group.Key(key)] = row
			}
			f.Links[image.Block] = Link{uint32(kept), row}
			f.Weights[kept]++
		}
	}
	return f, nil
}

// sources returns, for each digit, the one that becomes it by a permutation and a recolouring.
func (l *level) sources(p group.Perm, colours model.Recolouring) []uint16 {
	row, abstract := make([]uint16, l.states.count), make(group.Perm, len(p))
	for digit := range row {
		p.Into(abstract, l.states.at(digit))
		abstract.Into(abstract, colours)
		row[l.states.find(abstract)] = uint16(digit)
	}
	return row
}

// respects reports whether colours that an abstraction merges are still merged after a recolouring.
func respects(colours, abstraction model.Recolouring, root []group.Point) bool {
	var images [group.MaxPoints]int
	for _, colour := range root {
		image, known := int(abstraction[colours[colour]])+1, &images[abstraction[colour]]
		if *known != 0 && *known != image {
			return false
		}
		*known = image
	}
	return true
}

// Symmetric returns the plan with the inner kinds that most symmetries keep
// among themselves, and the number of those symmetries.
func (p Plan) Symmetric(symmetries []symmetry.Symmetry) (Plan, int) {
	kept := func(inner []int) (count int) {
		isInner := make([]int8, p.Points)
		var colours []group.Point
		for _, i := range inner {
			for turn := range p.Palette[i].Turns {
				isInner[p.Palette[i].First+turn], colours = 1, append(colours, group.Point(p.Palette[i].First+turn))
			}
		}
		for _, sym := range symmetries {
			if !slices.ContainsFunc(colours, func(colour group.Point) bool { return isInner[sym.Colours[colour]] == 0 }) {
				count++
			}
		}
		return count
	}
	const maxSteps = 2_000_000 // bounds the time; a try costs about a step for each symmetry and point
	plain := p.Estimate()
	best, most, tries := p, kept(plain.Inner), maxSteps/len(symmetries)/p.Points
	var choose func(chosen []int, below int)
	choose = func(chosen []int, below int) {
		if len(chosen) < len(plain.Inner) {
			for kind := below - 1; kind >= len(plain.Inner)-len(chosen)-1 && tries > 0 && most < len(symmetries); kind-- {
				choose(append(chosen, kind), kind)
			}
		} else if tries--; kept(chosen) > most {
			p.Inner = slices.Clone(chosen)
			if e := p.Estimate(); e.Block >= plain.Block/2 && kept(e.Inner) > most {
				best, most = p, kept(e.Inner)
			}
		}
	}
	choose(nil, len(p.Palette))
	return best, most
}
