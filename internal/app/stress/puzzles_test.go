package stress

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A puzzle is a built-in name or a definition, with a scramble.
type puzzle struct {
	text     string
	names    []string  // of some or all of its moves
	scramble []string  // names of moves
	cycles   [][][]int // of each move, with cells from 0; nil for a built-in puzzle
	labels   []int     // of the goal's pieces, from 0
	first    int       // the number by which the format calls piece 0
	turns    int       // orientations of a piece
}

// families makes a member of each built-in family, with about n cells to a side, and names moves that it has.
var families = map[string]func(c *trial, n int) (parameters, moves string){
	"magic-square": func(*trial, int) (string, string) { return "", "Ra Rb Rc Ca Cb Cc" },
	"cube222":      func(*trial, int) (string, string) { return "", "U R F" },
	"pyraminx":     func(*trial, int) (string, string) { return "", "U L R B u l r b" },
	"skewb":        func(*trial, int) (string, string) { return "", "U L R B" },
	"megaminx":     func(*trial, int) (string, string) { return "", "U F L BL BR R" },
	"loopover": func(c *trial, n int) (string, string) {
		return fmt.Sprintf(":%dx%d", n, c.between(2, n)), "Ra Rb Ca Cb"
	},
	"twiddle": func(c *trial, n int) (string, string) { return fmt.Sprintf(":%dx%d", n+1, c.between(2, n)), "A B" },
	"pancake": func(_ *trial, n int) (string, string) { return fmt.Sprint(":", n*n), fmt.Sprint("F2 F3 F", n*n) },
	"topspin": func(c *trial, n int) (string, string) { return fmt.Sprintf(":%d,%d", n*n, c.between(2, n)), "Ta Tb Tc" },
	"lrx":     func(_ *trial, n int) (string, string) { return fmt.Sprint(":", n*n), "L X" },
	"wreath":  func(_ *trial, n int) (string, string) { return fmt.Sprint(":", max(4, n*n/2)), "L R" },
	"cube":    func(_ *trial, n int) (string, string) { return fmt.Sprint(":", max(2, n*2/5)), "U R F D L B" },
	"globe":   func(_ *trial, n int) (string, string) { return fmt.Sprintf(":%d,%d", n-1, max(2, n/2)), "Ra Rb Fa Fb" },
}

// definitions has a writer for each format of docs/puzzle-files.md. It may give the puzzle what the format can hold.
var definitions = []func(c *trial, p *puzzle) string{
	func(c *trial, p *puzzle) string { // taquin's own
		p.first, p.turns = 1, pick(c, 1, 1, 2, 3)
		p.mergeLabels(c)
		text := fmt.Sprintf("puzzle 1\nname Test\ncells %d\norientations %d\n", len(p.labels), p.turns)
		for i, name := range p.names {
			cycles := p.writeCycles(i, " ")
			if p.turns > 1 && c.oneIn(2) {
				cycles = strings.Replace(cycles, ")", "+1)", 1)
			}
			text += fmt.Sprintln(pick(c, "move", "move", "move", "oneway"), name, cycles)
		}
		return text + "goal " + numbers(p.labels, 1, " ") + "\n"
	},
	func(c *trial, p *puzzle) string { // twsearch's
		p.first = 1
		p.mergeLabels(c)
		text := fmt.Sprintf("Name Test\nSet A %d 1\n\nSolved\nA\n%s\nEnd\n", len(p.labels), numbers(p.labels, 1, " "))
		return text + p.writeMoves("", func(i int) string {
			return fmt.Sprintf("\nMove %s\nA\n%s\nEnd\n", p.names[i], numbers(p.array(i), 1, " "))
		})
	},
	func(c *trial, p *puzzle) string { // KPuzzle
		p.mergeLabels(c)
		zeros := make([]int, len(p.labels))
		moves := p.writeMoves(",\n", func(i int) string {
			return fmt.Sprintf(`%q: {"A": {"permutation": %s, "orientationDelta": %s}}`, p.names[i], toJSON(p.array(i)), toJSON(zeros))
		})
		return fmt.Sprintf(`{"name": "Test", "orbits": [{"orbitName": "A", "numPieces": %d, "numOrientations": 1}],
"defaultPattern": {"A": {"pieces": %s, "orientation": %s}}, "moves": {%s}}`, len(zeros), toJSON(p.labels), toJSON(zeros), moves)
	},
	func(c *trial, p *puzzle) string { // GAP, where the cells end at the last that moves
		p.first = 1
		p.labels = p.labels[:1+slices.Max(slices.Concat(slices.Concat(p.cycles...)...))]
		if c.oneIn(2) {
			return "Group(" + p.writeMoves(", ", func(i int) string { return p.writeCycles(i, ",") }) + ");\n"
		}
		return p.writeMoves("", func(i int) string { return p.names[i] + " := " + p.writeCycles(i, ",") + ";\n" })
	},
	func(_ *trial, p *puzzle) string { // a list of arrays
		return "[" + p.writeMoves(", ", func(i int) string { return toJSON(p.array(i)) }) + "]\n"
	},
	func(_ *trial, p *puzzle) string { // a Python dict
		return "{" + p.writeMoves(",\n ", func(i int) string { return "'" + p.names[i] + "': " + toJSON(p.array(i)) }) + "}\n"
	},
}

func numbers(values []int, first int, separator string) string {
	return strings.Join(each(values, func(value int) string { return strconv.Itoa(value + first) }), separator)
}

func (p *puzzle) writeMoves(separator string, write func(move int) string) string {
	return strings.Join(each(upTo(len(p.names)), write), separator)
}

func (p *puzzle) writeCycles(move int, separator string) string {
	return strings.Join(each(p.cycles[move], func(cycle []int) string { return "(" + numbers(cycle, 1, separator) + ")" }), "")
}

// mergeLabels may make some pieces alike.
func (p *puzzle) mergeLabels(c *trial) {
	kinds := pick(c, 2, 3, len(p.labels), len(p.labels))
	p.labels = each(p.labels, func(label int) int { return label % kinds })
}

func upTo(n int) []int {
	values := make([]int, n)
	for i := range values {
		values[i] = i
	}
	return values
}

// array returns for each cell the cell whose piece a move brings there.
func (p *puzzle) array(move int) []int { return p.turn(upTo(len(p.labels)), move, 1) }

// turn returns the state after a power of a move.
func (p *puzzle) turn(state []int, move, power int) []int {
	next := slices.Clone(state)
	for _, cycle := range p.cycles[move] {
		for i, cell := range cycle {
			n := len(cycle)
			next[cycle[((i+power)%n+n)%n]] = state[cell]
		}
	}
	return next
}

var movePattern = regexp.MustCompile(`^([a-z])\^?(-?\d*)('?)$`)

// after returns the state that moves make of the goal. It does not follow orientations.
func (p *puzzle) after(moves []string) ([]int, error) {
	state := p.labels
	for _, word := range moves {
		parts := movePattern.FindStringSubmatch(word)
		if parts == nil || !slices.Contains(p.names, parts[1]) {
			return nil, fmt.Errorf("%q is no move", word)
		}
		power, err := strconv.Atoi(parts[2])
		if err != nil {
			power = 1
		}
		if parts[3] != "" {
			power = -power
		}
		state = p.turn(state, slices.Index(p.names, parts[1]), power)
	}
	return state, nil
}

// givePuzzle gives a built-in puzzle or a new definition, of at most about side² cells.
func (c *trial) givePuzzle(side int) *puzzle {
	n := min(side, pick(c, 2, 2, 3, 3, 4))
	if c.large && c.oneIn(12) {
		n = c.between(2, side)
	}
	p := &puzzle{turns: 1}
	if c.oneIn(2) {
		family := pick(c, slices.Sorted(maps.Keys(families))...)
		parameters, moves := families[family](c, n)
		p.text, p.names = family+parameters, strings.Fields(moves)
		c.add(asArgument, "puzzle", p.text)
	} else {
		p.define(c, c.between(2, n*n))
		c.add(pick(c, asFile, asFile, asStdin), "definition", p.text)
	}
	for range pick(c, 0, 1, 2, 4, 8, 40) {
		p.scramble = append(p.scramble, pick(c, p.names...))
	}
	c.refusal = `at most|more than|1 to 255 slots` // the limits on cells with their orientations, and on moves with their powers
	if n <= 4 {
		c.refusal = ""
	}
	return p
}

// define makes up moves of a few cycles each, and writes them in any format.
func (p *puzzle) define(c *trial, cells int) {
	p.labels = upTo(cells)
	for i := range pick(c, 1, 2, 2, 3, 6) {
		length := c.between(2, min(cells, pick(c, 2, 4, 5, 30)))
		cycles := slices.Collect(slices.Chunk(c.Perm(cells)[:length*c.between(1, cells/length)], length))
		p.names = append(p.names, string(rune('a'+i)))
		p.cycles = append(p.cycles, cycles)
	}
	p.text = pick(c, definitions...)(c, p)
}

// isPlain says whether after gives the whole state.
func (p *puzzle) isPlain() bool { return p.cycles != nil && p.turns == 1 }

func (p *puzzle) state() string {
	state, _ := p.after(p.scramble) // the scramble has only the puzzle's own moves
	return numbers(state, p.first, " ")
}

// giveState gives the scramble, or the state that it makes.
func (c *trial) giveState(p *puzzle) {
	switch {
	case p.isPlain() && strings.Contains(p.text, "defaultPattern") && c.oneIn(2):
		state, _ := p.after(p.scramble)
		c.set("state", toJSON(record{"A": record{"pieces": state, "orientation": make([]int, len(state))}}))
	case p.isPlain() && c.oneIn(2):
		c.set("state", p.state())
	default:
		if len(p.scramble) == 0 {
			p.scramble = p.names[:1]
		}
		c.set("scramble", strings.Join(p.scramble, " "))
	}
}

// undo returns the moves that take the scramble back. They are legal unless one is one-way.
func (p *puzzle) undo() string {
	moves := each(p.scramble, func(name string) string { return name + "'" })
	slices.Reverse(moves)
	return strings.Join(moves, " ")
}

func (p *puzzle) isOneWay() bool { return strings.Contains(p.text, "oneway") }

// checkSolution checks a record that has the fields of puzzle solve.
func (p *puzzle) checkSolution(r record) error {
	known := len(p.scramble)
	switch {
	case p.isOneWay():
		known *= 90 // the greatest order of a move
	case p.text == "magic-square":
		known += 4 // its start is not a goal
	}
	_, solved := r.number("length")
	if solved && p.cycles != nil {
		end, err := p.after(slices.Concat(p.scramble, strings.Fields(r.text("moves"))))
		if err != nil {
			return err
		}
		if !slices.Equal(end, p.labels) {
			return errors.New("the moves do not reach the goal")
		}
	}
	return checkBounds(r, known)
}
