package browsertest

import (
	"slices"
	"strings"
)

// Sliding blocks by plain breadth-first search, which shares nothing with the engine or the page.
// A board has a character for each cell, as in "AAB/..B".

// A trip takes a piece along a path.
type trip struct {
	label byte
	path  string
}

type plainBlocks struct{ pieces, metric, goal string }

// step moves a piece by a cell.
func (p plainBlocks) step(b string, label byte, way rune) (next string, legal bool) {
	row := strings.Index(b, "/") + 1
	by := map[rune]int{'U': -row, 'D': row, 'L': -1, 'R': 1}[way]
	lying := strings.Contains(b, string([]byte{label, label}))
	if p.pieces == "cars" && lying != (way == 'L' || way == 'R') {
		return b, false
	}
	cells := []byte(strings.ReplaceAll(b, string(label), "."))
	for at := range b {
		if b[at] != label {
			continue
		}
		if at+by < 0 || at+by >= len(b) || cells[at+by] != '.' {
			return b, false
		}
		cells[at+by] = label
	}
	return string(cells), true
}

// moves lists the moves of the metric, and the board after each.
func (p plainBlocks) moves(b string) (trips []trip, boards []string) {
	for at, label := range []byte(b) {
		if label < 'A' || strings.IndexByte(b, label) < at {
			continue
		}
		paths, places := []string{""}, []string{b}
		for i := 0; i < len(places); i++ {
			for _, way := range "UDLR" {
				goesOn := p.metric == "piece" || p.metric == "slide" && strings.HasSuffix(paths[i], string(way))
				if i > 0 && !goesOn {
					continue
				}
				if next, _ := p.step(places[i], label, way); !slices.Contains(places, next) {
					paths, places = append(paths, paths[i]+string(way)), append(places, next)
					trips, boards = append(trips, trip{label, paths[len(paths)-1]}), append(boards, next)
				}
			}
		}
	}
	return trips, boards
}

// key names the pieces that the goal does not show in the order of their first cells, so that those of one shape are alike.
func (p plainBlocks) key(b string) string {
	var seen []rune
	return strings.Map(func(label rune) rune {
		if label < 'A' || strings.ContainsRune(p.goal, label) {
			return label
		}
		if !slices.Contains(seen, label) {
			seen = append(seen, label)
		}
		return 'a' + rune(slices.Index(seen, label))
	}, b)
}

func (p plainBlocks) solved(b string) bool {
	for at := range b {
		if p.goal[at] != '?' && p.goal[at] != b[at] {
			return false
		}
	}
	return true
}

// distances returns the distance from the goal of each board that a start can reach.
func (p plainBlocks) distances(start string) func(b string) int {
	var queue []string
	distances, neighbours := map[string]int{}, map[string][]string{}
	for waiting := []string{p.key(start)}; len(waiting) > 0; waiting = waiting[1:] {
		b := waiting[0]
		if neighbours[b] != nil {
			continue
		}
		_, boards := p.moves(b)
		for _, next := range boards {
			neighbours[b] = append(neighbours[b], p.key(next))
		}
		waiting = append(waiting, neighbours[b]...)
		if p.solved(b) {
			distances[b], queue = 0, append(queue, b)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range neighbours[queue[0]] {
			if _, seen := distances[next]; !seen {
				distances[next], queue = distances[queue[0]]+1, append(queue, next)
			}
		}
	}
	return func(b string) int { return distances[p.key(b)] }
}

// nearer returns the last of the moves that lead towards the goal. The engine prefers the first.
func (p plainBlocks) nearer(b string, distance func(string) int) (best trip, after string) {
	trips, boards := p.moves(b)
	for i, next := range boards {
		if distance(next) < distance(b) {
			best, after = trips[i], next
		}
	}
	return best, after
}
