package tui

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
)

// kind is what one kind of puzzle brings to the game: its searches, its keys, and its parts of the screen.
type kind[P any, M comparable] interface {
	controls
	// dealer returns the work of dealing a position, which runs beside the game.
	dealer(steps int, seed uint64) func(context.Context) (P, game.ReadingOf[M], error)
	gauge(ctx context.Context, p P, known game.ReadingOf[M], report func(game.ReadingOf[M])) (game.ReadingOf[M], error)
	// hinted names the hint's move.
	hinted(move M, proven bool) string
}

// controls is the part of a [kind] that does not depend on its types of position and move.
type controls interface {
	slider() game.Slider
	// obstacle says why the game cannot be won, or is empty.
	obstacle() string
	partition() board.Partition
	switchPartition() tea.Cmd
	// encode returns the text of a save.
	encode() []byte

	// ownKey and release answer a key and the end of a drag. ownKey reports whether it has.
	ownKey(key string) (tea.Cmd, bool)
	release(at image.Point) tea.Cmd

	drawName(c *canvas, bar, strong style)
	drawBoard(c *canvas)
	drawGoal(c *canvas, area image.Rectangle)
	goalRows() int
	// dialScale returns the distance at the dial's right end.
	dialScale() int
	// mode says what the keys do now, if that is not the usual.
	mode() string
	words() wording
}

// wording is a kind's fixed texts.
type wording struct {
	opening  string      // under the board, before the first move
	keys     []string    // in the last row
	help     []string    // lines above the table of keys
	helpKeys [][2]string // keys, and what they do
}

// model is the game in progress. Only Update changes it; searches run as
// commands and answer with messages, so that a key never waits for one.
type model[P game.Playable[P, M], M comparable] struct {
	kind    kind[P, M]
	ctx     context.Context
	seeds   *rand.Rand
	noColor bool

	session  *game.Session[P, M]
	switched bool // the partition, an odd number of times
	level    int  // of the slider: a distance, or one past the last for a shuffled board

	clock    clock
	savePath string
	saved    []byte // what this session last wrote there
	saveErr  error
	notice   string // shown until the first key or click
	warn     func(error)

	deal   *deal         // nil unless one is under way
	search *search[P, M] // likewise

	hint, help    bool
	dragging      bool  // the slider's knob
	err           error // shown under the board
	width, height int
}

func newModel[P game.Playable[P, M], M comparable](ctx context.Context, k kind[P, M], settings Settings) *model[P, M] {
	m := &model[P, M]{
		kind: k, ctx: ctx, seeds: rand.New(rand.NewPCG(settings.Seed, 0)), noColor: settings.NoColor,
		width: screenWidth, height: screenHeight, savePath: settings.SavePath, warn: func(error) {},
	}
	if settings.Warn != nil {
		m.warn = settings.Warn
	}
	return m
}

// open shows the first position, which is only a placeholder unless it is given. If the settings
// say so, resume is then handed the text of the last game.
func (m *model[P, M]) open(start P, given bool, settings Settings, resume func(text []byte) error) error {
	if m.session = game.NewSession(start, game.ReadingOf[M]{}); !given {
		m.deal = &deal{cancel: func() {}}
	}
	switch most := m.kind.slider().Max; {
	case settings.Steps == 0:
		m.level = max(1, most/2)
	case settings.Steps == game.Shuffled:
		m.level = m.maxLevel()
	case settings.Steps > most:
		return fmt.Errorf("the slider goes to %d steps for this goal, not %d", most, settings.Steps)
	default:
		m.level = settings.Steps
	}
	if settings.Resume {
		m.readSave(resume)
	}
	return nil
}

func (m *model[P, M]) Init() tea.Cmd {
	if m.deal != nil {
		return m.startDeal()
	}
	return m.startSearch()
}

func (m *model[P, M]) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		return m, m.key(msg.String())
	case tea.MouseMsg:
		return m, m.mouse(msg)
	case tea.ResumeMsg:
		m.setClock()
	case dealtMsg[P, M]:
		return m, m.onDealt(msg)
	case readingMsg[P, M]:
		return m, m.onReading(msg)
	}
	return m, nil
}

func (m *model[P, M]) solvable() bool             { return m.kind.obstacle() == "" }
func (m *model[P, M]) reading() game.ReadingOf[M] { return m.session.Now.Reading }

// begin starts a new session at a position.
func (m *model[P, M]) begin(p P, known game.ReadingOf[M]) {
	if m.search != nil {
		m.search.cancel()
	}
	m.session, m.search, m.hint, m.err = game.NewSession(p, known), nil, false, nil
	m.level, m.clock, m.saved = min(m.level, m.maxLevel()), clock{}, nil
}

// play runs one of the session's actions, unless its board is about to be replaced.
func (m *model[P, M]) play(action func()) tea.Cmd {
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

func (m *model[P, M]) move(moves ...M) tea.Cmd {
	return m.play(func() { m.session.Move(moves...) })
}

// relabel moves the whole game to the other partition, where its readings stay true.
func (m *model[P, M]) relabel(change func(P) P) tea.Cmd {
	if m.session.Relabel(change); m.session.Begun() {
		m.save()
	}
	if m.deal != nil {
		return m.startDeal()
	}
	return nil
}

func (m *model[P, M]) maxLevel() int {
	slider := m.kind.slider()
	if slider.Shuffled {
		return slider.Max + 1
	}
	return slider.Max
}

// steps returns what the slider asks for.
func (m *model[P, M]) steps() int {
	if m.level > m.kind.slider().Max {
		return game.Shuffled
	}
	return m.level
}

func (m *model[P, M]) moveSlider(level int) tea.Cmd {
	if level = min(max(level, 1), m.maxLevel()); level == m.level {
		return nil
	}
	m.level = level
	return m.startDeal()
}
