package compare

import (
	"context"
	"errors"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/notation"
)

// Estimates is the JSON record of a board's heuristic values. Nil stands for one that was not worked out.
type Estimates struct {
	ID             any             `json:"id,omitempty"`
	Board          string          `json:"board"`
	Goal           string          `json:"goal"`
	Labels         notation.Labels `json:"labels,omitempty"`
	Misplaced      *int            `json:"misplaced"`
	Manhattan      *int            `json:"manhattan"`
	LinearConflict *int            `json:"linear_conflict"`
	Walking        *int            `json:"walking"`
	PDB            *int            `json:"pdb"`
}

// Value returns the field of a heuristic.
func (e *Estimates) Value(name textbook.Heuristic) **int {
	fields := [...]**int{&e.Misplaced, &e.Manhattan, &e.LinearConflict, &e.Walking, &e.PDB}
	return fields[slices.Index(textbook.Heuristics, name)]
}

// Estimator works out some heuristics for one entry after another. It keeps the tables of the last goal, until it is closed.
type Estimator struct {
	Lab   *textbook.Lab
	Names []textbook.Heuristic

	goal     board.Board
	goalText string
	ready    []readyHeuristic // those that suit the goal
	failure  error            // why some of them are missing
	noEntry  bool
}

type readyHeuristic struct {
	name     textbook.Heuristic
	estimate textbook.Estimator
	release  func()
}

// Estimate works out the heuristics that suit an entry. If the tables of one do not
// fit, or ctx ends before they are ready, it returns the others beside that error.
func (e *Estimator) Estimate(ctx context.Context, entry notation.Entry) (Estimates, error) {
	if err := board.Fit(entry.Board, entry.Goal); err != nil {
		return Estimates{}, err
	}
	if !e.goal.Equal(entry.Goal) {
		e.prepare(ctx, entry.Goal)
	}
	out := Estimates{ID: entry.ID, Board: entry.Board.String(), Goal: e.goalText, Labels: entry.Labels}
	tiles, values := entry.Board.Tiles(), make([]int, len(e.ready))
	for i, h := range e.ready {
		e.noEntry = false
		values[i] = h.estimate(tiles)
		if !e.noEntry {
			*out.Value(h.name) = &values[i]
		}
	}
	return out, e.failure
}

func (e *Estimator) prepare(ctx context.Context, goal board.Board) {
	e.Close()
	e.goal, e.goalText = goal, goal.String()
	for _, name := range textbook.Heuristics {
		if !slices.Contains(e.Names, name) || name.Check(goal) != nil {
			continue
		}
		estimate, release, err := e.Lab.Estimator(ctx, name, goal, func(error) { e.noEntry = true })
		if err != nil {
			e.failure = errors.Join(e.failure, err)
			continue
		}
		e.ready = append(e.ready, readyHeuristic{name, estimate, release})
	}
}

// Close releases the tables.
func (e *Estimator) Close() {
	for _, h := range e.ready {
		h.release()
	}
	*e = Estimator{Lab: e.Lab, Names: e.Names}
}
