// Package proof shares out an iteration of IDA*, for every engine: among threads
// or among machines, and so that it can be stopped and taken up again. It cuts the
// iteration's tree into subtrees, the units, and keeps track of those that are not
// refuted yet. The search within a unit is the engine's own.
package proof

import (
	"slices"
	"time"

	"github.com/taquin/taquin/internal/search/checkpoint"
)

// Pace is the grain of long proofs.
type Pace struct {
	// Long is the nodes from which an iteration is worth saving: a third of a second of the fastest kernel.
	Long float64
	// SmallestTask and LargestTask bound the nodes that a task is meant to have: enough
	// to repay a message, and few enough for the workers to finish together.
	SmallestTask, LargestTask float64
	// Overdue is when a task gives up, and has its unit split. With SaveEvery
	// it bounds what a crash can lose.
	Overdue time.Duration
	// SaveEvery is also how long a proof runs before anything is written.
	SaveEvery time.Duration
}

// DefaultPace returns the pace of a new [Keeper].
func DefaultPace() Pace {
	return Pace{Long: 1 << 22, SmallestTask: 1 << 18, LargestTask: 1 << 23, Overdue: 40 * time.Second, SaveEvery: 5 * time.Second}
}

// Path names a unit by the steps that lead to it. It means the same under any tables.
type Path = checkpoint.Path

// Poll is told of the nodes that were expanded since its last call. A search calls
// it every few thousand nodes, and gives up with its error.
type Poll func(nodes int64) error

// Tree is the search tree of one iteration. It is safe for concurrent use.
// A path may come from a file or the network, so one that is no path counts as refuted.
type Tree interface {
	// Cut returns units that cover the tree, in the order to search them, and the
	// nodes that this took. If named is set, each must be given by its path.
	Cut(named bool) (units []Unit, nodes int64)
	// Children returns the paths one step longer that are not refuted at sight.
	// It reports false for a leaf, which must be searched as it is.
	Children(Path) (children []Path, ok bool)
	// Weigh guesses a unit's size, relative to the others. It is 0 only if the unit is refuted at sight.
	Weigh(Path) float64
	// Search returns the moves of a whole solution within the unit, or nil if the unit is refuted.
	Search(Path, Poll) (solution []int, err error)
}

// Copier is a tree whose threads each search on their own copy of the state.
type Copier interface {
	// ThreadBytes returns the memory of one copy.
	ThreadBytes() int64
}

// Unit is a part of a tree.
type Unit struct {
	Path Path
	// Search, if set, stands for nodes that the tree holds in memory and that have no one path.
	Search func(Poll) (solution []int, err error)

	share float64 // of the iteration's nodes, by guess
}

const (
	// maxCutDepth ends the cutting of a tree that is deep and hardly branches.
	maxCutDepth = 40
	// A cut watches no clock, so it stops, even within a depth, after expanding maxCutNodes, which takes
	// some milliseconds. It also stops at maxCutUnits, as a node may have thousands of children.
	maxCutNodes, maxCutUnits = 6000, 1 << 15
)

// CutLevels cuts below a path at the first depth that has the wanted number of
// units, or sooner if that takes long, and counts the nodes above the cut.
func CutLevels(tree Tree, from Path, want int) (units []Unit, nodes int64) {
	units = []Unit{{Path: from}}
	for depth, more := 1, true; more && depth < maxCutDepth && len(units) < want; depth++ {
		var finer []Unit
		more = false
		for _, u := range units {
			var children []Path
			ok := len(finer) < maxCutUnits && nodes < maxCutNodes
			if ok {
				children, ok = tree.Children(u.Path)
			}
			if !ok {
				finer = append(finer, u)
				continue
			}
			for _, child := range children {
				finer = append(finer, Unit{Path: child})
			}
			more, nodes = true, nodes+1
		}
		units = finer
	}
	return units, nodes
}

// Extend returns a new path with one more step.
func Extend(path Path, step int) Path { return append(slices.Clip(path), step) }

// Move is how an engine numbers its moves.
type Move interface{ ~uint8 | ~int }

// Convert returns the same moves as another type. Nil stays nil.
func Convert[To, From Move](moves []From) []To {
	if moves == nil {
		return nil
	}
	converted := make([]To, len(moves))
	for i, m := range moves {
		converted[i] = To(m)
	}
	return converted
}
