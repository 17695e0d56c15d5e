package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// The structs that requests embed are exported, since the OpenAPI document describes no others.

// Written is a board or goal as text, or as a JSON list, which notation reads too.
type Written string

// UnmarshalJSON takes a string or a list.
func (w *Written) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		*w = Written(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(w))
}

// Puzzle is a board and its goal.
type Puzzle struct {
	Board    Written `json:"board,omitempty" doc:"Such as \"1 2 3/4 0 6/7 5 8\", or any other form that the command line reads. = is a wall."`
	Scramble *string `json:"scramble,omitempty" maxLength:"100000" doc:"In place of board: the moves that make it of the goal, in the request's move_style."`
	Target

	scrambleStyle notation.Style
}

// complete checks that there is one board, and notes the request's style of moves, if its route has one.
func (p *Puzzle) complete(given map[string]json.RawMessage) error {
	hasBoard := given["board"] != nil && string(given["board"]) != "null"
	switch {
	case hasBoard && p.Scramble != nil:
		return &FieldError{"scramble", errors.New("give a board or a scramble, not both")}
	case !hasBoard && p.Scramble == nil:
		return &FieldError{"board", errors.New(`the field "board" is missing`)}
	case given["move_style"] == nil:
		return nil
	}
	return json.Unmarshal(given["move_style"], &p.scrambleStyle)
}

// position reads the board and its goal, with the moves that made the board if it is given by them.
func (p Puzzle) position(ctx context.Context) (task.Position, error) {
	if p.Scramble == nil {
		entry, err := p.written(ctx)
		return entry.Position, err
	}
	goal, labels, err := p.goal()
	if err != nil {
		return nil, err
	}
	b, err := task.Scrambled(*p.Scramble, p.scrambleStyle, goal, labels)
	if err != nil {
		return nil, &FieldError{"scramble", err}
	}
	b.DefaultGoal = p.Goal == ""
	return b, nil
}

// Target is a size and a goal.
type Target struct {
	Goal Written `json:"goal,omitempty" doc:"last (the default), first, snail or a board, which may repeat a tile and have ? for any tile."`
	Size string  `json:"size,omitempty" doc:"WIDTHxHEIGHT, where neither board nor goal tells it."`

	Pieces blocks.Pieces `json:"pieces,omitempty" enum:"tiles,blocks,cars" doc:"tiles (the default): each cell is one. blocks: the cells of one label are one piece. cars: blocks that move only along their length."`

	lanes *Lanes // which limit the size
}

func (t *Target) admitBy(l *Lanes) { t.lanes = l }

// wantsBlocks reports whether the pieces or the goal leave no room for a board with one blank.
func (t Target) wantsBlocks() bool {
	return task.Input{Pieces: t.Pieces, BlocksGoal: string(t.Goal)}.WantsBlocks()
}

func (t Target) options() (options notation.Options, err error) {
	if t.Size != "" {
		if options.Size, err = board.ParseSize(t.Size); err != nil {
			return options, &FieldError{"size", err}
		}
	}
	if t.Goal != "" && !t.wantsBlocks() {
		if options.Goal, err = (notation.Options{Variants: true}).ParseGoal(string(t.Goal)); err != nil {
			return options, &FieldError{"goal", err}
		}
	}
	options.Variants = true
	return options, t.checkSize(options.Size)
}

// goal returns the goal where there is no board to give the size, with its labels.
func (t Target) goal() (goal board.Board, labels notation.Labels, err error) {
	if t.wantsBlocks() {
		return goal, nil, &FieldError{"board", errors.New("blocks and several blanks need a board")}
	}
	options, err := t.options()
	if err != nil {
		return goal, nil, err
	}
	goal, labels, err = options.Goal.Labelled(options.Size)
	if errors.Is(err, board.ErrSize) && t.Size == "" && !options.Goal.IsVariant() {
		err = fmt.Errorf("%w: give a size, or a goal that is a board", board.ErrSize)
	}
	if err != nil {
		return goal, nil, err
	}
	return goal, labels, t.checkSize(goal.Size())
}

// entry is position for a route that takes only tiles with one blank.
func (p Puzzle) entry(ctx context.Context) (notation.Entry, error) {
	position, err := p.position(ctx)
	b, isBoard := position.(task.Board)
	if err == nil && !isBoard {
		err = &FieldError{"board", task.ErrOneBlankOnly}
	}
	return b.Entry, err
}

func (p Puzzle) written(ctx context.Context) (read task.Entry, err error) {
	options, err := p.options()
	if err != nil {
		return read, err
	}
	if entry, ok := p.usual(options); ok {
		return task.Entry{Position: task.Board{Entry: entry}}, p.checkSize(entry.Board.Size())
	}
	return p.anyForm(ctx, options)
}

// usual reads an ordinary board as answers write it, which spares a small request a third of its time. It leaves all else to anyForm.
func (p Puzzle) usual(options notation.Options) (entry notation.Entry, ok bool) {
	b, err := board.Parse(string(p.Board))
	if err != nil || !b.IsOrdinary() || b.String() != string(p.Board) || p.Size != "" || p.wantsBlocks() {
		return entry, false
	}
	goal, labels, err := options.Goal.Labelled(b.Size())
	ok = err == nil && labels == nil && goal.IsOrdinary() && goal.Size() == b.Size() && min(b.Size().Width(), b.Size().Height()) > 1
	return notation.Entry{Line: 1, Board: b, Goal: goal, DefaultGoal: p.Goal == ""}, ok
}

func (p Puzzle) anyForm(ctx context.Context, options notation.Options) (read task.Entry, err error) {
	// A slip in one row spoils the rows before it, so the first fault may not be the cause.
	var faults []string
	found := false
	input := task.Input{Options: options, Pieces: p.Pieces, BlocksGoal: string(p.Goal)}
	for entry, err := range task.Read(text.Until(ctx, strings.NewReader(string(p.Board))), input) {
		if errors.Is(err, task.ErrLooksLikeBlocks) {
			return read, &FieldError{"pieces", fmt.Errorf("%w; %s", err, piecesHint)}
		}
		if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
			return read, err
		}
		if task.GoalOverridden(entry.Position) {
			return read, &FieldError{"goal", errors.New("the board's text has a goal of its own, which is another: give only one")}
		}
		if err == nil && found {
			err = fmt.Errorf("line %d: a second board; send one at a time, or title the two Start and Goal", entry.Line)
		}
		if err == nil {
			read, found = entry, true
		} else if faults = append(faults, err.Error()); len(faults) == 3 {
			break
		}
	}
	if faults != nil {
		return read, &FieldError{"board", errors.New(strings.Join(faults, "; "))}
	}
	if b, isBoard := read.Position.(task.Board); isBoard {
		err = p.checkSize(b.Board.Size())
	}
	return read, err
}

// Laid is a [Puzzle] whose board may be left out, unless it is of blocks.
type Laid struct {
	Board Written `json:"board,omitempty" doc:"Blocks, cars and several blanks need one: it shows their pieces and walls."`
	Target
}

func (t Target) checkSize(size board.Size) error {
	if max(size.Width(), size.Height()) > t.lanes.most(maxSide) {
		return fmt.Errorf("a request may have a board up to %dx%d, not %v; the command line takes larger ones", maxSide, maxSide, size)
	}
	return nil
}

// Echo lets a client tell answers apart.
type Echo struct {
	ID json.RawMessage `json:"id,omitempty" doc:"Any value; the answer repeats it."`
}

func (e Echo) id() any {
	if e.ID == nil {
		return nil
	}
	return e.ID
}

// Styled chooses how an answer writes moves.
type Styled struct {
	MoveStyle notation.Style `json:"move_style,omitempty" enum:"tile,blank,numbers" doc:"tile (the default): U slides a tile up. blank: U moves the blank up. numbers: the tiles that slide."`
}

func (s Styled) style() notation.Style { return cmp.Or(s.MoveStyle, notation.Tile) }

// ScrambleStyled is the style of a scramble, in a request that has no other moves.
type ScrambleStyled struct {
	MoveStyle notation.Style `json:"move_style,omitempty" enum:"tile,blank,numbers" doc:"The style of scramble; by default tile, or numbers if it begins with a digit."`
}

// Counted chooses what counts as one move.
type Counted struct {
	Metric string `json:"metric,omitempty" enum:"single,multi,slide,piece" doc:"What one move is. single (the default for tiles): one piece by one cell. multi: a line of tiles, with one blank. slide (for cars): one piece in a straight line. piece (for blocks): one piece along any path."`
}

func (c Counted) manner() task.Manner { return task.Manner{Metric: search.Metric(c.Metric)} }

// Effort limits a search.
type Effort struct {
	Time    float64 `json:"time,omitempty" exclusiveMinimum:"0" maximum:"30" doc:"Seconds. By default a board of up to 16 cells gets 30, a larger one 2, blocks 30, and a permutation puzzle 10; with optimal, 30."`
	Optimal bool    `json:"optimal,omitempty" doc:"Search until the proof, or until the time is over."`
}

// brief is 0 for a search that is likely to be long, so that it is refused before any work.
func (e Effort) brief(p task.Position) time.Duration {
	if b, isBoard := p.(task.Board); isBoard && b.Board.FreeCells() > solve.ProvenCells && cmp.Or(seconds(e.Time), MaxTime) > briefSearch {
		return 0
	}
	return briefSearch
}

func (e *Effort) spend(d time.Duration) { e.Time = timeLeft(e.Time, d) }

// timeLeft takes what is spent from a limit in seconds. It never makes a limit 0, which is none.
func timeLeft(limit float64, spent time.Duration) float64 {
	return min(limit, max(time.Nanosecond.Seconds(), limit-spent.Seconds()))
}

// seconds rounds up, since no time at all would mean no limit.
func seconds(s float64) time.Duration {
	return min(privateTime, time.Duration(math.Ceil(s*float64(time.Second))))
}
