package convert

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/pddl"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// Puzzle is what there is to convert.
type Puzzle struct {
	ID          any // nil if it has none
	Number      int // its place in the input, from 1
	Board, Goal board.Board
	Labels      notation.Labels
	Moves       []board.Move // legal ones
	HasMoves    bool
	Style       notation.Style
	Encoding    pddl.Encoding // of the problem that it came from, if any
	Objects     []string      // likewise
}

// Options says what to make of an entry.
type Options struct {
	Format *Format
	// Goal, if set, is the goal to pose the board for.
	Goal notation.Goal
	// Style, if set, is how to write moves.
	Style notation.Style
	// Numbers drops the labels.
	Numbers bool
}

// GoalError reports a puzzle whose goal is not the one that a format takes for granted.
type GoalError struct {
	Format *Format
	Goal   board.Board
}

func (e *GoalError) Error() string {
	return fmt.Sprintf("the format %s stands for the goal %s, not %.60s", e.Format.Name, e.Format.Goal, cmp.Or(notation.GoalName(e.Goal), e.Goal.String()))
}

// Puzzle returns what is to be written for an entry. The moves are the entry's, read in the given style, and are legal.
func (o Options) Puzzle(entry notation.Entry, moves []board.Move, style notation.Style) (p Puzzle, err error) {
	p = Puzzle{
		ID: entry.ID, Number: 1, Board: entry.Board, Goal: entry.Goal, Labels: entry.Labels, Moves: moves, HasMoves: entry.HasMoves,
		Style: cmp.Or(o.Style, style, notation.Tile), Encoding: pddl.Encoding(entry.Format), Objects: entry.Objects,
	}
	f := o.Format
	if !f.HoldsLabels && !f.IsPlan && !p.Goal.IsOrdinary() {
		return p, fmt.Errorf("%w, since it has only the numbers 0 to n−1, and takes its goal for granted", p.Goal.Unsupported("the format "+f.Name))
	}
	if f.IsPlan && len(moves) > 0 && board.Replay(p.Board, p.Goal, moves) != nil {
		return p, errors.New("the moves do not reach the goal, so they are no plan")
	}
	if o.Goal != (notation.Goal{}) {
		if p, err = p.posedFor(o.Goal); err != nil {
			return p, err
		}
	}
	if o.Numbers {
		p.Labels = nil
	}
	if f.Goal != "" && !isNamed(p.Goal, f.Goal) {
		return p, &GoalError{f, p.Goal}
	}
	return p, nil
}

// isNamed asks for one name, since a small goal may have two.
func isNamed(goal board.Board, name string) bool {
	named, _ := notation.Options{}.ParseGoal(name) // the names are our own
	b, err := named.Board(goal.Size())
	return err == nil && b.Equal(goal)
}

func (p Puzzle) name() string {
	if raw, ok := p.ID.(json.RawMessage); ok {
		p.ID = text.Unquote(string(raw))
	}
	if p.ID == nil || p.ID == "" {
		return strconv.Itoa(p.Number)
	}
	return fmt.Sprint(p.ID)
}

// written returns the labels to write in place of the numbers. It is nil if they would be
// read back as another puzzle, as where a tile is called 0 and only an option told the blank.
func (p Puzzle) written() notation.Labels {
	if len(p.Labels) < 2 {
		return nil
	}
	written := p.Labels.Format(p.Board)
	goal, _ := notation.Options{Variants: true}.ParseGoal(p.Labels.Format(p.Goal)) // a fault shows below
	for read, err := range notation.Read(strings.NewReader(written), notation.Options{Goal: goal, Variants: true}) {
		if err == nil && !read.DefaultGoal && read.Board.Blank() == p.Board.Blank() && read.Labels.Format(read.Board) == written {
			return p.Labels
		}
	}
	return nil
}

// word returns what spells a cell.
func (p Puzzle) word() func(tile int) string {
	labels := p.written()
	if labels == nil {
		labels = notation.Labels{"0"}
	}
	return labels.Label
}

// Loss is a part of a puzzle that a format does not keep.
type Loss struct{ What, Sentence string }

// Losses tells what a format does not keep of a puzzle.
func (f *Format) Losses(p Puzzle) (losses []Loss) {
	if f.IsPlan {
		return nil
	}
	isPDDL := f.HoldsGoal && !f.HoldsMoves()
	labelled := f.HoldsLabels && (isPDDL || p.written() != nil)
	if last := len(p.Labels) - 1; last > 0 && !labelled {
		losses = append(losses, Loss{"lost labels", fmt.Sprintf("this format numbers the tiles in order: %s is 1 and %s is %d", p.Labels[1], p.Labels[last], last)})
	}
	if !f.HoldsGoal && f.Goal == "" && (labelled || !p.Goal.Equal(board.Last(p.Goal.Size()))) {
		goal := p.written().Format(p.Goal)
		if !labelled {
			goal = cmp.Or(notation.GoalName(p.Goal), goal)
		}
		losses = append(losses, Loss{"lost goal", fmt.Sprintf("this format does not hold the goal, which is %.60s; tsv does", goal)})
	}
	return losses
}

// Converted is a puzzle in JSON.
type Converted struct {
	ID        any             `json:"id,omitempty"`
	Board     string          `json:"board"`
	Goal      string          `json:"goal"`
	Pieces    blocks.Pieces   `json:"pieces,omitempty" enum:"tiles,blocks,cars" doc:"With metric, only for blocks, cars and several blanks."`
	Metric    search.Metric   `json:"metric,omitempty"`
	Moves     *string         `json:"moves,omitempty"`
	MoveStyle notation.Style  `json:"move_style,omitempty"`
	Labels    notation.Labels `json:"labels,omitempty" doc:"What the input called each tile, by its number, if it had labels of its own."`
}

// Record returns the puzzle for JSON.
func (p Puzzle) Record() (Converted, error) {
	record := Converted{ID: p.ID, Board: p.Board.String(), Goal: p.Goal.String(), Labels: p.Labels}
	if !p.HasMoves {
		return record, nil
	}
	moves, err := p.Style.Format(p.Board, p.Moves)
	record.Moves, record.MoveStyle = &moves, p.Style
	return record, err
}
