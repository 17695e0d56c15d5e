package scramble

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

func newSolver(t *testing.T, threads int, memory int64) *solve.Solver {
	solver := solve.New(solve.Config{Threads: threads, Memory: memory, NoCache: true})
	t.Cleanup(func() { solver.Close() })
	return solver
}

// dealAll returns the boards of a deal, having checked that they are distinct and their moves solve them.
func dealAll(t *testing.T, solver *solve.Solver, goal board.Board, span Range, options Options) []Scramble {
	t.Helper()
	var all []Scramble
	seen := map[string]bool{}
	for s, err := range AtDistance(t.Context(), solver, goal, span, options) {
		if err != nil {
			t.Fatal(err)
		}
		end, err := s.Board.Apply(s.Moves...)
		if err != nil || !end.Equal(goal) || s.Moves == nil || len(s.Moves) < span.Min || len(s.Moves) > span.Max || seen[s.Board.String()] {
			t.Fatalf("%v with %d moves for %v: error %v, dealt before: %v", s.Board, len(s.Moves), span, err, seen[s.Board.String()])
		}
		all, seen[s.Board.String()] = append(all, s), true
	}
	if len(all) != max(1, options.Count) {
		t.Fatalf("%d boards, want %d", len(all), max(1, options.Count))
	}
	return all
}

func boardsText(all []Scramble) string {
	var text strings.Builder
	for _, s := range all {
		fmt.Fprintln(&text, s.Board)
	}
	return text.String()
}

func digest(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

// TestV1IsFrozen must never be changed: other boards need another generator.
func TestV1IsFrozen(t *testing.T) {
	solvers := []struct {
		threads int
		memory  int64
	}{{2, 32 << 20}, {1, 1 << 20}, {5, 6 << 20}}
	cases := []struct {
		size  string
		goal  func(board.Size) board.Board
		span  Range
		count int
		want  string
		slow  bool
	}{
		{"7x1", board.Last, Range{Min: 0, Max: 9}, 7, "47518c8a9a23", false},
		{"3x3", board.Snail, Range{Min: 0, Max: 31}, 200, "6d9762b7fa02", false},
		{"5x2", board.First, Exactly(50), 20, "0b29aa202b26", false},
		{"4x3", board.Last, Range{Min: 0, Max: 45}, 60, "ca456e6b7e67", false},
		{"4x3", board.Last, Exactly(53), 18, "76a23581ae96", true},
		{"4x4", board.Last, Range{Min: 0, Max: 30}, 60, "892c54808dfa", false},
		{"4x4", board.Last, Range{Min: 37, Max: 42}, 6, "e9ddd8470691", true},
		{"4x4", board.Snail, Exactly(48), 2, "b4067f71c278", true},
		{"5x5", board.First, Exactly(30), 5, "c14a0f58a9c0", false},
		{"9x7", board.Snail, Exactly(40), 3, "b0a1e5a05906", false},
	}
	for i, config := range solvers {
		solver := newSolver(t, config.threads, config.memory)
		for _, c := range cases {
			if c.slow && testing.Short() || c.span.Min == 53 && i > 0 {
				continue
			}
			options := Options{Count: c.count, Seed: 2026, Generator: V1, Threads: config.threads}
			if got := digest(boardsText(dealAll(t, solver, c.goal(boardtest.Size(t, c.size)), c.span, options))); got != c.want {
				t.Errorf("%s at %v with %v: digest %s, want %s", c.size, c.span, config, got, c.want)
			}
		}
	}
	var text strings.Builder
	for _, size := range []string{"1x5", "2x2", "4x4", "30x20"} {
		for b, err := range Random(board.Last(boardtest.Size(t, size)), Options{Count: 5, Seed: 1<<64 - 1, Generator: V1}) {
			fmt.Fprintln(&text, b, err)
		}
	}
	if got, want := digest(text.String()), "6a75f2153ba7"; got != want {
		t.Errorf("random boards: digest %s, want %s", got, want)
	}
}

func TestGreaterCountAddsBoardsAtTheEnd(t *testing.T) {
	solver := newSolver(t, 0, 8<<20)
	for _, size := range []string{"3x2", "4x4"} {
		// So many of so few boards that some come twice, and distances run out.
		goal := board.Last(boardtest.Size(t, size))
		many := boardsText(dealAll(t, solver, goal, Range{Min: 0, Max: 7}, Options{Count: 40}))
		if few := boardsText(dealAll(t, solver, goal, Range{Min: 0, Max: 7}, Options{Count: 25})); !strings.HasPrefix(many, few) {
			t.Errorf("%s: 25 boards are not the first of 40", size)
		}
	}
}

func TestEveryBoardCanBeDealtAndNoMore(t *testing.T) {
	solver := newSolver(t, 0, 8<<20)
	for _, c := range []struct {
		goal  board.Board
		span  Range
		count int
	}{
		{board.Last(boardtest.Size(t, "2x3")), Range{Min: 0, Max: 99}, 360},
		{board.Last(boardtest.Size(t, "3x3")), Exactly(31), 2},
		{board.Snail(boardtest.Size(t, "3x3")), Exactly(30), 148},
		{board.Last(boardtest.Size(t, "4x4")), Exactly(6), 107},
		{board.First(boardtest.Size(t, "5x5")), Exactly(7), 366}, // OEIS A090031
		{board.Snail(boardtest.Size(t, "40x40")), Range{Min: 0, Max: 2}, 1 + 4 + 12},
	} {
		dealAll(t, solver, c.goal, c.span, Options{Count: c.count})
		err := firstError(t.Context(), solver, c.goal, c.span, Options{Count: c.count + 1})
		if !errors.Is(err, ErrImpossible) || !strings.HasSuffix(err.Error(), fmt.Sprint("only ", c.count)) {
			t.Errorf("one more than %d: %v", c.count, err)
		}
	}
}

func firstError(ctx context.Context, solver *solve.Solver, goal board.Board, span Range, options Options) error {
	for _, err := range AtDistance(ctx, solver, goal, span, options) {
		return err
	}
	return nil
}

func TestRefusals(t *testing.T) {
	solver := newSolver(t, 0, 8<<20)
	last := func(size string) board.Board { return board.Last(boardtest.Size(t, size)) }
	for _, c := range []struct {
		goal    board.Board
		span    Range
		options Options
		kind    error
		says    string
	}{
		{last("3x3"), Exactly(32), Options{}, ErrImpossible, "more than 31"},
		{board.Snail(boardtest.Size(t, "3x3")), Exactly(31), Options{}, ErrImpossible, "more than 30"},
		{last("4x4"), Range{Min: 81, Max: 90}, Options{}, ErrImpossible, "more than 80"},
		{board.Snail(boardtest.Size(t, "4x4")), Exactly(83), Options{}, ErrImpossible, "more than 82"},
		{last("8x2"), Exactly(141), Options{}, ErrImpossible, "more than 140"},
		{last("5x5"), Exactly(206), Options{}, ErrImpossible, "more than 205"},
		{last("4x4"), Exactly(80), Options{Count: 18}, ErrImpossible, "only 17"},
		{last("6x6"), Exactly(20), Options{Count: 1 << 30}, ErrImpossible, "at most"},
		{last("4x3"), Exactly(53), Options{Memory: 1 << 20}, ErrMemory, "57 MiB"},
		{board.Board{}, Exactly(1), Options{}, board.ErrSize, "no cells"},
		{last("3x3"), Range{Min: 5, Max: 4}, Options{}, nil, "must rise"},
		{last("3x3"), Exactly(-1), Options{}, nil, "must rise"},
		{last("3x3"), Exactly(5), Options{Count: -1}, nil, "negative"},
		{last("3x3"), Exactly(5), Options{Generator: "v0"}, nil, "this release has v1"},
	} {
		err := firstError(t.Context(), solver, c.goal, c.span, c.options)
		if err == nil || c.kind != nil && !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%v at %v: %v, want %q", c.goal, c.span, err, c.says)
		}
	}
}

func TestHardDistancesEndWithTheContext(t *testing.T) {
	solver := newSolver(t, 0, 8<<20)
	for size, distance := range map[string]int{"4x4": 80, "5x5": 150, "8x8": 120, "12x12": 1<<31 - 1} {
		ctx, stop := context.WithTimeout(t.Context(), 100*time.Millisecond)
		err := firstError(ctx, solver, board.Last(boardtest.Size(t, size)), Exactly(distance), Options{})
		if stop(); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s at %d: %v", size, distance, err)
		}
	}
}

func TestRangeIsSpreadEvenlyAndCutWhereHopeless(t *testing.T) {
	counts := make([]int, 4)
	for _, s := range dealAll(t, newSolver(t, 0, 0), board.Last(boardtest.Size(t, "3x3")), Range{Min: 16, Max: 19}, Options{Count: 2000}) {
		counts[len(s.Moves)-16]++
	}
	checkUniform(t, counts)
	for span, want := range map[Range]Range{{Min: 60, Max: 80}: {Min: 60, Max: 70}, {Min: 75, Max: 80}: Exactly(75), {Max: 1000}: {Max: 70}} {
		if p, err := newPlan(board.Last(boardtest.Size(t, "4x4")), span, 1); err != nil || p.span != want {
			t.Errorf("%v: %v, %v, want %v", span, p, err, want)
		}
	}
}

func TestRandomDealsEverySolvableBoard(t *testing.T) {
	for _, size := range []string{"2x2", "3x2", "1x4"} {
		for _, goal := range boardtest.Goals(t, boardtest.Size(t, size)) {
			left := boardtest.Distances(goal)
			total := len(left)
			for b, err := range Random(goal, Options{Count: total}) {
				if _, ok := left[boardtest.Key(b)]; err != nil || !ok {
					t.Fatalf("%v for %v: %v", b, goal, err)
				}
				delete(left, boardtest.Key(b))
			}
			var errs []error
			for _, err := range Random(goal, Options{Count: total + 1}) {
				errs = append(errs, err)
			}
			if len(left) > 0 || !slices.ContainsFunc(errs, func(err error) bool { return errors.Is(err, ErrImpossible) }) {
				t.Errorf("%v: %d boards never came, and one too many gave %v", goal, len(left), errs)
			}
		}
	}
}
