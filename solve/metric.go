package solve

import (
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/engine"
)

// Metric is a way to count moves. In every metric a [board.Move] is the slide of one tile.
type Metric uint8

const (
	// SingleTile counts each slide of one tile.
	SingleTile Metric = iota
	// MultiTile counts a run of slides in one direction as one move, as when a
	// finger pushes several tiles of a row or column.
	MultiTile
)

// ParseMetric reads "single" or "multi".
func ParseMetric(name string) (Metric, error) {
	for m := range MultiTile + 1 {
		if m.String() == name {
			return m, nil
		}
	}
	return 0, fmt.Errorf("unknown metric %q: the metrics are single and multi", name)
}

// String returns "single" or "multi".
func (m Metric) String() string {
	if m > MultiTile {
		return fmt.Sprintf("Metric(%d)", uint8(m))
	}
	return [...]string{"single", "multi"}[m]
}

// Length counts moves in the metric.
func (m Metric) Length(moves []board.Move) int {
	return engine.Problem{MultiTile: m == MultiTile}.Length(moves)
}

func (m Metric) check() error {
	_, err := ParseMetric(m.String())
	return err
}
