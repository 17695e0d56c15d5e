package server

import (
	"net/http"
	"testing"
)

func TestScrambleMakesLevels(t *testing.T) {
	s := newServer(t, Config{})
	for _, request := range []map[string]any{
		{"pieces": "cars", "size": "5x4"},
		{"goal": "1 2 3/4 . ."},
		{"pieces": "blocks", "board": "ABB/CDE/F..", "goal": "???/???/??A", "reachable": true, "metric": "single"},
	} {
		request["distance"], request["seed"] = 6, 1
		level := ask(t, s, "scramble", request).has(http.StatusOK).object["boards"].([]any)[0].(map[string]any)
		solve := map[string]any{"board": level["board"], "goal": level["goal"], "pieces": level["pieces"], "metric": level["metric"], "repeatable": true}
		ask(t, s, "solve", solve).has(http.StatusOK, "length", 6, "moves", level["moves"])
	}
}

func TestTilesThatLookLikeBlocksGetAHint(t *testing.T) {
	s := newServer(t, Config{})
	for _, route := range []string{"solve", "check", "verify", "improve"} {
		request := map[string]any{"board": "AAB/CC./DDE", "goal": "AAB/CCE/DD."}
		if route == "verify" || route == "improve" {
			request["moves"] = "U"
		}
		hinted := ask(t, s, route, request).has(http.StatusOK, "solvable", true).object["hint"]
		request["pieces"] = "tiles"
		if plain := ask(t, s, route, request).has(http.StatusOK).object["hint"]; hinted == nil || plain != nil {
			t.Errorf("%s: the hint is %v, and with the pieces %v", route, hinted, plain)
		}
	}
}
