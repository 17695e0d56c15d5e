package solve_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/solve"
)

func TestResultsInJSON(t *testing.T) {
	type saved struct {
		solve.Result
		First   board.Move
		Counts  map[board.Move]int
		Verdict board.Verdict
		Size    board.Size
	}
	moves := []board.Move{board.Up, board.Left, board.Down}
	want := saved{
		Result: solve.Result{Found: true, Moves: moves, Metric: solve.MultiTile, Solutions: [][]board.Move{moves}},
		First:  board.Right, Counts: map[board.Move]int{board.Down: 7}, Verdict: board.Verdict{BoardPartition: board.Green},
	}
	var again saved
	want.Size, _ = board.NewSize(4, 3)
	text, _ := json.Marshal(want)
	for _, part := range []string{`"Moves":["up","left","down"]`, `"Metric":"multi"`, `"BoardPartition":"green"`, `"Size":"4x3"`} {
		if !strings.Contains(string(text), part) {
			t.Errorf("%s lacks %s", text, part)
		}
	}
	if err := json.Unmarshal(text, &again); err != nil || !reflect.DeepEqual(again, want) {
		t.Errorf("%s gives %+v, %v", text, again, err)
	}
	for _, bad := range []string{
		`{"Moves":["north"]}`, `{"Moves":[200]}`, `{"First":200}`, `{"First":"200"}`, `{"First":2}`, `{"First":""}`, `{"Counts":{"9":1}}`,
		`{"Metric":"both"}`, `{"Metric":7}`, `{"Metric":"7"}`, `{"Verdict":{"BoardPartition":3}}`, `{"Verdict":{"BoardPartition":true}}`,
		`{"Size":"4x0"}`, `{"Size":4}`, `{"Size":{}}`, `{"Size":{"width":4,"height":4}}`, `{"Size":[4,4]}`,
	} {
		if json.Unmarshal([]byte(bad), &again) == nil {
			t.Errorf("%s was read", bad)
		}
	}
	for _, nameless := range []any{board.Move(4), board.Partition(3)} {
		if text, err := json.Marshal(nameless); err == nil {
			t.Errorf("%v was written as %s", nameless, text)
		}
	}
}
