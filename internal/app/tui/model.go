package tui

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math/rand/v2"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
)

// kind is what one kind of puzzle adds to its [game.Rules]: its keys, its parts of the screen, and its part of a save.
type kind[S any, M comparable] interface {
	// hinted names the hint's move.
	hinted(move M, proven bool) string
	// restore returns the start of a saved game.
	restore(s saved) (game.Rules[S, M], S, error)
	controls
}

// controls is the part of a [kind] that does not depend on its types of state and move.
type controls interface {
	// describe returns the version and the start of a save.
	describe() saved
	// obstacle says why a game cannot be won, or is empty if there is no short reason.
	obstacle() string
	findPartition() board.Partition
	switchPartition() tea.Cmd

	// ownKey and release answer a key and the end of a drag. ownKey reports whether it has.
	ownKey(key string) (tea.Cmd, bool)
	release(at image.Point) tea.Cmd

	drawName(c *canvas, bar, strong style)
	drawBoard(c *canvas)
	drawGoal(c *canvas, area image.Rectangle)
	goalRows() int
	// mode says what the keys do now, if that is not the usual.
	mode() string
	words() wording
}

// model is the game in progress. Only Update changes it; searches run as
// commands and answer with messages, so that a key never waits for one.
type model[S any, M comparable] struct {
	kind    kind[S, M]
	ctx     context.Context
	seeds   *rand.Rand
	noColor bool

	rules      game.Rules[S, M]
	session    *game.Session[S, M]
	partition  board.Partition
	unsolvable bool // by a search's verdict. Moves can be undone by repeating them, so it holds for the whole game.
	slider     game.Slider
	level      int // of the slider: a distance, or one past the last for a shuffled board

	clock    clock
	savePath string
	written  []byte // what this session last wrote there
	saveErr  error
	notice   string // shown until the first key or click
	warn     func(error)

	deal     *deal         // nil unless one is under way
	search   *search[S, M] // likewise
	measured int           // counts the sliders that were asked for, since only the last one holds

	hint, help    bool
	dragging      bool  // the slider's knob
	err           error // shown under the board
	width, height int
}

func newModel[S any, M comparable](ctx context.Context, k kind[S, M], settings Settings) *model[S, M] {
	m := &model[S, M]{
		kind: k, ctx: ctx, seeds: rand.New(rand.NewPCG(settings.Seed, 0)), noColor: settings.NoColor,
		width: screenWidth, height: screenHeight, savePath: settings.SavePath, warn: func(error) {},
	}
	if settings.Warn != nil {
		m.warn = settings.Warn
	}
	return m
}

// open shows the first state, which is only a placeholder unless it is given.
// If the settings say so it resumes the last game instead, and returns that.
func (m *model[S, M]) open(rules game.Rules[S, M], start S, given bool, settings Settings) (resumed *saved, err error) {
	m.begin(rules, start, game.Reading[M]{})
	if !given {
		m.deal = &deal{cancel: func() {}}
	}
	if settings.Resume {
		resumed = m.readSave()
	}
	m.slider, err = m.rules.Slider(m.ctx)
	switch {
	case err != nil:
		return nil, err
	case m.slider.Max == 0 && m.deal != nil:
		return nil, game.ErrNoDeal
	case resumed != nil:
		m.setLevel(m.level)
	case settings.Steps == game.Shuffled:
		m.setLevel(m.maxLevel())
	case settings.Steps > m.slider.Max:
		return nil, fmt.Errorf("the slider goes to %d steps for this goal, not %d", m.slider.Max, settings.Steps)
	default:
		m.setLevel(cmp.Or(settings.Steps, m.slider.Max/2))
	}
	return resumed, nil
}

func (m *model[S, M]) Init() tea.Cmd { return m.proceed() }

// proceed deals by the present rules if a deal is wanted, and otherwise gauges the present state.
func (m *model[S, M]) proceed() tea.Cmd {
	if m.deal != nil {
		return m.startDeal()
	}
	return m.startSearch()
}

func (m *model[S, M]) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		return m, m.key(msg.String())
	case tea.MouseMsg:
		return m, m.mouse(msg)
	case tea.ResumeMsg:
		m.setClock()
	case dealtMsg[S, M]:
		return m, m.onDealt(msg)
	case sliderMsg:
		m.onSlider(msg)
	case readingMsg[S, M]:
		return m, m.onReading(msg)
	}
	return m, nil
}

func (m *model[S, M]) state() S                 { return m.session.Now.State }
func (m *model[S, M]) reading() game.Reading[M] { return m.session.Now.Reading }

// begin starts a new session at a state.
func (m *model[S, M]) begin(rules game.Rules[S, M], state S, known game.Reading[M]) {
	if m.search != nil {
		m.search.cancel()
	}
	m.rules, m.session = rules, game.NewSession(rules, state, known)
	m.partition, m.unsolvable = m.kind.findPartition(), false
	m.search, m.hint, m.err, m.clock, m.written = nil, false, nil, clock{}, nil
}

// changeGoal starts a new session by other rules.
func (m *model[S, M]) changeGoal(rules game.Rules[S, M], state S, known game.Reading[M]) tea.Cmd {
	m.begin(rules, state, known)
	return tea.Batch(m.startSlider(), m.proceed())
}

// play runs one of the session's actions, unless its board is about to be replaced.
func (m *model[S, M]) play(action func()) tea.Cmd {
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

func (m *model[S, M]) move(moves ...M) tea.Cmd {
	return m.play(func() { m.session.Move(moves...) })
}

// relabel moves the whole game to the other partition, where its readings stay true.
func (m *model[S, M]) relabel(rules game.Rules[S, M], change func(S) S) tea.Cmd {
	m.rules = rules
	m.session.Relabel(rules, change)
	m.partition = m.kind.findPartition()
	if m.session.Begun() {
		m.save()
	}
	return tea.Batch(m.startSlider(), m.proceed())
}

func (m *model[S, M]) maxLevel() int {
	if m.slider.Shuffled {
		return m.slider.Max + 1
	}
	return max(1, m.slider.Max)
}

func (m *model[S, M]) setLevel(level int) { m.level = min(max(level, 1), m.maxLevel()) }

// steps returns what the slider asks for.
func (m *model[S, M]) steps() int {
	if m.level > m.slider.Max {
		return game.Shuffled
	}
	return m.level
}

func (m *model[S, M]) moveSlider(level int) tea.Cmd {
	before := m.level
	m.setLevel(level)
	if m.level == before {
		return nil
	}
	return m.startDeal()
}
