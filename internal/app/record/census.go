package record

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/taquin/taquin/blocks"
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

// NewTally sums up a census that has ended with the given error. It has no depths if none were counted.
func NewTally[S any](found kind.Census[S], err error, format func(S) string) Tally {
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

// Census is the record of a census of sliding boards, or of blocks.
type Census struct {
	ID     any           `json:"id,omitempty"`
	Size   string        `json:"size"`
	Board  string        `json:"board,omitempty" doc:"Of blocks: the position whose states are counted."`
	Goal   string        `json:"goal"`
	Pieces blocks.Pieces `json:"pieces,omitempty" enum:"tiles,blocks,cars"`
	Metric search.Metric `json:"metric"`
	Tally
	Labels notation.Labels `json:"labels,omitempty" doc:"What the goal called each tile, by its number, if it had labels of its own."`

	FromBoard bool `json:"from_board,omitempty" doc:"The depths are distances from the board, since there is no goal or it is out of reach."`

	// Title tells a person what was counted.
	Title string `json:"-"`
}

// CountBoards takes a census, whose hardest boards format writes. The record may have depths beside an error.
func CountBoards(ctx context.Context, goal board.Board, labels notation.Labels, format func(board.Board) string, o kind.CensusOptions) (Census, error) {
	found, err := census.Count(ctx, goal, o)
	return Census{Size: goal.Size().String(), Goal: goal.String(), Metric: cmp.Or(o.Metric, solve.SingleTile), Tally: NewTally(found, err, format), Labels: labels}, err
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
	row := PuzzleCensus{PuzzleHead: NewPuzzleHead(p), Start: p.FormatState(start), Tally: NewTally(found, err, p.FormatState)}
	if explain {
		row.Explain = found.Savings
	}
	return row, err
}
