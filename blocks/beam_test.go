package blocks

import (
	"context"
	"strings"
	"testing"

	"github.com/taquin/taquin/internal/deal"
	"github.com/taquin/taquin/search"
)

// smallPuzzle returns a random puzzle with walls, whose goal shows a part of another random position, which may be out of reach.
func smallPuzzle(s *Solver, seed uint64, metric search.Metric) puzzle {
	stream := deal.NewStream(seed, deal.ForRandom, 0, 0)
	sets := []struct {
		pieces Pieces
		text   string
	}{
		{Blocks, "AAB/ACD/E../FF."}, {Blocks, "AABB/C.=D/...D"}, {Cars, "AA.B/.C.B/DC../D.EE"},
		{Tiles, "123/4.."}, {Tiles, "12./3.4/..."}, {Tiles, "112/2=./1.3"}, {Tiles, "1112/2..3"}, {Tiles, "1.=1/21=./.2=2"}, {Blocks, "A.=B/CD=./..=E"},
	}
	set := sets[stream.Below(len(sets))]
	b, _ := Parse(set.text, set.pieces)
	l := levels{puzzle: s.puzzle(b, Goal{}, metric), fixed: true}
	b = l.fresh(0, stream)
	end := l.wander(b, 40, stream)
	if stream.Below(4) == 0 {
		end = l.fresh(0, stream)
	}
	cells, hidden := end.Cells(), stream.Below(4)
	for at := range cells {
		if stream.Below(4) < hidden {
			cells[at] = Open
		}
	}
	goal, _ := NewGoal(b, cells)
	return s.puzzle(b, goal, metric)
}

func TestBeamsAgreeWithThePlainSearch(t *testing.T) {
	s := dealSolver(t, 1)
	for seed := range uint64(150) {
		k := smallPuzzle(s, seed, []search.Metric{search.SingleTile, search.Slide, search.Piece}[seed%3])
		if k.Solved(k.start) {
			continue
		}
		want, b := plainDistance(t, k), k.newBeams()
		if want < 0 {
			want = never
		}
		const all = 20_000
		for _, width := range []int{1, 7, all} {
			o := beam{ranking: []ranking{byEstimate, byNovelty, byOutline, byRarest, byRoom}[seed/3%5], width: width, most: min(all, 40*width), under: never}
			if seed%5 == 0 && want < never {
				o.under = want + 1
			}
			if seed%2 == 0 && want < 40 {
				shortest, _ := k.Search(t.Context(), k.start, Options{})
				o.guide = k.jumps(shortest.Moves)
			}
			r, err := b.run(t.Context(), nil, o)
			if err != nil || r.bound > want || width == all && (r.bound != want || want < never && len(r.moves) != want) {
				t.Fatalf("%v to %v, %s, %+v: the distance is %d, but the beam gives %+v, %v", k.start, k.goal, k.metric, o, want, r, err)
			}
			if o.guide != nil && len(r.moves) != want {
				t.Fatalf("%v to %v, %s, %+v: the beam leaves its guide, and gives %v", k.start, k.goal, k.metric, o, r.moves)
			}
			if end, err := k.Apply(k.start, r.moves...); r.moves != nil && (err != nil || !k.Solved(end)) {
				t.Fatalf("%v to %v, %s: %v is no solution: %v", k.start, k.goal, k.metric, r.moves, err)
			}
		}
	}
}

// untilFound searches until there is any solution, and checks it.
func untilFound(t *testing.T, k puzzle) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r, err := (&race{puzzle: k, options: Options{Progress: func(p Progress) {
		if p.Best.Found {
			stop()
		}
	}}}).run(ctx)
	end, _ := k.Apply(k.start, r.Moves...)
	if err != nil || !k.Solved(end) || !r.Solvable || r.Optimal || r.LowerBound < 1 || r.LowerBound >= len(r.Moves) {
		t.Errorf("%v, %s: %+v, %v", k.start, k.metric, r, err)
	}
}

func TestLargePuzzlesGetASolution(t *testing.T) {
	s := dealSolver(t, 2)
	for seed, metric := range []search.Metric{search.SingleTile, search.Slide, search.Piece} {
		for _, blanks := range []int{2, 3} {
			spec := sized(Tiles, 7, 6)
			spec.Blanks = blanks
			b, goal, _ := spec.base()
			b = levels{puzzle: s.puzzle(b, Goal{}, metric), fixed: true}.fresh(0, deal.NewStream(uint64(seed), deal.ForRandom, 0, 0))
			untilFound(t, s.puzzle(b, goal, metric))
		}
	}
	b, goal := layoutOf(t, Blocks,
		"AAaaHppp/AA.HHEE./mmFffEEG/mFFffMkG/U.QJMMkG/UU.JJBLL/NNnnVBLw/NNg.V.Sb/hhgXvOOb/hhqXvODy/tYqXI.Di/tYeeIIDi/KRe.jjT./KZuPPC.d/cZZWrCld/ccsWrCll",
		strings.Repeat("????????/", 14)+"???AA???/???AA???")
	untilFound(t, s.puzzle(b, goal, ""))
}

func TestTwoBlanksHaveNoParity(t *testing.T) {
	b, goal := layoutOf(t, Tiles, "1 2 3 4/5 6 7 8/9 10 11 12/14 13 . .", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 . .")
	k := dealSolver(t, 1).puzzle(b, goal, "")
	r, err := k.Search(t.Context(), b, Options{Optimal: true})
	if err != nil || !r.Optimal || len(r.Moves) < 4 {
		t.Errorf("%+v, %v", r, err)
	}
	moves := k.newBeams().viaOneBlank(t.Context(), firstWidth, func(int64) {})
	if end, err := k.Apply(b, moves...); err != nil || !k.Solved(end) || len(moves) < len(r.Moves) {
		t.Errorf("one blank gives %v, %v", moves, err)
	}
}

func TestAPieceThatCannotPassTheWalls(t *testing.T) {
	b, goal := layoutOf(t, Blocks, "AAB.C.D/AAE.F.G/H.I.J.K/===.===/L.M.N.O/.P.Q.R.", strings.Repeat("???????/", 4)+"AA?????/AA?????")
	r, err := (&race{puzzle: dealSolver(t, 1).puzzle(b, goal, "")}).run(t.Context())
	if err != nil || !r.Decided || r.Solvable || r.Reason == "" {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestWhatIsKnownToBeSolvableNeedsNoTime(t *testing.T) {
	s := dealSolver(t, 1)
	b, goal := layoutOf(t, Tiles, "ABCD/EFGH/IJKL/MN..", "..NM/LKJI/HGFE/DCBA")
	if r, err := s.Solve(t.Context(), b, goal, Options{Time: 1}); err != nil || !r.Decided || !r.Solvable {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestTheRelevantPiecesAgreeWithThePlainSearch(t *testing.T) {
	s := dealSolver(t, 1)
	for seed := range uint64(300) {
		k := smallPuzzle(s, seed, everyMetric[seed%3])
		if k.Solved(k.start) || k.start.pieces == Tiles {
			continue
		}
		want := plainDistance(t, k)
		if want < 0 {
			want = never
		}
		short := k.newShortener()
		for _, states := range []int{5, 1 << 20} {
			r, err := short.searchRelevant(t.Context(), states)
			end, _ := k.Apply(k.start, r.moves...)
			if err != nil || r.bound > want || states > 5 && (r.bound != want || want < never && (len(r.moves) != want || !k.Solved(end))) {
				t.Fatalf("%v to %v, %s: the distance is %d, but %d positions give %+v, %v", k.start, k.goal, k.metric, want, states, r, err)
			}
		}
	}
}

// Thirty free cars have far too many positions, and have no part in the answer.
func TestFewOfManyCarsMatter(t *testing.T) {
	const free = "/aa.bb.cc.dd.ee../ff.gg.hh.ii.jj../kk.ll.mm.nn.pp../qq.rr.ss.tt.uu../vv.ww.yy.zz.ZZ../YY.XX.WW.VV.UU.."
	for top, want := range map[string]int{
		"AA.B.C.D.E.F.G.H/...B.C.D.E.F.G.H/................": 8,
		"AA.B............/...B............/...B............": -1,
	} {
		b, goal := posed(t, top+"/================"+free, "", Cars)
		r, err := (&race{puzzle: dealSolver(t, 1).puzzle(b, goal, "")}).run(t.Context())
		if err != nil || !r.Decided || want < 0 && r.Solvable || want > 0 && (!r.Optimal || len(r.Moves) != want) {
			t.Errorf("%s: %+v, %v", top, r, err)
		}
	}
}

func TestEliminationDropsTheMovesThatDoNotMatter(t *testing.T) {
	b, goal := posed(t, "AAB.../..B.../....../CC.DD.", "", Cars)
	k := dealSolver(t, 1).puzzle(b, goal, "")
	moves, _ := k.ParseMoves(b, "D+1 C+1 B+1 C+1 C-1 D-1 A+1 C-1 A+3")
	moves, err := k.newShortener().eliminate(t.Context(), moves)
	if got := k.FormatMoves(b, moves); err != nil || got != "B:D A:RRRR" {
		t.Errorf("%q, %v", got, err)
	}
}
