// Package compare runs several textbook searches on the same boards, and lays
// out their effort as tables, CSV or a plot.
package compare

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// Choice says which methods to compare. Each algorithm is run with each of the
// heuristics and weights that it takes.
type Choice struct {
	Algorithms []textbook.Algorithm
	Heuristics []textbook.Heuristic
	Weights    []float64
	Order      textbook.Order
	// NoTables leaves the heuristics that need tables out of the default.
	NoTables bool
}

// Check refuses a setting that is out of range, or that no search would use.
func (c Choice) Check() error {
	for _, weight := range c.Weights {
		if _, err := (textbook.Method{Weight: cmp.Or(weight, -1)}).Complete(); err != nil {
			return err
		}
	}
	switch {
	case c.Algorithms == nil:
	case c.Heuristics != nil && !slices.ContainsFunc(c.Algorithms, textbook.Algorithm.Informed):
		return errors.New("none of the algorithms takes a heuristic")
	case c.Weights != nil && !slices.Contains(c.Algorithms, textbook.WeightedAStar):
		return errors.New("none of the algorithms takes a weight")
	}
	return nil
}

// Methods returns the methods for the boards of a goal. With nothing chosen, they are
// every algorithm, and A* with every heuristic that is quick to set up.
func (c Choice) Methods(goal board.Board) (methods []textbook.Method, err error) {
	algorithms := c.Algorithms
	switch {
	case algorithms != nil:
	case c.Weights != nil:
		algorithms = []textbook.Algorithm{textbook.AStar, textbook.WeightedAStar}
	case c.Heuristics != nil:
		algorithms = []textbook.Algorithm{textbook.AStar}
	default:
		algorithms = textbook.Algorithms
	}
	for _, algorithm := range algorithms {
		for _, heuristic := range c.heuristics(algorithm, goal) {
			weights := []float64{0}
			if algorithm == textbook.WeightedAStar && c.Weights != nil {
				weights = c.Weights
			}
			for _, weight := range weights {
				m, err := textbook.Method{Algorithm: algorithm, Heuristic: heuristic, Weight: weight, Order: c.Order}.Complete()
				if err == nil {
					err = m.Check(goal)
				}
				if err != nil {
					return nil, err
				}
				if !slices.Contains(methods, m) {
					methods = append(methods, m)
				}
			}
		}
	}
	return methods, nil
}

func (c Choice) heuristics(a textbook.Algorithm, goal board.Board) []textbook.Heuristic {
	switch {
	case a.Informed() && c.Heuristics != nil:
		return c.Heuristics
	case a != textbook.AStar || c.Algorithms != nil || c.Weights != nil:
		return []textbook.Heuristic{""}
	}
	return slices.DeleteFunc(slices.Clone(textbook.Heuristics), func(h textbook.Heuristic) bool {
		return h.Check(goal) != nil || h.Tabled() && c.NoTables || h == textbook.PDB && goal.Size().Cells() > solve.ProvenCells
	})
}

// Row is the JSON record of one search of one board. Nil stands for not known.
type Row struct {
	ID       any             `json:"id,omitempty"`
	Board    string          `json:"board"`
	Goal     string          `json:"goal"`
	Labels   notation.Labels `json:"labels,omitempty"`
	Solvable bool            `json:"solvable"`
	Method   string          `json:"method"`
	Statistics
	MoveStyle notation.Style `json:"move_style"`
	Length    *int           `json:"length"`
	Optimal   bool           `json:"optimal"` // proven by this search
	// OptimalLength is the board's distance, whichever search proved it.
	OptimalLength *int         `json:"optimal_length"`
	Stopped       *search.Stop `json:"stopped"`
	Seconds       float64      `json:"seconds"` // without the making of tables
}

// Bench runs the searches.
type Bench struct {
	Choice
	Lab *textbook.Lab
	// Solver finds the distance of a board that no search has proven.
	Solver *solve.Solver
	Time   time.Duration // for each search
	Style  notation.Style
	// Begin, if set, is told of each search as it starts.
	Begin func(m textbook.Method, index, count int)
}

// Run returns a row for each method.
func (c *Bench) Run(ctx context.Context, entry notation.Entry) ([]Row, error) {
	b, goal := entry.Board, entry.Goal
	methods, err := c.Methods(goal)
	if err != nil {
		return nil, err
	}
	var rows []Row
	var distance *int
	for i, method := range methods {
		if c.Begin != nil {
			c.Begin(method, i, len(methods))
		}
		r, err := c.Lab.Run(ctx, textbook.Task{Method: method, Board: b, Goal: goal, Time: c.Time})
		if err != nil {
			return nil, err
		}
		row := Row{
			ID: entry.ID, Board: b.String(), Goal: goal.String(), Labels: entry.Labels,
			Solvable: r.Solvable, Method: method.String(), MoveStyle: c.Style,
			Statistics: NewStatistics(method, &r, c.Style), Optimal: r.Optimal(), Seconds: float64(r.Elapsed.Microseconds()) / 1e6,
		}
		if r.Moves != nil {
			row.Length = new(len(r.Moves))
		}
		if r.Stopped != nil {
			row.Stopped = new(r.Stop())
		}
		rows = append(rows, row)
		if row.Optimal {
			distance = row.Length
		}
	}
	if distance == nil {
		best, err := c.Solver.Solve(ctx, b, goal, solve.Options{Time: max(c.Time, solve.DefaultTime)})
		if err != nil {
			return nil, err
		} else if best.Optimal {
			distance = new(len(best.Moves))
		}
	}
	for i := range rows {
		rows[i].OptimalLength = distance
	}
	return rows, nil
}
