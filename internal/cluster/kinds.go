package cluster

// This file has all that the cluster knows of each kind of puzzle: how a submitter names it, and how a worker opens it.

import (
	"context"
	"fmt"
	"slices"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// The kinds, as a task names them. A new one needs a new protocol.
const (
	slidingKind   = "sliding"
	permutingKind = "permuting"
	blocksKind    = "blocks"
)

// problem is a kind of puzzle with its goal and its metric, as text.
type problem struct {
	Kind string `json:"kind"`
	// Puzzle is the goal of sliding boards or blocks, or else an exported puzzle.
	Puzzle  string             `json:"puzzle"`
	Pieces  blocks.Pieces      `json:"pieces,omitempty"`
	Metric  search.Metric      `json:"metric,omitempty"`
	Wrong   int                `json:"wrong,omitempty"`
	Without []search.Reduction `json:"without,omitempty"`
}

// Board returns the kind of a goal's boards with its first search on the workers. It is for one entry of the input.
func (s *Submitter) Board(k kind.Kind[board.Board, board.Move], goal board.Board) kind.Kind[board.Board, board.Move] {
	r := newRemote(s, k, problem{Kind: slidingKind, Puzzle: goal.String(), Metric: k.Metric()})
	r.first = slidingEntry{r, goal}.search
	return r
}

// Blocks is [Submitter.Board] for blocks, cars and tiles with several blanks.
func (s *Submitter) Blocks(k kind.Kind[blocks.Board, blocks.Move], pieces blocks.Pieces, goal blocks.Goal) kind.Kind[blocks.Board, blocks.Move] {
	return newRemote(s, k, problem{Kind: blocksKind, Puzzle: goal.String(), Pieces: pieces, Metric: k.Metric()})
}

// Puzzle is [Submitter.Board] for a puzzle that is defined by its moves. wrong and without are those of k.
func (s *Submitter) Puzzle(k kind.Kind[puzzle.State, string], p *puzzle.Puzzle, wrong int, without []search.Reduction) kind.Kind[puzzle.State, string] {
	return newRemote(s, k, problem{Kind: permutingKind, Puzzle: p.Export(), Wrong: wrong, Without: without})
}

// Engine does a worker's searches.
type Engine interface {
	solve(ctx context.Context, t task, checkpoints *search.Checkpoints) (*wholeOutcome, error)
	Work(ctx context.Context, b, goal board.Board, subject proof.Subject, units []proof.Path) (proof.Outcome, error)
}

// NewEngine returns the engine of a worker, and what frees its tables. All kinds share its threads and memory.
func NewEngine(config search.Config) (_ Engine, free func()) {
	config.Pool = search.NewPool(config)
	return &solvers{
		Engine: engine.New(config), config: config, boards: solve.New(config), blocks: blocks.NewSolver(config), turn: make(chan struct{}, 1),
	}, config.Pool.Close
}

type solvers struct {
	*engine.Engine // for the units of a proof
	config         search.Config
	boards         *solve.Solver
	blocks         *blocks.Solver

	// A puzzle's search takes all the threads, so they go one at a time, and only the last solver is kept.
	turn   chan struct{}
	opened problem
	states *puzzle.Solver
}

func (s *solvers) solve(ctx context.Context, t task, checkpoints *search.Checkpoints) (*wholeOutcome, error) {
	switch t.Kind {
	case slidingKind:
		goal, err := readBoard(t.Puzzle)
		if err != nil {
			return nil, err
		}
		return solveOn(ctx, s.boards.Kind(goal, t.Metric), t, checkpoints)
	case blocksKind:
		b, err := blocks.Parse(t.State, t.Pieces)
		if err != nil {
			return nil, fmt.Errorf("the task's board: %w", err)
		}
		goal, err := blocks.ParseGoal(b, t.Puzzle)
		if err != nil {
			return nil, fmt.Errorf("the task's goal: %w", err)
		}
		return solveOn(ctx, s.blocks.Kind(b, goal, t.Metric), t, checkpoints)
	case permutingKind:
		select {
		case s.turn <- struct{}{}:
			defer func() { <-s.turn }()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if err := s.openPuzzle(t.problem); err != nil {
			return nil, fmt.Errorf("the task's puzzle: %w", err)
		}
		return solveOn(ctx, s.states.Kind(t.Wrong), t, checkpoints)
	}
	return nil, fmt.Errorf("there is no kind of puzzle %.40q", t.Kind)
}

func (s *solvers) openPuzzle(wanted problem) error {
	if s.states != nil && s.opened.Puzzle == wanted.Puzzle && slices.Equal(s.opened.Without, wanted.Without) {
		return nil
	}
	p, err := puzzle.Import(wanted.Puzzle)
	if err != nil {
		return err
	}
	if s.states != nil {
		_ = s.states.Close() // it only frees tables
	}
	s.opened = wanted
	s.states, err = puzzle.NewSolver(p, s.config, wanted.Without...)
	return err
}

// readBoard reads a board or a goal of a task.
func readBoard(text string) (board.Board, error) {
	b, err := board.Parse(text)
	if err != nil {
		return b, fmt.Errorf("the task's board: %w", err)
	}
	if b.Size().Cells() > MaxCells {
		return b, fmt.Errorf("the task's board has over %d cells", MaxCells)
	}
	return b, nil
}
