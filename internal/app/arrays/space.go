// Package arrays answers for many states at once, which it takes and gives as arrays of small numbers.
// It serves the Python package: batches of distances, whole tables, and the steps of its environments.
//
// A [Space] writes each state of one puzzle as so many numbers, its cells, and numbers the moves as actions.
// The states of a batch follow each other in one slice.
package arrays

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// What stands in place of a distance.
const (
	Unsolvable = -1
	Unproven   = -2
)

// Description tells a client how to read a space's arrays.
type Description struct {
	// Kind is "sliding", "blocks" or "puzzle".
	Kind   string        `json:"kind"`
	Pieces string        `json:"pieces,omitempty"`
	Metric search.Metric `json:"metric"`
	// Shape is that of one state, and Start the cells of one.
	Shape []int   `json:"shape"`
	Start []int16 `json:"start"`
	// Labels names the numbers in the cells.
	Labels  map[int16]string `json:"labels"`
	Actions []string         `json:"actions"`
	Goals   []string         `json:"goals"`
	// Effects has one entry for each action of a permutation puzzle.
	Effects []Effect `json:"effects,omitempty"`
	// Orientations has the number of each cell, if a piece of the puzzle can be turned.
	Orientations []int `json:"orientations,omitempty"`
}

// Space is one puzzle with its goal and its metric. It is safe for concurrent use.
type Space struct {
	Description
	rules
	threads int
	memory  int64
	// solvedCells is a solved board, if the space is of sliding boards.
	solvedCells []int16

	// numbering is nil if there are too many states to rank. noTable says why there can be no table.
	numbering *numbering
	noTable   error
	// quick is set if the rules work on the cells themselves, so that a table is built quickly enough to do so unasked.
	quick    bool
	asked    atomic.Int64
	building chan struct{} // holds a token while the table is built
	table    atomic.Pointer[[]int16]
}

// rules is what a kind of puzzle adds. All but check take only cells that check accepts.
type rules interface {
	check(cells []int16) error
	// solved takes any arrangement of the start's cells too.
	solved(cells []int16) bool
	// moves lists the legal actions. sources lists the states from which one leads to the cells.
	moves(cells []int16, into *successors)
	sources(cells []int16, into *successors)

	// prove searches for a state's distance, and if asked for the states that its best moves make.
	prove(ctx context.Context, cells []int16, q question) (distance int32, best [][]int16, err error)
	deal(ctx context.Context, o record.Order) iter.Seq2[dealt, error]
	parse(ctx context.Context, text string) ([]int16, error)
	format(cells []int16) string
}

func newSpace(d Description, r rules, quick bool, config search.Config) *Space {
	s := &Space{Description: d, rules: r, quick: quick, memory: budget.Memory(config.Memory), building: make(chan struct{}, 1)}
	s.threads, _ = budget.Threads(config.Threads, s.memory)
	s.noTable = s.number()
	return s
}

// successors lists actions with the cells that each makes. It is used again and again, to spare allocations.
type successors struct {
	actions []int
	cells   []int16
}

func (s *successors) clear() { s.actions, s.cells = s.actions[:0], s.cells[:0] }

// add lists an action, and returns its own copy of the cells.
func (s *successors) add(action int, cells []int16) []int16 {
	s.actions, s.cells = append(s.actions, action), append(s.cells, cells...)
	return s.cells[len(s.cells)-len(cells):]
}

// row returns the i-th of some rows of one width.
func row[T any](rows []T, i, width int) []T { return rows[i*width : (i+1)*width] }

// RowError is a fault in one row of a batch.
type RowError struct {
	Row int
	Err error
}

func (e *RowError) Error() string { return fmt.Sprintf("row %d: %v", e.Row, e.Err) }
func (e *RowError) Unwrap() error { return e.Err }

// Parse reads a state from each text.
func (s *Space) Parse(ctx context.Context, texts []string) ([]int16, error) {
	states := make([]int16, 0, len(texts)*len(s.Start))
	for i, text := range texts {
		cells, err := s.parse(ctx, text)
		if err != nil {
			return nil, &RowError{i, err}
		}
		states = append(states, cells...)
	}
	return states, nil
}

// Format writes each state as text that Parse reads.
func (s *Space) Format(states []int16) ([]string, error) {
	count, err := s.count(states)
	if err != nil {
		return nil, err
	}
	texts := make([]string, count)
	for i := range texts {
		texts[i] = s.format(row(states, i, len(s.Start)))
	}
	return texts, nil
}

// count checks some states, and counts them.
func (s *Space) count(states []int16) (int, error) {
	width := len(s.Start)
	if len(states)%width != 0 {
		return 0, fmt.Errorf("a state has %d numbers, which does not divide %d", width, len(states))
	}
	for i := range len(states) / width {
		if err := s.check(row(states, i, width)); err != nil {
			return 0, &RowError{i, err}
		}
	}
	return len(states) / width, nil
}

type dealt struct {
	cells    []int16
	distance int32
}

// Deal returns the states of the command scramble, with their distances. Those are [Unproven] for an order without a span.
func (s *Space) Deal(ctx context.Context, o record.Order, progress Progress) (states []int16, distances []int32, err error) {
	o.Threads, o.Memory, o.AnySolution = s.threads, s.memory, true
	report := progress.throttled()
	deal := s.deal
	if s.Metric == search.MultiTile && o.Span != nil {
		deal = s.dealPushes
	}
	for d, err := range deal(ctx, o) {
		if err != nil {
			return nil, nil, err
		}
		states, distances = append(states, d.cells...), append(distances, d.distance)
		report(len(distances), int(o.Wanted()))
	}
	return states, distances, nil
}

// Progress is told how much of some long work is done. Calls may come from any goroutine.
type Progress func(done, total int)

// throttled returns a progress that passes on a few calls a second, and none at first.
func (p Progress) throttled() Progress {
	var throttle budget.Throttle
	throttle.Postpone(budget.ReportEvery)
	return func(done, total int) {
		if p != nil && throttle.Due() {
			p(done, total)
		}
	}
}

// An alphabet numbers labels: as themselves if they are all numbers, and otherwise from 1 in their order.
type alphabet struct {
	codes  map[string]int16
	labels map[int16]string
}

// newAlphabet takes the labels, and some that have numbers already.
func newAlphabet(labels []string, fixed map[string]int16) alphabet {
	a := alphabet{map[string]int16{}, map[int16]string{}}
	for label, code := range fixed {
		a.codes[label], a.labels[code] = code, label
	}
	labels = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(labels))), func(label string) bool {
		_, has := fixed[label]
		return has
	})
	spelled := slices.ContainsFunc(labels, func(label string) bool {
		n, err := strconv.ParseInt(label, 10, 16)
		_, taken := a.labels[int16(n)]
		return err != nil || taken || strconv.FormatInt(n, 10) != label
	})
	for i, label := range labels {
		code := i + 1
		if !spelled {
			code, _ = strconv.Atoi(label) // it is a number
		}
		a.codes[label], a.labels[int16(code)] = int16(code), label
	}
	return a
}

func (a alphabet) label(code int16) (string, error) {
	label, ok := a.labels[code]
	if !ok {
		return "", fmt.Errorf("no piece has the number %d", code)
	}
	return label, nil
}

// Lend calls do with a puzzle's kind and its dealer. A solver may be closed once nobody has it on loan.
type Lend[S any, M comparable] func(ctx context.Context, do func(kind.Kind[S, M], kind.Dealer[S, M]) error) error
