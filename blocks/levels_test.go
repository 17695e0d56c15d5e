package blocks

import (
	"errors"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

func dealSolver(t testing.TB, threads int) *Solver {
	s := NewSolver(search.Config{Threads: threads, NoCache: true})
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func layoutOf(t testing.TB, pieces Pieces, text, goalText string) (Board, Goal) {
	t.Helper()
	b, err := Parse(text, pieces)
	if err != nil {
		t.Fatal(err)
	}
	goal, err := ParseGoal(b, goalText)
	if err != nil {
		t.Fatal(err)
	}
	return b, goal
}

func sized(pieces Pieces, width, height int) LevelSpec {
	size, _ := board.NewSize(width, height)
	return LevelSpec{Pieces: pieces, Size: size}
}

func allDealt[T any](t testing.TB, deals iter.Seq2[T, error]) (all []T) {
	t.Helper()
	for d, err := range deals {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, d)
	}
	return all
}

func lastError[T any](deals iter.Seq2[T, error]) (last error) {
	for _, last = range deals {
		continue
	}
	return last
}

// plainDistance returns the start's distance by the plain search, or −1.
func plainDistance(t testing.TB, k puzzle) int {
	nodes, at := k.plainSearch(t.Context(), []Board{k.start}, func(n plainNode) bool { return k.Solved(n.board) })
	if at < 0 {
		return -1
	}
	return nodes[at].depth
}

func TestEveryPieceOfALevelMatters(t *testing.T) {
	s := dealSolver(t, 1)
	var specs []LevelSpec
	for _, set := range [][3]string{{"blocks", "AAB/ACD/E../FF=", "???/???/AA?/A??"}, {"tiles", "123/4../=56", "???/???/??1"}} {
		b, goal := layoutOf(t, Pieces(set[0]), set[1], set[2])
		specs = append(specs, LevelSpec{Set: b, Goal: goal})
	}
	cars := allDealt(t, s.Levels(sized(Cars, 5, 4)).AtDistance(t.Context(), kind.Exactly(6), kind.DealOptions{}))[0].State
	for _, spec := range append(specs, LevelSpec{Set: cars}, sized(Cars, 5, 4), sized(Blocks, 3, 4), sized(Tiles, 3, 2)) {
		for _, spec.Metric = range []search.Metric{search.SingleTile, search.Slide, search.Piece} {
			goal, err := spec.LevelGoal()
			if err != nil {
				t.Fatal(err)
			}
			distance := 6
			if spec.Metric == search.SingleTile {
				distance = 9
			}
			for _, d := range allDealt(t, s.Levels(spec).AtDistance(t.Context(), kind.Exactly(distance), kind.DealOptions{Count: 2, Seed: 1})) {
				k := s.puzzle(d.State, goal, spec.Metric)
				end, err := k.Apply(d.State, d.Moves...)
				if err != nil || !end.Meets(goal) || len(d.Moves) != distance || plainDistance(t, k) != distance {
					t.Errorf("%v, %s: %v is no shortest solution of %d moves (%v)", d.State, spec.Metric, d.Moves, distance, err)
				}
				if spec.Set.cells != nil && d.State.checkLike(spec.Set) != nil {
					t.Errorf("%v lacks the pieces of %v", d.State, spec.Set)
				}
				for _, p := range goal.unnamed(d.State) {
					if plainDistance(t, s.puzzle(d.State.without(p), goal, spec.Metric)) >= distance {
						t.Errorf("%v, %s: %s does not matter", d.State, spec.Metric, p.Label)
					}
				}
			}
		}
	}
}

func TestDealerGivesEachPositionOnce(t *testing.T) {
	s := dealSolver(t, 1)
	b, goal := layoutOf(t, Blocks, "ABB/CDE/F..", "???/???/??A")
	dealer := s.Dealer(b, goal, "")
	census, err := s.Census(t.Context(), b, goal, "", kind.CensusOptions{})
	if err != nil {
		t.Fatal(err)
	}
	farthest, known, err := dealer.MaxDistance(t.Context())
	if err != nil || !known || farthest != len(census.Depths)-1 {
		t.Fatalf("the farthest is %d, %v, %v, with the counts %v", farthest, known, err, census.Depths)
	}
	counts, seen := make([]int64, farthest+1), map[string]bool{}
	for _, d := range allDealt(t, dealer.AtDistance(t.Context(), kind.Range{Max: 99}, kind.DealOptions{Each: true, Count: 1 << 20})) {
		if seen[d.State.String()] || plainDistance(t, s.puzzle(d.State, goal, "")) != len(d.Moves) {
			t.Fatalf("%v is dealt twice, or is not %d moves away", d.State, len(d.Moves))
		}
		seen[d.State.String()] = true
		counts[len(d.Moves)]++
	}
	if !slices.Equal(counts, census.Depths) {
		t.Errorf("dealt %v of %v", counts, census.Depths)
	}
	for _, b := range allDealt(t, dealer.Random(t.Context(), kind.DealOptions{Count: len(seen)})) {
		delete(seen, b.String())
	}
	if len(seen) > 0 {
		t.Errorf("Random misses %d positions", len(seen))
	}
	if err := lastError(dealer.AtDistance(t.Context(), kind.Exactly(farthest+1), kind.DealOptions{})); !errors.Is(err, kind.ErrImpossible) {
		t.Errorf("past the farthest: %v", err)
	}
}

func TestBadLevelSpecs(t *testing.T) {
	s := dealSolver(t, 1)
	blanks, metric := sized(Tiles, 2, 2), sized(Cars, 6, 6)
	blanks.Blanks, metric.Metric = 4, search.MultiTile
	set, _ := layoutOf(t, Blocks, "A.", ".A")
	for _, spec := range []LevelSpec{{}, {Pieces: Cars}, sized(Cars, 2, 9), sized(Blocks, 20, 20), blanks, metric, {Set: set}} {
		if lastError(s.Levels(spec).Random(t.Context(), kind.DealOptions{})) == nil ||
			lastError(s.Levels(spec).AtDistance(t.Context(), kind.Exactly(3), kind.DealOptions{})) == nil {
			t.Errorf("%+v gives levels", spec)
		}
	}
}

// These are generator V1's, and must never be changed.
func TestSeedsKeepTheirLevels(t *testing.T) {
	set, goal := layoutOf(t, Blocks, "ABB/CDE/F..", "???/???/??A")
	for _, threads := range []int{1, 3} {
		s := dealSolver(t, threads)
		for _, c := range []struct {
			dealer       kind.Dealer[Board, Move]
			board, moves string
		}{
			{s.Levels(sized(Cars, 5, 5)), "BBBCC/.DD.E/.AA.E/.FGGG/.F.HH", "D:R A:R F:UU G:L H:L E:DD A:R"},
			{s.Levels(sized(Cars, 6, 6)), "BBBCCD/EFF..D/E.AA.D/EGHHII/JGKKLL/JMMNNN", "F:R G:UU H:L I:L D:D C:R B:R E:U J:U K:L L:L M:L N:L D:DD A:RR"},
			{s.Levels(sized(Blocks, 3, 4)), "..B/CAA/CAA/.DE", "C:U D:LU E:LL A:D C:R D:UU E:UU A:L"},
			{s.Levels(sized(Tiles, 4, 4)), "1 3 7 4/. 2 6 8/5 9 . 12/13 10 11 14", "6:D 7:D 3:R 2:U 5:U 9:L 6:L 6:U 10:U 11:U 14:L 14:L"},
			{s.Levels(LevelSpec{Set: set, Goal: goal}), "FA./.CE/DBB", "A:R C:U E:L D:U B:L A:DD"},
			{s.Dealer(set, goal, ""), "CD./AEF/BB.", "F:U E:RD A:RR B:U E:L A:D"},
		} {
			span := kind.Exactly(len(strings.Fields(c.moves)))
			d := allDealt(t, c.dealer.AtDistance(t.Context(), span, kind.DealOptions{Seed: 2026, Threads: threads}))[0]
			if moves := s.Kind(d.State, Goal{}, "").FormatMoves(d.State, d.Moves); d.State.String() != c.board || moves != c.moves {
				t.Errorf("got %v with %s, want %s with %s", d.State, moves, c.board, c.moves)
			}
		}
	}
}

func BenchmarkRushHourLevel(b *testing.B) {
	levels := dealSolver(b, 1).Levels(sized(Cars, 6, 6))
	for seed := uint64(0); b.Loop(); seed++ {
		allDealt(b, levels.AtDistance(b.Context(), kind.Exactly(25), kind.DealOptions{Seed: seed}))
	}
}
