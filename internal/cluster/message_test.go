package cluster

import (
	"encoding/json"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func FuzzAnswer(f *testing.F) {
	b, goal := boardtest.Parse(f, "1 2 3/4 0 6/7 5 8"), boardtest.Parse(f, "1 2 3/4 5 6/7 8 0")
	seed, _ := json.Marshal(answer{Whole: &wholeOutcome{Moves: []byte{byte(board.Up), byte(board.Left)}, LowerBound: 2}})
	f.Add(seed)
	f.Add([]byte(`{"whole":{"moves":[200,7],"lower_bound":2}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var a answer
		if json.Unmarshal(data, &a) != nil || a.Whole == nil {
			return
		}
		r, err := a.Whole.result(b, goal)
		if err == nil && r.Found && (r.LowerBound > len(r.Moves) || board.Replay(b, goal, r.Moves) != nil) {
			t.Errorf("accepted %+v", r)
		}
	})
}
