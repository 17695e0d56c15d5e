package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestEveryRouteHasATypedFunction(t *testing.T) {
	code, types := functions(routes())
	for _, route := range routes() {
		found := regexp.MustCompile(`export const ([a-z][A-Za-z]*) = caller\("` + route.Name + `"\);`).FindStringSubmatch(code)
		if found == nil || strings.Count(types, "export function "+found[1]+"(") != 1 {
			t.Errorf("the route %s has no function of its own", route.Name)
		}
	}
	for _, want := range []string{"function puzzleGameGauge(request: PuzzleGameGaugeRequest, options?: StreamOptions<", "function puzzleList(request?:"} {
		if !strings.Contains(types, want) {
			t.Errorf("the declarations lack %q", want)
		}
	}
}
