package stress

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"time"
)

// To cover a new command or route, add a row to one of these tables.

var commands = []generator{
	{"solve", 90, orBlocks(solve, solveBlocks)},
	{"check", 200, orBlocks(check, checkBlocks)},
	{"verify", 20, orBlocks(verify, verifyBlocks)},
	{"improve", 12, orBlocks(improve, improveBlocks)},
	{"scramble", 20, orBlocks(scramble, scrambleBlocks)},
	{"census", 10, orBlocks(census, censusBlocks)},
	{"compare", 6, compare},
	{"estimate", 6, estimate},
	{"convert", 20, orBlocks(convert, convertBlocks)},
	{"render", 12, orBlocks(render, renderBlocks)},
	{"play", 6, orBlocks(play, playBlocks)},
	{"perm rank", 6, permRank},
	{"perm unrank", 4, permUnrank},
	{"perm list", 4, permList},
	{"perm count", 4, permOf},
	{"perm info", 4, permInfo},
	{"puzzle list", 1, func(c *trial) { c.expect(hasFamily) }},
	{"puzzle info", 16, puzzleInfo},
	{"puzzle census", 8, puzzleCensus},
	{"puzzle solve", 50, puzzleSolve},
	{"puzzle scramble", 10, puzzleScramble},
	{"puzzle apply", 30, puzzleApply},
	{"puzzle verify", 10, puzzleVerify},
	{"puzzle improve", 6, puzzleImprove},
	{"puzzle render", 6, puzzleRender},
	{"puzzle play", 4, puzzlePlay},
	{"tables build", 2, func(c *trial) { c.giveSize(tableBoards); c.maybe("metric", "multi"); smallTables(c) }},
	{"tables list", 2, storedTables},
	{"tables verify", 2, storedTables},
	{"tables remove", 2, storedTables},
	{"bench", 1, func(c *trial) { c.expect(want("boards", 50)) }},
	{"serve", 2, serve},
	{"hub", 2, func(c *trial) { onCluster(c, 1) }},
	{"worker", 2, func(c *trial) { onCluster(c, 20) }},
	{"pipe", 6, pipe},
	{"help", 2, func(c *trial) { c.add(asArgument, "topic", pick(c, "solve", "puzzle", "perm")) }},
	{"completion bash", 1, func(*trial) {}},
	{"completion zsh", 1, func(*trial) {}},
	{"completion fish", 1, func(*trial) {}},
	{"completion powershell", 1, func(*trial) {}},
}

var routes = []generator{
	{"/solve", 16, orBlocks(solve, solveBlocks)},
	{"/check", 16, orBlocks(check, checkBlocks)},
	{"/verify", 8, orBlocks(verify, verifyBlocks)},
	{"/improve", 6, orBlocks(improve, improveBlocks)},
	{"/scramble", 8, orBlocks(scramble, scrambleBlocks)},
	{"/census", 5, orBlocks(census, censusBlocks)},
	{"/search", 6, search},
	{"/estimate", 4, estimate},
	{"/compare", 4, compareRoute},
	{"/convert", 8, orBlocks(convert, convertBlocks)},
	{"/render", 6, orBlocks(render, renderBlocks)},
	{"/perm/rank", 2, permRank},
	{"/perm/unrank", 2, permUnrank},
	{"/perm/list", 2, permList},
	{"/perm/count", 2, permOf},
	{"/perm/info", 2, permInfo},
	{"/game/open", 8, orBlocks(func(c *trial) { c.giveBoard(gameBoards); c.expect(anyRecord) }, openBlocks)},
	{"/game/slider", 4, func(c *trial) { c.giveSize(gameBoards); c.expect(anyRecord) }},
	{"/game/deal", 6, func(c *trial) { c.expect(c.giveSize(gameBoards).checkDeal); c.maybe("distance", c.between(1, 15)) }},
	{"/game/goal", 4, gameGoal},
	{"/game/partition", 4, func(c *trial) { c.giveBoard(scope{maxSide: 20, game: true, solvable: true}); c.expect(anyRecord) }},
	{"/game/gauge", 8, orBlocks(gameGauge, gaugeBlocks)},
	{"/game/review", 6, orBlocks(gameReview, reviewBlocks)},
	{"/puzzle/solve", 8, puzzleSolve},
	{"/puzzle/verify", 4, puzzleVerify},
	{"/puzzle/improve", 4, puzzleImprove},
	{"/puzzle/info", 4, puzzleInfo},
	{"/puzzle/scramble", 4, puzzleScramble},
	{"/puzzle/census", 3, puzzleCensus},
	{"/puzzle/apply", 4, puzzleApply},
	{"/puzzle/render", 2, puzzleRender},
	{"/puzzle/list", 1, func(c *trial) { c.expect(anyRecord) }},
	{"/puzzle/game/rules", 4, func(c *trial) { c.givePuzzle(gameSide); c.refusal = `up to|at most|more than`; c.expect(anyRecord) }},
	{"/puzzle/game/slider", 2, puzzleToDeal},
	{"/puzzle/game/deal", 4, func(c *trial) { puzzleToDeal(c); c.set("distance", c.between(1, 4)) }},
	{"/puzzle/game/gauge", 4, func(c *trial) { c.expect(puzzleGame(c).checkSolution) }},
	{"/puzzle/game/review", 4, puzzleReview},
}

// The limits of docs/formats.md and docs/api.md.
var (
	gameBoards  = scope{maxSide: 20, variants: true, game: true, solvable: true}
	tableBoards = scope{maxSide: 4, game: true}
)

const (
	puzzleSide = 32 // 1,024 cells
	routeSide  = 16 // 256 cells
	gameSide   = 14 // 200 cells

	mostTextbookCells = 256
)

func (c *trial) maxSide() int {
	if c.isRoute() {
		return 50
	}
	return 1000
}

func (c *trial) puzzleSide() int {
	if c.isRoute() {
		return routeSide
	}
	return puzzleSide
}

// briefSide bounds the work that no time limit can be set for.
func (c *trial) briefSide() int {
	if c.large {
		return 7
	}
	return 3
}

var (
	algorithms = []string{"bfs", "dfs", "iddfs", "bidirectional", "greedy", "astar", "weighted-astar", "idastar"}
	heuristics = []string{"misplaced", "manhattan", "linear-conflict", "walking", "pdb"}
)

func solve(c *trial) {
	var b board
	if c.oneIn(8) {
		b = c.giveAsMoves()
	} else {
		b = c.giveBoard(scope{maxSide: c.maxSide(), variants: true})
	}
	c.limitTime()
	c.expect(b.checkSolution)
	if !c.isRoute() && len(b.cells) <= mostTextbookCells && c.oneIn(4) {
		textbook(c, b)
		return
	}
	c.maybe("optimal", true)
	c.maybe("next", true)
	c.maybe("repeatable", true)
	c.maybe("metric", "multi")
	if c.maybe("all", true) {
		c.set("limit", c.between(1, 20))
		c.maybe("slack", c.between(1, 4))
	}
	if len(b.cells) <= 16 && !c.has("all") && !c.has("json") {
		c.maybeFlag("steps", true)
	}
}

func textbook(c *trial, b board) {
	algorithm := pick(c, algorithms...)
	c.set("algorithm", algorithm)
	c.maybe("move-order", pick(c, "LRUD", "DRUL"))
	if slices.Index(algorithms, algorithm) >= slices.Index(algorithms, "greedy") {
		c.maybe("heuristic", c.heuristic(b))
	}
	if algorithm == "weighted-astar" {
		c.maybe("weight", pick(c, 1, 1.5, 100))
	}
	if len(b.cells) <= 100 && c.maybeFlag("trace", true) {
		c.fix("limit", 50)
	}
}

// heuristic returns one that suits the board.
func (c *trial) heuristic(b board) string {
	if !b.variant && min(b.width, b.height) >= 2 && max(b.width, b.height) <= 3 {
		return pick(c, heuristics...)
	}
	return pick(c, heuristics[:3]...)
}

func search(c *trial) {
	b := c.giveBoard(scope{maxSide: 10, variants: true})
	textbook(c, b)
	c.set("max_nodes", pick(c, 1, 100, 2000))
	if b.width*b.height <= 6 { // every search ends at once
		c.maybe("count_only", true)
	}
	c.expect(b.checkSolution)
}

func check(c *trial) {
	b := c.giveBoard(scope{maxSide: c.maxSide(), variants: true})
	if !b.variant {
		c.maybe("explain", true)
	}
	c.expect(b.checkVerdict)
	if c.mutated && !c.isRoute() && len(b.cells) <= 50 {
		c.addMutants(c.fields[0], 60) // reading is far cheaper than starting a process
	}
}

func verify(c *trial) {
	b := c.giveBoard(scope{maxSide: c.maxSide(), variants: true, solvable: true})
	c.giveMoves(b)
	c.limitTime()
	c.maybe("metric", "multi")
	c.maybe("extract", true)
	if len(b.cells) <= 1024 {
		c.maybe("splits", pick(c, "rows", "fringes"))
	}
	c.expect(want("solves", true))
}

func improve(c *trial) {
	b := c.giveBoard(scope{maxSide: c.maxSide(), variants: true, solvable: true})
	c.giveMoves(b)
	c.limitTime()
	c.maybe("local", true)
	c.maybe("metric", "multi")
	c.expect(b.checkSolution)
}

func scramble(c *trial) {
	b := c.giveSize(scope{maxSide: c.maxSide(), variants: true})
	c.limitTime()
	c.set("seed", pick(c, "1", "2027-01-01", fmt.Sprint(c.Uint64())))
	distance := pick(c, 0, 1, 3, 10, 25, 80)
	if !c.oneIn(4) {
		c.set("distance", pick(c, fmt.Sprint(distance), fmt.Sprint(distance, "-", distance+5)))
	}
	if !c.has("distance") || !c.maybe("each", 2) {
		c.maybe("count", c.between(1, 5))
	}
	c.refusal = tooFew
	if c.maybe("as-moves", true) {
		c.refusal += `|lead to the state`
	}
	c.expect(func(r record) error {
		errs := []error{b.checkDeal(r)}
		for _, dealt := range r.list("boards") {
			fields, _ := dealt.(map[string]any)
			errs = append(errs, b.checkDeal(fields))
		}
		return errors.Join(errs...)
	})
}

// tooFew matches the refusal of a distance or a count that the puzzle does not have.
const tooFew = `farthest|greatest|only|at most|more than`

func census(c *trial) {
	b := c.giveSize(scope{maxSide: 12, variants: true})
	if len(b.cells) > 9 || c.oneIn(2) {
		c.fix("depth", c.between(1, 5))
	}
	c.maybe("metric", "multi")
	c.maybe("hardest", 3)
	c.expect(startsFromOne(!b.variant))
}

// startsFromOne checks that a census has one state at depth 0, if there is one goal.
func startsFromOne(oneGoal bool) func(record) error {
	return func(r record) error {
		depths := r.list("depths")
		if len(depths) == 0 || (oneGoal && depths[0] != 1.0) {
			return fmt.Errorf("the depths are %v", depths)
		}
		return nil
	}
}

func compare(c *trial) {
	b := c.giveBoard(scope{maxSide: 12, variants: true})
	c.limitTime()
	c.set("algorithm", "astar,"+pick(c, algorithms...))
	c.set("heuristic", c.heuristic(b))
	if !c.maybe("format", pick(c, "csv", "svg")) {
		c.expect(b.checkVerdict)
	}
}

func compareRoute(c *trial) {
	b := c.giveBoard(scope{maxSide: 10, variants: true})
	c.limitTime()
	c.set("algorithm", []string{"astar", pick(c, algorithms...)})
	c.set("heuristic", []string{c.heuristic(b)})
	c.expect(anyRecord)
}

func estimate(c *trial) {
	b := c.giveBoard(scope{maxSide: c.maxSide(), solvable: true, variants: true})
	if c.isRoute() {
		c.maybe("heuristic", []string{c.heuristic(b)})
	} else if !c.large || c.oneIn(2) {
		c.set("heuristic", c.heuristic(b))
	}
	c.expect(func(r record) error {
		for _, name := range heuristics {
			value, _ := r.number(strings.ReplaceAll(name, "-", "_"))
			if value > len(b.solution) {
				return fmt.Errorf("%s is %d, but %d moves solve the board", name, value, len(b.solution))
			}
		}
		return nil
	})
}

func convert(c *trial) {
	b := c.giveBoard(scope{maxSide: min(130, c.maxSide()), variants: true, solvable: true})
	c.maybe("numbers", true)
	c.refusal = `the format|blank|identical tiles|up to \d+ moves`
	c.limitTime()
	if c.oneIn(3) {
		c.giveMoves(b)
		c.maybe("to-moves", pick(c, "tile", "blank", "numbers"))
	}
	if c.oneIn(3) {
		if !c.isRoute() {
			c.fix("json", true)
		}
		c.check = want("board", b.start().String())
		return
	}
	c.set("to", pick(c, strings.Fields("board tsv grid flat list korf tatham princeton school42 uva poj pddl pddl-korf plan")...))
	c.maybe("to-goal", pick(c, "first", "last", "snail"))
	if !c.isRoute() && c.oneIn(4) {
		c.fix("dir", "converted")
	}
}

func render(c *trial) {
	b := c.giveBoard(scope{maxSide: 40, variants: true, solvable: true})
	if len(b.solution) <= 100 && c.oneIn(2) {
		c.giveMoves(b)
	}
	if !c.isRoute() && c.oneIn(3) {
		var picture strings.Builder
		_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, c.between(1, 90), c.between(1, 90)))) // a Builder never fails
		c.add(asFlagFile, "picture", picture.String())
	}
	draw(c)
}

func draw(c *trial) {
	format := pick(c, "svg", "png", "gif")
	c.limitTime()
	if c.isRoute() {
		c.set("format", format)
		c.maybe("step", pick(c, 0.02, 10))
	} else {
		c.fix("output", "drawing."+format)
		c.maybe("step", pick(c, "20ms", "10s"))
	}
	c.set("tile-size", pick(c, 2, 3, 12))
	if format == "png" || (format == "svg" && c.oneIn(2)) {
		c.set("strip", true)
		c.maybe("columns", c.between(1, 9))
	}
	c.refusal = `at most|more than|pixels|a strip may have|up to \d+ moves|memory`
}

func play(c *trial) {
	boards := scope{maxSide: min(10, 2*c.briefSide()), variants: true, game: true}
	b := c.board(boards)
	c.refusal = `slider goes to|no board to deal` // a variant may have few boards
	if c.oneIn(2) {
		c.add(asArgument, "board", b.start().String())
		c.giveGoal(b)
	} else {
		c.giveSize(boards)
		c.set("distance", c.between(1, 6))
	}
	typeKeys(c)
}

func typeKeys(c *trial) {
	c.set("seed", c.IntN(100))
	keys := append(strings.Split("wasdwasdhuyrn-+gp<>[]{}?\r\t", ""), "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[H")
	for range 30 {
		x, y := c.between(1, 80), c.between(1, 21) // above the row with the button that quits
		click := fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%d;%[2]dm", x, y, pick(c, x, c.between(1, 80)))
		c.keys = append(c.keys, pick(c, click, pick(c, keys...), pick(c, keys...)))
	}
}

func gameGoal(c *trial) {
	b := c.giveBoard(gameBoards)
	c.set("cell", c.IntN(len(b.cells)))
	if b.variant {
		c.refusal = `blank|wall`
	}
	c.expect(anyRecord)
}

// nearBoard gives a board that is quick to prove, or else has the client leave early.
func nearBoard(c *trial) board {
	b := c.giveBoard(gameBoards)
	if len(b.solution) > 10 && len(b.cells) > 9 || c.mutated {
		c.patience = 40 * time.Millisecond
		if c.large {
			c.patience *= 10
		}
	}
	return b
}

func gameGauge(c *trial) {
	b := nearBoard(c)
	c.maybe("known", b.solution)
	c.maybe("lower_bound", 0)
	c.expect(b.checkSolution)
}

func gameReview(c *trial) {
	c.set("moves", nearBoard(c).solution)
	c.expect(anyRecord)
}

// symbols returns how many symbols a permutation has.
func (c *trial) symbols() int { return pick(c, 2, 3, 8, 21, 300, 1000) }

func permRank(c *trial) {
	order := c.Perm(pick(c, 2, 5, 12))
	rank := 0
	for i, symbol := range order {
		rank *= len(order) - i
		for _, later := range order[i:] {
			if later < symbol {
				rank++
			}
		}
	}
	c.add(pick(c, asArgument, asStdin), "perm", pick(c, numbers(order, 1, pick(c, " ", ";", "|", "-")), toJSON(order)))
	c.maybe("explain", true)
	c.expect(want("rank", fmt.Sprint(rank)))
}

func permUnrank(c *trial) {
	c.add(asArgument, "rank", "0")
	permOf(c)
}

func permList(c *trial) {
	c.fix("count", c.between(1, 50))
	c.maybe("from", "0")
	permOf(c)
}

func permInfo(c *trial) {
	c.add(asArgument, "perm", numbers(c.Perm(c.symbols()), 1, ","))
	c.expect(anyRecord)
}

func permOf(c *trial) {
	symbols := numbers(c.Perm(c.symbols()), 0, " ")
	switch c.IntN(3) {
	case 0:
		if c.isRoute() {
			c.set("of", symbols)
		} else {
			c.add(asFlagFile, "of-file", symbols)
		}
		c.maybe("even", true)
		c.maybe("keep-order", true)
	case 1:
		c.set("of", pick(c, "MISSISSIPPI", "é□↑", "a,b,b", "to be or not"))
		c.maybe("characters", true)
		c.maybe("take", c.between(1, 3))
	default:
		c.set("of", symbols)
		c.set("take", c.between(1, 2))
		c.maybe("combination", true)
	}
	c.expect(anyRecord)
}

func hasFamily(r record) error {
	name, _, _ := strings.Cut(r.text("name"), ":")
	if families[name] == nil {
		return fmt.Errorf("the family %s has no generator", name)
	}
	return nil
}

func puzzleInfo(c *trial) {
	p := c.givePuzzle(12) // the group of more cells can take minutes, and no time limit can be set
	c.maybe("quarter", true)
	c.maybeFlag("using", p.names[0])
	c.maybe("upright", true)
	c.maybeFlag("one-way", true)
	c.expect(anyRecord)
}

func puzzleCensus(c *trial) {
	p := c.givePuzzle(12)
	if p.cycles == nil || len(p.labels)*p.turns > 9 || c.mutated || c.oneIn(2) {
		c.fix("depth", c.between(1, 2))
	}
	c.maybe("quarter", true)
	c.maybe("hardest", 2)
	c.maybeFlag("without", pick(c, "orbits", "parity", "symmetry"))
	c.expect(startsFromOne(true))
}

func puzzleSolve(c *trial) {
	p := c.givePuzzle(c.puzzleSide())
	if !c.isRoute() && len(p.scramble) > 0 && c.oneIn(3) {
		format := pick(c, "%s\n", "id\tscramble\n1\t%s\n", `{"scramble": "%s"}`, "ScrambleAlg one\n%s\nEnd\n")
		c.add(asFile, "scrambles", fmt.Sprintf(format, strings.Join(p.scramble, " ")))
	} else {
		c.giveState(p)
	}
	c.limitTime()
	c.maybe("quarter", true)
	c.cluster = c.maybe("optimal", true) && !c.isRoute() && c.oneIn(3)
	c.maybeFlag("without", pick(c, strings.Fields("orbits parity membership symmetry pruning table patterns bounds greedy phases")...))
	switch {
	case c.maybe("all", true):
		c.set("limit", 5)
		c.maybe("slack", c.between(1, 3))
	case c.maybe("next", true), c.maybe("repeatable", true):
	case c.maybe("wrong", c.between(1, 2)):
		c.expect(anyRecord)
		return
	}
	c.expect(p.checkSolution)
}

func puzzleScramble(c *trial) {
	p := c.givePuzzle(12)
	c.limitTime()
	c.set("seed", fmt.Sprint(c.IntN(100)))
	c.maybe("quarter", true)
	if !c.maybe("walk", pick(c, 1, 10, 1000)) && c.oneIn(2) {
		c.set("distance", pick(c, fmt.Sprint(c.IntN(6)), fmt.Sprint(c.IntN(3), "-", c.between(3, 5))))
	}
	if !c.has("distance") || !c.maybe("each", 2) {
		c.maybe("count", 3)
	}
	c.refusal = tooFew
	if len(p.labels) <= 9 && c.maybe("as-moves", true) {
		c.refusal += `|one-way`
	}
	c.expect(anyRecord)
}

func puzzleApply(c *trial) {
	p := c.givePuzzle(c.puzzleSide())
	a, b := pick(c, p.names...), pick(c, p.names...)
	if p.isPlain() && len(p.scramble) > 0 && c.oneIn(2) {
		c.add(asArgument, "moves", strings.Join(p.scramble, " "))
		c.expect(want("state", p.state()))
		return
	}
	c.add(asArgument, "moves", fmt.Sprintf(pick(c, "[%s, %s]", "[%s: %s]", "(%s %s)7", "(%s %s)'", "%s^-1 %s^2", "-%s %s’"), a, b))
	if p.isOneWay() {
		c.refusal = `one.?way|at most|more than`
	}
	c.expect(anyRecord)
}

func puzzleVerify(c *trial) {
	puzzleAttempt(c)
	c.maybe("extract", true)
}

func puzzleImprove(c *trial) {
	puzzleAttempt(c)
	c.maybe("local", true)
}

func puzzleAttempt(c *trial) {
	p := c.givePuzzle(c.puzzleSide())
	p.scramble = append(p.scramble, p.names[0])
	c.giveState(p)
	c.add(asArgument, "moves", p.undo())
	c.limitTime()
	c.maybe("quarter", true)
	c.mayAnswerNo = p.isOneWay() || p.text == "magic-square"
	if c.mayAnswerNo {
		c.refusal = `one.?way|at most|more than|illegal|do not end`
		c.expect(anyRecord)
	} else {
		c.expect(want("solves", true))
	}
}

func puzzleRender(c *trial) {
	c.giveState(c.givePuzzle(12))
	c.maybe("width", c.between(1, 5))
	draw(c)
}

func puzzlePlay(c *trial) {
	p := c.givePuzzle(c.briefSide())
	if c.fields[0].via == asStdin { // the terminal is standard input
		c.fields[0].via = asFile
	}
	c.giveState(p)
	c.refusal = `columns|fit`
	typeKeys(c)
}

func puzzleToDeal(c *trial) {
	c.givePuzzle(c.briefSide())
	c.refusal = `no move spoils this goal` // its labels may all be alike
	c.expect(anyRecord)
}

// puzzleGame gives a small puzzle with a state as its board.
func puzzleGame(c *trial) *puzzle {
	p := c.givePuzzle(c.briefSide())
	for !p.isPlain() || p.isOneWay() {
		c.fields = nil
		p = c.givePuzzle(c.briefSide())
	}
	c.set("board", p.state())
	return p
}

// puzzleReview undoes each move of the scramble by repeating it, since a game has only single turns.
func puzzleReview(c *trial) {
	p := puzzleGame(c)
	var moves []string
	for _, name := range slices.Backward(p.scramble) {
		order := len(p.cycles[slices.Index(p.names, name)][0])
		moves = append(moves, slices.Repeat([]string{name}, order-1)...)
	}
	c.set("moves", strings.Join(moves, " "))
	c.expect(anyRecord)
}

// smallTables keeps a build brief, since it makes the best tables that fit.
func smallTables(c *trial) {
	c.global = []string{"--memory=4MiB"}
	c.fix("json", true)
}

func storedTables(c *trial) {
	c.before = [][]string{{"tables", "build", "--size", pick(c, "3x3", "4x3", "4x4")}}
	c.maybe("size", pick(c, "4x3", "4x4"))
	smallTables(c)
}

// serve sends many requests to one server at once. Some are mutated, and some clients leave early.
func serve(c *trial) {
	for range 12 {
		request := newTrial(fmt.Sprint(c.Uint64()), pick(c, routes...), c.large, c.mutated && c.oneIn(2))
		if c.oneIn(4) {
			request.patience = time.Duration(c.between(1, 20)) * time.Millisecond
		}
		c.requests = append(c.requests, request)
	}
}

// onCluster solves a batch with a hub and a worker. From 16 boards on, each goes to a worker whole.
func onCluster(c *trial, boards int) {
	c.name, c.cluster = "solve", true
	var batch strings.Builder
	var dealt []board
	for id := range boards {
		b := c.board(scope{maxSide: 5, solvable: true, variants: true})
		dealt = append(dealt, b)
		fmt.Fprintln(&batch, toJSON(record{"id": id, "board": b.start().String(), "goal": b.target().String()}))
	}
	c.input("boards", batch.String())
	c.set("optimal", true)
	c.fix("time", 50*time.Millisecond)
	c.expect(func(r record) error {
		id, _ := r.number("id")
		return dealt[id].checkSolution(r)
	})
}
