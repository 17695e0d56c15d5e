package solve

import "github.com/taquin/taquin/internal/enum"

// MarshalText returns [Metric.String].
func (m Metric) MarshalText() ([]byte, error) { return enum.Text(m, MultiTile) }

// UnmarshalText reads a metric's name.
func (m *Metric) UnmarshalText(text []byte) error { return enum.Parse(m, MultiTile, text) }
