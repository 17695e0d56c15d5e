package textbook

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
)

// Algorithm names a search.
type Algorithm string

// The searches.
const (
	BreadthFirst       Algorithm = "bfs"
	DepthFirst         Algorithm = "dfs"
	IterativeDeepening Algorithm = "iddfs"
	Bidirectional      Algorithm = "bidirectional"
	Greedy             Algorithm = "greedy"
	AStar              Algorithm = "astar"
	WeightedAStar      Algorithm = "weighted-astar"
	IDAStar            Algorithm = "idastar"
)

// Algorithms lists the searches, the blind ones first.
var Algorithms = []Algorithm{BreadthFirst, DepthFirst, IterativeDeepening, Bidirectional, Greedy, AStar, WeightedAStar, IDAStar}

// otherNames holds what courses call the searches, without hyphens.
var otherNames = map[string]Algorithm{
	"breadthfirst": BreadthFirst, "depthfirst": DepthFirst, "ids": IterativeDeepening, "dfid": IterativeDeepening,
	"iterativedeepening": IterativeDeepening, "bidi": Bidirectional, "gbfs": Greedy, "ast": AStar,
	"wastar": WeightedAStar, "weighted": WeightedAStar, "ida": IDAStar,
}

// Informed reports whether the search uses a heuristic.
func (a Algorithm) Informed() bool {
	return a == Greedy || a == AStar || a == WeightedAStar || a == IDAStar
}

// Proves reports whether the search's solutions are always shortest.
func (a Algorithm) Proves() bool { return a != DepthFirst && a != Greedy && a != WeightedAStar }

// ParseAlgorithm reads a search's name, or another that it commonly has, such as "A*".
func ParseAlgorithm(text string) (Algorithm, error) {
	if a, ok := otherNames[bare(text)]; ok {
		return a, nil
	}
	return choose(text, Algorithms)
}

// Heuristic names an estimate of the moves that are left. Each is consistent:
// a move changes it by at most 1, so it never overestimates.
type Heuristic string

// The heuristics.
const (
	Misplaced      Heuristic = "misplaced"
	Manhattan      Heuristic = "manhattan"
	LinearConflict Heuristic = "linear-conflict"
	Walking        Heuristic = "walking"
	PDB            Heuristic = "pdb"
)

// Heuristics lists the heuristics, the weakest first.
var Heuristics = []Heuristic{Misplaced, Manhattan, LinearConflict, Walking, PDB}

// Tabled reports whether the heuristic needs tables.
func (h Heuristic) Tabled() bool { return h == Walking || h == PDB }

// ParseHeuristic reads a heuristic's name.
func ParseHeuristic(text string) (Heuristic, error) {
	if bare(text) == "hamming" {
		return Misplaced, nil
	}
	return choose(text, Heuristics)
}

func bare(name string) string {
	return strings.NewReplacer("-", "", "_", "", " ", "", "*", "star").Replace(strings.ToLower(name))
}

func choose[T ~string](text string, choices []T) (T, error) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
		if bare(text) == bare(names[i]) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("%.30q is not one of %s", text, strings.Join(names, ", "))
}

// Order is the order in which the moves from a board are tried.
type Order [4]board.Move

// DefaultOrder moves the blank up, down, left, right, as most courses do.
var DefaultOrder = Order{board.Down, board.Up, board.Right, board.Left}

// letters is indexed by [board.Move].
const letters = "ULRD"

// ParseOrder reads the four letters U, D, L and R, as directions of the tile or of the blank.
func ParseOrder(text string, ofBlank bool) (Order, error) {
	var order Order
	text = strings.ToUpper(strings.NewReplacer(",", "", " ", "").Replace(text))
	if string(slices.Sorted(slices.Values([]byte(text)))) != "DLRU" {
		return order, errors.New("a move order has each of U, D, L and R once, such as UDLR")
	}
	for i := range order {
		order[i] = board.Move(strings.IndexByte(letters, text[i]))
		if ofBlank {
			order[i] = order[i].Reverse()
		}
	}
	return order, nil
}

// Format returns what [ParseOrder] reads.
func (o Order) Format(ofBlank bool) string {
	var text []byte
	for _, m := range o {
		if ofBlank {
			m = m.Reverse()
		}
		text = append(text, letters[m])
	}
	return string(text)
}

// The weights of [WeightedAStar].
const (
	DefaultWeight = 2
	MaxWeight     = 1000
)

// Method is a search with its settings.
type Method struct {
	Algorithm Algorithm
	Heuristic Heuristic // empty for a blind search
	Weight    float64   // of h; 0 for all but WeightedAStar
	Order     Order
}

// Complete fills in the defaults, and refuses a setting that the search would ignore.
func (m Method) Complete() (Method, error) {
	if m.Algorithm == "" {
		m.Algorithm = AStar
		if m.Weight != 0 {
			m.Algorithm = WeightedAStar
		}
	}
	if m.Heuristic == "" && m.Algorithm.Informed() {
		m.Heuristic = Manhattan
	}
	if m.Weight == 0 && m.Algorithm == WeightedAStar {
		m.Weight = DefaultWeight
	}
	if m.Order == (Order{}) {
		m.Order = DefaultOrder
	}
	switch {
	case !slices.Contains(Algorithms, m.Algorithm):
		return m, fmt.Errorf("there is no search %.30q", m.Algorithm)
	case !slices.Equal(slices.Sorted(slices.Values(m.Order[:])), []board.Move{0, 1, 2, 3}):
		return m, fmt.Errorf("the order %v does not have each move once", m.Order)
	case m.Heuristic != "" && !m.Algorithm.Informed():
		return m, fmt.Errorf("%s is a blind search, and takes no heuristic", m.Algorithm)
	case m.Weight != 0 && m.Algorithm != WeightedAStar:
		return m, fmt.Errorf("only %s takes a weight", WeightedAStar)
	case m.Weight != 0 && !(m.Weight >= 1 && m.Weight <= MaxWeight):
		return m, fmt.Errorf("the weight must be from 1 to %d", MaxWeight)
	}
	return m, nil
}

// String names the method, such as "bfs", "astar:manhattan" or "weighted-astar:pdb:1.5".
func (m Method) String() string {
	name := string(m.Algorithm)
	if m.Heuristic != "" {
		name += ":" + string(m.Heuristic)
	}
	if m.Weight != 0 {
		name += fmt.Sprintf(":%g", m.Weight)
	}
	return name
}

// f returns the value by which the search ranks a node.
func (m Method) f(n *node) float64 {
	switch m.Algorithm {
	case Greedy:
		return float64(n.h)
	case WeightedAStar:
		// The conversion forbids a fused multiply-add, so ties fall alike on every processor.
		return float64(n.g) + float64(m.Weight*float64(n.h))
	}
	return float64(n.g + n.h)
}
