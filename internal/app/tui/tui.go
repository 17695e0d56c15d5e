// Package tui is the game in a terminal. It takes keys and draws; the rules
// and all searching are in package game.
package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/notation"
)

// maxSide is the longest side of a board that fits the screen.
const maxSide = 10

// Check returns an error unless a board and its goal can be played in the terminal. It need not be solvable.
func Check(b, goal board.Board, labels notation.Labels) error {
	size := goal.Size()
	if min(size.Width(), size.Height()) < game.MinSide || max(size.Width(), size.Height()) > maxSide {
		return fmt.Errorf("the size is %v, and in the terminal each side must be from %d to %d", size, game.MinSide, maxSide)
	}
	// A deal may have other tiles than the board, where the goal leaves cells open.
	if most := panelArea.Dx()/size.Width() - 1; max(widestLabel(b, labels), widestLabel(goal.Filled(), labels)) > most {
		return fmt.Errorf("in the terminal the labels of a %v board may have up to %d characters", size, most)
	}
	return board.Fit(b, goal)
}

// Settings is what every kind of game is opened with.
type Settings struct {
	// Steps is where the slider stands, or [game.Shuffled]; 0 means half way.
	Steps int
	// Seed chooses the boards and the random goals.
	Seed uint64
	// NoColor draws with outlines and bold type alone.
	NoColor bool
	// SavePath is the file that keeps the last game that was played; empty keeps none.
	SavePath string
	// Resume takes up that game, if there is one, in place of the first position.
	Resume bool
	// Warn is told in full what the screen has no room for. It may be nil.
	Warn func(error)
}

// Options sets up the first game of sliding tiles.
type Options struct {
	Settings
	// Board is the first. If it has no cells, one is dealt for the Goal.
	Board, Goal board.Board
	Labels      notation.Labels
	// NamedGoal gives the goal when the player changes the size.
	NamedGoal notation.Goal
}

// Run plays sliding tiles until the player quits or ctx ends.
func Run(ctx context.Context, engine *game.Engine, options Options, in io.Reader, out io.Writer) error {
	searches, stop := context.WithCancel(ctx)
	defer stop()
	m, err := newSliding(searches, engine, options)
	if err != nil {
		return err
	}
	return m.run(ctx, in, out)
}

// RunBlocks is like Run for blocks, cars and tiles with several blanks.
func RunBlocks(ctx context.Context, solver *blocks.Solver, options BlocksOptions, in io.Reader, out io.Writer) error {
	searches, stop := context.WithCancel(ctx)
	defer stop()
	m, err := newBlocking(searches, solver, options)
	if err != nil {
		return err
	}
	return m.run(ctx, in, out)
}

// RunPuzzle is like Run for a puzzle that is defined by its moves.
func RunPuzzle(ctx context.Context, options PuzzleOptions, in io.Reader, out io.Writer) error {
	searches, stop := context.WithCancel(ctx)
	defer stop()
	m, err := newPermuting(searches, options)
	if err != nil {
		return err
	}
	defer m.close()
	defer stop() // first, since closing waits for the searches
	return m.run(ctx, in, out)
}

func (m *model[S, M]) run(ctx context.Context, in io.Reader, out io.Writer) error {
	program := tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithoutSignalHandler())
	go func() {
		for ticks := time.Tick(tickEvery); m.ctx.Err() == nil; <-ticks {
			program.Send(tickMsg{})
		}
	}()
	_, err := program.Run()
	m.saveClock()
	if m.saveErr != nil {
		m.warn(fmt.Errorf("the game is not saved: %w", m.saveErr))
	}
	if errors.Is(err, tea.ErrProgramKilled) && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}
