package blocks

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/lazy"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// maxSteps is the most cells that the pieces may go in one text of moves.
const maxSteps = 1 << 20

// A word is a move as it is written: "A:DDR", "A:D2R", "r2c3:U", Fogleman's "F+1", or "FR1" as on the cards of Rush Hour.
type word struct {
	name, path string
	// along tells that path has R for + and L for −, whichever way the car lies.
	along bool
}

var (
	pathWord     = lazy.Regexp(`^([^:]+):((?i:[UDLR](?:[1-9][0-9]{0,2})?)+)$`)
	foglemanMove = lazy.Regexp(`^([^:]+)([-+−])([1-9][0-9]{0,2})$`)
	cardMove     = lazy.Regexp(`^([A-Z])([UDLR][1-9][0-9]?)$`)
	pathRun      = lazy.Regexp(`([UDLR])([0-9]*)`)
)

// outsideList drops the brackets and quotes of a list from one of its words. A label may itself be such a mark.
func outsideList(field string) string {
	const marks = `[]"';`
	field = strings.TrimRight(field, marks)
	if inner := strings.TrimLeft(field, marks); inner != "" && !strings.ContainsAny(inner[:1], ":+-") {
		return inner
	}
	return field
}

func scanWords(text string) (words []word, err error) {
	steps := 0
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		var w word
		var runs [][]string
		field = cardMove().ReplaceAllString(outsideList(field), "$1:$2")
		if field == "" {
			continue
		} else if parts := pathWord().FindStringSubmatch(field); parts != nil {
			w.name = parts[1]
			runs = pathRun().FindAllStringSubmatch(strings.ToUpper(parts[2]), maxSteps+1)
		} else if parts := foglemanMove().FindStringSubmatch(field); parts != nil {
			w.name, w.along = parts[1], true
			runs = [][]string{{"", "L", parts[3]}}
			if parts[2] == "+" {
				runs[0][1] = "R"
			}
		} else {
			return nil, fmt.Errorf("word %d, %.20q, is no move: write a label and its path, such as A:DDR, or a car's F+1", len(words)+1, field)
		}
		var path strings.Builder
		for _, run := range runs {
			count, _ := strconv.Atoi(run[2]) // no number gives 0
			steps += max(count, 1)
			if steps > maxSteps {
				return nil, fmt.Errorf("the moves have more than %d steps", maxSteps)
			}
			path.WriteString(strings.Repeat(run[1], max(count, 1)))
		}
		w.path = path.String()
		words = append(words, w)
	}
	return words, nil
}

// resolve returns the move that a word means on b.
func (b Board) resolve(w word) (Move, error) {
	at := slices.Index(b.cells, w.name)
	if parts := cellName().FindStringSubmatch(w.name); parts != nil {
		row, _ := strconv.Atoi(parts[1]) // both are digits
		column, _ := strconv.Atoi(parts[2])
		if row >= 1 && row <= b.size.Height() && column >= 1 && column <= b.size.Width() {
			at = (row-1)*b.size.Width() + column - 1
		}
	} else if at >= 0 && isLabel(w.name) && b.repeats(at) {
		return Move{}, fmt.Errorf("several tiles are %s: name one by its row and column, such as %s", w.name, b.name(at))
	}
	if at < 0 || !isLabel(b.cells[at]) {
		return Move{}, fmt.Errorf("there is no piece %.20q", w.name)
	}
	piece := b.appendPiece(nil, at)
	if !w.along {
		return Move{piece[0], w.path}, nil
	}
	lanes := b
	lanes.pieces = Cars
	switch across, down := lanes.axes(piece); {
	case across && down:
		return Move{}, fmt.Errorf("%s is as long as it is wide, so + and - name no direction", w.name)
	case down:
		return Move{piece[0], strings.NewReplacer("L", "U", "R", "D").Replace(w.path)}, nil
	}
	return Move{piece[0], w.path}, nil
}

// repeats reports whether another piece has the label of the one on a cell.
func (b Board) repeats(at int) bool { return b.pieces == Tiles && len(find(b.cells, b.cells[at])) > 1 }

// name returns what moves call the piece on a cell.
func (b Board) name(at int) string {
	if b.repeats(at) {
		return fmt.Sprintf("r%dc%d", at/b.size.Width()+1, at%b.size.Width()+1)
	}
	return b.cells[at]
}

// cut returns the paths of the moves that a piece's path makes in a metric.
func cut(metric search.Metric, path string) (paths []string) {
	from := 0
	for to := 1; to <= len(path); to++ {
		if to == len(path) || !continues(metric, path[to-1], path[to]) {
			paths = append(paths, path[from:to])
			from = to
		}
	}
	return paths
}

// ParseMoves cuts and merges the words into moves of the metric. An illegal move's index counts those.
func (k puzzle) ParseMoves(from Board, text string) ([]Move, error) {
	words, err := scanWords(text)
	if err != nil {
		return nil, err
	}
	b := from
	b.cells = from.Cells()
	moves := []Move{}
	var path strings.Builder // of the last move
	at := -1                 // where the last move has left its piece
	for i, w := range words {
		illegal := func(err error, rest int) ([]Move, error) {
			for _, later := range words[i+1:] {
				rest += len(cut(k.metric, later.path))
			}
			return moves, &notation.MoveError{Index: len(moves), Length: len(moves) + rest, Reason: err.Error()}
		}
		written, err := b.resolve(w)
		if err != nil {
			return illegal(err, len(cut(k.metric, w.path)))
		}
		cell := written.Cell
		parts := cut(k.metric, written.Path)
		for j, part := range parts {
			m := Move{cell, part}
			if err := b.push(m); err != nil {
				return illegal(err, len(parts)-j)
			}
			if cell != at || !continues(k.metric, path.String()[path.Len()-1], part[0]) {
				moves = append(moves, m)
				path.Reset()
			}
			path.WriteString(part)
			moves[len(moves)-1].Path = path.String()
			cell = m.end(b.size)
			at = cell
		}
	}
	return moves, nil
}

// FormatMoves writes a word for each move.
func (puzzle) FormatMoves(from Board, moves []Move) string {
	b := from
	b.cells = from.Cells()
	words := make([]string, 0, len(moves))
	for _, m := range moves {
		if m.Cell < 0 || m.Cell >= len(b.cells) {
			break
		}
		words = append(words, b.name(m.Cell)+":"+m.Path)
		if b.push(m) != nil {
			break
		}
	}
	return strings.Join(words, " ")
}

// MovePattern makes a puzzle a kind.Speller.
func (puzzle) MovePattern() string { return `[\pL\pN]+:(?:[UDLR]\d*)+\b|\b[A-Z][-+−UDLR]\d+\b` }
