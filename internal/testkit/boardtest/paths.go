package boardtest

import "github.com/taquin/taquin/board"

// Reached is a board with its distance from a goal and its number of shortest solutions.
type Reached struct {
	Board           board.Board
	Distance, Paths int
}

// Reach returns every board that can reach goal, the nearest first, by a plain
// breadth-first search. If multi is set, a move slides any number of tiles.
func Reach(goal board.Board, multi bool) []Reached {
	all, index := []Reached{{goal, 0, 1}}, map[uint64]int{Key(goal): 0}
	for i := 0; i < len(all); i++ {
		from := all[i]
		for m := range board.Down + 1 {
			for next, err := from.Board.Apply(m); err == nil; next, err = next.Apply(m) {
				if at, seen := index[Key(next)]; !seen {
					index[Key(next)] = len(all)
					all = append(all, Reached{next, from.Distance + 1, from.Paths})
				} else if all[at].Distance == from.Distance+1 {
					all[at].Paths += from.Paths
				}
				if !multi {
					break
				}
			}
		}
	}
	return all
}

// Layers returns the boards at each distance from goal, up to depth, by a plain
// breadth-first search.
func Layers(goal board.Board, depth int) [][]board.Board {
	layers, seen := [][]board.Board{{goal}}, map[string]bool{goal.String(): true}
	for len(layers) <= depth {
		var layer []board.Board
		for _, b := range layers[len(layers)-1] {
			for m := board.Up; m <= board.Down; m++ {
				if next, err := b.Apply(m); err == nil && !seen[next.String()] {
					seen[next.String()], layer = true, append(layer, next)
				}
			}
		}
		if layer == nil {
			break
		}
		layers = append(layers, layer)
	}
	return layers
}
