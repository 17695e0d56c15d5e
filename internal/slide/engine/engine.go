// Package engine solves sliding-tile boards. It chooses the tables and the
// search that suit a board, and runs them on the anytime core.
package engine

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/memo"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/search"
)

const (
	// ProvenCells is the size up to which the default is to search until the proof.
	ProvenCells = 16
	// DefaultTime is the default for larger boards.
	DefaultTime = 2 * time.Second
)

// The prunings, which name a proof's checkpoint. A change to a rule needs a new name.
const (
	// Automaton keeps the alphabetically first shortest solution, and writes
	// paths on the goal's case (see packages fsm and frame).
	Automaton checkpoint.Pruning = "automaton 1"
	// NoUndo leaves out only a move that undoes the last, and writes paths on the board itself.
	NoUndo checkpoint.Pruning = "no undo 1"
	// In the multi-tile metric moves alternate between the axes. Paths are written as
	// by [multitile.Tree] and by [multitile.TablelessTree].
	byLines, byPlaces checkpoint.Pruning = "lines 1", "places 1"
)

// Engine is safe for concurrent use. Its searches share its tables and threads.
type Engine struct {
	*anytime.Resources
	// ProveNear, if set, searches on tables that are built for one board, until its proof is out of reach.
	ProveNear func(ctx context.Context, p Problem, options Options) (Result, error)

	complete memo.Map[completeKey, completeTable]
	automata memo.Map[frame.Case, *atomic.Int64] // the strings of the longest that each case has used
	tuning   tuning
}

// New returns an engine, which must be closed. It builds nothing until a board needs it.
func New(config search.Config) *Engine {
	return &Engine{Resources: anytime.NewResources(config), tuning: defaultTuning()}
}

// Problem is a board and its goal, in one metric.
type Problem struct {
	Board, Goal board.Board
	MultiTile   bool
}

// Replay returns an error unless the moves are a solution.
func (p Problem) Replay(moves []board.Move) error { return board.Replay(p.Board, p.Goal, moves) }

// Length counts moves in the metric.
func (p Problem) Length(moves []board.Move) int {
	if p.MultiTile {
		return search.Length(search.MultiTile, moves)
	}
	return len(moves)
}

func (p Problem) metric() search.Metric {
	if p.MultiTile {
		return search.MultiTile
	}
	return search.SingleTile
}

// Possible reports whether a length has the right parity: each slide takes the blank to a cell of the other colour.
func (p Problem) Possible(length int) bool {
	width, from, to := p.Board.Size().Width(), p.Board.Blank(), p.Goal.Blank()
	return p.MultiTile || (length+from/width+from%width+to/width+to%width)%2 == 0
}

// Identity names the problem's checkpoints.
func (p Problem) Identity() (string, []checkpoint.Pruning) {
	const format = "board %v\ngoal %v\nmetric %s"
	if p.MultiTile {
		return fmt.Sprintf(format, p.Board, p.Goal, "multi"), []checkpoint.Pruning{byLines, byPlaces}
	}
	return fmt.Sprintf(format, p.Board, p.Goal, "single"), []checkpoint.Pruning{Automaton, NoUndo}
}

// The types of package search, for the moves of a board.
type (
	Options = search.Options[board.Move]
	Result  = search.Result[board.Move]
)

// Start begins a search of a problem, which must be stopped. own is the problem as the core is to see it.
func (e *Engine) Start(ctx context.Context, p Problem, own anytime.Problem[board.Move], options Options) *anytime.Run[board.Move] {
	if options.Time == 0 && !options.Optimal && p.Board.FreeCells() > ProvenCells {
		options.Time = DefaultTime
	}
	options.Metric = p.metric()
	return anytime.Start(ctx, e.Resources, own, options)
}

// Solve searches for the shortest solution. The boards must fit. The end of ctx or of the time is no error.
func (e *Engine) Solve(ctx context.Context, p Problem, options Options) (Result, error) {
	plain := options.Progress == nil && options.Known == nil && options.LowerBound == 0 && options.MaxLength == 0
	if plain && p.hasCompleteTable() && board.Solvable(p.Board, p.Goal) {
		return e.answerAtOnce(p)
	}
	j := e.newJob(ctx, p, options)
	defer j.Stop()
	j.outermost = true
	if !board.Solvable(p.Board, p.Goal) {
		return j.Unsolvable(""), nil
	}
	e.Cores.Enter(j.Context())
	defer e.Cores.Leave()
	return j.solve()
}
