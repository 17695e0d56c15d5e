package words_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/general/words"
)

func TestWordsMakeTheirMembers(t *testing.T) {
	ratchets, _ := format.Read(strings.NewReader("cells 9\noneway L (1 2 3 4 5 6)\noneway R (5 6 7 8 9)"))
	specs := []*spec.Spec{ratchets}
	for _, name := range []string{"cube222", "twiddle:3x2", "loopover:4x4", "loopover:8x6", "lrx:41"} {
		s, _ := format.Builtin(name)
		specs = append(specs, s)
	}
	for _, s := range specs {
		m, _, _ := s.Model(true, nil)
		book, rng, start := words.New(m), rand.New(rand.NewPCG(1, 2)), group.Identity(m.Points)
		for range 6 {
			member := m.Group.Random(rng)
			moves, err := book.Write(t.Context(), nil, member, 0)
			short := words.Shorten(m, start, moves)
			if err != nil || !slices.Equal(m.Play(start, moves), member) || !slices.Equal(m.Play(start, short), member) || len(short) > len(moves) {
				t.Fatalf("%s: %v is not made by %v or %v: %v", s.Name, member, moves, short, err)
			}
		}
	}
}
