package insert_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/insert"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/general/words"
)

func never() error { return nil }

func libraryOf(t *testing.T, p *insert.Pieces) *insert.Library {
	t.Helper()
	sampler := insert.NewSampler(p)
	sampler.Sample(8000, 1<<26, never)
	library, err := sampler.Library(1<<26, never)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

func anneal(d *insert.Draft, visits float64) []int {
	visited := int64(0)
	return d.Anneal(func(more int64) float64 {
		visited += more
		return float64(visited) / visits
	}, never)
}

// The puzzles have between them pieces of several points, alike pieces, orientations, parities and one-way moves.
func TestDraftsEndInSolutions(t *testing.T) {
	var specs []*spec.Spec
	for _, name := range []string{"cube:4", "cube:9", "wreath:60", "wreath:14", "globe:2,4", "loopover:5x4"} {
		s, _ := format.Builtin(name)
		specs = append(specs, s)
	}
	ratchets, _ := format.Read(strings.NewReader("cells 12\norientations 2\noneway L (1 2 3 4 5+1 6 7+1)\nmove R (7 8 9+1 10 11 12+1)"))
	for _, s := range append(specs, ratchets) {
		m, _, _ := s.Model(spec.Choice{Quarter: true})
		library := libraryOf(t, insert.NewPieces(m, words.NewReducer(m)))
		goal := s.Targets[0].Colours
		state := m.Group.Random(rand.New(rand.NewPCG(1, 2))).Apply(goal)
		finished := library.NewDraft(state, goal, nil, 0, 1).Finish(10, never)
		annealed := anneal(library.NewDraft(state, goal, nil, 0, 1), 20_000)
		if !slices.Equal(m.Play(state, finished), goal) || !slices.Equal(m.Play(state, annealed), goal) || len(annealed) >= len(finished) {
			t.Errorf("%s: 3-cycles give %v, and annealing %v", s.Name, finished, annealed)
		}
	}
}

// disguise puts a puzzle's points and moves in a random order.
func disguise(m *model.Model, goal []group.Point) (*model.Model, []group.Point) {
	rng, renaming := rand.New(rand.NewPCG(1, 2)), group.Identity(m.Points)
	rng.Shuffle(len(renaming), func(i, j int) { renaming[i], renaming[j] = renaming[j], renaming[i] })
	var moves []group.Perm
	for _, move := range rng.Perm(len(m.Moves)) {
		moves = append(moves, renaming.Inverse().Then(m.Moves[move]).Then(renaming))
	}
	return model.New(m.Cells, moves), renaming.Apply(goal)
}

func TestStagesEndInShortSolutions(t *testing.T) {
	for name, want := range map[string]struct {
		places []int
		most   int
	}{
		"cube:3":    {},
		"wreath:12": {},
		"cube:4":    {[]int{8, 24, 24}, 90},
		"globe:4,4": {[]int{16, 17}, 70},
	} {
		s, _ := format.Builtin(name)
		m, _, _ := s.Model(spec.Choice{Quarter: true})
		m, goal := disguise(m, s.Targets[0].Colours)
		state := m.Group.Random(rand.New(rand.NewPCG(1, 2))).Apply(goal)
		var places, moves []int
		for _, stage := range insert.Stages(m, words.NewReducer(m)) {
			places = append(places, stage.Places())
			moves = anneal(libraryOf(t, stage).NewDraft(state, goal, moves, 0, 1), 30_000)
		}
		if !slices.Equal(places, want.places) || len(moves) > want.most || places != nil && !slices.Equal(m.Play(state, moves), goal) {
			t.Errorf("%s: stages of %v pieces give %d moves: %v", name, places, len(moves), moves)
		}
	}
}
