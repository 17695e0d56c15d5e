package words_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/prune"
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
		m, _, _ := s.Model(spec.Choice{Quarter: true})
		book, rng, start := words.New(m), rand.New(rand.NewPCG(1, 2)), group.Identity(m.Points)
		for range 6 {
			member := m.Group.Random(rng)
			moves, err := book.Write(t.Context(), nil, member, 0, 1<<30)
			short := words.NewReducer(m).Reduce(moves)
			if err != nil || !slices.Equal(m.Play(start, moves), member) || !slices.Equal(m.Play(start, short), member) || len(short) > len(moves) {
				t.Fatalf("%s: %v is not made by %v or %v: %v", s.Name, member, moves, short, err)
			}
		}
	}
}

func modelOf(name string, quarter bool) (*spec.Spec, *model.Model) {
	s, _ := format.Builtin(name)
	m, _, _ := s.Model(spec.Choice{Quarter: quarter})
	return s, m
}

func randomMoves(m *model.Model, rng *rand.Rand, length int) (moves []int) {
	for range length {
		moves = append(moves, rng.IntN(len(m.Moves)))
	}
	return moves
}

func TestReducingKeepsTheEffect(t *testing.T) {
	for _, name := range []string{"cube:3", "loopover:5x4", "globe:1,4", "pancake:7"} {
		for _, quarter := range []bool{false, true} {
			_, m := modelOf(name, quarter)
			reducer, rng, start := words.NewReducer(m), rand.New(rand.NewPCG(3, 4)), group.Identity(m.Points)
			moves := randomMoves(m, rng, 300)
			reduced := reducer.Reduce(moves)
			if !slices.Equal(m.Play(start, reduced), m.Play(start, moves)) || len(reduced) >= len(moves) {
				t.Errorf("%s: %v became %v", name, moves, reduced)
			}
			if left := reducer.Reduce(moves, reducer.AppendInverse(nil, reduced)); len(left) > 0 {
				t.Errorf("%s: a word and its inverse leave %v", name, left)
			}
			square := m.Moves[0].Power(2)
			if spelt := reducer.Spell(m, square); spelt == nil && m.Moves[0].Order() > 2 || !slices.Equal(m.Play(start, spelt), square) {
				t.Errorf("%s: a square is spelt %v", name, spelt)
			}
		}
	}
}

// The 3×3 loopover's states are at most 8 moves apart, so enough nodes find a shortest way between any two.
func TestShortenReachesTheDistance(t *testing.T) {
	s, m := modelOf("loopover:3x3", true)
	problem := &model.Problem{Model: m, Palette: s.Solving.Palette, Goals: s.Targets}
	goal, never := s.Targets[0].Colours, func() error { return nil }
	ball, states := map[string]int{group.Key(goal): 0}, [][]group.Point{goal} // the states within 4 moves
	for queue := [][]group.Point{goal}; ball[group.Key(queue[0])] < 4; queue = queue[1:] {
		for _, move := range m.Moves {
			next := move.Apply(queue[0])
			if _, met := ball[group.Key(next)]; !met {
				ball[group.Key(next)], queue, states = ball[group.Key(queue[0])]+1, append(queue, next), append(states, next)
			}
		}
	}
	distance := func(state []group.Point) int { // the goal is the identity, so a state of the ball is a word too
		least := 8
		for _, word := range states {
			if back, met := ball[group.Key(group.Perm(word).Apply(state))]; met {
				least = min(least, ball[group.Key(word)]+back)
			}
		}
		return least
	}
	rng, automaton := rand.New(rand.NewPCG(5, 6)), prune.Learn(m.Points, m.Moves, 1<<20, never)
	for range 5 {
		scramble := randomMoves(m, rng, 20)
		state, moves := m.Play(goal, scramble), words.NewReducer(m).AppendInverse(nil, scramble)
		for _, nodes := range []int{0, 500, 21 * 10_000} {
			short := words.Shorten(problem, automaton, state, moves, nodes, never)
			if want := distance(state); !problem.Solved(m.Play(state, short)) || len(short) > len(moves) || nodes > 500 && len(short) != want {
				t.Errorf("%d nodes give %v, at the distance %d", nodes, short, want)
			}
		}
	}
}
