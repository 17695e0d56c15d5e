package beam

import (
	"fmt"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/slide/large/score"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
)

// randomTable has weights so small that no sum in a row is cut off.
func randomTable(src boardtest.Source) (*score.Table, []int16) {
	weights, table := make([]int16, score.Numbering().Count()), new(score.Table)
	for i := range weights {
		weights[i] = int16(src.IntN(41) - 20)
	}
	table.Load(weights)
	return table, weights
}

// replay returns the record of the board after the moves, from the score's terms one by one.
func replay(root *grid.Grid, weights []int16, moves []byte) (r Record) {
	g := root.Clone()
	add := func(c grid.Cell, sign int32) {
		dx, dy := g.Offset(c, g.Tile[c])
		r.Score += sign * (score.Base(max(dx, -dx)) + score.Base(max(dy, -dy)))
		score.Numbering().Touching(g, c, func(term int) { r.Score += sign * int32(weights[term]) })
	}
	for _, e := range moves {
		m, count := Slides(e)
		for range count {
			blank, from := g.Blank, g.Blank+g.Steps()[m]
			add(from, -1)
			g.Shift(from)
			add(blank, 1)
		}
	}
	r.Depth, r.Owed = len(moves), int32(g.Manhattan())
	return r
}

// Each search starts from where the last one ended, after moves of both blanks that the beam
// has not seen. The width swings, so lanes come and go, and the table changes midway.
func TestEveryLeafCarriesItsBoardsScore(t *testing.T) {
	src := boardtest.NewSource(t, 1)
	other, _ := randomTable(src)
	table, weights := randomTable(src)
	for i, size := range [][2]int{{2, 9}, {8, 8}, {21, 3}, {7, 6}, {3, 70}} {
		multiTile := i >= 3
		goal := src.Goal(size[0], size[1])
		g := grid.New(src.Shuffle(goal), goal)
		b := New(g, multiTile, enginetest.Cores(t, 3), 3)
		for range 2 {
			b.Start(g, Goal{})
			for level := range 24 {
				b.Step(t.Context(), []int{30, 2 * laneWidth, 2 * laneWidth, 3 * laneWidth}[level%4], []*score.Table{other, table}[level/14])
			}
			var before []byte
			for _, l := range b.lanes {
				path, tour := slices.Clone(l.first), l.tour
				for _, leaf := range l.list {
					tour = tour[copy(path[len(path)-int(leaf.fork):], tour):]
					if got, want := (Record{len(path), leaf.score, leaf.owed}), replay(g, weights, path); got != want || got.beats(b.Leader) {
						t.Fatalf("%v: a leaf has %+v, want %+v; the leader has %+v", size, got, want, b.Leader)
					} else if slices.CompareFunc(before, path, func(a, b Edge) int { return int(a&3)<<8 + int(a) - int(b&3)<<8 - int(b) }) >= 0 {
						t.Fatalf("%v: %v follows %v", size, path, before)
					}
					before = slices.Clone(path)
				}
			}
			if want := replay(g, weights, b.bestMoves); b.Best != want || before == nil || len(b.lanes) != 3 {
				t.Fatalf("%v: the best is %+v, want %+v, in %d lanes", size, b.Best, want, len(b.lanes))
			}
			b.Commit()
			g.Meet()
		}
	}
}

// A score is a function of the board, so the prices round a loop add up to nothing.
func TestLoopsCostNothing(t *testing.T) {
	src := boardtest.NewSource(t, 2)
	_, weights := randomTable(src)
	goal := board.First(src.Size(11, 7))
	for range 50 {
		g := grid.New(src.Shuffle(goal), goal)
		for centre := g.At(int32(1+src.IntN(10)), int32(1+src.IntN(6))); g.Blank != centre; {
			g.Slide(g.Towards(g.Blank, centre))
		}
		round := []byte{byte(board.Left), byte(board.Up), byte(board.Right), byte(board.Down)}
		if r := replay(g, weights, slices.Repeat(round, 3)); r.Score != 0 {
			t.Fatalf("a loop costs %d", r.Score)
		}
	}
}

func TestVisitMatchesItsPortableTwin(t *testing.T) {
	src := boardtest.NewSource(t, 3)
	table, _ := randomTable(src)
	for round := range 30 {
		goal := src.Goal(3+src.IntN(18), 3+src.IntN(18))
		g := grid.New(src.Walk(goal, 20+src.IntN(5000)), goal)
		line, _ := g.Next()
		b := New(g, false, nil, 1)
		b.Start(g, Goal{Line: line, Blind: round%2 == 0, Urgency: 7, Pull: int32(round % 3)})
		b.reward = 11
		for level, focus := 0, b.focus; level < 30 && b.Step(t.Context(), 40, table) > 0; level++ {
			l := b.lanes[0]
			b.focus = focus // as it was during the step
			want := slices.Clone(l.children)
			l.children = l.children[:0]
			l.walk(0, l.first)
			if _, lowest := l.visitPortable(0, len(l.list), l.tour); !slices.Equal(l.children, want) || lowest>>grain != l.firstBucket {
				t.Fatalf("level %d: the children are %v, and the twin's %v", level, want, l.children)
			}
		}
	}
}

func BenchmarkStep(b *testing.B) {
	for _, side := range []int{7, 20} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			src := boardtest.NewSource(b, 4)
			goal := board.Last(src.Size(side, side))
			g := grid.New(src.Shuffle(goal), goal)
			beam, nodes := New(g, false, nil, 1), 0
			for b.Loop() {
				beam.Start(g, Goal{})
				for range 200 {
					nodes += beam.Step(b.Context(), 10_000, score.SetFor(g.Open, int64(beam.Leader.Owed), false).Table())
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(nodes), "ns/node")
		})
	}
}
