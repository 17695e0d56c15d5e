package stress

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A grid is a board or a goal as words, ready to be written in a form.
type grid [][]string

func (b board) grid(cells []int, blankAs string) grid {
	words := each(cells, func(cell int) string {
		switch cell {
		case blank:
			return blankAs
		case wall:
			return "="
		case open:
			return "?"
		}
		return strconv.Itoa(cell)
	})
	return slices.Collect(slices.Chunk(words, b.width))
}

// join writes each row by a format, with one separator between cells and another between rows.
func (g grid) join(cells, format, rows string) string {
	return strings.Join(each(g, func(row []string) string { return fmt.Sprintf(format, strings.Join(row, cells)) }), rows)
}

func (g grid) flat(separator string) string { return g.join(separator, "%s", separator) }

func (g grid) lines(separator string) string { return g.join(separator, "%s\n", "") }

// String is the form that taquin writes.
func (g grid) String() string {
	if len(g) == 1 {
		return g.flat(" ") + "/"
	}
	return g.join(" ", "%s", "/")
}

func (b board) start() grid      { return b.grid(b.cells, "0") }
func (b board) target() grid     { return b.grid(b.goal, "0") }
func (b board) sizeText() string { return fmt.Sprintf("%dx%d", b.width, b.height) }

// characters is the board with one character a cell.
func (b board) characters() grid {
	return each(b.start(), func(row []string) []string {
		return each(row, func(word string) string {
			tile, err := strconv.Atoi(word)
			if err != nil {
				return word
			}
			return strings.ToUpper(strconv.FormatInt(int64(tile), 36))
		})
	})
}

// lists is the board as JSON.
func (b board) lists() string {
	return strings.ReplaceAll("["+b.start().join(",", "[%s]", ",")+"]", "=", `"="`)
}

// The traits of a form.
const (
	flat      = 1 << iota // it does not show the size
	hasGoal               // it holds the goal
	ordinary              // it cannot hold a variant
	small                 // it has one character a cell
	square                // it takes only square boards
	published             // it is that of a published list, with sides from 3 to 6
	wholeFile             // it is a file's format, and no value of a field
)

type form struct {
	traits int
	write  func(c *trial, b board) string
}

// forms has the ways to write a board in docs/formats.md. The first takes every board.
var forms = []form{
	{0, func(_ *trial, b board) string { return b.start().String() }},
	{0, func(c *trial, b board) string {
		return b.grid(b.cells, pick(c, "x", "_", ".", "*", "□", "None")).join(" ", "%s", pick(c, "/", "; ", " | ", ", "))
	}},
	{flat, func(c *trial, b board) string { return b.start().flat(pick(c, ",", " ", ", ")) }},
	{flat | ordinary, func(c *trial, b board) string {
		return fmt.Sprintf(pick(c, "s(%s)", "[%s]", "array([%s])", "start = (%s)"), b.start().flat(", "))
	}},
	{ordinary, func(_ *trial, b board) string { return b.start().join("-", "%s", "/") }},
	{small, func(_ *trial, b board) string { return b.characters().join("", "%s", "/") }},
	{small | flat, func(_ *trial, b board) string { return b.characters().flat("") }},
	{0, func(_ *trial, b board) string { return b.lists() }},
	{ordinary, func(_ *trial, b board) string { return "[" + b.start().join(" ", "[%s]", "\n ") + "]\n" }},
	{ordinary, func(c *trial, b board) string { // as in C
		return "{\n" + b.start().join(", ", "  {%s}", ",\n") + pick(c, "\n}\n", "\n};\n")
	}},
	{0, func(c *trial, b board) string {
		return pick(c, "", "# a comment\n", "Start\n") + b.start().lines(pick(c, " ", "\t", ",", ";"))
	}},
	{0, func(_ *trial, b board) string {
		rule := strings.Repeat("+---", b.width) + "+\n"
		return rule + b.start().join(" | ", "| %s |\n"+rule, "")
	}},
	{0, func(_ *trial, b board) string { return b.sizeText() + "\n" + b.start().lines(" ") }},
	{square, func(_ *trial, b board) string { return fmt.Sprintln(b.width) + b.start().lines(" ") }}, // Princeton's
	{ordinary, func(c *trial, b board) string { // as a loop prints rows
		size := b.sizeText()
		if b.width == b.height {
			size = strconv.Itoa(b.width)
		}
		return size + "\n" + b.start().join(", ", pick(c, "[%s]\n", "(%s)\n"), "")
	}},
	{ordinary | wholeFile, func(_ *trial, b board) string { // a data frame
		var text strings.Builder
		for x := range b.width {
			fmt.Fprintf(&text, ",%d", x)
		}
		for y, row := range b.start() {
			fmt.Fprintf(&text, "\n%d,%s", y, strings.Join(row, ","))
		}
		return text.String() + "\n"
	}},
	{ordinary, func(_ *trial, b board) string { return b.sizeText() + ":" + b.start().flat(",") }},                            // Tatham's
	{ordinary | square | published | wholeFile, func(_ *trial, b board) string { return "7: " + b.start().flat(" ") + "\n" }}, // Korf's
	{small | published | wholeFile, func(_ *trial, b board) string { // DevQuiz
		return fmt.Sprintf("%d,%d,%s\n", b.width, b.height, b.characters().flat(""))
	}},
	{hasGoal | wholeFile, func(_ *trial, b board) string {
		return "Start\n" + b.start().lines(" ") + "Goal state\n" + b.target().lines(" ")
	}},
	{hasGoal | wholeFile, func(c *trial, b board) string {
		format := pick(c, "id\tboard\tgoal\na\t%s\t%s\n", "board,goal\r\n\"%s\",\"%s\"\r\n", "| board | goal |\n|---|---|\n| %s | %s |\n")
		return fmt.Sprintf(format, b.start(), b.target())
	}},
	{hasGoal | wholeFile, func(c *trial, b board) string {
		format := pick(c, `{"id": 1, "board": %s, "goal": "%s"}`, "[\n{\"start\": %s, \"goal\": \"%s\"}\n]")
		return strings.ReplaceAll(fmt.Sprintf(format+"\n", b.lists(), b.target()), `"`, pick(c, `"`, `"`, "'")) // JSON or Python
	}},
	{hasGoal | ordinary | wholeFile, writePDDL},
}

func writePDDL(_ *trial, b board) string {
	var objects, facts, goal strings.Builder
	place := func(cell int) string { return fmt.Sprintf("p_%d_%d", cell/b.width+1, cell%b.width+1) }
	for cell, tile := range b.cells {
		fmt.Fprintf(&objects, " %s - position", place(cell))
		if cell%b.width > 0 {
			fmt.Fprintf(&facts, "(neighbor %[1]s %[2]s) (neighbor %[2]s %[1]s)\n", place(cell), place(cell-1))
		}
		if cell >= b.width {
			fmt.Fprintf(&facts, "(neighbor %[1]s %[2]s) (neighbor %[2]s %[1]s)\n", place(cell), place(cell-b.width))
		}
		if tile == blank {
			fmt.Fprintf(&facts, "(empty %s)\n", place(cell))
		} else {
			fmt.Fprintf(&objects, " t_%d - tile", tile)
			fmt.Fprintf(&facts, "(at t_%d %s)\n", tile, place(cell))
		}
		if b.goal[cell] != blank {
			fmt.Fprintf(&goal, "(at t_%d %s)\n", b.goal[cell], place(cell))
		}
	}
	return fmt.Sprintf("(define (problem p) (:domain n-puzzle-typed)\n(:objects%s)\n(:init %s)\n(:goal (and %s)))\n", &objects, &facts, &goal)
}

// lacks returns the traits of the forms that cannot hold the board.
func (b board) lacks() int {
	traits := 0
	if b.variant {
		traits |= ordinary
	}
	if len(b.cells) > 36 || (len(b.cells) > 10 && b.variant) { // a variant's letters are labels, which its goal would need too
		traits |= small
	}
	if b.width != b.height {
		traits |= square
	}
	if min(b.width, b.height) < 3 || max(b.width, b.height) > 6 {
		traits |= published
	}
	if len(b.cells) > 10_000 {
		traits |= hasGoal // PDDL would pass its limit
	}
	return traits
}

// giveBoard makes a board, and gives it in any form that can hold it.
func (c *trial) giveBoard(s scope) board {
	b := c.board(s)
	unfit := b.lacks()
	if c.isRoute() {
		unfit |= wholeFile
	}
	f := forms[0]
	if b.width > 1 && b.height > 1 {
		f = pick(c, slices.DeleteFunc(slices.Clone(forms), func(f form) bool { return f.traits&unfit != 0 })...)
	}
	c.input("board", f.write(c, b))
	if f.traits&flat != 0 && (b.width != b.height || c.oneIn(2)) {
		c.set("size", b.sizeText())
	}
	if f.traits&hasGoal == 0 {
		c.giveGoal(b)
	}
	c.mayAnswerNo = b.swapped
	return b
}

func (c *trial) giveGoal(b board) {
	text := b.target().String()
	switch {
	case b.goalName == "last" && c.oneIn(2):
	case b.goalName != "":
		c.set("goal", b.goalName)
	case len(text) > longestArgument || c.oneIn(4):
		c.add(asFlagFile, "goal", text)
	default:
		c.set("goal", text)
	}
}

// giveSize makes a board, and gives only its size and goal.
func (c *trial) giveSize(s scope) board {
	b := c.board(s)
	if b.variant {
		b.goalName = ""
	}
	if b.goalName != "" {
		c.set("size", b.sizeText())
	}
	c.giveGoal(b)
	return b
}

// giveMoves gives the board's solution, in any way that moves are written.
func (c *trial) giveMoves(b board) {
	style, moves := "tile", b.solution
	if c.oneIn(3) {
		style, moves = "blank", reverseLetters(moves)
	}
	switch c.IntN(6) {
	case 0:
		moves = strings.ToLower(moves)
	case 1:
		moves = strings.NewReplacer("UU", "U2", "DD", "D2", "LL", "L2", "RR", "R2").Replace(moves)
	case 2:
		moves = "[" + strings.TrimSuffix(strings.NewReplacer("U", "'Up', ", "D", "'Down', ", "L", "'Left', ", "R", "'Right', ").Replace(moves), ", ") + "]"
	case 3:
		moves = strings.NewReplacer("U", "↑", "D", "↓", "L", "←", "R", "→").Replace(moves)
	case 4:
		if !b.variant && c.name != "improve" && c.name != "/improve" { // improve would answer in numbers, which replay cannot read
			style, moves = "numbers", b.movedTiles()
		}
	}
	if c.name == "verify" && moves != "" && c.maybe("extract", true) {
		moves = fmt.Sprintf(pick(c, "Let me think.\n<answer>%s</answer>", "The final answer: %s"), moves)
	}
	c.input("moves", moves)
	if c.isRoute() {
		c.set("move_style", style)
	} else {
		c.set("moves", style)
	}
}

// movedTiles writes the solution as the tiles that slide.
func (b board) movedTiles() string {
	cells := slices.Clone(b.cells)
	hole := slices.Index(cells, blank)
	var tiles []string
	for _, move := range []byte(b.solution) {
		next, _ := b.slide(cells, hole, move)
		tiles = append(tiles, strconv.Itoa(cells[hole]))
		hole = next
	}
	return strings.Join(tiles, " ")
}
