package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
)

// cutGameID splits an ID of Simon Tatham's Fifteen, "4x4:8,11,3,…", or a link that ends in one.
func cutGameID(text string) (size, tiles string, ok bool) {
	if !strings.Contains(text, ":") {
		return "", "", false
	}
	if _, id, isLink := strings.Cut(text, "fifteen.html#"); isLink {
		text = id
	}
	text, _, _ = strings.Cut(text, "#")
	size, tiles, _ = strings.Cut(strings.Trim(text, " \t\"\u00a0\ufeff"), ":")
	width, height, _ := strings.Cut(strings.ToLower(size), "x")
	return size, tiles, grid.IsNumber(width) && grid.IsNumber(height)
}

var errSeed = errors.New(`this is a random seed of Fifteen, which holds no board: copy the game ID, from "Specific…"`)

// savedGame replays a save file of Fifteen, whose lines are KEY:length:value.
type savedGame struct {
	size             board.Size
	start            board.Board
	player           player // its start is the goal if the game has solved itself
	jumped           bool
	states, position int // as the file gives them
	state            int // those read so far
}

func opensSave(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, " \t\ufeff"), "SAVEFILE:")
}

// save reads a save file.
func (r *reader) save() {
	entry, game := Entry{Line: r.Take().Number}, savedGame{state: 1}
	var fault error
	for (game.states == 0 || game.position == 0 || game.state < game.states) && r.Has(0) && !opensSave(r.Ahead[0].Text) {
		next := r.Take()
		if err := game.read(strings.TrimSpace(next.Text), r.options.Size); err != nil && fault == nil {
			fault = &LineError{Line: next.Number, Err: err}
		}
	}
	switch {
	case fault != nil:
	case game.start.Size().Cells() == 0 || game.position == 0 || game.state < max(game.states, game.position):
		fault = errors.New("the save file is cut short")
	case !r.options.FromStart:
		entry.Board, fault = game.player.start.Apply(game.player.moves...)
	case game.jumped:
		fault = errors.New("the game was solved by its Solve command, which saves no moves")
	default:
		entry.Board, entry.HasMoves, entry.MoveStyle = game.start, true, string(Tile)
		entry.Moves, fault = Tile.Format(game.start, game.player.moves)
	}
	r.takeBoard(entry, "last", fault)
}

func (g *savedGame) read(text string, want board.Size) (err error) {
	if text == "" {
		return nil
	}
	key, rest, _ := strings.Cut(text, ":")
	length, value, ok := strings.Cut(rest, ":")
	if !ok || length != strconv.Itoa(len(value)) {
		return fmt.Errorf("%.20q is not KEY:length:value, with the length of its value", text)
	}
	key = strings.TrimSpace(key)
	switch key {
	case "GAME":
		if value != "Fifteen" {
			return fmt.Errorf("this is a game of %.20q, not Fifteen", value)
		}
	case "PARAMS", "CPARAMS": // the latter comes second, and is the size of the game in hand
		g.size, err = board.ParseSize(value)
	case "DESC":
		if g.size.Cells() == 0 {
			return errors.New("no PARAMS give the size")
		}
		start := Options{Size: want}.read(new(sizedGrid(g.size.String(), value, want)))
		g.start, err = start.board, unlocated(start.err)
		g.jumpTo(g.start)
	case "NSTATES":
		g.states, err = positive(value)
	case "STATEPOS":
		g.position, err = positive(value)
	case "MOVE", "SOLVE", "RESTART":
		g.state++
		if g.start.Size() != g.size || g.position == 0 || g.size.Cells() == 0 {
			return errors.New("a move comes before DESC and STATEPOS")
		} else if g.state <= g.position { // the rest was undone
			return g.play(key, value)
		}
	}
	return err
}

func positive(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%.20q is not a number above 0", text)
	}
	return n, nil
}

func (g *savedGame) jumpTo(b board.Board) { g.player = player{start: b, blank: b.Blank()} }

// play makes a move: "Mx,y" takes the blank to a column and a row, counted from 0.
func (g *savedGame) play(key, value string) error {
	if key == "RESTART" || value == "S" {
		g.jumped = key != "RESTART"
		if g.jumped {
			g.jumpTo(board.Last(g.size))
		} else {
			g.jumpTo(g.start)
		}
		return nil
	}
	var x, y int
	_, err := fmt.Sscanf(value, "M%d,%d", &x, &y)
	right, down := x-g.player.blank%g.size.Width(), y-g.player.blank/g.size.Width()
	if err != nil || min(x, y) < 0 || x >= g.size.Width() || y >= g.size.Height() || (right == 0) == (down == 0) {
		return fmt.Errorf("the move %.20q names no tile in the blank's row or column", value)
	}
	for m, times := range []int{board.Up: down, board.Left: right, board.Right: -right, board.Down: -down} {
		g.player.play(m, times)
	}
	if len(g.player.moves) > maxMoves {
		return fmt.Errorf("%w: a sequence may have %d moves", ErrLimit, maxMoves)
	}
	return nil
}

// isGameSeed reports whether a line is like "4x4#307905346810973", and not a size line with a comment.
func isGameSeed(text string) bool {
	const seedDigits = 15
	size, seed, _ := strings.Cut(strings.TrimSpace(text), "#")
	return len(seed) == seedDigits && grid.IsNumber(seed) && strings.Contains(size, "x") && !strings.ContainsAny(size, " \t,/:")
}
