package variants

// This file remembers the latest answers. A game asks next about the same board, one on the solution, or one beside it.

import (
	"math"
	"slices"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/engine"
)

const (
	// So many answers are kept, and the first followedSteps of each solution are compared with a new board.
	keptAnswers, followedSteps = 64, 256
	// keptSteps is the longest solution that is kept, so that all take 16 MiB at most.
	keptSteps = 1 << 18
	// A search gets 1/briefPart of its time if one before it has had that time, and the proof is still out of reach.
	briefPart = 16
	// easing is about how many times less work a proof takes for each move nearer to the goal. On 5×5 boards with walls it is 1.3 to 1.5.
	easing = 1.5
	// A proof that was not finished is taken to need at least failedProof times as long as it had.
	failedProof = 4
)

// answer is what a search has found out. Its bound rests on none that a caller gave.
type answer struct {
	engine.Problem
	moves []board.Move
	bound int
	// spent is the time that went into the solution, and proof about the time that its proof would take, in nanoseconds.
	spent time.Duration
	proof float64
}

// answers has the latest last. It is safe for concurrent use.
type answers struct {
	mu   sync.Mutex
	kept []answer
}

func (as *answers) add(a answer) {
	if len(a.moves) == 0 || len(a.moves) > keptSteps {
		return
	}
	a.moves = slices.Clone(a.moves)
	as.mu.Lock()
	defer as.mu.Unlock()
	as.kept = append(as.kept[max(0, len(as.kept)+1-keptAnswers):], a)
}

// recall returns all that follows from the answers for a problem. Its moves are nil if that is nothing.
func (as *answers) recall(p engine.Problem) answer {
	as.mu.Lock()
	kept := as.kept
	as.mu.Unlock()
	best, cells := answer{Problem: p}, p.Board.Tiles()
	for _, a := range kept {
		if a.MultiTile != p.MultiTile || !a.Goal.Equal(p.Goal) {
			continue
		}
		made, back, ok := a.find(cells)
		if !ok {
			continue
		}
		way, ahead := slices.Concat(back, a.moves[made:]), p.Length(a.moves[:made])
		if best.moves == nil || p.Length(way) <= p.Length(best.moves) {
			best.moves, best.spent, best.proof = way, a.spent, a.proof*math.Pow(easing, float64(len(back)-ahead))
		}
		best.bound = max(best.bound, a.bound-ahead-len(back))
	}
	return best
}

// find returns after how many steps the solution passes through a board, or else beside it. In that case back leads from the board to there.
func (a *answer) find(cells []int) (made int, back []board.Move, ok bool) {
	at, size, blank, wanted := a.Board.Tiles(), a.Board.Size(), a.Board.Blank(), slices.Index(cells, board.Blank)
	differs := func(cell int) int {
		if at[cell] != cells[cell] {
			return 1
		}
		return 0
	}
	wrong := 0
	for cell := range at {
		wrong += differs(cell)
	}
	for i, m := range a.moves[:min(len(a.moves), followedSteps)] {
		if wrong == 0 {
			return i, nil, true
		}
		if wrong == 2 && size.Between(blank, wanted) == 1 && at[wanted] == cells[blank] {
			made, back, ok = i, []board.Move{size.Toward(wanted, blank)}, true
		}
		next, _ := size.Step(blank, m)
		wrong -= differs(blank) + differs(next)
		at[blank], at[next] = at[next], at[blank]
		wrong += differs(blank) + differs(next)
		blank = next
	}
	return made, back, ok
}

// exhausts reports whether a search of so long would likely add little.
func (a *answer) exhausts(limit time.Duration) bool {
	return limit > 0 && a.spent >= limit-limit/briefPart && a.proof > float64(limit)
}
