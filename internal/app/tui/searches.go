package tui

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/budget"
)

type sliderMsg struct {
	number int
	slider game.Slider
	err    error
}

// startSlider asks for the slider of new rules. Until it comes, the old one stands.
func (m *model[S, M]) startSlider() tea.Cmd {
	m.measured++
	msg, rules := sliderMsg{number: m.measured}, m.rules
	return func() tea.Msg {
		msg.err = budget.Guard(func() (err error) {
			msg.slider, err = rules.Slider(m.ctx)
			return err
		})
		return msg
	}
}

func (m *model[S, M]) onSlider(msg sliderMsg) {
	if msg.err != nil {
		m.show(msg.err)
	} else if msg.number == m.measured {
		m.slider = msg.slider
		m.setLevel(m.level)
	}
}

// deal is a board being dealt. The answer of a cancelled deal is ignored.
type deal struct{ cancel context.CancelFunc }

type dealtMsg[S any, M comparable] struct {
	from    *deal
	state   S
	reading game.Reading[M]
	err     error
}

func (m *model[S, M]) startDeal() tea.Cmd {
	if m.deal != nil {
		m.deal.cancel()
	}
	ctx, cancel := context.WithCancel(m.ctx)
	d, rules, steps, seed := &deal{cancel}, m.rules, m.steps(), m.seeds.Uint64()
	m.deal = d
	return func() tea.Msg {
		defer cancel()
		msg := dealtMsg[S, M]{from: d}
		msg.err = budget.Guard(func() (err error) {
			msg.state, msg.reading, err = game.Deal(ctx, rules, steps, seed)
			return err
		})
		return msg
	}
}

func (m *model[S, M]) onDealt(msg dealtMsg[S, M]) tea.Cmd {
	if msg.from != m.deal {
		return nil
	}
	m.deal = nil
	m.show(msg.err)
	if msg.err != nil {
		return nil
	}
	m.begin(m.rules, msg.state, msg.reading)
	return m.startSearch()
}

// search narrows the reading of one step. A move does not cancel it, or in fast
// play none would finish: the session carries its result to the later steps.
type search[S any, M comparable] struct {
	cancel  context.CancelFunc
	step    *game.Step[S, M]
	reports chan readingMsg[S, M] // holds the latest
}

type readingMsg[S any, M comparable] struct {
	from    *search[S, M]
	reading game.Reading[M]
	last    bool
	err     error
}

// startSearch does nothing if the distance is proven or there is none, or if a search is under way.
func (m *model[S, M]) startSearch() tea.Cmd {
	if m.search != nil || m.reading().Exact() || m.unsolvable {
		return nil
	}
	ctx, cancel := context.WithCancel(m.ctx)
	s := &search[S, M]{cancel, m.session.Now, make(chan readingMsg[S, M], 1)}
	rules, state, reading := m.rules, m.state(), m.reading()
	m.search = s
	budget.Go(func() (err error) {
		reading, err = game.Gauge(ctx, rules, state, reading, 0, func(r game.Reading[M]) { s.post(readingMsg[S, M]{from: s, reading: r}) })
		return err
	}, func(err error) {
		cancel()
		s.post(readingMsg[S, M]{s, reading, true, err})
	})
	return s.next
}

// post replaces a report that has not been read, so that the search never waits.
func (s *search[S, M]) post(msg readingMsg[S, M]) {
	select {
	case <-s.reports:
	default:
	}
	s.reports <- msg
}

func (s *search[S, M]) next() tea.Msg { return <-s.reports }

func (m *model[S, M]) onReading(msg readingMsg[S, M]) tea.Cmd {
	s := msg.from
	if s != m.search {
		return nil
	}
	m.session.Learn(s.step, msg.reading)
	if !msg.last {
		return s.next
	}
	m.search, m.unsolvable = nil, errors.Is(msg.err, game.ErrUnsolvable)
	m.show(msg.err)
	if msg.err != nil || s.step == m.session.Now {
		return nil
	}
	return m.startSearch()
}

// show puts the error of a deal or a search on the screen, or clears it. The screen has no room for a panic's stack.
func (m *model[S, M]) show(err error) {
	m.err = err
	if errors.As(err, new(*budget.Panic)) {
		m.warn(err)
	}
}
