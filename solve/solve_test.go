package solve_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/exact"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/dataset"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// transposed is 72 moves from its goal, and takes small tables minutes.
const transposed = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"

func newSolver(t *testing.T, config solve.Config) *solve.Solver {
	config.NoCache = config.CacheDir == ""
	if config.Memory == 0 {
		config.Memory = 64 << 20
	}
	s := solve.New(config)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// solved solves a board, and checks what must hold of any result.
func solved(ctx context.Context, t *testing.T, s *solve.Solver, b, goal board.Board, options solve.Options) solve.Result {
	t.Helper()
	r, err := s.Solve(ctx, b, goal, options)
	end, illegal := b.Apply(r.Moves...)
	switch {
	case err != nil || illegal != nil || !r.Found || !end.Equal(goal):
		t.Errorf("%v to %v: no solution in %+v: %v, %v", b, goal, r, err, illegal)
	case r.LowerBound > len(r.Moves) || r.LowerBound < board.Manhattan(b, goal) || r.Optimal != (r.LowerBound == len(r.Moves)):
		t.Errorf("%v to %v: %d moves, lower bound %d, optimal %v", b, goal, len(r.Moves), r.LowerBound, r.Optimal)
	case r.Optimal != (r.Stopped == search.NotStopped):
		t.Errorf("%v to %v: optimal %v but stopped by %q", b, goal, r.Optimal, r.Stopped)
	}
	return r
}

func wantLength(t *testing.T, s *solve.Solver, b, goal board.Board, length int) {
	t.Helper()
	if r := solved(t.Context(), t, s, b, goal, solve.Options{Optimal: true}); !r.Optimal || len(r.Moves) != length {
		t.Errorf("%v to %v: %d moves, optimal %v; want %d", b, goal, len(r.Moves), r.Optimal, length)
	}
}

// The solver answers these shapes from package exact, so they need another witness.
func TestSmallBoardsAgreeWithBreadthFirstSearch(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(1, 1)), newSolver(t, solve.Config{})
	for _, name := range []string{"2x2", "3x2", "2x4", "3x3"} {
		for _, goal := range boardtest.Goals(t, boardtest.Size(t, name)) {
			distances := boardtest.Distances(goal)
			for range 100 {
				b := boardtest.Shuffled(t, rng, goal)
				wantLength(t, s, b, goal, distances[boardtest.Key(b)])
			}
		}
	}
}

// These are the smallest shapes that the solver searches, without package exact.
func TestTenCellsAgreeWithCompleteTables(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(1, 1)), newSolver(t, solve.Config{})
	for _, name := range []string{"2x5", "5x2"} {
		for _, goal := range boardtest.Goals(t, boardtest.Size(t, name)) {
			table, err := exact.Build(t.Context(), goal.Size(), goal.Blank(), 1, nil)
			if err != nil {
				t.Fatal(err)
			}
			for range 100 {
				b := boardtest.Shuffled(t, rng, goal)
				wantLength(t, s, b, goal, table.Distance(b, goal))
			}
		}
	}
}

// The search without tables shares no code with the one on them.
func TestEveryShapeAndBlankAgreesWithTheTablelessSearch(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(2, 2)), newSolver(t, solve.Config{Memory: 4 << 20})
	names := []string{"4x3", "3x4", "6x2", "2x7", "5x3", "8x2", "4x4"}
	if testing.Short() {
		names = names[:2]
	}
	for _, name := range names {
		size := boardtest.Size(t, name)
		for blank := range size.Cells() {
			tiles := rng.Perm(size.Cells())
			zero := boardtest.New(t, size, tiles).Blank()
			tiles[zero], tiles[blank] = tiles[blank], 0
			goal := boardtest.New(t, size, tiles)
			if err := s.Prepare(t.Context(), goal, solve.SingleTile, nil); err != nil {
				t.Fatal(frame.Of(goal).Case, err)
			}
			for range 3 {
				b := boardtest.Walked(rng, goal, 44)
				plain := tableless.New(b, goal)
				length := plain.Bound()
				for ; ; length += 2 {
					if moves, _, _ := plain.Iterate(t.Context(), length, 0); moves != nil {
						break
					}
				}
				wantLength(t, s, b, goal, length)
			}
		}
	}
}

func flat(t *testing.T, size board.Size, text string) board.Board {
	var tiles []int
	for field := range strings.FieldsSeq(text) {
		tile, _ := strconv.Atoi(field)
		tiles = append(tiles, tile)
	}
	return boardtest.New(t, size, tiles)
}

func TestKorfsHundredOnOneSolverAtOnce(t *testing.T) {
	rows, size := dataset.Rows(t, "korf100.tsv"), boardtest.Size(t, "4x4")
	if testing.Short() {
		rows = rows[:12]
	}
	s := newSolver(t, solve.Config{Threads: 4})
	var all sync.WaitGroup
	for _, row := range rows {
		length, _ := strconv.Atoi(row["length"])
		b := flat(t, size, row["board"])
		all.Go(func() { wantLength(t, s, b, board.First(size), length) })
	}
	all.Wait()
}

// twentyFours are 24-puzzles made by random walks from the goal with the blank first. Their
// lengths were proven by a separate IDA* program on 6-6-6-6 pattern databases.
var twentyFours = []struct {
	length int
	board  string
}{
	{34, "6 5 1 13 14/10 7 9 3 4/11 16 8 2 19/15 0 12 18 24/20 21 17 22 23"},
	{35, "1 7 2 14 4/5 12 0 6 9/10 8 3 18 13/15 17 11 23 19/20 21 16 22 24"},
	{46, "6 8 7 3 9/10 5 2 0 4/20 1 12 17 13/15 21 11 19 14/16 22 23 18 24"},
	{53, "3 12 8 4 9/1 7 11 2 14/5 16 6 23 13/20 15 22 24 19/10 17 21 0 18"},
	{54, "1 6 3 8 4/5 12 13 11 18/15 2 14 22 9/20 7 23 24 17/0 16 21 10 19"},
	{55, "5 1 8 4 9/0 18 3 2 23/7 6 10 22 19/13 11 16 17 14/15 12 20 21 24"},
	{61, "3 5 1 7 18/2 16 12 4 8/10 0 11 13 9/21 6 20 19 24/15 22 17 23 14"},
	{63, "11 3 6 9 2/5 1 12 7 18/16 21 8 4 13/10 15 19 23 24/20 0 17 22 14"},
	{66, "1 6 9 3 7/10 5 2 4 8/23 16 13 19 0/17 20 11 24 21/12 15 14 22 18"},
	{69, "5 11 14 8 1/16 7 6 9 3/13 2 22 18 4/20 19 0 15 23/10 21 12 17 24"},
	{70, "0 6 3 5 7/11 15 13 2 4/1 10 21 12 9/17 16 20 8 22/18 24 23 19 14"},
	{72, "2 10 17 8 7/12 13 11 1 6/16 21 0 9 4/22 20 18 19 14/3 15 5 23 24"},
}

func TestTwentyFourPuzzlesWithoutTables(t *testing.T) {
	s := newSolver(t, solve.Config{Memory: 16 << 20})
	for _, c := range twentyFours[:3] {
		b := boardtest.Parse(t, c.board)
		wantLength(t, s, b, board.First(b.Size()), c.length)
	}
}

func TestTwentyFourPuzzlesOnTables(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the 6-6-6-6 tables")
	}
	goal, s := board.First(boardtest.Size(t, "5x5")), newSolver(t, solve.Config{Memory: 256 << 20})
	if err := s.Prepare(t.Context(), goal, solve.SingleTile, nil); err != nil {
		t.Fatal(err)
	}
	for _, c := range twentyFours {
		wantLength(t, s, boardtest.Parse(t, c.board), goal, c.length)
	}
	t.Run("the easiest of Korf and Felner", func(t *testing.T) {
		rows := slices.DeleteFunc(dataset.Rows(t, "korf-felner50.tsv"), func(row map[string]string) bool {
			return row["id"] != "38" && row["id"] != "40"
		})
		if len(rows) != 2 {
			t.Fatalf("the data has %d of the boards 38 and 40", len(rows))
		}
		for _, row := range rows {
			length, _ := strconv.Atoi(row["length"])
			wantLength(t, s, flat(t, goal.Size(), row["board"]), goal, length)
		}
	})
}

func TestTooLittleMemoryForTablesStillProves(t *testing.T) {
	b := boardtest.Parse(t, "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2")
	wantLength(t, newSolver(t, solve.Config{Memory: 100 << 10}), b, board.Last(b.Size()), 52)
}

func TestProgressOnlyImproves(t *testing.T) {
	b := boardtest.Parse(t, "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2")
	var last solve.Result
	lengths, bounds := 0, 0
	solved(t.Context(), t, newSolver(t, solve.Config{}), b, board.Last(b.Size()), solve.Options{Progress: func(p solve.Progress) {
		if p.Best.LowerBound < last.LowerBound || last.Found && len(p.Best.Moves) > len(last.Moves) {
			t.Errorf("%+v came after %+v", p.Best, last)
		}
		if len(p.Best.Moves) != len(last.Moves) {
			lengths++
		}
		if p.Best.LowerBound != last.LowerBound {
			bounds++
		}
		last = p.Best
	}})
	if lengths < 2 || bounds < 2 || !last.Optimal || len(last.Moves) != 52 {
		t.Errorf("%d solutions and %d bounds were reported, the last %+v", lengths, bounds, last)
	}
}

func TestLimitsLeaveASolutionAndATrueBound(t *testing.T) {
	b, s := boardtest.Parse(t, transposed), newSolver(t, solve.Config{Memory: 2 << 20})
	goal := board.Last(b.Size())
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	midway, cancelMidway := context.WithCancel(t.Context())
	defer cancelMidway()
	expiring, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	for _, c := range []struct {
		ctx     context.Context
		options solve.Options
		want    search.Stop
	}{
		{expiring, solve.Options{}, search.StoppedTime},
		{t.Context(), solve.Options{Time: time.Nanosecond}, search.StoppedTime},
		{t.Context(), solve.Options{Time: 50 * time.Millisecond, Optimal: true}, search.StoppedTime},
		{cancelled, solve.Options{}, search.StoppedInterrupt},
		{midway, solve.Options{Progress: func(p solve.Progress) {
			if p.Best.LowerBound >= 58 {
				cancelMidway()
			}
		}}, search.StoppedInterrupt},
	} {
		if r := solved(c.ctx, t, s, b, goal, c.options); r.Stopped != c.want || r.LowerBound > 72 {
			t.Errorf("stopped by %q at bound %d, want %q", r.Stopped, r.LowerBound, c.want)
		}
	}
}

func TestLargeBoardsOfAnyShapeAndGoal(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(3, 3)), newSolver(t, solve.Config{})
	for _, name := range []string{"3x6", "5x4", "2x12", "5x5", "6x6", "2x50", "40x3", "30x30"} {
		goal := board.Snail(boardtest.Size(t, name))
		solved(t.Context(), t, s, boardtest.Shuffled(t, rng, goal), goal, solve.Options{Time: 40 * time.Millisecond})
		if r := solved(t.Context(), t, s, boardtest.Walked(rng, goal, 16), goal, solve.Options{Optimal: true}); !r.Optimal || len(r.Moves) > 16 {
			t.Errorf("%s, 16 moves away: %+v", name, r)
		}
	}
}

func TestASolutionThatCannotFitIsRefused(t *testing.T) {
	goal := board.Last(boardtest.Size(t, "200x200"))
	b := boardtest.Shuffled(t, rand.New(rand.NewPCG(4, 4)), goal)
	r, err := newSolver(t, solve.Config{Memory: 8 << 20}).Solve(t.Context(), b, goal, solve.Options{})
	if err != nil || r.Found || r.Stopped != search.StoppedMemory || !strings.Contains(r.Advice, "8.0 MiB") || r.LowerBound < board.Manhattan(b, goal) {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestWhatTheCallerKnows(t *testing.T) {
	b, s := boardtest.Parse(t, "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"), newSolver(t, solve.Config{})
	goal := board.Last(b.Size())
	best := solved(t.Context(), t, s, b, goal, solve.Options{}).Moves
	if r := solved(t.Context(), t, s, b, goal, solve.Options{Known: best, LowerBound: 51}); r.Nodes != 0 || !r.Optimal {
		t.Errorf("a known solution at the known bound needs no search: %+v", r)
	}
	detour := append([]board.Move{board.Up, board.Down}, best...)
	if r := solved(t.Context(), t, s, b, goal, solve.Options{Known: detour, LowerBound: 50}); len(r.Moves) != 52 {
		t.Errorf("a detour was kept: %+v", r)
	}
	whole := solved(t.Context(), t, s, b, goal, solve.Options{Known: best})
	if r := solved(t.Context(), t, s, b, goal, solve.Options{Known: best, LowerBound: 50}); r.Nodes == 0 || r.Nodes >= whole.Nodes {
		t.Errorf("%d nodes from a known bound, and %d from none", r.Nodes, whole.Nodes)
	}
	if r, err := s.Solve(t.Context(), b, goal, solve.Options{MaxLength: 46}); err != nil || r.LowerBound != 48 || r.Stopped != search.NotStopped {
		t.Errorf("at most 46 moves: %+v, %v", r, err)
	}
	for _, wrong := range []solve.Options{{Known: best[:51]}, {Known: best, LowerBound: 54}, {Time: -1}} {
		if _, err := s.Solve(t.Context(), b, goal, wrong); err == nil {
			t.Errorf("%+v gave no error", wrong)
		}
	}
}

func TestAnswersThatNeedNoSearch(t *testing.T) {
	s := newSolver(t, solve.Config{})
	goal := board.Last(boardtest.Size(t, "4x1"))
	wantLength(t, s, goal, goal, 0)
	wantLength(t, s, boardtest.Parse(t, "0 1 2 3/"), goal, 3)
	long := boardtest.Size(t, "1x1000")
	wantLength(t, s, board.First(long), board.Last(long), 999)
	if r, err := s.Solve(t.Context(), boardtest.Parse(t, "2 3 1 0/"), goal, solve.Options{}); err != nil || r.Solvable || r.Found {
		t.Errorf("%+v, %v", r, err)
	}
	if _, err := s.Solve(t.Context(), board.Last(long), goal, solve.Options{}); !errors.Is(err, board.ErrMismatch) {
		t.Errorf("sizes that differ: %v", err)
	}
	if _, err := s.Solve(t.Context(), board.Board{}, board.Board{}, solve.Options{}); !errors.Is(err, board.ErrSize) {
		t.Errorf("zero boards: %v", err)
	}
}
