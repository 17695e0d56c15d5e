package server

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/api"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func TestSolveCheckAndVerify(t *testing.T) {
	s := newServer(t, Config{})
	ask(t, s, "solve", object{"board": "8 6 7/2 5 4/3 0 1"}).has(200, "length", 31, "optimal", true, "goal", last3, "stopped", nil)
	ask(t, s, "solve", `{"board": [[1,2,3],[4,0,6],[7,5,8]], "goal": null, "move_style": "numbers", "id": 12345678901234567891}`).
		has(200, "moves", "5 8").says(`"id":12345678901234567891`)
	ask(t, s, "solve", object{"board": []int{1, 0, 2, 3, 4, 5}, "size": "3x2", "goal": "first"}).has(200, "moves", "R")
	ask(t, s, "solve", object{"board": "1 2 3/4 5 6/8 7 0"}).has(200, "solvable", false, "length", nil).says("reason")
	ask(t, s, "solve", object{"board": hard, "time": 1e-12}).has(200, "solvable", true, "optimal", false, "stopped", "time")
	ask(t, s, "solve", object{"board": "1 2 3/4 5 6/0 7 8", "metric": "multi"}).has(200, "length", 1, "moves", "LL", "metric", "multi")
	ask(t, s, "solve", object{"board": last3, "time": 31}).has(422).says(`"location":"body.time"`)
	ask(t, s, "check", object{"board": "2 1/3 0", "explain": true}).has(200, "board_partition", "green").says("inversion")
	ask(t, s, "verify", object{"board": "1 2 3/4 0 6/7 5 8", "moves": "LRUL"}).has(200, "solves", true, "excess", 2)
	ask(t, s, "verify", object{"board": "1 2 3/4 0 6/7 5 8", "moves": "UU"}).has(200, "solves", false, "illegal_at", 2)
}

func TestEverySolutionAndTheBestFirstMoves(t *testing.T) {
	s := newServer(t, Config{})
	const opposite = "0 3/2 1" // the 12 boards of 2×2 form a ring, and this one lies across from the goal
	ask(t, s, "solve", object{"board": opposite, "all": true, "next": true}).
		has(200, "solutions", []string{"ULDRUL", "LURDLU"}, "all_listed", true, "next_moves", []string{"U", "L"})
	ask(t, s, "solve", object{"board": opposite, "all": true, "limit": 1}).has(200, "solutions", []string{"ULDRUL"}, "all_listed", false)
	ask(t, s, "solve", object{"board": "1 2 3/4 5 6/0 7 8", "next": true, "metric": "multi", "move_style": "numbers"}).has(200, "next_moves", []string{"7 8"})
	ask(t, s, "solve", object{"board": hard, "all": true, "next": true, "time": 1e-3}).has(200, "next_moves", nil, "all_listed", false)
}

func TestImproveAndVerifyInEitherMetric(t *testing.T) {
	s := newServer(t, Config{})
	request := object{"board": "1 2 3/4 5 6/0 7 8", "moves": "L2 R L", "id": 7}
	ask(t, s, "improve", request).has(200, "id", 7, "moves", "LL", "optimal", true, "original_length", 4, "saved", 2, "wasted", []int{3})
	request["metric"] = "multi"
	ask(t, s, "improve", request).has(200, "length", 1, "metric", "multi", "original_length", 3, "wasted", nil)
	ask(t, s, "verify", request).has(200, "length", 3, "optimal_length", 1, "metric", "multi", "remaining", 0)
	ask(t, s, "improve", object{"board": "1 2 3/4 5 6/0 7 8", "moves": "7 8 8 8", "local": true}).has(200, "moves", "7 8", "saved_locally", 2)
}

func TestScramble(t *testing.T) {
	s := newServer(t, Config{})
	goal := board.Snail(boardtest.Size(t, "3x2"))
	distances := boardtest.Distances(goal)
	request := object{"size": "3x2", "goal": "snail", "distance": "12-14", "count": 5, "seed": "today"}
	dealt := ask(t, s, "scramble", request).has(200, "stopped", nil)
	rows := dealt.object["boards"].([]any)
	for _, row := range rows {
		d := distances[boardtest.Key(boardtest.Parse(t, row.(object)["board"].(string)))]
		if d < 12 || d > 14 || row.(object)["length"] != float64(d) {
			t.Errorf("%v is %d away", row, d)
		}
	}
	if again := ask(t, s, "scramble", request); len(rows) != 5 || again.text != dealt.text {
		t.Errorf("one seed gave %s and %s", dealt.text, again.text)
	}
	ask(t, s, "scramble", `{"size": "9x9", "seed": 18446744073709551615}`).has(200).says(`"seed":"18446744073709551615"`)
	late := ask(t, s, "scramble", object{"size": "6x6", "distance": 118, "time": 0.05}).has(503)
	if late.header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	s := newServer(t, Config{})
	wide := board.Last(boardtest.Size(t, "51x2")).String()
	for _, c := range []struct {
		route   string
		request any
		status  int
		cause   string
	}{
		{"solve", "", 400, "body"},
		{"solve", `{"board":`, 400, "JSON"},
		{"solve", object{"board": strings.Repeat(" ", api.MaxBody)}, 413, "too large"},
		{"solve", object{}, 422, "board"},
		{"solve", object{"board": nil}, 422, "board"},
		{"solve", object{"board": last3, "gaol": "first"}, 422, "gaol"},
		{"solve", object{"board": "1 2 3\n4 five 6"}, 422, "line 2"},
		{"solve", object{"board": "1 2/3 0\n1 2/0 3"}, 422, "second board"},
		{"solve", object{"board": last3, "goal": "1 2/3 0"}, 422, "size"},
		{"solve", object{"board": last3, "goal": "snake"}, 422, "goal"},
		{"solve", object{"board": last3, "time": 31}, 422, "30"},
		{"solve", object{"board": last3, "lower_bound": 40}, 422, "lower_bound"}, // no client's word makes a proof
		{"check", object{"board": wide}, 422, "50x50"},
		{"verify", object{"board": last3, "moves": "UX"}, 422, "moves"},
		{"verify", object{"board": last3, "moves": "", "metric": "both"}, 422, "metric"},
		{"solve", object{"board": last3, "limit": 5}, 422, "limit needs all"},
		{"solve", object{"board": last3, "all": true, "limit": 1001}, 422, "1000"},
		{"solve", object{"board": last3, "slack": 2}, 422, "slack needs all"},
		{"improve", object{"board": last3, "moves": "D"}, 422, "do not end at the goal"},
		{"improve", object{"board": last3, "moves": "U", "move_style": "tile"}, 422, "illegal"},
		{"improve", object{"board": last3, "moves": strings.Repeat("R2L2", 250_001)}, 422, "1000000 moves"},
		{"scramble", object{}, 422, "size"},
		{"scramble", object{"size": "1000x1000"}, 422, "50x50"},
		{"scramble", object{"size": "3x3", "count": 1001}, 422, "1000"},
		{"scramble", object{"size": "3x3", "distance": 32}, 422, "31"},
		{"game/open", object{"board": "2 1/3 0"}, 422, "cannot reach"},
		{"game/deal", object{"size": "21x2"}, 422, "from 2 to 20"},
		{"game/goal", object{"board": last3, "cell": 9}, 422, "no cell 9"},
		{"game/gauge", object{"board": last3, "known": "D"}, 422, "does not reach"},
		{"game/review", object{"board": last3, "moves": "D"}, 422, "do not reach"},
	} {
		ask(t, s, c.route, c.request).has(c.status).says(c.cause)
	}
}

func TestGameRoutes(t *testing.T) {
	s := newServer(t, Config{})
	ask(t, s, "game/deal", object{"size": "3x3", "goal": "snail", "distance": 31}).
		has(200, "length", 30, "lower_bound", 30, "max_distance", 30, "shuffled_stop", false, "goal_name", "snail")
	ask(t, s, "game/deal", object{"size": "8x8"}).has(200, "length", nil, "shuffled_stop", true)
	if r := ask(t, s, "game/deal", object{"size": "3x3"}); r.number("length") == 0 || r.number("length") != r.number("lower_bound") {
		t.Errorf("a shuffled 3×3 comes without its distance: %s", r.text)
	}
	ask(t, s, "game/goal", object{"board": last3, "cell": 0}).has(200, "goal", "0 2 3/1 5 6/4 7 8", "board", last3)
	ask(t, s, "game/partition", object{"board": "1 2/0 3"}).has(200, "board", "2 1/0 3", "goal", "2 1/3 0", "partition", "green")
	ask(t, s, "game/gauge", object{"board": "8 6 7/2 5 4/3 0 1"}).has(200, "lower_bound", 31, "length", 31, "done", true)
	ask(t, s, "game/review", object{"board": "1 2 3/4 5 6/7 0 8", "moves": "RLL"}).
		has(200, "wasted", []any{object{"step": 1, "better": "L"}}).says(`{"lower_bound":1,"length":1,"move":"L"}`)
}

func TestGaugeStreamsANarrowingBand(t *testing.T) {
	r := ask(t, newServer(t, Config{}), "game/gauge", object{"board": hard}).has(200, "done", true)
	if len(r.lines) < 2 {
		t.Fatalf("only %d lines", len(r.lines))
	}
	for i, line := range r.lines[1:] {
		before := r.lines[i]
		if before["done"] != false || line["lower_bound"].(float64) < before["lower_bound"].(float64) ||
			before["length"] != nil && line["length"].(float64) > before["length"].(float64) {
			t.Errorf("%v comes after %v", line, before)
		}
	}
}

func TestEveryRouteIsDescribed(t *testing.T) {
	s := newServer(t, Config{})
	document := send(t, s, httptest.NewRequest(http.MethodGet, "http://localhost/api/v1/openapi.json", nil))
	document.has(200, "openapi", "3.1.0").says(`"lower_bound"`).says(jsonLines).says(`"408"`).says(`"422"`)
	manual, err := os.ReadFile("../../../docs/api.md")
	if err != nil {
		t.Fatal(err)
	}
	paths := document.object["paths"].(object)
	for path := range maps.Keys(paths) {
		if !strings.Contains(string(manual), "`"+strings.TrimPrefix(path, apiRoot)+"`") {
			t.Errorf("docs/api.md lacks %s", path)
		}
	}
	if want := len(s.routes()); len(paths) != want {
		t.Errorf("the document has %d routes of %d", len(paths), want)
	}
}

func FuzzRequests(f *testing.F) {
	routes := []string{"check", "game/open", "game/goal", "game/partition"} // those that never search
	f.Add(uint8(0), `{"board":[[1,2],[0,3]],"goal":"snail","explain":true,"id":[]}`)
	f.Add(uint8(2), `{"board":"1 2 3 4 0 5","size":"3x2","cell":4}`)
	s := newServer(f, Config{})
	f.Fuzz(func(t *testing.T, route uint8, request string) {
		if r := ask(t, s, routes[int(route)%len(routes)], request); r.status >= 500 || r.object == nil {
			t.Errorf("status %d: %s", r.status, r.text)
		}
	})
}
