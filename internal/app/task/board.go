package task

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/picture"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/lazy"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
	"github.com/taquin/taquin/verify"
)

// Board is a sliding board as a user gave it.
type Board struct {
	notation.Entry
	Manner

	// Scramble is the moves that made the board of its goal, if it was given so.
	Scramble []board.Move

	// written, if set, stands in for a Style that can be read on this board but not written.
	written notation.Style
	solver  *solve.Solver
}

// Task returns the board's task.
func (b Board) Task(solver *solve.Solver) *Of[board.Board, board.Move] {
	b.Style, b.Metric = cmp.Or(b.Style, notation.Tile), cmp.Or(b.Metric, solve.SingleTile)
	b.solver = solver
	return &Of[board.Board, board.Move]{Kind: solver.Kind(b.Goal, b.Metric), State: b.Board, scramble: b.Scramble, presenter: &b}
}

// Cells implements [Subject].
func (b Board) Cells() int { return b.Board.Size().Cells() }

// Named implements [Position].
func (b Board) Named(id any) Position {
	b.ID = id
	return b
}

// In returns the board with a manner, or a [*MannerError].
func (b Board) In(m Manner) (Board, error) {
	b.Manner = m
	if m.Metric == search.Slide || m.Metric == search.Piece {
		return b, &MannerError{"metric", fmt.Errorf("the metric %s is for blocks and several blanks; with one blank the metrics are single and multi", m.Metric)}
	}
	if m.Style == "" {
		return b, nil
	}
	if err := m.Style.Write(io.Discard, b.Board, nil); err != nil {
		return b, &MannerError{"move_style", err}
	}
	return b, nil
}

// Open implements [Position].
func (b Board) Open(s Solvers, m Manner) (Task, error) {
	b, err := b.In(m)
	return b.Task(s.Boards), err
}

// Check needs no search.
func (b Board) Check(_ context.Context, _ Solvers, _ Question, explained bool) (record.Check, error) {
	return record.NewCheck(b.Entry, explained)
}

// Census implements [Position].
func (b Board) Census(ctx context.Context, s Solvers, m Manner, o kind.CensusOptions) (record.Census, error) {
	if _, err := b.In(m); err != nil {
		return record.Census{}, err
	}
	goal, format := b.Goal, board.Board.String
	if b.DefaultGoal {
		goal = b.Board
	}
	if m.Plain {
		format = b.Labels.Format
	}
	o.Metric = m.Metric
	row, err := record.CountBoards(ctx, s.Boards, goal, format, o)
	row.ID, row.Labels = b.ID, b.Labels
	row.Title = fmt.Sprintf("%v, goal %s", goal.Size(), record.GoalText(b.Labels, goal))
	return row, err
}

// Drawing implements [Position].
func (b Board) Drawing(_ Solvers, _ Manner, a Attempt) (Drawing, int, error) {
	replay, err := b.PlayLegal(a)
	return func(o picture.Order) ([]byte, error) { return o.Board(b.Entry, replay.Moves) }, len(replay.Moves), err
}

// Pair implements [Position].
func (b Board) Pair() string { return record.Pair(b.Labels, b.Board, b.Goal) }

// GoalText implements [Position].
func (b Board) GoalText() string { return record.GoalText(b.Labels, b.Goal) }

// PlayLegal is Play for a verb that has no use for an illegal move. Its error is an [*AttemptError].
func (b Board) PlayLegal(a Attempt) (verify.Replay, error) {
	if a.Moves == "" {
		return verify.Replay{Style: a.Style}, nil
	}
	replay, _, err := b.Play(a)
	if err == nil && replay.Illegal != nil {
		err = replay.Illegal
	}
	if err != nil {
		return replay, &AttemptError{err}
	}
	return replay, nil
}

// Play replays an attempt, and also returns its moves without any prose around them.
func (b Board) Play(a Attempt) (r verify.Replay, moves string, err error) {
	moves = withNumbers(b.Labels, a.Moves, a.Style)
	r, err = verify.Play(b.Board, b.Goal, moves, a.Style)
	if err != nil && a.Extract {
		r, a.Moves, err = verify.PlayAnswer(b.Board, b.Goal, a.Moves, verify.AnswerOptions{Style: a.Style, Labels: b.Labels, Metric: b.Metric})
	}
	r.Untrue = b.Labels.Rename(r.Untrue)
	if r.Illegal != nil {
		r.Illegal.Reason = b.Labels.Rename(r.Illegal.Reason)
	}
	return r, a.Moves, err
}

func (b *Board) play(_ kind.Kind[board.Board, board.Move], _ board.Board, a Attempt) (replay[board.Board, board.Move], error) {
	played, moves, err := b.Play(a)
	own := *b
	own.Style = played.Style
	if played.Style == notation.Numbers && b.Board.HasIdentical() {
		own.written = notation.Tile
	}
	r := replay[board.Board, board.Move]{presenter: &own, steps: played.Moves, end: played.End, illegal: played.Illegal, untrue: played.Untrue, extracted: moves}
	if r.illegal == nil {
		r.written = new(search.Length(b.Metric, r.steps))
	} else if b.Metric != solve.MultiTile { // slides that were not made cannot be grouped
		r.written = &r.illegal.Length
	}
	return r, err
}

func (b *Board) write(w io.Writer, from board.Board, steps []board.Move) error {
	style := cmp.Or(b.written, b.Style)
	if !b.Plain || style != notation.Numbers || len(b.Labels) < 2 {
		return style.Write(w, from, steps)
	}
	numbers, err := style.Format(from, steps)
	if err == nil {
		_, err = io.WriteString(w, b.Labels.Tiles(numbers))
	}
	return err
}

// longestGrouped is the most slides that are written with repeat counts.
const longestGrouped = 1 << 22

// writeSolution sets multi-tile moves apart for a person, with their counts: R2 U L3.
func (b *Board) writeSolution(w io.Writer, from board.Board, steps []board.Move) error {
	if !b.Plain || b.Metric != solve.MultiTile || b.Style == notation.Numbers || len(steps) > longestGrouped {
		return b.write(w, from, steps)
	}
	letters, err := b.Style.Format(from, steps)
	if err != nil {
		return err
	}
	var words []string
	for move := range kind.Split(b.Metric, steps) {
		word := letters[:1]
		if len(move) > 1 {
			word += strconv.Itoa(len(move))
		}
		words, letters = append(words, word), letters[len(move):]
	}
	_, err = io.WriteString(w, strings.Join(words, " "))
	return err
}

func (b *Board) reason(state board.Board, sentence string) string {
	return b.Labels.Reason(state, sentence)
}

func (b *Board) head(start board.Board, style notation.Style, r *solve.Result) *record.BoardHead {
	return &record.BoardHead{
		ID: b.ID, Board: start.String(), Goal: b.Goal.String(), Labels: b.Labels, MoveStyle: style, Metric: string(r.Metric), Solvable: &r.Solvable,
	}
}

func (b *Board) solutionHead(start board.Board, r *solve.Result) any {
	return b.head(start, cmp.Or(b.written, b.Style), r)
}

func (b *Board) reportHead(start, _ board.Board, r *solve.Result) any {
	return b.head(start, b.Style, r)
}

func (b *Board) caption(start board.Board, _ *solve.Result) Caption {
	if !b.Plain {
		return Caption{Style: string(b.Style)}
	}
	return Caption{
		Heading: func() string { return record.Pair(b.Labels, start, b.Goal) },
		Goal:    record.GoalText(b.Labels, b.Goal), Style: string(b.Style), StyleText: record.StyleText(b.Style),
	}
}

func (b *Board) draw(state board.Board) string { return b.Labels.Grid(state) }

func (b *Board) describe(from board.Board, move []board.Move) string {
	if len(move) > 1 {
		return fmt.Sprintf("%d tiles slide %v", len(move), move[0])
	}
	cell, _ := from.Size().Step(from.Blank(), move[0])
	return fmt.Sprintf("tile %s slides %v", b.Labels.Label(from.Tile(cell)), move[0])
}

var moveWord = lazy.Regexp(`[^\s,;\[\]'"]+`)

// numbered puts the tiles' numbers for the labels in a list of the tiles that slide.
func numbered(labels notation.Labels, moves string) string {
	if len(labels) < 2 {
		return moves
	}
	numbers := map[string]string{}
	oneEach := !slices.ContainsFunc(labels[1:], func(label string) bool { return len(label) > 1 })
	for tile, label := range labels {
		number := strconv.Itoa(tile)
		numbers[strings.ToLower(label)], numbers[strings.ToUpper(label)] = number, number
		if labels.Names(number, tile) {
			numbers[number] = number
		}
	}
	for tile, label := range labels {
		numbers[label] = strconv.Itoa(tile) // t and T may be two tiles
	}
	return moveWord().ReplaceAllStringFunc(moves, func(word string) string {
		if number := cmp.Or(numbers[word], numbers[strings.ToLower(word)]); number != "" {
			return number + "," // so that it is never taken for a run
		}
		var run strings.Builder
		for _, c := range word {
			if !unicode.IsDigit(c) || numbers[string(c)] == "" || !oneEach {
				return word + ","
			}
			run.WriteString(numbers[string(c)] + ",")
		}
		return run.String()
	})
}
