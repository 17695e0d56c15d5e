package stress

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A layout is a puzzle of sliding blocks. A state has a character for each cell.
type layout struct {
	width          int
	pieces, metric string
	start, goal    string
	// distance is that of the start, by a plain search, and solution is a way there.
	distance int
	solution string
}

// orBlocks makes one case in four a case of blocks.
func orBlocks(boards, blocks func(*trial)) func(*trial) {
	return func(c *trial) {
		if c.oneIn(4) {
			blocks(c)
		} else {
			boards(c)
		}
	}
}

// layout grows pieces at random, and takes the goal from the end of a short walk. So the plain search is short too.
func (c *trial) layout(maxSide int) layout {
	l := layout{width: c.between(2, maxSide), pieces: pick(c, "blocks", "cars", "tiles"), metric: pick(c, "single", "slide", "piece")}
	cells := make([]byte, l.width*c.between(2, maxSide))
	labels := []byte("ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz")
	blanks := c.between(2, min(4, len(cells)-1))
	for i, at := range c.Perm(len(cells)) {
		switch {
		case cells[at] != 0:
		case i < blanks:
			cells[at] = '.'
		case len(labels) == 0 || i > blanks && c.oneIn(12):
			cells[at] = '='
		default:
			cells[at], labels = labels[0], labels[1:]
			way := pick(c, 'D', 'R')
			for grown := c.IntN(3); grown > 0 && l.pieces != "tiles"; grown-- {
				next := l.neighbour(at, way, len(cells))
				if next >= 0 && cells[next] == 0 {
					cells[next], at = cells[at], next
				}
				if l.pieces == "blocks" {
					way = pick(c, 'D', 'R')
				}
			}
		}
	}
	l.start = string(cells)
	end := l.start
	for range 4 {
		if moves := l.moves(end); len(moves) > 0 {
			end = pick(c, moves...).to
		}
	}
	hidden := map[rune]bool{'.': c.oneIn(2)}
	for _, label := range end {
		hidden[label] = hidden[label] || label != 'A' && label != '.' && c.oneIn(3)
	}
	l.goal = strings.Map(func(label rune) rune { return map[bool]rune{true: '?', false: label}[hidden[label]] }, end)
	l.distance, l.solution = l.search(l.start)
	return l
}

// neighbour returns the next of so many cells in a direction, or −1.
func (l layout) neighbour(at int, way rune, cells int) int {
	x, y := at%l.width+map[rune]int{'L': -1, 'R': 1}[way], at/l.width+map[rune]int{'U': -1, 'D': 1}[way]
	if x < 0 || x >= l.width || y < 0 || y*l.width >= cells {
		return -1
	}
	return y*l.width + x
}

// step returns the state after a piece has gone one cell, or "" if it cannot.
func (l layout) step(state, label string, way rune) string {
	first, last := strings.Index(state, label), strings.LastIndex(state, label)
	if first < 0 || l.pieces == "cars" && first != last && (last-first < l.width) != (way == 'L' || way == 'R') {
		return ""
	}
	after := []byte(strings.ReplaceAll(state, label, "."))
	for at := first; at <= last; at++ {
		if state[at] != label[0] {
			continue
		}
		next := l.neighbour(at, way, len(state))
		if next < 0 || after[next] != '.' {
			return ""
		}
		after[next] = label[0]
	}
	return string(after)
}

// A drag is some moves, and the state after them.
type drag struct{ words, to string }

// moves lists the moves of the metric.
func (l layout) moves(state string) (all []drag) {
	for at, cell := range state {
		if cell == '.' || cell == '=' || strings.IndexRune(state, cell) < at {
			continue
		}
		drags := []drag{{string(cell) + ":", state}}
		for i := 0; i < len(drags); i++ {
			for _, way := range "UDLR" {
				if i > 0 && l.metric != "piece" && (l.metric == "single" || !strings.HasSuffix(drags[i].words, string(way))) {
					continue
				}
				to := l.step(drags[i].to, string(cell), way)
				if to != "" && !slices.ContainsFunc(drags, func(d drag) bool { return d.to == to }) {
					drags = append(drags, drag{drags[i].words + string(way), to})
				}
			}
		}
		all = append(all, drags[1:]...)
	}
	return all
}

func (l layout) isSolved(state string) bool {
	return slices.EqualFunc([]byte(state), []byte(l.goal), func(have, wanted byte) bool { return wanted == '?' || have == wanted })
}

// search is a plain breadth-first search. Its distance is −1 if there is no solution.
func (l layout) search(from string) (distance int, solution string) {
	seen := map[string]bool{from: true}
	for layer := []drag{{to: from}}; len(layer) > 0; distance++ {
		var next []drag
		for _, d := range layer {
			if l.isSolved(d.to) {
				return distance, strings.TrimSpace(d.words)
			}
			for _, m := range l.moves(d.to) {
				if !seen[m.to] {
					seen[m.to] = true
					next = append(next, drag{d.words + " " + m.words, m.to})
				}
			}
		}
		layer = next
	}
	return -1, ""
}

// write writes a state or a goal, with a separator between its cells.
func (l layout) write(state, gap string) string {
	var rows []string
	for row := range slices.Chunk(strings.Split(state, ""), l.width) {
		rows = append(rows, strings.Join(row, gap))
	}
	return strings.Join(rows, "/")
}

func (c *trial) giveLayout(maxSide int) layout {
	l, gap := c.layout(maxSide), pick(c, "", "", " ", ",")
	// Tiles on several lines need spaces, unless the goal shows the blanks: each line could be a board of its own.
	if l.pieces == "tiles" && !strings.Contains(l.goal, ".") && gap == "" || c.name == "play" || c.name == "scramble" {
		c.add(asArgument, "board", l.write(l.start, gap))
	} else {
		c.input("board", strings.ReplaceAll(l.write(l.start, gap), "/", pick(c, "/", "/", "\n", "\r\n")))
	}
	c.set("goal", l.write(l.goal, gap))
	c.set("pieces", l.pieces)
	if !strings.HasSuffix(c.name, "check") {
		c.set("metric", l.metric)
	}
	return l
}

func (l layout) checkSolution(r record) error {
	length, solved := r.number("length")
	err := checkBounds(r, l.distance)
	if err != nil || !solved {
		return err
	}
	state, words := l.start, strings.Fields(r.text("moves"))
	for _, word := range words {
		label, path, _ := strings.Cut(word, ":")
		to := state
		for _, way := range path {
			to = l.step(to, label, way)
		}
		if !slices.ContainsFunc(l.moves(state), func(d drag) bool { return d.to == to }) {
			return fmt.Errorf("%s is no move in %s", word, state)
		}
		state = to
	}
	solvable, told := r["solvable"]
	if !l.isSolved(state) || len(words) != length || told && solvable != true {
		return errors.New("the moves do not reach the goal, or do not suit the length or the verdict")
	}
	return nil
}

// checkDeal searches from a dealt board, which may have the record's own goal.
func (l layout) checkDeal(r record) error {
	if boards := r.list("boards"); boards != nil {
		r, _ = boards[0].(map[string]any)
	}
	plain := strings.NewReplacer("/", "", " ", "")
	l.start, l.goal = plain.Replace(r.text("board")), plain.Replace(r.text("goal"))
	distance, _ := l.search(l.start)
	return want("length", distance)(r)
}

// The sides of layouts: any, and those whose positions can all be listed in a moment.
const layoutSide, listedSide = 9, 3

func solveBlocks(c *trial) {
	c.expect(c.giveLayout(layoutSide).checkSolution)
	c.limitTime()
	c.cluster = c.maybe("optimal", true) && !c.isRoute() && c.oneIn(3)
	c.maybe("next", true)
	c.maybe("repeatable", true)
	if c.maybe("all", true) {
		c.set("limit", c.between(1, 20))
		c.maybe("slack", c.between(1, 2))
	}
}

func checkBlocks(c *trial) {
	c.giveLayout(layoutSide)
	if !c.isRoute() {
		c.fix("time", "1s")
	}
	c.expect(want("solvable", true))
}

func (c *trial) giveAttempt() layout {
	l := c.giveLayout(layoutSide)
	c.add(asArgument, "moves", l.solution)
	c.limitTime()
	return l
}

func verifyBlocks(c *trial) {
	l := c.giveAttempt()
	c.expect(func(r record) error {
		return errors.Join(want("solves", true)(r), want("solvable", true)(r), want("length", l.distance)(r))
	})
}

func improveBlocks(c *trial) {
	c.expect(c.giveAttempt().checkSolution)
	c.maybe("local", true)
}

func scrambleBlocks(c *trial) {
	l := layout{width: c.between(3, 4), pieces: pick(c, "blocks", "cars"), metric: pick(c, "single", "slide", "piece")}
	if c.oneIn(2) {
		l = c.giveLayout(listedSide)
		c.set("reachable", true)
	} else {
		c.set("size", fmt.Sprintf("%dx4", l.width))
		c.set("pieces", l.pieces)
		c.set("metric", l.metric)
	}
	c.limitTime()
	c.set("seed", fmt.Sprint(c.IntN(100)))
	c.set("distance", fmt.Sprint(c.between(1, 4)))
	c.refusal = tooFew
	c.expect(l.checkDeal)
}

func censusBlocks(c *trial) {
	l := c.giveLayout(listedSide)
	c.maybe("hardest", 2)
	c.expect(func(r record) error {
		if len(r.list("depths")) <= l.distance {
			return fmt.Errorf("the board is %d moves from the goal, and the depths are %v", l.distance, r.list("depths"))
		}
		return nil
	})
}

func convertBlocks(c *trial) {
	c.giveLayout(layoutSide)
	c.set("to", pick(c, "board", "tsv", "grid", "list"))
}

func renderBlocks(c *trial) {
	c.giveLayout(layoutSide)
	draw(c)
}

func playBlocks(c *trial) {
	if c.oneIn(2) {
		c.giveLayout(listedSide)
	} else {
		c.set("pieces", pick(c, "blocks", "cars"))
	}
	c.refusal = `no board to deal`
	typeKeys(c)
}

func openBlocks(c *trial) {
	c.giveLayout(listedSide)
	c.expect(anyRecord)
}

func gaugeBlocks(c *trial) { c.expect(c.giveLayout(listedSide).checkSolution) }

func reviewBlocks(c *trial) {
	c.set("moves", c.giveLayout(listedSide).solution)
	c.expect(anyRecord)
}
