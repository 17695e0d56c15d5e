package cli

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/api"
	"github.com/taquin/taquin/internal/convert"
	"github.com/taquin/taquin/solve"
)

// withoutRoute gives the reason for each command that HTTP and npm lack. The package has a function for every route.
var withoutRoute = map[string]string{
	"play":        "needs a terminal; the page plays by the routes under game/",
	"puzzle/play": "needs a terminal; the page plays by the routes under puzzle/game/",
	"serve":       "is the server itself",
	"pipe":        "carries the routes itself",
	"hub":         "starts a process for other machines to join",
	"worker":      "joins this machine to a hub",
	"tables":      "manages the host's disk, which is not a client's business",
	"bench":       "measures the host, and takes its processor for that alone",
}

func allRoutes(t *testing.T) map[string]api.Route {
	config := solve.Config{NoCache: true, Memory: 64 << 20}
	service, puzzles := api.New(config, nil), api.NewPuzzles(config, nil)
	t.Cleanup(func() { service.Close() })
	t.Cleanup(puzzles.Close)
	routes := map[string]api.Route{}
	for _, route := range append(service.Routes(), puzzles.Routes()...) {
		routes[route.Name] = route
	}
	return routes
}

func TestEveryCommandHasARouteOrAReason(t *testing.T) {
	routes, excused := allRoutes(t), 0
	var visit func(folder string, commands []*cobra.Command)
	visit = func(folder string, commands []*cobra.Command) {
		for _, cmd := range commands {
			name := folder + cmd.Name()
			_, has := routes[name]
			switch {
			case withoutRoute[name] != "" && !has:
				excused++
			case cmd.HasSubCommands():
				visit(name+"/", cmd.Commands())
			case !has:
				t.Errorf("the command %s has no route, and no reason for that", name)
			}
		}
	}
	visit("", new(app).commands())
	if excused != len(withoutRoute) {
		t.Error("a reason is given for a command that is gone, or that has a route")
	}
	to, _ := routes["convert"].Request.FieldByName("To")
	if !slices.EqualFunc(strings.Split(to.Tag.Get("enum"), ","), slices.Concat(convert.Formats, []convert.Format{convert.Fogleman}), func(name string, f convert.Format) bool { return name == f.Name }) {
		t.Error("the route convert has other formats than the command")
	}
}

// askRoute returns a route's answer as a client reads it, or else its problem.
func askRoute(ctx context.Context, route api.Route, request string) (answer map[string]any, problem *api.Problem) {
	problem = route.Handle(ctx, []byte(request), time.Now(), func(out any) {
		text, _ := json.Marshal(out)
		_ = json.Unmarshal(text, &answer) // a fault leaves it nil, which no test wants
	})
	return answer, problem
}

func TestRoutesAnswerAsTheirCommands(t *testing.T) {
	const words = `"board":"C A T/D _ O/S E G","goal":"C A T/D O G/S E _"`
	const wordArgs = "C A T/D _ O/S E G|--goal|C A T/D O G/S E _"
	routes := allRoutes(t)
	for _, c := range []struct{ route, request, args, part string }{
		{"perm/rank", `"perm":"BANANA","one_based":true,"explain":true`, "BANANA|--one-based|--explain|--json", ""},
		{"perm/rank", `"perm":[3,1],"of":[1,2,3,4],"combination":true`, "3,1|--of|[1,2,3,4]|--combination|--json", ""},
		{"perm/unrank", `"rank":13,"of":"ABCDE","take":2`, "13|--of|ABCDE|--take|2|--json", ""},
		{"perm/list", `"of":"ABCD","even":true,"from":"4","count":3`, "--of|ABCD|--even|--from|4|--count|3|--json", "permutations"},
		{"perm/count", `"of":"MISSISSIPPI","take":4`, "--of|MISSISSIPPI|--take|4|--json", ""},
		{"perm/info", `"perm":"(1,2)(3,4,5)"`, "(1,2)(3,4,5)|--json", ""},
		{"check", `"board":"B A C/D E F/G H .","explain":true`, "B A C/D E F/G H .|--explain|--json", ""},
		{"convert", words + `,"moves":"O G","to_moves":"blank"`, wordArgs + "|O G|--to-moves|blank|--json", ""},
		{"convert", words + `,"to":"tsv"`, wordArgs + "|--to|tsv", "text"},
		{"convert", words + `,"to":"plan","to_goal":"first"`, wordArgs + "|--to|plan|--to-goal|first", "text"},
		{"convert", `"board":"1 2/0 3","to":"pddl-korf"`, "--domain|pddl-korf", "domain"},
		{"render", words + `,"solve":true,"step":0.07`, wordArgs + "|--solve|--step|70ms", "text"},
		{"render", words + `,"format":"gif","tile_size":20`, wordArgs + "|--format|gif|--tile-size|20", "base64"},
		{"puzzle/render", `"puzzle":"loopover:3x3"`, "loopover:3x3", "text"},
		{"puzzle/render", `"puzzle":"pancake:4","scramble":"F3","format":"png","columns":1,"width":2`, "pancake:4|--scramble|F3|--format|png|--columns|1|--width|2", "base64"},
		{"puzzle/apply", `"puzzle":"pancake:5","moves":"F3 F5","state":"2 4 1 5 3"`, "pancake:5|F3 F5|--state|2 4 1 5 3|--json", ""},
		{"puzzle/list", "", "--json", "puzzles"},
	} {
		answer, problem := askRoute(t.Context(), routes[c.route], "{"+c.request+"}")
		command := run(t, "", append(strings.Split(c.route, "/"), strings.Split(c.args, "|")...)...)
		var got, want any = answer[c.part], command.stdout
		switch c.part {
		case "":
			got, want = answer, command.records()[0]
		case "base64":
			want = base64.StdEncoding.EncodeToString([]byte(command.stdout))
		case "permutations", "puzzles":
			_ = json.Unmarshal([]byte("["+strings.ReplaceAll(strings.TrimSpace(command.stdout), "\n", ",")+"]"), &want)
		}
		if problem != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s %s: %.300v, %v; want %.300v", c.route, c.request, got, problem, want)
		}
	}
}

func TestRoutesKeepToTheirLimits(t *testing.T) {
	routes := allRoutes(t)
	for _, c := range [][3]string{
		{"perm/info", `"perm":"(1,200000)()"`, "up to 1000 symbols"},
		{"perm/count", `"of":""`, "name the symbols"},
		{"perm/rank", `"perm":"AB","of":"ABC","even":true,"combination":true`, "neither even nor odd"},
		{"perm/list", `"of":"a,` + strings.Repeat("b", 20000) + `"`, "up to 16 MiB"},
		{"convert", `"board":"2 1/3 0","to":"plan"`, "no moves reach the goal"},
		{"convert", `"board":"1 2/3 0","to":"korf"`, "to_goal"},
		{"render", `"board":"1 2/3 0","moves":"` + strings.Repeat("DU", 501) + `"`, "up to 1000 moves"},
		{"render", `"board":"1 2/3 0","moves":"DD","move_style":"tile"`, "move 2 is illegal"},
		{"render", `"board":"1 2/3 0","format":"gif","tile_size":512,"moves":"` + strings.Repeat("DU", 10) + `"`, "memory"},
		{"puzzle/render", `"puzzle":"cube222","moves":"(R U)9999"`, "up to 1000 moves"},
		{"puzzle/apply", `"puzzle":"cube222","moves":"Q"`, "moves: "},
	} {
		_, problem := askRoute(t.Context(), routes[c[0]], "{"+c[1]+"}")
		if problem == nil || problem.Status != 422 || !strings.Contains(problem.Detail, c[2]) {
			t.Errorf("%s %.100s: %+v, want %q", c[0], c[1], problem, c[2])
		}
	}
}
