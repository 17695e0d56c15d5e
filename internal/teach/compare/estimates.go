package compare

import (
	"context"
	"errors"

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
	return map[textbook.Heuristic]**int{
		textbook.Misplaced: &e.Misplaced, textbook.Manhattan: &e.Manhattan, textbook.LinearConflict: &e.LinearConflict,
		textbook.Walking: &e.Walking, textbook.PDB: &e.PDB,
	}[name]
}

// Estimate works out those of some heuristics that suit an entry. If the tables of one
// do not fit, or ctx ends before they are ready, it returns the others beside that error.
func Estimate(ctx context.Context, lab *textbook.Lab, entry notation.Entry, names []textbook.Heuristic) (Estimates, error) {
	e := Estimates{ID: entry.ID, Board: entry.Board.String(), Goal: entry.Goal.String(), Labels: entry.Labels}
	var failure error
	for _, name := range names {
		if name.Check(entry.Goal) != nil || *e.Value(name) != nil {
			continue
		}
		value, err := lab.Estimate(ctx, name, entry.Board, entry.Goal)
		*e.Value(name), failure = value, errors.Join(failure, err)
	}
	return e, failure
}
