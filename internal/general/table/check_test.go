package table

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

func TestCheckFindsWrongEntries(t *testing.T) {
	for definition, keep := range map[string][]int{
		"cells 7\nmove A (1 2 3 4 5 6 7)\nmove B (1 2)":                                                  {0, 1, 2, 3, 4, 5, 6},
		"cells 8\norientations 2\nmove A (1+1 2 3 4 5 6 7 8)\nmove B (1 2)":                              {4, 0, 2},
		"cells 7\noneway A (1 2 3 4 5 6 7)\nmove B (1 2 3)\nstart 1234567\ngoal 12345??\ngoal 7654321\n": {0, 1, 2, 3, 5},
	} {
		s, err := format.Read(strings.NewReader(definition))
		if err != nil {
			t.Fatal(err)
		}
		m, _, _ := s.Model(spec.Choice{Quarter: true})
		root, _ := s.Encode(s.Origin, s.Solving)
		p := NewPattern(&model.Problem{Model: m, Palette: s.Solving.Palette, Goals: s.Targets}, keep, root, model.Reductions{})
		cores := budget.NewCores(1)
		cores.Enter(t.Context())
		plan, err := p.Recipes(t.Context(), cores, 1<<30)
		entries := make([]byte, plan.Tables[0].Size)
		if err != nil || plan.Tables[0].Fill(t.Context(), cores, entries, func(float64) {}) != nil {
			t.Fatal(err)
		}
		sound := slices.Concat(entries, trailerOf(p.description()))
		if err := Check(t.Context(), p.Name(), sound, 1<<30); err != nil || !IsName(p.Name()) {
			t.Errorf("%q: %v", definition, err)
		}
		rng := rand.New(rand.NewPCG(1, 2))
		for name, spoil := range map[string]func(b []byte) []byte{
			"one byte":    func(b []byte) []byte { b[rng.IntN(len(entries))] ^= 3; return b },
			"zeros":       func(b []byte) []byte { clear(b[len(entries)/2 : len(entries)]); return b },
			"reversed":    func(b []byte) []byte { slices.Reverse(b[:len(entries)]); return b },
			"shorter":     func(b []byte) []byte { return b[1:] },
			"no trailer":  func(b []byte) []byte { return b[:len(entries)] },
			"other moves": func(b []byte) []byte { return []byte(strings.Replace(string(b), `"Moves":[[`, `"Moves":[[9`, 1)) },
		} {
			if err := Check(t.Context(), p.Name(), spoil(slices.Clone(sound)), 1<<30); !errors.Is(err, tablefile.ErrDamaged) {
				t.Errorf("%q, %s: %v", definition, name, err)
			}
		}
	}
}
