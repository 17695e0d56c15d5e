package tui

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/puzzle"
)

// noCell stands for no piece being held.
const noCell = -1

// PuzzleOptions sets up the first game of a puzzle that is defined by its moves.
type PuzzleOptions struct {
	Settings
	Puzzle *puzzle.Puzzle
	// State is the first position. If it is nil, one is dealt.
	State puzzle.State
	// NewSolver returns a solver for the puzzle, or for its other partition. The game closes it.
	NewSolver func(*puzzle.Puzzle) (*puzzle.Solver, error)
}

// permuting is the game of a puzzle that is defined by its moves.
type permuting struct {
	*model[puzzle.State, string]
	// halves holds the puzzle as it was given, and then in the other partition if it has one.
	halves  []*game.Puzzle
	names   []string
	sources [][]int // for each move and cell, the cell whose piece comes there
	layout

	chosen int // the move that enter makes
	held   int // the cell whose piece is being dragged
}

func newPermuting(ctx context.Context, options PuzzleOptions) (_ *permuting, err error) {
	p := options.Puzzle
	m := &permuting{names: p.Moves(), held: noCell}
	m.model = newModel(ctx, m, options.Settings)
	if m.layout, err = newLayout(p, m.noColor); err != nil {
		return nil, err
	}
	for _, name := range m.names {
		effect, _ := p.Effect(name) // it is the puzzle's own
		m.sources = append(m.sources, effect.From)
	}
	start, _ := p.Start()
	puzzles := []*puzzle.Puzzle{p}
	if other, _, err := p.SwitchPartition(start); err == nil {
		puzzles = append(puzzles, other)
	}
	defer func() {
		if err != nil {
			m.close()
		}
	}()
	for _, p := range puzzles {
		solver, err := options.NewSolver(p)
		if err != nil {
			return nil, err
		}
		m.halves = append(m.halves, game.NewPuzzle(p, solver))
	}
	if options.State != nil {
		start = options.State
	}
	_, err = m.open(m.halves[0], start, options.State != nil, options.Settings)
	return m, err
}

func (m *permuting) close() {
	for _, half := range m.halves {
		half.Solver.Close()
	}
}

func (m *permuting) puzzle() *puzzle.Puzzle         { return m.rules.(*game.Puzzle).Puzzle }
func (m *permuting) switched() bool                 { return m.rules != m.halves[0] }
func (m *permuting) findPartition() board.Partition { return m.puzzle().Partition(m.state()) }
func (m *permuting) obstacle() string               { return "" }

func (m *permuting) switchPartition() tea.Cmd {
	from, other := m.puzzle(), m.halves[len(m.halves)-1]
	if m.switched() {
		other = m.halves[0]
	}
	exchange := func(state puzzle.State) puzzle.State {
		_, state, _ = from.SwitchPartition(state) // it has two halves
		return state
	}
	switch {
	case len(m.halves) == 1:
		return nil
	case slices.EqualFunc(from.Goals(), other.Puzzle.Goals(), slices.Equal):
		// The goals stay as they were, so this is a new game.
		return m.changeGoal(other, exchange(m.state()), game.Reading[string]{})
	}
	return m.relabel(other, exchange)
}

func (m *permuting) ownKey(key string) (_ tea.Cmd, handled bool) {
	switch direction, isArrow := slides[key]; {
	case isArrow:
		steps := [...]int{board.Left: -1, board.Right: 1, board.Up: -m.buttons.width, board.Down: m.buttons.width}
		m.chosen = min(max(m.chosen+steps[direction], 0), len(m.names)-1)
	case (key == "enter" || key == "space") && !m.session.Won():
		return m.move(m.names[m.chosen]), true
	case key == "h" && !m.hint:
		if move, ok := m.reading().Hint(); ok {
			m.chosen = slices.Index(m.names, move)
		}
	}
	return nil, false
}

// release makes the move that takes the held piece to where it is dropped. Of several,
// the chosen one comes first, and then the one that shifts the fewest pieces.
func (m *permuting) release(at image.Point) tea.Cmd {
	from, best, least := m.held, -1, 0
	m.held = noCell
	for to := range m.state() {
		for move := 0; move < len(m.names) && from != noCell && from != to && at.In(m.board.area(to)); move++ {
			if m.sources[move][to] != from {
				continue
			}
			shifted := 0
			for cell, source := range m.sources[move] {
				if cell != source && move != m.chosen {
					shifted++
				}
			}
			if best < 0 || shifted < least {
				best, least = move, shifted
			}
		}
	}
	if best < 0 {
		return nil
	}
	m.chosen = best
	return m.move(m.names[best])
}

// SaveName returns the name of the file for a puzzle's last game. It depends on the moves and the goals alone.
func SaveName(p *puzzle.Puzzle) string {
	hash := sha256.New()
	for _, name := range p.Moves() {
		effect, _ := p.Effect(name) // it is the puzzle's own
		fmt.Fprintln(hash, name, effect.From, effect.Twists)
	}
	start, _ := p.Start()
	fmt.Fprintln(hash, start, p.Upright().Goals())
	return fmt.Sprintf("puzzle-%.8x.json", hash.Sum(nil))
}

func (m *permuting) describe() saved {
	return saved{Version: 1, Puzzle: m.puzzle().Name(), State: m.rules.Format(m.session.Start.State), Switched: new(m.switched())}
}

func (m *permuting) restore(s saved) (game.Rules[puzzle.State, string], puzzle.State, error) { //nolint:unused // called through the generic interface kind
	half := 0
	if s.Switched != nil && *s.Switched {
		half = 1
	}
	if half == len(m.halves) {
		return nil, nil, errors.New("the puzzle has no other partition")
	}
	state, err := m.halves[half].Parse(s.State)
	return m.halves[half], state, err
}
