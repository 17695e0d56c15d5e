package server

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/taquin/taquin/solve"
)

func TestPuzzleSolveInfoAndScramble(t *testing.T) {
	s := newServer(t, Config{})
	ask(t, s, "puzzle/solve", object{"puzzle": "magic-square", "id": 7}).has(200, "length", 4, "optimal", true, "id", 7)
	ask(t, s, "puzzle/solve", object{"puzzle": "loopover:4x4", "scramble": "Ra2", "quarter": true}).has(200, "length", 2, "metric", "quarter")
	ask(t, s, "puzzle/solve", object{"puzzle": "pancake:4", "state": "2 4 1 3", "goal": "4 ? ? ?"}).has(200, "moves", "F2", "goal", "4 2 1 3")
	ask(t, s, "puzzle/solve", object{"puzzle": "loopover:3x3", "state": "(1,2)"}).has(200, "solvable", false, "length", nil).says("reason")
	ask(t, s, "puzzle/solve", object{"definition": "Group((1,2,3), (1,2));", "state": "2 3 1"}).has(200, "length", 1)
	ask(t, s, "puzzle/info", object{"puzzle": "cube222"}).has(200, "states", "3674160")

	// The two stacks of 6 pancakes that need 7 flips are well known.
	request := object{"puzzle": "pancake:6", "distance": 7, "count": 2, "seed": "today"}
	ask(t, s, "puzzle/scramble", request).has(200, "stopped", nil).says("4 6 2 5 1 3").says("5 3 6 1 4 2")
	request["distance"] = 8
	ask(t, s, "puzzle/scramble", request).has(422).says("greatest distance is 7")
}

func TestBadPuzzleRequestsNameTheirCause(t *testing.T) {
	s := newServer(t, Config{})
	for _, c := range []struct {
		route   string
		request object
		cause   string
	}{
		{"info", object{}, "either"},
		{"info", object{"puzzle": "api_test.go"}, "no built-in"}, // a name is never a file
		{"info", object{"puzzle": "pancake:257"}, "256 cells"},
		{"info", object{"definition": "cells 3\nmove A (1 4)"}, "line 2"},
		{"solve", object{"puzzle": "pancake:4"}, "state"},
		{"solve", object{"puzzle": "pancake:4", "state": "1 2 3 3"}, "body.state"},
		{"solve", object{"puzzle": "pancake:4", "scramble": "F5"}, "body.scramble"},
		{"scramble", object{"puzzle": "pancake:4", "distance": 1, "walk": 1}, "not both"},
		{"scramble", object{"puzzle": "pancake:4", "distance": "far"}, "such as 20-30"},
		{"game/rules", object{"puzzle": "pancake:102"}, "100 moves"},
		{"game/rules", object{"definition": "cells 2\nmove A (1 2)" + strings.Repeat("\ngoal 1 2", 101)}, "100 goals"},
		{"game/deal", object{"puzzle": "pancake:4", "switched": true}, "parity"},
		{"game/gauge", object{"puzzle": "pancake:4", "board": "2 1 3 4", "known": "F3"}, "does not reach"},
		{"game/review", object{"puzzle": "pancake:4", "board": "2 1 3 4", "moves": "F9"}, "F9"},
	} {
		ask(t, s, "puzzle/"+c.route, c.request).has(422).says(c.cause)
	}
}

func TestMorePuzzlesAtOnceThanThereAreSolvers(t *testing.T) {
	s := newServer(t, Config{Solver: solve.Config{Memory: 64 << 20}})
	var clients sync.WaitGroup
	for client := range 6 {
		clients.Go(func() {
			for i := range 5 {
				n := 4 + (client+i)%5
				ask(t, s, "puzzle/solve", object{"puzzle": fmt.Sprint("pancake:", n), "scramble": "F2 F4"}).has(200, "moves", "F4 F2")
			}
		})
	}
	clients.Wait()
}

func TestReviewOfAPuzzleListsWastedMoves(t *testing.T) {
	ask(t, newServer(t, Config{}), "puzzle/game/review", object{"puzzle": "pancake:4", "board": "2 1 3 4", "moves": "F4 F4 F2"}).
		has(200).says(`"wasted":[{"step":1,"better":"F2"}]`)
}
