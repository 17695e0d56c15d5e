package server

import "testing"

func TestSearchIsTraced(t *testing.T) {
	s := newServer(t, Config{})
	type request = map[string]any
	ask(t, s, "search", request{"board": "1 2 3/4 0 6/7 5 8"}).has(200, "moves", "UL", "expanded", 2, "generated", 6, "algorithm", "astar")
	ask(t, s, "search", request{"board": "867254301", "algorithm": "bfs", "max_nodes": 50}).has(200, "stopped", "memory", "optimal", false)
	ask(t, s, "search", request{"board": "1 2 3/4 5 6/7 8 0", "goal": "867254301", "algorithm": "bfs", "count_only": true}).has(200, "length", 31, "tree", []any{})
	ask(t, s, "search", request{"board": "2 1/3 0"}).has(200, "solvable", false)
	ask(t, s, "search", request{"board": "1230", "algorithm": "bfs", "heuristic": "pdb"}).has(422).says("blind")
	ask(t, s, "search", request{"board": "1 2 3 4 5/6 7 8 9 0", "heuristic": "walking"}).has(422).says("4x4")
	ask(t, s, "search", request{"board": "1230", "max_nodes": 1e6}).has(422)
}
