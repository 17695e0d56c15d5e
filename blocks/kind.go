package blocks

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// Kind returns the positions of b's pieces in its frame, with a goal, as a kind of puzzle. An empty metric means
// that of [DefaultMetric].
//
// Its moves are written "A:DDR B:U": a label, and a letter for each cell that the piece goes. A tile whose label repeats
// is named by its row and column, from 1: "r2c3:U". It also reads "A:D2R", and Fogleman's "F+1" for right or down.
func (s *Solver) Kind(b Board, goal Goal, metric search.Metric) kind.Kind[Board, Move] {
	return s.puzzle(b, goal, metric)
}

func (s *Solver) puzzle(b Board, goal Goal, metric search.Metric) puzzle {
	return puzzle{s, b, goal, cmp.Or(metric, DefaultMetric(b.pieces))}
}

type puzzle struct {
	solver *Solver
	start  Board
	goal   Goal
	metric search.Metric
}

func (k puzzle) Parse(text string) (Board, error) {
	b, err := Parse(text, k.start.pieces)
	if err != nil {
		return b, err
	}
	return b, k.Check(b)
}

func (puzzle) Format(b Board) string { return b.String() }

func (k puzzle) Check(b Board) error {
	if err := cmp.Or(checkMetric(k.metric), b.checkLike(k.start)); err != nil {
		return err
	}
	return k.goal.check(b)
}

func (k puzzle) Metric() search.Metric { return k.metric }

// Moves goes by the pieces' first cells, then by the length of the path, then by its letters in the order UDLR.
func (k puzzle) Moves(b Board) iter.Seq2[[]Move, Board] {
	return func(yield func([]Move, Board) bool) {
		for _, p := range b.All() {
			for _, m := range b.drags(p, k.metric) {
				next, _ := b.Apply(m) // it is legal
				if !yield([]Move{m}, next) {
					return
				}
			}
		}
	}
}

func (k puzzle) Apply(b Board, moves ...Move) (Board, error) {
	for i, m := range moves {
		for at := 1; at < len(m.Path); at++ {
			if !continues(k.metric, m.Path[at-1], m.Path[at]) {
				reason := fmt.Sprintf("the path %.20q is more than one move in the metric %s", m.Path, k.metric)
				return Board{}, &notation.MoveError{Index: i, Length: len(moves), Reason: reason}
			}
		}
	}
	return b.Apply(moves...)
}

func (k puzzle) Inverse(m Move) (Move, bool) {
	if strings.Trim(m.Path, directions) != "" {
		return Move{}, false
	}
	back := []byte(m.Path)
	slices.Reverse(back)
	for i, letter := range back {
		back[i] = opposite(letter)
	}
	return Move{m.end(k.start.size), string(back)}, true
}

// Continues makes a puzzle a [kind.Merger].
func (k puzzle) Continues(last, next Move) bool {
	if last.end(k.start.size) != next.Cell {
		return false
	}
	letter := last.Path[len(last.Path)-1]
	return continues(k.metric, letter, next.Path[0]) || next.Path[0] == opposite(letter)
}

func (k puzzle) Solved(b Board) bool { return b.Meets(k.goal) }

func (k puzzle) Bound(b Board, atLeast int) int {
	if k.Solved(b) {
		return atLeast
	}
	return max(atLeast, 1)
}

func (k puzzle) Limits() kind.Limits {
	return kind.Limits{Time: DefaultTime, Memory: k.solver.resources.Tables.Memory()}
}
