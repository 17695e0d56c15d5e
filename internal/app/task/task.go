// Package task answers solve, verify and improve for a state of any kind, for the command line and the requests alike.
// The verbs are written once, on [kind.Kind]. What a kind adds for the front ends is a [presenter].
package task

import (
	"context"
	"io"
	"time"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/verify"
)

// Task is one state, with its goal and its solver.
type Task interface {
	Solve(ctx context.Context, q Question) (*Answer, error)
	// Verify scores someone's moves. An illegal move is an answer, but text that is not moves is an [*AttemptError].
	Verify(ctx context.Context, a Attempt, q Question) (*Verdict, error)
	// Improve shortens someone's moves. If they are no solution, its [*AttemptError] wraps an [Unsolved].
	Improve(ctx context.Context, a Attempt, q Question) (*Answer, error)
}

// Of is the [Task] of a state of the type S.
type Of[S any, M comparable] struct {
	Kind  kind.Kind[S, M]
	State S
	// scramble is the steps that made the state, if they are known.
	scramble []M
	presenter[S, M]
}

// presenter is how the states and moves of one kind are read and shown.
type presenter[S any, M comparable] interface {
	// play reads an attempt from a state.
	play(k kind.Kind[S, M], from S, a Attempt) (replay[S, M], error)
	// write writes legal steps, with a letter or a word for each.
	write(w io.Writer, from S, steps []M) error
	// writeSolution is write, but may group the steps of a move for a person.
	writeSolution(w io.Writer, from S, steps []M) error
	// reason puts the input's own names into a sentence about a state.
	reason(state S, sentence string) string

	// solutionHead and reportHead return the fields that begin a record. end is where the moves end.
	solutionHead(start S, r *search.Result[M]) any
	reportHead(start, end S, r *search.Result[M]) any

	// caption describes the puzzle to a person. draw shows a state on lines of its own.
	caption(start S, r *search.Result[M]) Caption
	draw(state S) string
	// describe says in words what a move does, or returns "" if its name is enough.
	describe(from S, move []M) string
}

// The presenter of each kind.
var (
	_ presenter[board.Board, board.Move]   = (*Board)(nil)
	_ presenter[blocks.Board, blocks.Move] = blocksPresenter{}
	_ presenter[puzzle.State, string]      = (*statePresenter)(nil)
)

// Caption is what a person is told beside an answer.
type Caption struct {
	// Heading returns lines that show the state and its goal.
	Heading func() string
	// Goal names the goal for a line of a batch, if entries may differ in it.
	Goal string
	// Style names the convention of the moves, and StyleText explains it. They are empty if there is only one.
	Style, StyleText string
}

// Question is what is asked of a task, whatever its kind. [search.Options] describes most fields.
type Question struct {
	Time                time.Duration
	Optimal             bool
	MaxSolutions, Slack int
	Next, Repeatable    bool
	Fix                 []string
	Explain             bool
	Ahead               func() int
	Progress            func(Progress)
	Checkpoints         *search.Checkpoints

	// Splits, if set, has Verify judge each stage of a sliding board too.
	Splits verify.Stages

	// Local and Threads are for Improve, which refuses more than MaxSteps if that is above 0.
	Local             bool
	Threads, MaxSteps int
}

// Progress is a [search.Progress] without its moves.
type Progress struct {
	Stage              search.Stage
	Found              bool
	Length, LowerBound int
	Done               float64
	Left               time.Duration
}

func (t *Of[S, M]) options(q Question) search.Options[M] {
	options := Options[M](q)
	options.Scramble = t.scramble
	return options
}

// Options returns those of a search that answers a question.
func Options[M comparable](q Question) search.Options[M] {
	options := search.Options[M]{
		Time: q.Time, Optimal: q.Optimal, MaxSolutions: q.MaxSolutions, Slack: q.Slack, Next: q.Next, Repeatable: q.Repeatable,
		Fix: q.Fix, Explain: q.Explain, Ahead: q.Ahead, Checkpoints: q.Checkpoints,
	}
	if report := q.Progress; report != nil {
		options.Progress = func(p search.Progress[M]) {
			report(Progress{p.Stage, p.Best.Found, p.Best.Length(), p.Best.LowerBound, p.Done, p.Left})
		}
	}
	return options
}

// Attempt is someone's moves, as written.
type Attempt struct {
	Moves string
	// Style is the convention of a sliding board's moves. If it is empty, it is the one that fits best.
	Style notation.Style
	// Extract allows prose, of which the final answer counts.
	Extract bool
}

// AttemptError is a fault in an attempt's moves, as opposed to its state or its search.
type AttemptError struct{ Err error }

func (e *AttemptError) Error() string { return e.Err.Error() }
func (e *AttemptError) Unwrap() error { return e.Err }

// replay is what an attempt does to a state.
type replay[S any, M comparable] struct {
	// presenter writes moves in the attempt's own convention.
	presenter[S, M]
	// steps are those before the first illegal move, and end is the state after them.
	steps   []M
	end     S
	illegal *notation.MoveError
	// written counts the moves, illegal ones too. It is nil if those cannot be counted.
	written *int
	// untrue describes something false that prose says of its legal moves, and extracted is the moves that it has.
	untrue, extracted string
}
