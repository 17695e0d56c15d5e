package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/internal/play/game"
)

// deal is a board being dealt. The answer of a cancelled deal is ignored.
type deal struct{ cancel context.CancelFunc }

type dealtMsg struct {
	from     *deal
	position game.Position
	reading  game.Reading
	err      error
}

func (m *model) startDeal() tea.Cmd {
	if m.deal != nil {
		m.deal.cancel()
	}
	ctx, cancel := context.WithCancel(m.ctx)
	d, goal, steps, seed := &deal{cancel}, m.goal(), m.steps(), m.seeds.Uint64()
	m.deal = d
	return func() tea.Msg {
		defer cancel()
		position, reading, err := m.engine.Deal(ctx, goal, steps, seed)
		return dealtMsg{d, position, reading, err}
	}
}

func (m *model) onDealt(msg dealtMsg) tea.Cmd {
	if msg.from != m.deal {
		return nil
	}
	if m.deal, m.err = nil, msg.err; msg.err != nil {
		return nil
	}
	m.begin(msg.position, msg.reading)
	return m.startSearch()
}

// search narrows the reading of one step. A move does not cancel it, or in fast
// play none would finish: the session carries its result to the later steps.
type search struct {
	cancel  context.CancelFunc
	step    *game.Step
	reports chan readingMsg // holds the latest
}

type readingMsg struct {
	from    *search
	reading game.Reading
	last    bool
	err     error
}

// startSearch does nothing if the distance is proven or there is none, or if a search is under way.
func (m *model) startSearch() tea.Cmd {
	if m.search != nil || m.reading().Exact() || !m.solvable() {
		return nil
	}
	ctx, cancel := context.WithCancel(m.ctx)
	s, position, known := &search{cancel, m.session.Now, make(chan readingMsg, 1)}, m.session.Now.Position, m.reading()
	m.search = s
	go func() {
		defer cancel()
		reading, err := m.engine.Gauge(ctx, position, known, func(r game.Reading) { s.post(readingMsg{from: s, reading: r}) })
		s.post(readingMsg{s, reading, true, err})
	}()
	return s.next
}

// post replaces a report that has not been read, so that the search never waits.
func (s *search) post(msg readingMsg) {
	select {
	case <-s.reports:
	default:
	}
	s.reports <- msg
}

func (s *search) next() tea.Msg { return <-s.reports }

func (m *model) onReading(msg readingMsg) tea.Cmd {
	s := msg.from
	if s != m.search {
		return nil
	}
	if s.step.Learn(msg.reading); !msg.last {
		return s.next
	}
	if m.search, m.err = nil, msg.err; msg.err != nil || s.step == m.session.Now {
		return nil
	}
	return m.startSearch()
}
