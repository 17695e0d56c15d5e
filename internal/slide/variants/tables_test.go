package variants

import (
	"slices"
	"testing"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
)

func spaceOf(p engine.Problem) *kernel.Space {
	return kernel.NewSpace(new(Engine).graphOf(p.Board), p.Board.Size(), p.Board.Tiles(), p.Goal.Tiles(), p.MultiTile)
}

// built returns the views on tables that may each take so much work.
func built(t *testing.T, cores *budget.Cores, space *kernel.Space, end int, work float64, whole bool) kernel.Views {
	t.Helper()
	plan := space.Tables(kernel.NewLayout(space), end, work, !whole).Plan(space, whole)
	var tables [][]byte
	for _, r := range plan.Tables {
		tables = append(tables, make([]byte, r.Size))
		if err := r.Fill(t.Context(), cores, tables[len(tables)-1], func(float64) {}); err != nil {
			t.Fatal(err)
		}
	}
	views := plan.Assemble(tables).(kernel.Views)
	if err := views.Link(t.Context(), cores); err != nil {
		t.Fatal(err)
	}
	return views
}

// meetingLength returns the length that a search from both ends proves.
func meetingLength(t *testing.T, p engine.Problem, g kernel.Guide) int {
	t.Helper()
	m, err := kernel.NewMeeting(g, func(want int64) (int64, func()) { return want, func() {} }, 1<<30)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	length := kernel.MaxLength
	for err == nil && m.Bound() < length {
		moves, failure := m.Step(length-1, func(int64) error { return nil })
		if err = failure; moves != nil {
			length, err = len(moves), p.Replay(moves)
		}
	}
	if err != nil {
		t.Fatalf("%v: %v", p, err)
	}
	return length
}

func TestTablesOfSlidesAgreeWithBreadthFirstSearch(t *testing.T) {
	s, cores := boardtest.NewSource(t, 6), enginetest.Cores(t, 2)
	shapes := [][4]int{{3, 3, 1, 0}, {4, 2, 0, 0}, {4, 3, 4, 0}, {3, 3, 0, 3}, {4, 3, 0, 2}, {4, 4, 4, 2}, {5, 3, 4, 2}, {5, 5, 11, 2}, {5, 2, 1, 4}}
	for i := range 4 * len(shapes) {
		shape := shapes[i%len(shapes)]
		b := s.Layout(shape[0], shape[1], shape[2], shape[3])
		layers := boardtest.VariantLayers(b)
		for open := range 8 {
			layer := layers[s.IntN(len(layers))]
			p := engine.Problem{Board: b, Goal: s.Opened(layer[s.IntN(len(layer))], open*(open%2))}
			distance := boardtest.Nearest(layers, p.Goal)
			if distance == 0 {
				continue
			}
			g, work := kernel.Guide{Space: spaceOf(p)}, float64(int(2e4)<<s.IntN(7))
			for end := range g.Ends {
				g.Ends[end] = built(t, cores, g.Space, end, work, s.IntN(2) == 0)
			}
			if distance <= g.Bound()+12 {
				checkTrees(t, p, distance, func(length int) proof.Tree {
					return kernel.Tree{Guide: g, Length: length, Machine: fsm.ForWalls(30_000)}
				})
			}
			if g.HasHalves() && distance <= g.Bound()+16 {
				skew := s.IntN(13) - 6
				checkTrees(t, p, distance, func(length int) proof.Tree {
					tree := kernel.Tree{Guide: g, Length: length, Machine: fsm.ForWalls(30_000), Shared: true}
					tree.Half = kernel.Half{Limit: length + skew, Store: make([]uint64, 1<<14)}
					if err := tree.Fill(t.Context(), cores, func(int64) error { return nil }); err != nil {
						t.Fatal(err)
					}
					return tree
				})
			}
			if g.HasFewGoals() && meetingLength(t, p, g) != distance {
				t.Fatalf("%v: the sides meet at %d, not %d", p, meetingLength(t, p, g), distance)
			}
			// One pattern then holds every tile, so its table is exact.
			if open%2 == 0 && slices.Max(b.Tiles()) <= 2 {
				g.Ends[kernel.Forward] = built(t, cores, g.Space, kernel.Forward, 1e8, open < 4)
				if g.Bound() != distance {
					t.Fatalf("%v: the table says %d, not %d", p, g.Bound(), distance)
				}
			}
		}
	}
}
