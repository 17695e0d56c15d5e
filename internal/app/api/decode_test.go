package api

import (
	"strings"
	"testing"
)

func TestDecodeHoldsFieldsToTheirTags(t *testing.T) {
	for _, c := range []struct {
		request any
		text    string
		status  int
		field   string
		message string
	}{
		{new(solveRequest), `{"board"`, 400, "", "not JSON"},
		{new(solveRequest), strings.Repeat(" ", MaxBody+1), 413, "", "too large"},
		{new(solveRequest), `[]`, 422, "", "must be an object"},
		{new(solveRequest), `null`, 422, "board", "is missing"},
		{new(solveRequest), `{"bored": "1230"}`, 422, "bored", "the fields are all, board, goal, id,"},
		{new(solveRequest), `{"board": 1230}`, 422, "board", "must be text or a list, not 1230"},
		{new(solveRequest), `{"board": "1230", "time": "2s"}`, 422, "time", "must be a number"},
		{new(solveRequest), `{"board": "1230", "time": 0}`, 422, "time", "must be above 0"},
		{new(solveRequest), `{"board": "1230", "time": 30.5}`, 422, "time", "must be 30 or less"},
		{new(solveRequest), `{"board": "1230", "optimal": 1}`, 422, "optimal", "true or false"},
		{new(solveRequest), `{"board": "1230", "move_style": "x"}`, 422, "move_style", "is not tile, blank or numbers"},
		{new(solveRequest), `{"board": "1230", "metric": "x"}`, 422, "metric", "the metrics are single and multi"},
		{new(searchRequest), `{"board": "1230", "algorithm": "x"}`, 422, "algorithm", "must be one of bfs, dfs,"},
		{new(scrambleRequest), `{"count": 0}`, 422, "count", "must be 1 or more"},
		{new(scrambleRequest), `{"count": 1.5}`, 422, "count", "a whole number"},
		{new(scrambleRequest), `{"seed": 1.5}`, 422, "seed", "text or a whole number"},
		{new(reviewRequest), `{"board": "1230", "moves": "` + strings.Repeat("U", 100_001) + `"}`, 422, "moves", "at most 100000"},
	} {
		p := NewProblem(shared.decode([]byte(c.text), c.request))
		if p == nil || p.Status != c.status || p.Field != c.field || !strings.Contains(p.Message, c.message) {
			t.Errorf("%.60s gives %+v, want %d, %q and %q", c.text, p, c.status, c.field, c.message)
		}
	}
}

func TestDecodeTakesNullForTheDefaultAndNamesInAnyCase(t *testing.T) {
	var in searchRequest
	err := shared.decode([]byte(`{"Board": [1, 2, 3, 0], "goal": null, "max_nodes": null}`), &in)
	if err != nil || in.Board != "[1, 2, 3, 0]" || in.Goal != "" || in.MaxNodes != 5000 {
		t.Errorf("%+v, %v", in, err)
	}
}

// shared has every limit.
var shared *Lanes

func FuzzDecode(f *testing.F) {
	f.Add(`{"size": "3x3", "count": 2, "seed": 1e21, "time": 0.5, "move_style": "blank"}`)
	f.Fuzz(func(t *testing.T, text string) {
		var in scrambleRequest
		if shared.decode([]byte(text), &in) == nil && (in.Count < 0 || in.Count > 1000 || in.Time < 0 || in.Time > 30) {
			t.Errorf("%+v passed", in)
		}
	})
}
