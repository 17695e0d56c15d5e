package browsertest

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

var (
	firstSeed = flag.Uint64("random.seed", 1, "the first seed of TestRandomActionsLoseNothing")
	seeds     = flag.Uint64("random.seeds", 2, "how many seeds it runs")
)

const (
	randomActions = 90
	// Chromium forgets entries of the history from the 51st on.
	mostEntries = 45
)

// farBoards are too far from the goal for random moves to win.
var farBoards = []string{hardest, "6 4 7/8 5 0/3 2 1", "8 7 6/0 4 1/2 5 3"}

// The types below are a model of who owns what, as docs/game.md says it.

// A modelGame is shared by all tabs.
type modelGame struct {
	start    string
	moves    []board.Move // those that are not undone
	begun    bool
	switched bool
	seconds  int
	origin   *modelGame
}

// A modelPlace is what was typed into a view's fields, by selector.
type modelPlace map[string]string

// A modelEntry of the history has a game if its view is the game or the help, and else a place.
type modelEntry struct {
	view  string
	game  *modelGame
	place modelPlace
}

type modelTab struct {
	*tab
	game    *modelGame
	places  map[string]modelPlace
	entries []modelEntry
	at      int
}

func (m *modelTab) view() string { return m.entries[m.at].view }

func (m *modelTab) push(view string) {
	m.at++
	m.entries = append(m.entries[:m.at], modelEntry{view, m.game, m.places[view]})
}

func (m *modelTab) travel(by int) {
	m.eval(fmt.Sprintf("void setTimeout(() => history.go(%d))", by))
	m.at += by
	entry := m.entries[m.at]
	if entry.place != nil {
		m.places[entry.view] = entry.place
	} else {
		m.game = entry.game
	}
}

// A visitor acts on the page and on the model alike. Time passes only between actions.
type visitor struct {
	*modelTab // the one in front
	other     *modelTab
	rng       *rand.Rand
	games     []*modelGame // the latest changed last
	onScreen  *modelGame
}

func newModelTab(t *tab, game *modelGame) *modelTab {
	places := map[string]modelPlace{"solver": {}, "search": {}}
	return &modelTab{tab: t, game: game, places: places, entries: []modelEntry{{view: "play", game: game}}}
}

func (v *visitor) changed(game *modelGame) {
	v.game = game
	v.games = append(slices.DeleteFunc(v.games, func(g *modelGame) bool { return g == game }), game)
}

func (v *visitor) now() board.Board {
	b := boardtest.Parse(v, v.game.start)
	for _, move := range v.game.moves {
		b, _ = b.Apply(move) // it was tried when it was made
	}
	return b
}

// Each action reports whether it could be made.

func (v *visitor) move() bool {
	move := board.Move(v.rng.IntN(4))
	_, err := v.now().Apply(move)
	if err != nil || v.view() != "play" {
		return false
	}
	v.keys(arrows[move])
	v.game.moves, v.game.begun = append(v.game.moves, move), true
	v.changed(v.game)
	return true
}

func (v *visitor) undo() bool {
	made := len(v.game.moves)
	if v.view() != "play" || made == 0 && v.game.origin == nil {
		return false
	}
	v.click("#undo")
	if made == 0 {
		v.changed(v.game.origin)
		v.push("play")
		return true
	}
	v.game.moves = v.game.moves[:made-1]
	v.changed(v.game)
	return true
}

func (v *visitor) restart() bool {
	if v.view() != "play" || !v.game.begun {
		return false
	}
	v.click("#restart")
	v.changed(&modelGame{start: v.game.start, switched: v.game.switched, origin: v.game})
	v.push("play")
	return true
}

func (v *visitor) switchPartition() bool {
	if v.view() != "play" {
		return false
	}
	v.click("#partition")
	v.game.switched = !v.game.switched
	v.changed(v.game)
	return true
}

func (v *visitor) gameLink() bool {
	start := farBoards[v.rng.IntN(len(farBoards))]
	if start == v.game.start {
		return false // the browser may take it for the address that is shown
	}
	v.page.MustNavigate(v.site + link(start, last3))
	v.game = nil
	for _, game := range v.games {
		if game.start == start {
			v.game = game
		}
	}
	if v.game == nil {
		v.changed(&modelGame{start: start})
	} else if v.game.switched {
		v.game.switched = false
		v.changed(v.game)
	}
	v.push("play")
	return true
}

func (v *visitor) solverLink() bool {
	b := boardtest.Shuffled(v, v.rng, boardtest.Parse(v, last3))
	v.page.MustNavigate(v.site + "?view=solver" + link(b.String(), "last"))
	v.places["solver"] = modelPlace{}
	v.push("solver")
	return true
}

func (v *visitor) bareAddress() bool {
	v.page.MustNavigate(v.site)
	v.push("play")
	return true
}

func (v *visitor) switchView() bool {
	view := []string{"play", "play", "solver", "search", "help"}[v.rng.IntN(5)]
	if view == v.view() {
		return false
	}
	v.click("[data-view=" + view + "]")
	v.push(view)
	return true
}

// draft types half a board, and does not submit it.
func (v *visitor) draft() bool {
	fields := map[string][]string{"solver": {"#solver-board-text", "#solver-goal-text"}, "search": {"#search-board"}}[v.view()]
	if fields == nil {
		return false
	}
	if v.view() == "search" && len(v.places["search"]) == 0 {
		// The first edit ends the search of the example, to which Back shall lead.
		v.reads("#search-title", "Watch it search")
		v.places["search"] = modelPlace{}
		v.push("search")
	}
	field, text := fields[v.rng.IntN(len(fields))], fmt.Sprintf("%d %d/", v.rng.IntN(100), v.rng.IntN(100))
	v.eval(fmt.Sprintf(`Object.assign($(%q), {value: %q}).dispatchEvent(new InputEvent("input", {bubbles: true}))`, field, text))
	v.places[v.view()][field] = text
	return true
}

func (v *visitor) goBack() bool {
	if v.at == 0 {
		return false
	}
	v.travel(-1)
	return true
}

func (v *visitor) goForward() bool {
	if v.at == len(v.entries)-1 {
		return false
	}
	v.travel(1)
	return true
}

func (v *visitor) reload() bool {
	v.eval("window.stale = true")
	v.page.MustReload()
	v.until("window.stale", "undefined")
	return true
}

// switchTab turns to the other tab, which is first opened on the bare address.
func (v *visitor) switchTab() bool {
	left := v.modelTab
	opened := v.other == nil
	if opened {
		v.other = newModelTab(v.blankTab().stopTime(), v.onScreen)
		v.other.page.MustEvalOnNewDocument(watchFaults)
	}
	v.modelTab, v.other = v.other, left
	v.page.MustActivate()
	left.until("document.hidden", true)
	// Once this mark has arrived, so has all that the tab stored before.
	mark := left.eval(fmt.Sprintf("localStorage.mark = %d", v.rng.Uint32()))
	if opened {
		v.open("")
	}
	v.until("localStorage.mark", mark)
	return true
}

// check waits until the page shows what the model says.
func (v *visitor) check() {
	v.Helper()
	v.until(`navigation.currentEntry.index`, v.at)
	v.until(`$$("main > section:not([hidden])").map((e) => e.id)`, v.view())
	for field, text := range v.places[v.view()] {
		v.until(fmt.Sprintf("$(%q).value", field), text)
	}
	if v.view() != "play" {
		return
	}
	v.onScreen = v.game
	now := v.now().String()
	if v.game.switched {
		now = strings.NewReplacer("1", "2", "2", "1").Replace(now)
	}
	seen := "[" + strings.Join([]string{drawn("board"), textOf("#made"), textOf("#timer")}, ",") + "]"
	v.until(seen, fmt.Sprintf("%s,%d,%s", now, len(v.game.moves), timer(v.game.seconds)))
}

// wait lets time pass in both tabs. It counts only for a game that has begun and is in sight.
func (v *visitor) wait() {
	seconds := 1 + v.rng.IntN(9)
	v.pass(seconds)
	if v.other != nil {
		v.other.pass(seconds)
	}
	if v.view() == "play" && v.game.begun {
		v.game.seconds += seconds
	}
}

// checkRecentGames finds every other game that has begun in the list of recent games.
func (v *visitor) checkRecentGames() {
	var want []string
	for _, game := range slices.Backward(v.games) {
		if game.begun && game != v.game {
			want = append(want, fmt.Sprintf("%d in %s", len(game.moves), timer(game.seconds)))
		}
	}
	v.option("#open-games")
	v.until(`$$("#games-list button > span").map((e) => e.textContent.replace(/ steps?/, ""))`, strings.Join(want, ","))
}

// Run more seeds with -random.seeds 50, and add -v to see the actions.
func TestRandomActionsLoseNothing(test *testing.T) {
	actions := []struct {
		name   string
		weight int
		do     func(*visitor) bool
	}{
		{"move", 9, (*visitor).move}, {"undo", 3, (*visitor).undo}, {"restart", 2, (*visitor).restart},
		{"partition", 1, (*visitor).switchPartition}, {"game link", 2, (*visitor).gameLink}, {"solver link", 1, (*visitor).solverLink},
		{"bare address", 1, (*visitor).bareAddress}, {"view", 5, (*visitor).switchView}, {"draft", 8, (*visitor).draft},
		{"back", 5, (*visitor).goBack}, {"forward", 3, (*visitor).goForward}, {"reload", 2, (*visitor).reload},
		{"tab", 2, (*visitor).switchTab},
	}
	var urn []int
	for i, action := range actions {
		urn = append(urn, slices.Repeat([]int{i}, action.weight)...)
	}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		test.Run(fmt.Sprint("seed ", seed), func(test *testing.T) {
			first := &modelGame{start: hardest}
			t := newTab(test).stopTime().open(link(hardest, last3))
			v := &visitor{modelTab: newModelTab(t, first), rng: rand.New(rand.NewPCG(seed, 0)), games: []*modelGame{first}}
			v.check()
			for step := 0; step < randomActions && v.at < mostEntries; step++ {
				v.page = v.page.Context(context.Background()).Timeout(3 * patience) // for each action, not for all
				v.wait()
				action := actions[urn[v.rng.IntN(len(urn))]]
				for !action.do(v) {
					action = actions[urn[v.rng.IntN(len(urn))]]
				}
				test.Logf("%d: %s, in %s", step, action.name, v.view())
				v.check()
			}
			v.checkRecentGames()
			if v.other != nil {
				v.until(`sessionStorage.fault ?? ""`, "")
				v.other.until(`sessionStorage.fault ?? ""`, "")
			}
		})
	}
}
