package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
)

// deal is a board being dealt. An answer from any but the model's own is stale.
type deal struct{ stop context.CancelFunc }

type dealtMsg struct {
	from     *deal
	position game.Position
	reading  game.Reading
	err      error
}

func (m *model) dealAgain() tea.Cmd {
	if m.deal != nil {
		m.deal.stop()
	}
	ctx, stop := context.WithCancel(m.ctx)
	d, goal, steps, seed := &deal{stop}, m.Goal, m.steps(), m.seeds.Uint64()
	m.deal = d
	return func() tea.Msg {
		defer stop()
		position, reading, err := m.engine.Deal(ctx, goal, steps, seed)
		return dealtMsg{d, position, reading, err}
	}
}

func (m *model) dealt(msg dealtMsg) tea.Cmd {
	if msg.from != m.deal {
		return nil
	}
	if m.deal, m.trouble = nil, msg.err; msg.err != nil {
		return nil
	}
	m.begin(msg.position, msg.reading)
	return m.measure()
}

// gauge is a search for the distance. A move does not end it, or fast play
// would starve it: what it finds is carried along the moves made meanwhile.
type gauge struct {
	stop    context.CancelFunc
	moves   []board.Move    // from the start to the position that is searched
	reports chan readingMsg // holds the latest
}

type readingMsg struct {
	from    *gauge
	reading game.Reading
	last    bool
	err     error
}

// measure starts a search, unless none is needed or one is under way.
func (m *model) measure() tea.Cmd {
	if m.gauge != nil || m.reading().Exact() {
		return nil
	}
	ctx, stop := context.WithCancel(m.ctx)
	g := &gauge{stop: stop, moves: slices.Clone(m.moves), reports: make(chan readingMsg, 1)}
	position, known := m.Position, m.reading()
	m.gauge = g
	go func() {
		defer stop()
		reading, err := m.engine.Gauge(ctx, position, known, func(r game.Reading) { g.post(readingMsg{from: g, reading: r}) })
		g.post(readingMsg{g, reading, true, err})
	}()
	return g.next
}

// post replaces a report that has not been read, so that the search never waits.
func (g *gauge) post(msg readingMsg) {
	select {
	case <-g.reports:
	default:
	}
	g.reports <- msg
}

func (g *gauge) next() tea.Msg { return <-g.reports }

func (m *model) read(msg readingMsg) tea.Cmd {
	g := msg.from
	if g != m.gauge {
		return nil
	}
	shared := 0
	for shared < min(len(g.moves), len(m.moves)) && g.moves[shared] == m.moves[shared] {
		shared++
	}
	since := append(game.Undoing(g.moves[shared:]), m.moves[shared:]...)
	m.readings[len(m.moves)] = m.reading().Merge(msg.reading.After(since...))
	m.readings[0] = m.readings[0].Merge(msg.reading.After(game.Undoing(g.moves)...))
	if !msg.last {
		return g.next
	}
	if m.gauge, m.trouble = nil, msg.err; msg.err != nil || len(since) == 0 {
		return nil
	}
	return m.measure()
}
