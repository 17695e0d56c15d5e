package convert

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// Fogleman is the format of Rush Hour boards in Michael Fogleman's database. It takes only [Blocks], so it is not in [Formats].
var Fogleman = Format{Name: "fogleman", HoldsGoal: true, HoldsLabels: true, text: func(Puzzle) (string, error) { return "", errNotFogleman }}

var errNotFogleman = errors.New("the format fogleman takes only 6x6 boards of cars from A to Z, whose goal is A at the right edge")

// BlocksHeader stands above a table that has blocks. Its first columns are those of a table of boards.
const BlocksHeader = "id\tboard\tgoal\tmoves\tmove_style\tpieces\tmetric\n"

// Blocks is a position of blocks, cars or tiles with several blanks to convert.
type Blocks struct {
	Converted
	position blocks.Board
}

// Blocks returns what is to be written for a position. Its goal may be the zero Goal, and its moves nil.
func (o Options) Blocks(id any, b blocks.Board, goal blocks.Goal, metric search.Metric, moves *string) (Blocks, error) {
	if o.Goal != (notation.Goal{}) || o.Numbers || o.Style != "" && o.Style != notation.Tile {
		return Blocks{}, errors.New("blocks and several blanks keep their goal, their labels and their style of moves")
	}
	return Blocks{Converted{ID: id, Board: b.String(), Goal: goal.String(), Pieces: b.Pieces(), Metric: metric, Moves: moves}, b}, nil
}

// Text returns the position in a format, without any header. number is its place in the input, from 1.
func (b Blocks) Text(f *Format, number int) (string, error) {
	rows := slices.Collect(slices.Chunk(b.position.Cells(), b.position.Size().Width()))
	var out strings.Builder
	switch f.Name {
	case "board":
		return b.Board + "\n", nil
	case "grid":
		for _, row := range rows {
			fmt.Fprintln(&out, strings.Join(row, " "))
		}
		return out.String() + "\n", nil
	case "list":
		err := json.NewEncoder(&out).Encode(rows)
		return out.String(), err
	case "tsv":
		name, moves := Puzzle{ID: b.ID, Number: number}.name(), *cmp.Or(b.Moves, new(string))
		err := text.WriteRows(&out, '\t', []string{name, b.Board, b.Goal, moves, "", string(b.Pieces), string(b.Metric)})
		return out.String(), err
	case Fogleman.Name:
		return b.fogleman()
	}
	return "", fmt.Errorf("the format %s takes only tiles with one blank; blocks are written as board, tsv, grid, list or fogleman", f.Name)
}

// fogleman returns the board's string, if that is read back as the same puzzle.
func (b Blocks) fogleman() (string, error) {
	word := strings.NewReplacer(blocks.Empty, "o", blocks.Wall, "x").Replace(strings.Join(b.position.Cells(), ""))
	read, err := blocks.Parse(word, "")
	if err != nil || read.String() != b.Board || b.Pieces != blocks.Cars {
		return "", errNotFogleman
	}
	if exit, err := blocks.NewGoal(read, nil); err != nil || exit.String() != b.Goal {
		return "", errNotFogleman
	}
	return word + "\n", nil
}
