package laws

import (
	"cmp"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// model is the rules of a puzzle, on the texts of its states. It answers by breadth-first search.
type model struct {
	start  string
	moves  func(state string) []move
	solved func(state string) bool
	// word matches one move of a solution, and gap stands between two.
	word *regexp.Regexp
	gap  string

	edges     map[string][]move
	distances map[string]int
}

type move struct {
	name, to string
	// Two moves along one axis are never next to each other: they would be one move, or pass a state twice.
	axis string
}

const unsolvable = -1

func (m *model) from(state string) []move {
	if m.edges == nil {
		m.edges, m.distances = map[string][]move{}, map[string]int{}
	}
	if m.edges[state] == nil {
		m.edges[state] = m.moves(state)
	}
	return m.edges[state]
}

// reach lists the states that a state leads to, the nearest first, with the number of moves to each.
func (m *model) reach(state string) (states []string, depths map[string]int) {
	states, depths = []string{state}, map[string]int{state: 0}
	for i := 0; i < len(states); i++ {
		for _, mv := range m.from(states[i]) {
			if _, seen := depths[mv.to]; !seen {
				states, depths[mv.to] = append(states, mv.to), depths[states[i]]+1
			}
		}
	}
	return states, depths
}

// distance searches backwards from the solved states among all that a state leads to.
func (m *model) distance(state string) int {
	if d, ok := m.distances[state]; ok {
		return d
	}
	states, _ := m.reach(state)
	var queue []string
	before := map[string][]string{}
	for _, s := range states {
		m.distances[s] = unsolvable
		if m.solved(s) {
			queue, m.distances[s] = append(queue, s), 0
		}
		for _, mv := range m.from(s) {
			before[mv.to] = append(before[mv.to], s)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, s := range before[queue[i]] {
			if m.distances[s] == unsolvable {
				queue, m.distances[s] = append(queue, s), m.distances[queue[i]]+1
			}
		}
	}
	return m.distances[state]
}

// samples returns a solved state, a near one, one half way and a farthest one.
func (m *model) samples() []string {
	states, _ := m.reach(m.start)
	slices.SortStableFunc(states, func(a, b string) int { return cmp.Compare(m.distance(a), m.distance(b)) })
	near := slices.IndexFunc(states, func(s string) bool { return m.distance(s) == 2 })
	return []string{states[0], states[near], states[len(states)/2], states[len(states)-1]}
}

func (m *model) farthest() string { return m.samples()[3] }

func (m *model) length(moves string) int { return len(m.word.FindAllString(moves, -1)) }

func (m *model) join(moves ...string) string { return strings.TrimSpace(strings.Join(moves, m.gap)) }

// solves reports whether some moves are legal and end at a goal.
func (m *model) solves(state, moves string) bool {
	for _, name := range m.word.FindAllString(moves, -1) {
		at := slices.IndexFunc(m.from(state), func(mv move) bool { return mv.name == name })
		if at < 0 {
			return false
		}
		state = m.from(state)[at].to
	}
	return m.solved(state)
}

// next lists the first moves of the shortest solutions, sorted.
func (m *model) next(state string) (names []string) {
	for _, mv := range m.from(state) {
		if m.distance(state) > 0 && m.distance(mv.to) == m.distance(state)-1 {
			names = append(names, mv.name)
		}
	}
	slices.Sort(names)
	return names
}

// solutions lists those of up to slack moves more than the shortest, the shortest first.
// None comes back to a state, and each ends at the first state that is solved.
func (m *model) solutions(state string, slack int) (list []string) {
	most := m.distance(state) + slack
	var extend func(path []string, moves, axis string)
	extend = func(path []string, moves, axis string) {
		at := path[len(path)-1]
		if m.solved(at) {
			list = append(list, moves)
			return
		}
		for _, mv := range m.from(at) {
			if d := m.distance(mv.to); d != unsolvable && len(path)+d <= most && !slices.Contains(path, mv.to) && (axis == "" || mv.axis != axis) {
				extend(append(path, mv.to), m.join(moves, mv.name), mv.axis)
			}
		}
	}
	extend([]string{state}, "", "")
	slices.SortStableFunc(list, func(a, b string) int { return cmp.Compare(m.length(a), m.length(b)) })
	return list
}

// walk makes so many random moves, of which none undoes the one before.
func (m *model) walk(state string, length int, seed uint64) (end, moves string) {
	random, previous, axis := rand.New(rand.NewPCG(seed, 0)), "", ""
	for range length {
		choices := slices.DeleteFunc(slices.Clone(m.from(state)), func(mv move) bool { return mv.to == previous || axis != "" && mv.axis == axis })
		if len(choices) == 0 {
			break
		}
		mv := choices[random.IntN(len(choices))]
		previous, state, axis, moves = state, mv.to, mv.axis, m.join(moves, mv.name)
	}
	return state, moves
}

// detour returns a solution that begins with some random moves.
func (m *model) detour(state string) string {
	for seed := uint64(1); ; seed++ {
		end, moves := m.walk(state, 5, seed)
		rest := m.solutions(end, 0)[0]
		// Two drags of one block in a row could be one move.
		last, _, isDrag := strings.Cut(moves[strings.LastIndex(moves, " ")+1:], ":")
		if !isDrag || !strings.HasPrefix(rest, last+":") {
			return m.join(moves, rest)
		}
	}
}
