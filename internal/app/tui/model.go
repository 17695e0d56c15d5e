package tui

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/notation"
)

// noCursor is the goal's cursor while the keys slide tiles.
const noCursor = -1

// model is the game in progress. Only Update changes it; searches run as
// commands and answer with messages, so that a key never waits for one.
type model struct {
	ctx     context.Context
	engine  *game.Engine
	seeds   *rand.Rand
	noColor bool

	game.Position
	namedGoal notation.Goal
	switched  bool // an odd number of times
	stop      int  // of the slider: a distance, or one past the last for a shuffled board

	moves    []board.Move
	readings []game.Reading // at the start, and after each move
	undone   []board.Move   // for redo, the latest last

	deal  *deal  // nil unless one is under way
	gauge *gauge // likewise

	cursor        int // on the goal
	hint, help    bool
	dragging      bool // the slider's knob
	trouble       error
	width, height int
}

func newModel(ctx context.Context, engine *game.Engine, options Options) (*model, error) {
	m := &model{
		ctx: ctx, engine: engine, seeds: rand.New(rand.NewPCG(options.Seed, 0)), noColor: options.NoColor,
		namedGoal: options.Goal, cursor: noCursor, width: screenWidth, height: screenHeight,
	}
	start := options.Start
	if start.Board.Size().Cells() == 0 {
		start, m.deal = solvedAt(start.Goal), &deal{stop: func() {}}
	}
	if err := start.Check(); err != nil {
		return nil, err
	}
	m.begin(start, game.Reading{})
	slider := game.SliderFor(m.Goal)
	switch m.stop = options.Steps; {
	case m.stop == 0:
		m.stop = slider.Max / 2
	case m.stop == game.Shuffled:
		m.stop = m.lastStop()
	case m.stop > slider.Max:
		return nil, fmt.Errorf("the slider goes to %d steps for this goal, not %d", slider.Max, m.stop)
	}
	return m, nil
}

func (m *model) Init() tea.Cmd {
	if m.deal != nil {
		return m.dealAgain()
	}
	return m.measure()
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		return m, m.key(msg.String())
	case tea.MouseMsg:
		return m, m.mouse(msg)
	case dealtMsg:
		return m, m.dealt(msg)
	case readingMsg:
		return m, m.read(msg)
	}
	return m, nil
}

func (m *model) reading() game.Reading { return m.readings[len(m.moves)] }

// finished reports whether the player has won, as opposed to never having had to move.
func (m *model) finished() bool { return len(m.moves) > 0 && m.Won() }

// begin starts the count afresh from a position.
func (m *model) begin(p game.Position, known game.Reading) {
	if m.gauge != nil {
		m.gauge.stop()
	}
	m.Position, m.readings = p, []game.Reading{p.Estimate(known)}
	m.moves, m.undone, m.gauge, m.hint, m.trouble = nil, nil, nil, false, nil
	m.stop = min(m.stop, m.lastStop())
}

// slide makes the player's moves, as far as they are legal and the game goes on.
func (m *model) slide(moves ...board.Move) tea.Cmd {
	made := len(m.moves)
	for _, move := range moves {
		m.step(move)
	}
	if len(m.moves) == made {
		return nil
	}
	m.undone = nil
	return m.measure()
}

func (m *model) step(move board.Move) {
	next, err := m.Board.Apply(move)
	if err != nil || m.deal != nil || m.finished() {
		return
	}
	m.Board, m.hint = next, false
	m.readings = append(m.readings, m.Estimate(m.reading().After(move)))
	m.moves = append(m.moves, move)
	m.carryBack()
}

// carryBack lets the start learn from the latest reading.
func (m *model) carryBack() {
	if !m.readings[0].Exact() {
		m.readings[0] = m.readings[0].Merge(m.reading().After(game.Undoing(m.moves)...))
	}
}

// rewind takes back moves until the given number are left.
func (m *model) rewind(to int) tea.Cmd {
	if to < 0 || to >= len(m.moves) || m.deal != nil {
		return nil
	}
	for i, move := range slices.Backward(m.moves[to:]) {
		m.Board, _ = m.Board.Apply(move.Reverse()) // it was made, so it can be unmade
		m.readings[to+i] = m.readings[to+i].Merge(m.readings[to+i+1].After(move.Reverse()))
		m.undone = append(m.undone, move)
	}
	m.moves, m.readings, m.hint = m.moves[:to], m.readings[:to+1], false
	return m.measure()
}

func (m *model) redo() tea.Cmd {
	last := len(m.undone) - 1
	if last < 0 || m.deal != nil {
		return nil
	}
	m.step(m.undone[last])
	m.undone = m.undone[:last]
	return m.measure()
}

func (m *model) pressGoal(cell int) tea.Cmd {
	p, known, err := m.PressGoal(cell, m.seeds.Uint64(), m.reading())
	if m.trouble = err; err != nil {
		return nil
	}
	if m.begin(p, known); m.deal != nil {
		return m.dealAgain()
	}
	return m.measure()
}

// switchPartition keeps the game, since every reading and move stays true.
func (m *model) switchPartition() tea.Cmd {
	m.Position, m.switched = m.SwitchPartition(), !m.switched
	if m.deal != nil {
		return m.dealAgain()
	}
	return nil
}

// resize changes the sides by the given amounts, and keeps the slider's share of its range.
func (m *model) resize(wider, taller int) tea.Cmd {
	side := func(n int) int { return min(max(n, game.MinSide), game.MaxSide) }
	size, err := board.NewSize(side(m.Goal.Size().Width()+wider), side(m.Goal.Size().Height()+taller))
	if err != nil || size == m.Goal.Size() {
		return nil
	}
	goal, err := m.namedGoal.Board(size)
	if err != nil {
		goal = board.Last(size)
	}
	p, share := solvedAt(goal), float64(m.stop)/float64(m.lastStop())
	if m.switched {
		p = p.SwitchPartition()
	}
	m.begin(p, game.Reading{})
	m.stop, m.cursor = max(1, int(share*float64(m.lastStop())+0.5)), noCursor
	return m.dealAgain()
}

func (m *model) lastStop() int {
	slider := game.SliderFor(m.Goal)
	if slider.Shuffled {
		return slider.Max + 1
	}
	return slider.Max
}

// steps returns what the slider asks for.
func (m *model) steps() int {
	if m.stop > game.SliderFor(m.Goal).Max {
		return game.Shuffled
	}
	return m.stop
}

func (m *model) moveSlider(stop int) tea.Cmd {
	if stop = min(max(stop, 1), m.lastStop()); stop == m.stop {
		return nil
	}
	m.stop = stop
	return m.dealAgain()
}
