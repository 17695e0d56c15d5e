package laws

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/verify"
)

// blocking returns the subjects of a layout of blocks. No two pieces that the goal ignores may be alike, since a census would take them for one.
func blocking(pieces, start, goal string) (subjects []*subject) {
	for _, metric := range []string{"single", "slide", "piece"} {
		s := &subject{name: pieces + "," + metric, stateField: "board", slack: 1, dealing: fields{"reachable": true}}
		s.puzzle = fields{"board": start, "goal": goal, "pieces": pieces, "metric": metric}
		s.model = &model{start: start, word: regexp.MustCompile(`\S+`), gap: " "}
		s.solved = func(state string) bool { return misplaced(state, goal) == 0 }
		s.moves = func(state string) (moves []move) {
			for _, label := range slices.Compact(slices.Sorted(slices.Values(cellsOf(state)))) {
				if label != "." && label != "=" {
					moves = append(moves, drags(state, label, pieces == "cars", metric)...)
				}
			}
			return moves
		}
		s.census = func() ([]int, func(string) int) {
			states, _ := s.reach(start)
			return tally(states, s.distance), s.distance
		}
		s.own = func(state string, _ []string) string {
			return like(state, strings.Split(strings.ReplaceAll(state, "/", ""), ""))
		}
		subjects = append(subjects, s)
	}
	return subjects
}

// drags lists the moves of one piece: one to each place, by the first of its shortest paths.
func drags(state, label string, isCar bool, metric string) []move {
	ways := "UDLR"
	if isCar && strings.Contains(state, label+" "+label) {
		ways = "LR"
	} else if isCar {
		ways = "UD"
	}
	moves := []move{{name: label + ":", to: state}}
	for i := 0; i < len(moves); i++ {
		for _, way := range strings.Split(ways, "") {
			to := shifted(moves[i].to, label, way)
			goesOn := i == 0 || metric == "piece" || metric == "slide" && strings.HasSuffix(moves[i].name, way)
			if !goesOn || to == "" || slices.ContainsFunc(moves, func(m move) bool { return m.to == to }) {
				continue
			}
			line := map[string]string{"U": "column", "D": "column", "L": "row", "R": "row"}[way]
			axis := map[string]string{"piece": label, "slide": label + line}[metric]
			moves = append(moves, move{name: moves[i].name + way, to: to, axis: axis})
		}
	}
	return moves[1:]
}

// shifted returns the state after a piece has gone one cell, or "" if it cannot.
func shifted(state, label, way string) string {
	before, after := cellsOf(state), cellsOf(strings.ReplaceAll(state, label, "."))
	height := strings.Count(state, "/") + 1
	width := len(before) / height
	for at, cell := range before {
		if cell != label {
			continue
		}
		x, y := at%width+map[string]int{"L": -1, "R": 1}[way], at/width+map[string]int{"U": -1, "D": 1}[way]
		if x < 0 || x >= width || y < 0 || y >= height || after[y*width+x] != "." {
			return ""
		}
		after[y*width+x] = label
	}
	return like(state, after)
}

func askBlocks(ctx context.Context, solver *blocks.Solver, verb string, in request) (fields, error) {
	b, err := blocks.Parse(in.Board, blocks.Pieces(in.Pieces))
	if err != nil {
		return nil, err
	}
	goal, err := blocks.ParseGoal(b, in.Goal)
	if err != nil {
		return nil, err
	}
	metric := search.Metric(in.Metric)
	k := solver.Kind(b, goal, metric)
	return library[blocks.Board, blocks.Move]{
		Kind: k, Dealer: solver.Dealer(b, goal, metric),
		census: func(ctx context.Context, o kind.CensusOptions) (kind.Census[blocks.Board], error) {
			return solver.Census(ctx, b, goal, metric, o)
		},
		extract: func(b blocks.Board, prose string) (string, error) { return verify.ExtractSteps(k, b, prose) },
		head:    func(b blocks.Board) fields { return fields{"board": b.String(), "goal": goal.String()} },
	}.ask(ctx, verb, b, in)
}
