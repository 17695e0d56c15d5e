package server

import (
	"testing"

	"github.com/taquin/taquin/internal/testkit/boardtest"
)

const firstRow = "1 2 3/? ? ?/? ? ?"

func TestVariantsAreSolvedOrRefusedByName(t *testing.T) {
	s := newServer(t, Config{})
	ask(t, s, "solve", object{"board": "1 2 1/2 0 2/1 2 1", "goal": "1 1 1/1 2 2/2 2 0"}).has(200, "length", 12, "optimal", true)
	ask(t, s, "check", object{"board": "RATE/YOUR/MIND/PLA", "goal": "RATE/YOUR/MIND/PAL"}).has(200, "solvable", true, "goal_partition", nil)
	ask(t, s, "verify", object{"board": "1 2 3/4 = 5/6 0 7", "moves": "D", "move_style": "tile"}).has(200, "illegal_at", 1)
	ask(t, s, "scramble", object{"goal": firstRow, "distance": 9}).has(200).says(`"length":9`)
	ask(t, s, "solve", object{"board": "1 2 3/4 4 6/7 8 0"}).has(422).says("4")
	ask(t, s, "solve", object{"board": "1 2 3/4 = 5/0 6 7", "metric": "multi"}).has(200, "length", 1, "moves", "LL")
	ask(t, s, "search", object{"board": "1 2 3/4 = 5/6 0 7"}).has(200, "length", 1)
}

func TestVariantGames(t *testing.T) {
	s := newServer(t, Config{})
	dealt := ask(t, s, "game/deal", object{"goal": firstRow, "distance": 12}).has(200, "length", 12, "lower_bound", 12, "partition", nil)
	b := dealt.says("leaves cells open").object["board"].(string)
	if d := boardtest.Nearest(boardtest.VariantLayers(boardtest.Parse(t, b)), boardtest.Parse(t, firstRow)); d != 12 {
		t.Errorf("%s is %d moves from its goal", b, d)
	}
	ask(t, s, "game/review", object{"board": b, "goal": firstRow, "moves": dealt.object["moves"]}).has(200).says(`"wasted":[]`)
	ask(t, s, "game/gauge", object{"board": b, "goal": firstRow}).says(`"lower_bound":12,"length":12`)
	ask(t, s, "game/partition", object{"board": b, "goal": firstRow}).has(422).says("leaves cells open")
	ask(t, s, "game/goal", object{"board": b, "goal": firstRow, "cell": 0}).has(422).says("no blank")

	walled := object{"board": "1 2 3/4 5 6/= 0 7"}
	ask(t, s, "game/open", walled).has(200, "goal", "1 2 3/4 5 6/= 7 0", "partition", "blue", "shuffled_stop", false)
	ask(t, s, "game/partition", walled).has(200, "board", "2 1 3/4 5 6/= 0 7", "partition", "green")
	walled["cell"] = 7
	ask(t, s, "game/goal", walled).has(200, "length", 0)
	walled["cell"] = 6
	ask(t, s, "game/goal", walled).has(422).says("walls")

	ask(t, s, "game/open", object{"board": "RATE/YOUR/MIND/PLA", "goal": "RATE/YOUR/MIND/PAL"}).has(200, "shuffled_stop", true).says(`"labels":["","A","D"`)
	ask(t, s, "game/open", object{"board": "1 2 3/4 = 5/7 6 0"}).has(422).says("loop")
	ask(t, s, "game/slider", object{"goal": "? ?/? ?"}).has(200, "max_distance", 0)
	ask(t, s, "game/deal", object{"goal": "? ?/? ?"}).has(422).says("no board to deal")
}

func TestGamesKeepTheirLabels(t *testing.T) {
	const goal, labels = "C A T/D O _/S E G", `"labels":["","A","C","D","E","G","O","S","T"]`
	s, given := newServer(t, Config{}), object{"board": "C A T/D _ O/S E G", "goal": goal}
	ask(t, s, "game/open", given).has(200, "board", "2 1 8/3 0 6/7 4 5").says(labels)
	ask(t, s, "game/partition", given).has(200, "board", "1 2 8/3 0 6/7 4 5").says(labels)
	given["cell"] = 0
	ask(t, s, "game/goal", given).has(200).says(labels)
	ask(t, s, "game/deal", object{"goal": goal, "distance": 3}).has(200, "goal", "2 1 8/3 6 0/7 4 5", "length", 3).says(labels)
}
