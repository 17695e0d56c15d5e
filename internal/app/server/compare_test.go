package server

import (
	"slices"
	"testing"
)

func TestEstimateAndCompare(t *testing.T) {
	s := newServer(t, Config{})
	const lesson = "7 2 4/5 0 6/8 3 1"
	ask(t, s, "estimate", object{"board": lesson, "id": 7}).has(200, "id", 7, "misplaced", 6, "manhattan", 14, "pdb", 20)
	ask(t, s, "estimate", object{"board": "RATE/YOUR/MIND/PLA", "goal": "RATE/YOUR/MIND/PAL"}).has(200, "misplaced", 2).says(`"pdb":null`).says(`"labels":["","A","D"`)
	ask(t, s, "estimate", object{"board": lesson, "heuristic": "pdb"}).has(422).says("a list of names")
	ask(t, s, "compare", object{"board": lesson, "heuristic": []string{"manhattan"}, "time": 30}).has(200).says(`"expanded":91,"generated":155`)
	ask(t, s, "compare", object{"board": "4 1 3/7 2 6/0 5 8", "goal": "1 2 3/? ? ?/? ? ?", "time": 30}).has(200).says(`"optimal_length":4`)

	ask(t, s, "compare", object{"board": lesson, "goal": "1 2 3/? ? ?/? ? ?", "heuristic": []string{"walking"}}).has(422).says("one goal cell for each tile")
	ask(t, s, "compare", object{"board": "1 2 3 4 5/6 7 8 0 9", "heuristic": []string{"pdb"}}).has(422).says("fit 4x4")
	ask(t, s, "compare", object{"board": lesson, "algorithm": slices.Repeat([]string{"bfs"}, 9)}).has(422).says("at most 8")
	ask(t, s, "compare", object{
		"board": lesson, "heuristic": []string{"misplaced", "manhattan", "linear-conflict", "walking", "pdb"}, "weight": []int{1, 2, 3, 4, 5, 6, 7, 8},
	}).has(422).says("40 searches, not 45")
}
