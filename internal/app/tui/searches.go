package tui

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/budget"
)

// deal is a board being dealt. The answer of a cancelled deal is ignored.
type deal struct{ cancel context.CancelFunc }

type dealtMsg[P any, M comparable] struct {
	from     *deal
	position P
	reading  game.ReadingOf[M]
	err      error
}

func (m *model[P, M]) startDeal() tea.Cmd {
	if m.deal != nil {
		m.deal.cancel()
	}
	ctx, cancel := context.WithCancel(m.ctx)
	d, work := &deal{cancel}, m.kind.dealer(m.steps(), m.seeds.Uint64())
	m.deal = d
	return func() tea.Msg {
		defer cancel()
		msg := dealtMsg[P, M]{from: d}
		msg.err = budget.Guard(func() (err error) {
			msg.position, msg.reading, err = work(ctx)
			return err
		})
		return msg
	}
}

func (m *model[P, M]) onDealt(msg dealtMsg[P, M]) tea.Cmd {
	if msg.from != m.deal {
		return nil
	}
	m.deal = nil
	m.show(msg.err)
	if msg.err != nil {
		return nil
	}
	m.begin(msg.position, msg.reading)
	return m.startSearch()
}

// search narrows the reading of one step. A move does not cancel it, or in fast
// play none would finish: the session carries its result to the later steps.
type search[P game.Playable[P, M], M comparable] struct {
	cancel  context.CancelFunc
	step    *game.Step[P, M]
	reports chan readingMsg[P, M] // holds the latest
}

type readingMsg[P game.Playable[P, M], M comparable] struct {
	from    *search[P, M]
	reading game.ReadingOf[M]
	last    bool
	err     error
}

// startSearch does nothing if the distance is proven or there is none, or if a search is under way.
func (m *model[P, M]) startSearch() tea.Cmd {
	if m.search != nil || m.reading().Exact() || !m.solvable() {
		return nil
	}
	ctx, cancel := context.WithCancel(m.ctx)
	s, position, known := &search[P, M]{cancel, m.session.Now, make(chan readingMsg[P, M], 1)}, m.session.Now.Position, m.reading()
	m.search = s
	reading := known
	budget.Go(func() (err error) {
		reading, err = m.kind.gauge(ctx, position, known, func(r game.ReadingOf[M]) { s.post(readingMsg[P, M]{from: s, reading: r}) })
		return err
	}, func(err error) {
		cancel()
		s.post(readingMsg[P, M]{s, reading, true, err})
	})
	return s.next
}

// post replaces a report that has not been read, so that the search never waits.
func (s *search[P, M]) post(msg readingMsg[P, M]) {
	select {
	case <-s.reports:
	default:
	}
	s.reports <- msg
}

func (s *search[P, M]) next() tea.Msg { return <-s.reports }

func (m *model[P, M]) onReading(msg readingMsg[P, M]) tea.Cmd {
	s := msg.from
	if s != m.search {
		return nil
	}
	if s.step.Learn(msg.reading); !msg.last {
		return s.next
	}
	m.search = nil
	m.show(msg.err)
	if msg.err != nil || s.step == m.session.Now {
		return nil
	}
	return m.startSearch()
}

// show puts the error of a deal or a search on the screen, or clears it. The screen has no room for a panic's stack.
func (m *model[P, M]) show(err error) {
	m.err = err
	if errors.As(err, new(*budget.Panic)) {
		m.warn(err)
	}
}
