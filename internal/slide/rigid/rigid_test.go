package rigid

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/search"
)

// mirroredSpec returns random pieces and their mirror images. The first pair must cover a cell and its image.
func mirroredSpec(random *rand.Rand) Spec {
	spec := Spec{Width: 4 + 2*random.IntN(2), Height: 3 + random.IntN(4), Metric: []search.Metric{search.SingleTile, search.Slide, search.Piece}[random.IntN(3)]}
	frame := Layout{width: spec.Width}
	spec.Goal = make([]int, spec.Width*spec.Height)
	taken, blanks := map[int]bool{}, 1+random.IntN(2)
	isFree := func(cell int) bool { return cell < len(spec.Goal) && cell%spec.Width < spec.Width/2 && !taken[cell] }
	for _, at := range random.Perm(len(spec.Goal)) {
		var cells, image []int
		for size := 1 + random.IntN(3); size > 0 && isFree(at); size-- {
			taken[at], cells, image = true, append(cells, at), append(image, frame.reflect(at))
			at += []int{1, spec.Width}[random.IntN(2)]
			if blanks > 0 {
				blanks, cells = blanks-1, nil
				break
			}
		}
		if cells != nil {
			slices.Sort(image)
			name := int(bit(spec.Pieces == nil))
			spec.Pieces = append(spec.Pieces, Piece{cells, name, true, true}, Piece{image, name, true, true})
		}
	}
	at := random.IntN(len(spec.Goal))
	spec.Goal[at], spec.Goal[frame.reflect(at)] = 1, 1
	return spec
}

// plainDistance searches with [Layout.Moves] and a map. It returns never if there is no solution, and −1 after too many states.
func plainDistance(p *Problem, most int) int {
	o := newOrder(p.Layout, p.ranks)
	seen := map[string]bool{string(o.sort(p.Start)): true}
	for depth, layer := 0, []State{p.Start}; len(layer) > 0; depth++ {
		if slices.ContainsFunc(layer, p.Layout.Solved) {
			return depth
		}
		if len(seen) > most {
			return -1
		}
		var next []State
		for _, state := range layer {
			p.Layout.Moves(state, func(piece, to int) {
				child := slices.Clone(state)
				child[piece] = byte(to)
				if key := string(o.sort(child)); !seen[key] {
					seen[key], next = true, append(next, child)
				}
			})
		}
		layer = next
	}
	return never
}

type replayer struct{ *Problem }

func (replayer) Length(moves []Move) int                  { return len(moves) }
func (replayer) Possible(int) bool                        { return true }
func (replayer) Identity() (string, []checkpoint.Pruning) { return "", nil }

func (r replayer) Replay(moves []Move) error {
	state := slices.Clone(r.Start)
	for _, m := range moves {
		moved := -1
		r.Layout.Moves(state, func(piece, to int) {
			if NewMove(int(state[piece]), to) == m {
				moved = piece
			}
		})
		if moved < 0 {
			return errors.New("a move is illegal")
		}
		state[moved] = byte(m.To())
	}
	if !r.Layout.Solved(state) {
		return errors.New("the moves do not reach the goal")
	}
	return nil
}

// The proof forgets from its start, and has outlines at once. A rival may know a solution that is shortest, or nearly so.
func TestProofOfALargePuzzleAgreesWithPlainSearch(t *testing.T) {
	e := &Engine{Resources: anytime.NewResources(search.Config{NoCache: true, Threads: 1})}
	defer e.Close()
	e.Cores.Enter(t.Context())
	defer e.Cores.Leave()
	random, hashed, puzzles := rand.New(rand.NewPCG(1, 2)), 0, 200
	if testing.Short() {
		puzzles = 60
	}
	for i := range puzzles {
		p := NewProblem(mirroredSpec(random))
		want := plainDistance(p, 5000)
		if want < 1 {
			continue
		}
		hashed += int(bit(p.Layout.keyWidth() > keyBits))
		known := 0
		if want < never && i%3 > 0 {
			known = want + i%3 - 1
		}
		run := anytime.Start(t.Context(), e.Resources, replayer{p}, search.Options[Move]{Optimal: true})
		err := e.prove(run, p, func() int { return known }, tuning{forgetAt: 1, outlinesAt: 4, outlineShare: 1})
		r := run.Result()
		run.Stop()
		if want == never && errors.Is(err, ErrUnsolvable) {
			continue
		}
		if err != nil || r.LowerBound != want || !r.Optimal && known != want {
			t.Fatalf("%+v: the distance is %d and a rival knows %d, but the proof gives %+v, %v", p.spec, want, known, r, err)
		}
		if r.Found {
			checkNearby(t, e, p, r.Moves)
		}
	}
	if hashed == 0 {
		t.Error("every layout had exact keys")
	}
}

// checkNearby adds a detour to a shortest solution, which the smallest neighbourhood must take out again.
func checkNearby(t *testing.T, e *Engine, p *Problem, shortest []Move) {
	t.Helper()
	longer := slices.Concat([]Move{shortest[0], NewMove(shortest[0].To(), shortest[0].From())}, shortest)
	moves, _, err := Nearby(t.Context(), p.Layout, p.Start, [][]Move{longer}, Limits{Pool: e.Tables, Memory: 1 << 26, States: 1})
	if err != nil || len(moves) != len(shortest) || (replayer{p}).Replay(moves) != nil {
		t.Fatalf("%+v: near %v is %v, %v", p.spec, longer, moves, err)
	}
}
