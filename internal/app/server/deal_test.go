package server

import "testing"

func TestDealsTakeRangesAndEach(t *testing.T) {
	s := newServer(t, Config{})
	ask(t, s, "scramble", object{"goal": "C A/T _", "distance": "5-9", "each": 2}).has(200).says(`"length":5`).says(`"length":6`).says(`"labels":["","A","C","T"]`)
	dealt := ask(t, s, "puzzle/scramble", object{"puzzle": "pancake:5", "distance": "0-2", "each": 5}).has(200)
	if states := dealt.object["states"].([]any); len(states) != 1+4+5 {
		t.Error(dealt.text)
	}
	ask(t, s, "scramble", object{"size": "3x3", "each": 2}).has(422).says("with a distance")
	ask(t, s, "scramble", object{"size": "3x3", "distance": 9, "each": 2, "count": 2}).has(422).says("without a count")
	ask(t, s, "puzzle/scramble", object{"puzzle": "pancake:5", "distance": "1-11", "each": 100}).has(422).says("at most 1000")
}

func TestCensusRoutes(t *testing.T) {
	s := newServer(t, Config{})
	ask(t, s, "census", object{"size": "3x3", "hardest": 2}).has(200, "states", "181440", "max_depth", 31).says("8 6 7/2 5 4/3 0 1")
	ask(t, s, "census", object{"size": "3x3", "metric": "multi"}).has(200, "max_depth", 24, "metric", "multi")
	ask(t, s, "census", object{"goal": "C A/T _", "depth": 0}).has(200, "states", "1").says(`"labels":["","A","C","T"]`)
	ask(t, s, "census", object{"size": "4x4"}).has(503).says("2.4 TiB")
	ask(t, s, "census", object{"size": "3x3", "hardest": 1001}).has(422)
	ask(t, s, "puzzle/census", object{"puzzle": "pancake:5", "explain": true}).has(200, "states", "120").says(`"depths":[1,4,12,35,48,20]`).says(`"explain"`)
	ask(t, s, "puzzle/census", object{"puzzle": "pancake:20", "depth": 1}).has(200, "states", "20")
	ask(t, s, "puzzle/census", object{"puzzle": "pancake:13"}).has(503).says("needs")
	ask(t, s, "census", object{"size": "5x5", "depth": 99}).has(200, "stopped", "memory").says(`"depths":[1,2,4,10,26,`)
}
