package task

import (
	"context"
	"errors"
	"fmt"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/internal/app/picture"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// Given is what an input says of an entry beside its puzzle. [notation.Entry] describes the fields.
type Given struct {
	Line      int
	ID        any
	Moves     string
	HasMoves  bool
	MoveStyle string
}

// Subject is what an entry poses: a [Board], [Blocks] or a [State].
type Subject interface {
	// Cells tells its size.
	Cells() int
}

// Position is a [Board] or [Blocks]: the kinds that share the commands and routes of sliding puzzles.
type Position interface {
	Subject
	// Named returns the position with the id of its records.
	Named(id any) Position
	// Open returns its task, or a [*MannerError].
	Open(s Solvers, m Manner) (Task, error)
	// Check tells whether the goal can be reached. If that takes a search, the question limits it.
	Check(ctx context.Context, s Solvers, q Question, explained bool) (record.Check, error)
	// Census counts the positions at each distance from the goal, or from this position if no goal was given.
	// The record may have depths beside an error.
	Census(ctx context.Context, s Solvers, m Manner, o kind.CensusOptions) (record.Census, error)
	// Drawing replays some moves, and returns what draws them. A fault in them is an [*AttemptError].
	Drawing(s Solvers, m Manner, a Attempt) (_ Drawing, moves int, _ error)
	// Pair shows the position beside its goal, and GoalText names the goal on one line.
	Pair() string
	GoalText() string
}

// GoalOverridden reports whether the input of a subject states another goal than the one that is used.
func GoalOverridden(s Subject) bool {
	if b, ok := s.(Blocks); ok {
		return b.GoalOverridden
	}
	b, ok := s.(Board)
	return ok && b.GoalOverridden
}

// Drawing returns the file of a picture.
type Drawing func(picture.Order) ([]byte, error)

// Solvers has a solver for each kind of [Position]. They share their threads and their memory.
type Solvers struct {
	Boards *solve.Solver
	Blocks *blocks.Solver
}

// NewSolvers returns solvers that build nothing until a search needs it.
func NewSolvers(config search.Config) Solvers {
	boards := solve.New(config)
	config.Pool = boards.Pool()
	return Solvers{boards, blocks.NewSolver(config)}
}

// Close frees their tables.
func (s Solvers) Close() error { return errors.Join(s.Blocks.Close(), s.Boards.Close()) }

// Manner is how a position's moves are counted and written. An empty field stands for the kind's default.
type Manner struct {
	Metric search.Metric
	Style  notation.Style
	// Plain is set if a person reads the answer, who gets labels in place of numbers, and pushes with their counts.
	Plain bool
}

// MannerError is a metric, a style or a request for splits that does not suit a position.
type MannerError struct {
	// Field is "metric", "move_style" or "splits".
	Field string
	Err   error
}

func (e *MannerError) Error() string { return e.Err.Error() }
func (e *MannerError) Unwrap() error { return e.Err }

// ParseMetric reads the name of a metric of any [Position].
func ParseMetric(name string) (search.Metric, error) {
	switch metric := search.Metric(name); metric {
	case search.SingleTile, search.MultiTile, search.Slide, search.Piece:
		return metric, nil
	}
	return "", fmt.Errorf("unknown metric %.20q: the metrics are single and multi, and for blocks single, slide and piece", name)
}
