package insert_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/insert"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/general/words"
)

func never() error { return nil }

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
		sampler := insert.NewSampler(insert.NewPieces(m, words.NewReducer(m)))
		sampler.Sample(8000, 1<<26, never)
		library, err := sampler.Library(1<<26, never)
		if err != nil {
			t.Fatal(err)
		}
		goal := s.Targets[0].Colours
		state := m.Group.Random(rand.New(rand.NewPCG(1, 2))).Apply(goal)
		finished := library.NewDraft(state, goal, nil, 0, 1).Finish(10, never)
		visited := int64(0)
		annealed := library.NewDraft(state, goal, nil, 0, 1).Anneal(func(visits int64) float64 {
			visited += visits
			return float64(visited) / 20_000
		}, never)
		if !slices.Equal(m.Play(state, finished), goal) || !slices.Equal(m.Play(state, annealed), goal) || len(annealed) >= len(finished) {
			t.Errorf("%s: 3-cycles give %v, and annealing %v", s.Name, finished, annealed)
		}
	}
}
