// Package tui is the game in a terminal. It slides tiles and draws; the rules
// and all searching are in package game.
package tui

import (
	"context"
	"errors"
	"io"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/notation"
)

// Options sets up the first game.
type Options struct {
	// Start is the first position. If it has no board, one is dealt for its goal.
	Start game.Position
	// Goal gives the goal when the player changes the size.
	Goal notation.Goal
	// Steps is where the slider stands, or [game.Shuffled]; 0 means half way.
	Steps int
	// Seed chooses the boards and the random goals.
	Seed uint64
	// NoColor draws with outlines and bold type alone.
	NoColor bool
}

// Run plays until the player quits or ctx ends.
func Run(ctx context.Context, engine *game.Engine, options Options, in io.Reader, out io.Writer) error {
	searches, stop := context.WithCancel(ctx)
	defer stop()
	m, err := newModel(searches, engine, options)
	if err != nil {
		return err
	}
	_, err = tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithoutSignalHandler()).Run()
	if errors.Is(err, tea.ErrProgramKilled) && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// placeholder returns the position that is shown while the first board for a goal is dealt.
func placeholder(goal board.Board) game.Position { return game.Position{Board: goal, Goal: goal} }
