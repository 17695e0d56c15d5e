package table

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/internal/general/coord"
	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// tetrahedron turns the faces of one. Its mirror images reverse the corners' twists.
const tetrahedron = `puzzle 2
set corners
cells a b c d
orientations 3
set edges
cells ab ac ad bc bd cd
move A (b+1 c+1 d+1)(bc cd bd)
move B (a+1 d+1 c+1)(ad cd ac)
move C (a+1 b+1 d+1)(ab bd ad)
move D (a+1 c+1 b+1)(ac bc ab)
`

// rings has two orbits that the moves shuffle in unlike ways.
const rings = `cells 11
move A (1 2)(7 8 9)
move B (2 3)(8 9 10)
move C (3 4)(9 10 11)
move D (4 5)(10 11 7)
move E (5 1)(11 7 8)
`

// anyTurn accepts the first of the rings in each of its turns.
const anyTurn = `goal 1 2 3 4 5 6 7 8 9 10 11
goal 2 3 4 5 1 6 7 8 9 10 11
goal 3 4 5 1 2 6 7 8 9 10 11
goal 4 5 1 2 3 6 7 8 9 10 11
goal 5 1 2 3 4 6 7 8 9 10 11
`

// buildFolded returns the strongest folded table of a puzzle within some memory, and its bytes.
func buildFolded(t *testing.T, definition string, memory float64) (Folded, *Table, []byte) {
	t.Helper()
	s, err := format.Read(strings.NewReader(definition))
	if err != nil {
		t.Fatal(err)
	}
	m, _, _ := s.Model(spec.Choice{})
	p, never := &model.Problem{Model: m, Palette: s.Solving.Palette, Goals: s.Targets}, func() error { return nil }
	symmetries, _ := symmetry.Find(p, 1<<30, never)
	f := Folded{Problem: p, Choice: coord.Choose(p, symmetries, []float64{memory}, never)[0]}
	if f.Strength == 0 {
		t.Fatalf("no pattern for %d symmetries", len(symmetries))
	}
	cores := budget.NewCores(2)
	cores.Enter(t.Context())
	plan, err := f.Recipes(t.Context(), cores, 1<<30)
	if err != nil {
		t.Fatal(err)
	}
	bytes := make([]byte, plan.Tables[0].Size)
	if err := plan.Tables[0].Fill(t.Context(), cores, bytes, func(float64) {}); err != nil {
		t.Fatal(err)
	}
	return f, plan.Assemble([][]byte{bytes}).(*Table), bytes
}

func TestFoldedDistancesAreThoseOfBreadthFirstSearch(t *testing.T) {
	for name, definition := range map[string]string{"tetrahedron": tetrahedron, "rings": rings, "several goals": rings + anyTurn} {
		t.Run(name, func(t *testing.T) {
			f, table, _ := buildFolded(t, definition, 1<<24)
			looks := func(state []group.Point) (look [2]uint64) {
				look[0], _ = f.Outer.Value(f.Problem.Model, state)
				look[1], _ = f.Inner.Value(f.Problem.Model, state)
				return look
			}
			var queue [][]group.Point
			distances := map[[2]uint64]int{}
			reach := func(state []group.Point, distance int) {
				if _, seen := distances[looks(state)]; !seen {
					queue, distances[looks(state)] = append(queue, state), distance
				}
			}
			for _, goal := range f.Problem.Goals {
				reach(goal.Colours, 0)
			}
			for i := 0; i < len(queue); i++ { //nolint:intrange // the queue grows
				distance := distances[looks(queue[i])]
				for _, move := range f.Problem.Moves {
					reach(move.Apply(queue[i]), distance+1)
				}
				if i > 2000 && i%31 != 0 {
					continue
				}
				place, _, ok := table.Folding.Fold(queue[i])
				if !ok || table.Distance(place) != distance {
					t.Fatalf("%v: found %t, at %d, not %d", queue[i], ok, table.Distance(place), distance)
				}
			}
			t.Logf("%d states in %d entries, by %d symmetries", len(queue), table.States(), len(f.Symmetries))
		})
	}
}

func TestCheckFindsAWrongFoldedTable(t *testing.T) {
	f, table, sound := buildFolded(t, rings, 1<<24)
	if err := Check(t.Context(), f.Key(), sound, 1<<30); err != nil || !IsName(f.Key()) {
		t.Error(err)
	}
	entries := len(table.Entries)
	for name, spoil := range map[string]func(b []byte) []byte{
		"entries": func(b []byte) []byte { slices.Reverse(b[entries/2 : entries]); return b },
		"a link":  func(b []byte) []byte { b[entries+3] ^= 1; return b },
		"a value": func(b []byte) []byte { b[entries+8*len(table.AllLinks)] ^= 1; return b },
		"shorter": func(b []byte) []byte { return b[table.blockBytes():] },
	} {
		if err := Check(t.Context(), f.Key(), spoil(slices.Clone(sound)), 1<<30); !errors.Is(err, tablefile.ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
