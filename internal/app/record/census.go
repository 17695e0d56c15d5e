package record

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/census"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// Tally is the part of a record that every census has.
type Tally struct {
	States   string       `json:"states"`
	MaxDepth int          `json:"max_depth"`
	Depths   []int64      `json:"depths" nullable:"false"`
	Hardest  []string     `json:"hardest,omitempty"`
	Stopped  *search.Stop `json:"stopped,omitempty" doc:"memory, if the next depth did not fit."`

	Total int64 `json:"-"`
}

// newTally sums up a census that has ended with the given error. It has no depths if none were counted.
func newTally[S any](found kind.Census[S], err error, format func(S) string) Tally {
	if err != nil && !errors.Is(err, search.ErrMemory) {
		return Tally{}
	}
	t := Tally{MaxDepth: len(found.Depths) - 1, Depths: found.Depths}
	for _, count := range found.Depths {
		t.Total += count
	}
	t.States = strconv.FormatInt(t.Total, 10)
	for _, state := range found.Hardest {
		t.Hardest = append(t.Hardest, format(state))
	}
	if err != nil {
		t.Stopped = new(search.StoppedMemory)
	}
	return t
}

// Census is the record of a census of sliding boards.
type Census struct {
	Size   string        `json:"size"`
	Goal   string        `json:"goal"`
	Metric search.Metric `json:"metric"`
	Tally
	Labels notation.Labels `json:"labels,omitempty" doc:"What the goal called each tile, by its number, if it had labels of its own."`
}

// CountBoards takes a census, whose hardest boards format writes. The record may have depths beside an error.
func CountBoards(ctx context.Context, goal board.Board, labels notation.Labels, format func(board.Board) string, o kind.CensusOptions) (Census, error) {
	found, err := census.Count(ctx, goal, o)
	return Census{goal.Size().String(), goal.String(), cmp.Or(o.Metric, solve.SingleTile), newTally(found, err, format), labels}, err
}

// PuzzleCensus is the record of a census of a permutation puzzle.
type PuzzleCensus struct {
	PuzzleHead
	Start string `json:"start"`
	Tally
	Explain []search.Saving `json:"explain,omitempty"`
}

// CountStates is [CountBoards] for a permutation puzzle.
func CountStates(ctx context.Context, p *puzzle.Puzzle, solver *puzzle.Solver, explain bool, o kind.CensusOptions) (PuzzleCensus, error) {
	found, err := solver.CensusWith(ctx, o)
	start, _ := p.Start()
	row := PuzzleCensus{PuzzleHead: NewPuzzleHead(p), Start: p.FormatState(start), Tally: newTally(found, err, p.FormatState)}
	if explain {
		row.Explain = found.Savings
	}
	return row, err
}
