package tui

import (
	"fmt"
	"time"
)

// tickEvery is how often the screen is drawn for the timer's sake.
const tickEvery = 100 * time.Millisecond

type tickMsg struct{}

// clock is the game's timer.
type clock struct {
	banked time.Duration
	since  time.Time // zero while it is stopped
}

func (c *clock) elapsed() time.Duration {
	if c.since.IsZero() {
		return c.banked
	}
	return c.banked + time.Since(c.since)
}

func (c *clock) run(running bool) {
	*c = clock{banked: c.elapsed()}
	if running {
		c.since = time.Now()
	}
}

// String gives the time as "7.4" or "1:07.4".
func (c *clock) String() string {
	tenths := int(c.elapsed() / (time.Second / 10))
	if tenths < 600 {
		return fmt.Sprintf("%d.%d", tenths/10, tenths%10)
	}
	return fmt.Sprintf("%d:%02d.%d", tenths/600, tenths/10%60, tenths%10)
}

// setClock has the timer run from the first move to a win.
func (m *model[S, M]) setClock() {
	if !m.session.Begun() {
		m.clock = clock{}
	}
	m.clock.run(m.session.Begun() && !m.session.Won())
}
