package arrays

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/perm"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

var config = search.Config{Threads: 2, Memory: 256 << 20, NoCache: true}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sourceOf[S any, M comparable](k kind.Kind[S, M], dealer kind.Dealer[S, M]) Source[S, M] {
	lend := func(_ context.Context, do func(kind.Kind[S, M], kind.Dealer[S, M]) error) error { return do(k, dealer) }
	return Source[S, M]{Kind: k, Lend: lend, Config: config, Read: func(_ context.Context, text string) (S, error) { return k.Parse(text) }}
}

func slidingSpace(t testing.TB, text string, metric search.Metric) (*Space, kind.Kind[board.Board, board.Move]) {
	solver, goal := solve.New(config), must(board.Parse(text))
	t.Cleanup(func() { solver.Close() })
	k := solver.Kind(goal, metric)
	return must(NewSliding(sourceOf(k, scramble.For(solver, goal)), notation.Entry{Board: goal.Filled(), Goal: goal})), k
}

func TestSpacesAgreeWithTheirKinds(t *testing.T) {
	for _, goal := range []string{"1 2 3/4 5 0", "1 1 2/3 = 0/? 4 ?", "1 2 ?/? ? ?"} {
		for _, metric := range []search.Metric{search.SingleTile, search.MultiTile} {
			space, k := slidingSpace(t, goal, metric)
			agree(t, space, k)
		}
	}
	solver := blocks.NewSolver(config)
	defer solver.Close()
	for _, c := range []struct {
		start, goal string
		pieces      blocks.Pieces
	}{{"AA./BC./.C.", "???/???/?AA", blocks.Blocks}, {"AAB./..B./.=..", "", blocks.Cars}, {"1 1 2/3 . .", ". . 1/1 2 3", blocks.Tiles}} {
		start := must(blocks.Parse(c.start, c.pieces))
		goal := must(blocks.ParseGoal(start, c.goal))
		for _, metric := range []search.Metric{search.SingleTile, search.Slide, search.Piece} {
			k := solver.Kind(start, goal, metric)
			agree(t, NewBlocks(sourceOf(k, nil), start, goal), k)
		}
	}
	oneWay := []puzzle.Move{{Name: "a", Cycles: [][]int{{0, 1, 2}}, OneWay: true}, {Name: "b", Cycles: [][]int{{1, 2, 3, 4}}, OneWay: true}}
	turning := []puzzle.Move{{Name: "a", Cycles: [][]int{{0, 1}}, Twists: []int{1, 0, 0}}, {Name: "b", Cycles: [][]int{{1, 2}}}}
	for _, d := range []puzzle.Definition{
		{Cells: 5, Moves: oneWay}, {Cells: 5, Moves: oneWay, Goals: []puzzle.State{{"x", "x", "y", "y", "z"}}}, {Cells: 3, Orientations: 3, Moves: turning},
		{Cells: 3, Orientations: 3, Moves: turning, Start: puzzle.State{"1", "2", "3"}, Goals: []puzzle.State{{"1:2", "2:?", "?"}}},
	} {
		p := must(puzzle.New(d, puzzle.Quarter))
		solver := must(puzzle.NewSolver(p, config))
		start, _ := p.Start()
		agree(t, must(NewPuzzle(sourceOf(solver.Kind(0), solver), p, start, 0)), solver.Kind(0))
		solver.Close()
	}
}

// agree walks at random, and compares the space's moves with the kind's, and then its table with the kind's searches.
func agree[S any, M comparable](t *testing.T, s *Space, k kind.Kind[S, M]) {
	t.Helper()
	ctx, random := t.Context(), rand.New(rand.NewPCG(1, 2))
	var walk []int16
	for cells := s.Start; len(walk) < 40*len(cells); {
		walk = append(walk, cells...)
		text := must(s.Format(cells))[0]
		if !slices.Equal(must(s.Parse(ctx, []string{text})), cells) {
			t.Fatalf("%s does not read back", text)
		}
		b := Batch{States: slices.Repeat(cells, len(s.Actions))}
		for action := range s.Actions {
			b.Actions = append(b.Actions, int32(action))
		}
		a := must(s.Ask(ctx, b))
		var got, want []string
		for action, next := range must(s.Format(b.States)) {
			if a.Moved[action] == 1 {
				got = append(got, next)
			}
			if (a.Solved[action] == 1) != k.Solved(must(k.Parse(next))) || a.Moved[action] == 0 && next != text {
				t.Fatalf("%s makes %s of %s, with %+v", s.Actions[action], next, text, a)
			}
		}
		for _, next := range k.Moves(must(k.Parse(text))) {
			want = append(want, k.Format(next))
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) || !slices.Equal(a.Moved, must(s.Ask(ctx, Batch{States: cells, Legal: true})).Legal) {
			t.Fatalf("%s leads to %q, want %q", text, got, want)
		}
		cells = row(b.States, random.IntN(len(s.Actions)), len(cells))
	}
	s.quick = false
	searched := must(s.Ask(ctx, Batch{States: walk, Best: true}))
	if _, err := s.Table(ctx, nil); err != nil {
		t.Fatal(err)
	}
	if back := must(s.Unrank(must(s.Rank(walk)))); !slices.Equal(back, walk) {
		t.Errorf("%v: the ranks of %v give %v", s.Goals, walk, back)
	}
	tabled := must(s.Ask(ctx, Batch{States: walk, Best: true}))
	if !slices.Equal(searched.Distances, tabled.Distances) || !slices.Equal(searched.Best, tabled.Best) || !slices.Contains(tabled.Best, 1) {
		t.Errorf("%v: searches give %v, and the table %v", s.Goals, searched, tabled)
	}
}

func TestDealsInPushes(t *testing.T) {
	for goal, nearest := range map[string]int{"1 2 3/4 5 0": 3, "1 2 3 4/5 6 7 8/9 10 11 0": 5} {
		s, k := slidingSpace(t, goal, search.MultiTile)
		order := record.Order{DealOptions: kind.DealOptions{Count: 6, Each: true, Seed: 1}, Span: &kind.Range{Min: 1, Max: 7}}
		states, distances, err := s.Deal(t.Context(), order, nil)
		if err != nil || slices.Index(distances, 2) != nearest || distances[len(distances)-1] != 7 {
			t.Fatal(distances, err)
		}
		texts := must(s.Format(states))
		for i, text := range texts {
			r := must(kind.Solve(t.Context(), k, must(k.Parse(text)), search.Options[board.Move]{Optimal: true}))
			if r.Length() != int(distances[i]) || slices.Index(texts, text) != i {
				t.Errorf("%s is %d pushes away, was dealt at %d, and is board %d", text, r.Length(), distances[i], i)
			}
		}
	}
}

func TestRanksAreThoseOfPackagePerm(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		of, spread := make([]int16, 1+random.IntN(40)), 1+random.IntN(1<<random.IntN(15))
		for i := range of {
			of[i] = int16(random.IntN(spread) - spread/2)
		}
		all := perm.All(of)
		r, err := NewRanking(of)
		if (err == nil) != all.Count().IsInt64() || err == nil && r.Count != all.Count().Int64() {
			t.Fatalf("%v has %v arrangements: %+v, %v", of, all.Count(), r, err)
		}
		if err != nil {
			continue
		}
		rank := random.Int64N(r.Count)
		want := must(all.Unrank(big.NewInt(rank)))
		if !slices.Equal(must(r.Unrank([]int64{rank})), want) || must(r.Rank(want))[0] != rank {
			t.Fatalf("%v has the rank %d", want, rank)
		}
		want[0]++
		if _, err := r.Rank(want); err == nil {
			t.Fatalf("%v passes for an arrangement of %v", want, of)
		}
	}
}

func BenchmarkTable(b *testing.B) {
	s, _ := slidingSpace(b, "1 2 3/4 5 6/7 8 0", search.SingleTile)
	for b.Loop() {
		must(s.build(b.Context(), nil))
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(s.numbering.Count), "ns/entry")
}

func BenchmarkSearch(b *testing.B) {
	s, _ := slidingSpace(b, "1 2 3/4 5 6/7 8 0", search.SingleTile)
	cells, _, _ := s.Deal(b.Context(), record.Order{}, nil)
	for b.Loop() {
		_, _, _ = s.prove(b.Context(), cells, question{})
	}
}

// BenchmarkLibrary is what python/benchmark.py compares its batch of 4×4 with: the same boards, and the stored tables.
func BenchmarkLibrary(b *testing.B) {
	solver, goal := solve.New(search.Config{Threads: 1}), board.Last(must(board.NewSize(4, 4)))
	defer solver.Close()
	if err := solver.Prepare(b.Context(), goal, "", nil); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for dealt := range scramble.For(solver, goal).Random(b.Context(), kind.DealOptions{Count: 1000, Seed: 1}) {
			must(solver.Solve(b.Context(), dealt, goal, solve.Options{}))
		}
	}
}
