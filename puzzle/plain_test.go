package puzzle_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// plain is the obvious model of a definition, which shares no code with the package.
type plain struct {
	puzzle.Definition
	metric search.Metric
}

func (p plain) once(state puzzle.State, m puzzle.Move) puzzle.State {
	next := slices.Clone(state)
	for _, cycle := range m.Cycles {
		for i, cell := range cycle {
			next[cycle[(i+1)%len(cycle)]] = state[cell]
		}
	}
	for cell, twist := range m.Twists {
		label, text, _ := strings.Cut(next[cell], ":")
		if turn, _ := strconv.Atoi(text); text != "?" {
			if next[cell], turn = label, (turn+twist)%p.Orientations; turn > 0 {
				next[cell] += ":" + strconv.Itoa(turn)
			}
		}
	}
	return next
}

func numbered(cells int) (state puzzle.State) {
	for cell := range cells {
		state = append(state, strconv.Itoa(cell+1))
	}
	return state
}

// layers returns the states at each distance from one.
func (p plain) layers(from puzzle.State) (layers [][]puzzle.State) {
	orders := make([]int, len(p.Moves))
	for i, m := range p.Moves {
		for s := numbered(p.Cells); orders[i] == 0 || !slices.Equal(s, numbered(p.Cells)); orders[i]++ {
			s = p.once(s, m)
		}
	}
	seen := map[string]bool{strings.Join(from, " "): true}
	for layer := []puzzle.State{from}; layer != nil; {
		layers, layer = append(layers, layer), nil
		for _, state := range layers[len(layers)-1] {
			for i, m := range p.Moves {
				next := state
				for k := 1; k < orders[i] && (k == 1 || !m.OneWay); k++ {
					next = p.once(next, m)
					if key := strings.Join(next, " "); !seen[key] && (p.metric == puzzle.Powers || k == 1 || k == orders[i]-1) {
						seen[key], layer = true, append(layer, next)
					}
				}
			}
		}
	}
	return layers
}

func matches(state, goal puzzle.State) bool {
	return slices.EqualFunc(state, goal, func(piece, wanted string) bool {
		label, _, _ := strings.Cut(piece, ":")
		return wanted == puzzle.Any || wanted == piece || wanted == label+":?"
	})
}

// distance returns the number of moves to the nearest goal, or −1.
func (p plain) distance(from puzzle.State) int {
	return slices.IndexFunc(p.layers(from), func(layer []puzzle.State) bool {
		return slices.ContainsFunc(layer, func(s puzzle.State) bool {
			return slices.ContainsFunc(p.Goals, func(goal puzzle.State) bool { return matches(s, goal) })
		})
	})
}

// jumble returns the start's pieces in any order and orientation.
func (p plain) jumble(rng *rand.Rand) puzzle.State {
	m := puzzle.Move{Cycles: [][]int{rng.Perm(p.Cells)}, Twists: make([]int, p.Cells)}
	for i := range m.Twists {
		m.Twists[i] = rng.IntN(p.Orientations)
	}
	state := p.once(p.Start, m)
	rng.Shuffle(len(state), func(i, j int) { state[i], state[j] = state[j], state[i] })
	return state
}

// randomPuzzle has some of: one-way moves, orientations, repeated labels, several goals, open cells and symmetry.
func randomPuzzle(rng *rand.Rand, moreCells int) plain {
	p := plain{metric: []search.Metric{puzzle.Powers, puzzle.Quarter}[rng.IntN(2)]}
	p.Orientations = []int{1, 1, 1, 2, 3}[rng.IntN(5)]
	p.Cells = []int{0, 7, 5, 4}[p.Orientations] - rng.IntN(2) + moreCells
	p.Start = numbered(p.Cells)
	if rng.IntN(2) == 0 {
		p.Cells++
		p.Start = nil
		for i := range p.Cells {
			p.Start = append(p.Start, string(rune('a'+i%(p.Cells-3+p.Orientations/3))))
		}
	}
	mirrored := rng.IntN(2) == 0
	for i := range 2 + rng.IntN(2) {
		cells, cut := rng.Perm(p.Cells)[:2+rng.IntN(p.Cells-1)], rng.IntN(3)
		m := puzzle.Move{Name: string(rune('A' + i)), Cycles: [][]int{cells[:cut], cells[cut:]}, OneWay: rng.IntN(5) == 0}
		m.Twists = make([]int, p.Cells)
		for _, cell := range cells {
			m.Twists[cell] = rng.IntN(p.Orientations)
		}
		if p.Moves = append(p.Moves, m); mirrored {
			m.Name, m.Twists, cells = m.Name+"m", slices.Clone(m.Twists), slices.Clone(cells)
			for k := range cells {
				cells[k] = p.Cells - 1 - cells[k]
			}
			slices.Reverse(m.Twists)
			m.Cycles = [][]int{cells[:cut], cells[cut:]}
			p.Moves = append(p.Moves, m)
		}
	}
	if label := p.Start[0]; rng.IntN(3) == 0 && p.Orientations > 1 {
		for i := range p.Start {
			p.Start[i] = strings.Replace(p.Start[i], label, label+":?", 1)
		}
	}
	for range 1 + rng.IntN(4)/2 {
		goal := p.jumble(rng)
		for range rng.IntN(2) * rng.IntN(4) {
			goal[rng.IntN(p.Cells)] = puzzle.Any
		}
		if p.Goals = append(p.Goals, goal); mirrored && rng.IntN(2) == 0 {
			p.Goals = append(p.Goals, slices.Clone(goal))
			slices.Reverse(goal)
		}
	}
	for i, piece := range p.Start { // an orientation that no goal ignores must be given
		if !slices.ContainsFunc(p.Goals, func(goal puzzle.State) bool { return slices.Contains(goal, piece) }) {
			p.Start[i] = strings.TrimSuffix(piece, ":?")
		}
	}
	return p
}

func newSolver(t testing.TB, p *puzzle.Puzzle, without ...search.Reduction) *puzzle.Solver {
	t.Helper()
	solver, err := puzzle.NewSolver(p, solve.Config{NoCache: true, Threads: 2}, without...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = solver.Close() })
	return solver
}

// settings turns each reduction off in turn. Those that solve small puzzles outright
// are also turned off together, so that the search has work to do.
func settings() [][]search.Reduction {
	all := [][]search.Reduction{nil, {puzzle.Membership, puzzle.Orbits}}
	for _, r := range puzzle.Reductions() {
		if all = append(all, []search.Reduction{r}); r != puzzle.Membership && r != puzzle.Patterns {
			all = append(all, []search.Reduction{r, puzzle.Table, puzzle.Greedy})
		}
	}
	return all
}

func TestRandomPuzzlesAgainstPlainSearch(t *testing.T) {
	seeds := uint64(14)
	if testing.Short() {
		seeds = 3
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 1))
			model := randomPuzzle(rng, 0)
			p, err := puzzle.New(model.Definition, model.metric)
			if err != nil {
				t.Fatalf("%+v: %v", model, err)
			}
			checkCounts(t, model, p)
			states := []puzzle.State{model.Start, model.jumble(rng), p.Random(rng)}
			var distances []int
			for _, state := range states {
				distances = append(distances, model.distance(state))
			}
			for _, without := range settings() {
				solver := newSolver(t, p, without...)
				for i, state := range states {
					// Without tables a long solution takes too long to prove.
					if distances[i] < 8 || len(without) < 3 && !slices.Contains(without, puzzle.Table) {
						checkSolution(t, p, solver, state, distances[i], fmt.Sprintf("%+v without %v", model, without))
					}
				}
			}
		})
	}
}

// Puzzles that are too big for the plain search, and big enough for pattern
// databases, are checked against the table of all states.
func TestRandomPuzzlesAgainstWholeTables(t *testing.T) {
	seeds := uint64(20)
	if testing.Short() {
		seeds = 2
	}
	for seed := range seeds {
		rng := rand.New(rand.NewPCG(seed, 2))
		model := randomPuzzle(rng, 2)
		p, err := puzzle.New(model.Definition, model.metric)
		if err != nil {
			t.Fatalf("%+v: %v", model, err)
		}
		folded, _ := newSolver(t, p).CensusWith(t.Context(), puzzle.CensusOptions{})
		flat, _ := newSolver(t, p, puzzle.Symmetry).CensusWith(t.Context(), puzzle.CensusOptions{})
		if len(flat.Depths) == 0 || !slices.Equal(folded.Depths, flat.Depths) {
			t.Fatalf("%+v: census %v with symmetry, %v without", model, folded.Depths, flat.Depths)
		}
		whole, search := newSolver(t, p, puzzle.Patterns, puzzle.Symmetry, puzzle.Pruning, puzzle.Bounds, puzzle.Greedy), newSolver(t, p, puzzle.Table)
		for range 4 {
			state := model.jumble(rng)
			want, err := whole.Solve(t.Context(), state, puzzle.Options{Optimal: true, Ahead: func() int { return 1e9 }})
			if err != nil {
				t.Fatal(err)
			} else if want.Solvable {
				checkSolution(t, p, search, state, len(want.Moves), fmt.Sprintf("%+v", model))
			}
		}
	}
}

func checkCounts(t *testing.T, model plain, p *puzzle.Puzzle) {
	t.Helper()
	layers := model.layers(model.Start)
	var depths []int64
	for _, layer := range layers {
		depths = append(depths, int64(len(layer)))
	}
	for _, without := range [][]search.Reduction{nil, {puzzle.Symmetry}, {puzzle.Parity}, {puzzle.Orbits}} {
		if census, err := newSolver(t, p, without...).CensusWith(t.Context(), puzzle.CensusOptions{}); err != nil || !slices.Equal(census.Depths, depths) {
			t.Fatalf("%+v without %v: census %v, %v; want %v", model, without, census.Depths, err, depths)
		}
	}
	all, reachable := slices.Concat(layers...), 0
	for _, goal := range model.Goals {
		if slices.ContainsFunc(all, func(s puzzle.State) bool { return matches(s, goal) }) {
			reachable++
		}
	}
	if info := infoOf(p); info.States.Int64() != int64(len(all)) || info.ReachableGoals != reachable {
		t.Fatalf("%+v: %+v, want %d states and %d goals", model, info, len(all), reachable)
	}
}

// checkSolution checks a proof against the true distance, which is −1 for an unsolvable state.
// It sets no time limit, so that a slow machine cannot fail it.
func checkSolution(t *testing.T, p *puzzle.Puzzle, solver *puzzle.Solver, state puzzle.State, distance int, what string) {
	t.Helper()
	r, err := solver.Solve(t.Context(), state, puzzle.Options{Optimal: true, Explain: true})
	if err != nil || !r.Decided || r.Solvable != (distance >= 0) || r.Optimal != r.Solvable || r.Solvable && len(r.Moves) != distance {
		t.Fatalf("%s: %v gives %+v, %v; want distance %d", what, state, r, err, distance)
	}
	if end, err := p.Apply(state, r.Moves...); err != nil || p.Solved(end) != r.Solvable || (r.Reason == "") != r.Solvable {
		t.Fatalf("%s: %v ends at %v, %v: %+v", what, state, end, err, r)
	}
}

func infoOf(p *puzzle.Puzzle) puzzle.Info {
	solver := must(puzzle.NewSolver(p, search.Config{NoCache: true}))
	defer solver.Close()
	return must(solver.Info(context.Background()))
}
