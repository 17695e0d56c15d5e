package cluster

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// answers are for a board that U L solves, with whether each can be true.
var answers = map[string]bool{
	`{"solvable":true,"moves":"UL","lower_bound":2}`:                      true,
	`{"solvable":true,"moves":"ULRL","lower_bound":2,"stopped":"time"}`:   true,
	`{"solvable":true,"moves":"UL","lower_bound":4}`:                      false,
	`{"solvable":true,"moves":"U","lower_bound":1}`:                       false,
	`{"solvable":true,"moves":"","lower_bound":0}`:                        false,
	`{"solvable":true,"moves":"UU","lower_bound":2}`:                      false,
	`{"solvable":true,"moves":"UL","restricted":"L","lower_bound":2}`:     false,
	`{"solvable":false,"moves":"UL","lower_bound":2}`:                     false,
	`{"solvable":true,"moves":"ULRL","lower_bound":2,"stopped":"sleepy"}`: false,
	`{"reason":"\u001b[2J"}`:                                              false,
}

func FuzzAnswer(f *testing.F) {
	b, goal := boardtest.Parse(f, "1 2 3/4 0 6/7 5 8"), boardtest.Parse(f, "1 2 3/4 5 6/7 8 0")
	solver := solve.New(search.Config{NoCache: true})
	defer solver.Close()
	for text := range answers {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var w wholeOutcome
		if json.Unmarshal([]byte(text), &w) != nil {
			return
		}
		r, err := checked(solver.Kind(goal, ""), b, &w)
		if err == nil && r.Found && (r.LowerBound > len(r.Moves) || board.Replay(b, goal, r.Moves) != nil) {
			t.Errorf("accepted %+v", r)
		}
		if possible, known := answers[text]; known && possible != (err == nil) {
			t.Errorf("%s: %v", text, err)
		}
	})
}

// FuzzTask checks that no task makes a worker panic, and that only the first two seeds are answered.
func FuzzTask(f *testing.F) {
	pancakes, err := puzzle.Builtin("pancake:4", puzzle.Powers)
	if err != nil {
		f.Fatal(err)
	}
	boards, states := problem{Kind: slidingKind, Puzzle: "1 1/? 0"}, problem{Kind: permutingKind, Puzzle: pancakes.Export()}
	sound := map[string]bool{}
	for i, t := range []task{
		{problem: boards, State: "0 1/1 2"},
		{problem: states, State: "2 1 4 3"},
		{problem: boards, State: "0 1 2/3 4 5"},
		{problem: boards, State: "0 1/1 2", limits: limits{Known: "DD"}},
		{problem: boards, State: "0 1/1 2", limits: limits{Time: -1}},
		{problem: states, State: "2 1 4 4"},
		{problem: states, State: "2 1 4 3", limits: limits{Fix: []string{"9"}}},
		{problem: problem{Kind: permutingKind, Puzzle: "{}"}, State: "1"},
		{problem: problem{Kind: "other"}},
		{problem: boards, State: "0 1/1 2", Bound: 1, Units: [][]byte{{0, 3}}},
	} {
		t.Protocol = protocol
		text, _ := json.Marshal(t)
		f.Add(string(text))
		sound[string(text)] = i < 2
	}
	engine, free := NewEngine(search.Config{NoCache: true, Threads: 1, Memory: 64 << 20})
	f.Cleanup(free)
	f.Fuzz(func(t *testing.T, text string) {
		read, err := readTask([]byte(text))
		if err != nil {
			return
		}
		for _, path := range read.Units {
			if len(path) > read.Bound {
				t.Fatalf("a unit of %d moves was read, with the bound %d", len(path), read.Bound)
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		want, known := sound[text]
		if !known {
			defer time.AfterFunc(time.Second, cancel).Stop()
		}
		if w, err := engine.solve(ctx, read, nil); known && want != (err == nil && w.Moves != nil) {
			t.Errorf("%s: %+v, %v", text, w, err)
		}
	})
}
