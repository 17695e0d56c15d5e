package tui

import (
	"context"
	"fmt"
	"math/rand/v2"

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

	session   *game.Session
	namedGoal notation.Goal // gives the goal for another size
	switched  bool          // the partition, an odd number of times
	level     int           // of the slider: a distance, or one past the last for a shuffled board

	clock    clock
	savePath string
	saved    []byte // what this session last wrote there
	saveErr  error
	notice   string // shown until the first key or click
	warn     func(error)

	deal   *deal   // nil unless one is under way
	search *search // likewise

	cursor        int // on the goal
	hint, help    bool
	dragging      bool  // the slider's knob
	err           error // shown under the board
	width, height int
}

func newModel(ctx context.Context, engine *game.Engine, options Options) (*model, error) {
	m := &model{
		ctx: ctx, engine: engine, seeds: rand.New(rand.NewPCG(options.Seed, 0)), noColor: options.NoColor,
		namedGoal: options.Goal, cursor: noCursor, width: screenWidth, height: screenHeight,
		savePath: options.SavePath, warn: func(error) {},
	}
	if options.Warn != nil {
		m.warn = options.Warn
	}
	start := options.Start
	if start.Board.Size().Cells() == 0 {
		start, m.deal = placeholder(start.Goal), &deal{cancel: func() {}}
	}
	if err := Check(start); err != nil {
		return nil, err
	}
	m.begin(start, game.Reading{})
	slider := game.SliderFor(m.goal())
	switch m.level = options.Steps; {
	case m.level == 0:
		m.level = slider.Max / 2
	case m.level == game.Shuffled:
		m.level = m.maxLevel()
	case m.level > slider.Max:
		return nil, fmt.Errorf("the slider goes to %d steps for this goal, not %d", slider.Max, m.level)
	}
	if options.Resume {
		if s, session, err := readSave(m.savePath); err != nil {
			m.notice = "The last game cannot be read"
			m.warn(err)
		} else if session != nil {
			m.resume(s, session)
			m.notice = "Your last game, as it stood; n deals anew"
		}
	}
	return m, nil
}

func (m *model) Init() tea.Cmd {
	if m.deal != nil {
		return m.startDeal()
	}
	return m.startSearch()
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		return m, m.key(msg.String())
	case tea.MouseMsg:
		return m, m.mouse(msg)
	case tea.ResumeMsg:
		m.setClock()
	case dealtMsg:
		return m, m.onDealt(msg)
	case readingMsg:
		return m, m.onReading(msg)
	}
	return m, nil
}

func (m *model) goal() board.Board     { return m.session.Now.Goal }
func (m *model) solvable() bool        { return board.Solvable(m.session.Start.Board, m.goal()) }
func (m *model) reading() game.Reading { return m.session.Now.Reading }

// begin starts a new session at a position.
func (m *model) begin(p game.Position, known game.Reading) {
	if m.search != nil {
		m.search.cancel()
	}
	m.session, m.search, m.hint, m.err = game.NewSession(p, known), nil, false, nil
	m.level, m.clock, m.saved = min(m.level, m.maxLevel()), clock{}, nil
}

// play runs one of the session's actions, unless its board is about to be replaced.
func (m *model) play(action func()) tea.Cmd {
	before, begun := m.session.Now, m.session.Begun()
	if m.deal == nil {
		action()
	}
	if m.session.Now == before && m.session.Begun() == begun {
		return nil
	}
	m.hint = false
	m.setClock()
	m.save()
	return m.startSearch()
}

func (m *model) slide(moves ...board.Move) tea.Cmd {
	return m.play(func() { m.session.Move(moves...) })
}

func (m *model) pressGoal(cell int) tea.Cmd {
	p, known, err := m.session.Now.PressGoal(cell, m.seeds.Uint64(), m.reading())
	if m.err = err; err != nil {
		return nil
	}
	if m.begin(p, known); m.deal != nil {
		return m.startDeal()
	}
	return m.startSearch()
}

func (m *model) switchPartition() tea.Cmd {
	if m.session.SwitchPartition(); m.session.Begun() {
		m.save()
	}
	if m.switched = !m.switched; m.deal != nil {
		return m.startDeal()
	}
	return nil
}

// resize changes the sides by the given amounts, and keeps the slider's share of its range.
func (m *model) resize(wider, taller int) tea.Cmd {
	side := func(n int) int { return min(max(n, game.MinSide), maxSide) }
	size, err := board.NewSize(side(m.goal().Size().Width()+wider), side(m.goal().Size().Height()+taller))
	if err != nil || size == m.goal().Size() {
		return nil
	}
	goal, err := m.namedGoal.Board(size)
	if err != nil {
		goal = board.Last(size)
	}
	p, share := placeholder(goal), float64(m.level)/float64(m.maxLevel())
	if m.switched {
		p = p.SwitchPartition()
	}
	m.begin(p, game.Reading{})
	m.level, m.cursor = max(1, int(share*float64(m.maxLevel())+0.5)), noCursor
	return m.startDeal()
}

func (m *model) maxLevel() int {
	slider := game.SliderFor(m.goal())
	if slider.Shuffled {
		return slider.Max + 1
	}
	return slider.Max
}

// steps returns what the slider asks for.
func (m *model) steps() int {
	if m.level > game.SliderFor(m.goal()).Max {
		return game.Shuffled
	}
	return m.level
}

func (m *model) moveSlider(level int) tea.Cmd {
	if level = min(max(level, 1), m.maxLevel()); level == m.level {
		return nil
	}
	m.level = level
	return m.startDeal()
}
