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
	Stopped  *search.Stop `json:"stopped,omitempty" doc:"memory, if the next depth did not fit; time or interrupt after a search for hard boards."`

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

	Found []HardBoard `json:"found,omitempty" doc:"Where the boards are too many to count: the hardest that a search has found. max_depth is then the highest lower bound."`

	FromBoard bool `json:"from_board,omitempty" doc:"The depths are distances from the board, since there is no goal or it is out of reach."`

	// Title tells a person what was counted.
	Title string `json:"-"`
}

// HardBoard is what is known of the distance of a hard board.
type HardBoard struct {
	Board      string `json:"board"`
	LowerBound int    `json:"lower_bound"`
	Length     int    `json:"length"`
	Optimal    bool   `json:"optimal"`
	Moves      string `json:"moves" doc:"U slides a tile up."`
}

// IsEmpty reports whether a census has failed before it had anything to show.
func (t Tally) IsEmpty() bool { return len(t.Depths)+len(t.Hardest) == 0 }

// CountBoards takes a census, whose hardest boards format writes. The record may have depths beside an error.
// If the hardest boards are wanted of a size that is too large to count, they are searched for.
func CountBoards(ctx context.Context, solver *solve.Solver, goal board.Board, format func(board.Board) string, o kind.CensusOptions) (Census, error) {
	row := Census{Size: goal.Size().String(), Goal: goal.String(), Metric: cmp.Or(o.Metric, solve.SingleTile)}
	counted, err := census.Count(ctx, goal, o)
	row.Tally = NewTally(counted, err, format)
	tooLarge := errors.Is(err, search.ErrMemory) && row.IsEmpty() && o.Depths == 0
	if !tooLarge || o.Hardest == 0 || !goal.IsOrdinary() {
		return row, err
	}
	found, err := census.Hard(ctx, solver, goal, o)
	if err != nil {
		return row, err
	}
	row.Tally = Tally{States: "0", MaxDepth: found[0].LowerBound, Depths: []int64{}, Stopped: new(search.StoppedTime)}
	if errors.Is(ctx.Err(), context.Canceled) {
		row.Stopped = new(search.StoppedInterrupt)
	}
	for _, hard := range found {
		moves, err := notation.Tile.Format(hard.Board, hard.Moves)
		if err != nil {
			return row, err
		}
		row.Hardest = append(row.Hardest, format(hard.Board))
		row.Found = append(row.Found, HardBoard{format(hard.Board), hard.LowerBound, hard.Length(), hard.Optimal, moves})
	}
	return row, nil
}

// PuzzleCensus is the record of a census of a permutation puzzle.
type PuzzleCensus struct {
	PuzzleHead
	Start string `json:"start"`
	Tally
	Explain []search.Saving `json:"explain,omitempty"`
}

// CountStates takes the census of a permutation puzzle. The record may have depths beside an error.
func CountStates(ctx context.Context, p *puzzle.Puzzle, solver *puzzle.Solver, explain bool, o kind.CensusOptions) (PuzzleCensus, error) {
	found, err := solver.CensusWith(ctx, o)
	start, _ := p.Start()
	row := PuzzleCensus{PuzzleHead: NewPuzzleHead(p), Start: p.FormatState(start), Tally: NewTally(found, err, p.FormatState)}
	if explain {
		row.Explain = found.Savings
	}
	return row, err
}
