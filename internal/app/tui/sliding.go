package tui

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/notation"
)

// noCursor is the goal's cursor while the keys slide tiles.
const noCursor = -1

// sliding is the game of sliding tiles.
type sliding struct {
	*model[game.Position, board.Move]
	engine    *game.Engine
	namedGoal notation.Goal // gives the goal for another size
	cursor    int           // on the goal
}

func newSliding(ctx context.Context, engine *game.Engine, options Options) (*sliding, error) {
	m := &sliding{engine: engine, namedGoal: options.Goal, cursor: noCursor}
	m.model = newModel(ctx, m, options.Settings)
	start, given := options.Start, options.Start.Board.Size().Cells() > 0
	if !given {
		start = placeholder(start.Goal)
	}
	if err := Check(start); err != nil {
		return nil, err
	}
	return m, m.open(start, given, options.Settings, m.resume)
}

// placeholder returns the position that is shown while the first board for a goal is dealt.
func placeholder(goal board.Board) game.Position { return game.Position{Board: goal, Goal: goal} }

func (m *sliding) goal() board.Board           { return m.session.Now.Position.Goal }
func (m *sliding) slider() game.Slider         { return game.SliderFor(m.goal()) }
func (m *sliding) partition() board.Partition  { return m.goal().Partition() }
func (m *sliding) release(image.Point) tea.Cmd { return nil }

func (m *sliding) dealer(steps int, seed uint64) func(context.Context) (game.Position, game.Reading, error) { //nolint:unused // called through the generic interface kind
	goal := m.goal()
	return func(ctx context.Context) (game.Position, game.Reading, error) {
		return m.engine.Deal(ctx, goal, steps, seed)
	}
}

func (m *sliding) gauge(ctx context.Context, p game.Position, known game.Reading, report func(game.Reading)) (game.Reading, error) { //nolint:unused // called through the generic interface kind
	return m.engine.Gauge(ctx, p, known, report)
}

func (m *sliding) obstacle() string {
	if b := m.session.Start.Position.Board; !board.Solvable(b, m.goal()) {
		return fmt.Sprintf("%v board, %v goal", b.Partition(), m.goal().Partition())
	}
	return ""
}

// slides gives the direction in which each key slides a tile.
var slides = map[string]board.Move{
	"up": board.Up, "left": board.Left, "right": board.Right, "down": board.Down,
	"w": board.Up, "a": board.Left, "d": board.Right, "s": board.Down,
}

// resizes gives the columns and rows that each key adds.
var resizes = map[string]image.Point{
	"<": {-1, -1}, ",": {-1, -1}, ">": {1, 1}, ".": {1, 1}, "[": {-1, 0}, "]": {1, 0}, "{": {0, -1}, "}": {0, 1},
}

func (m *sliding) ownKey(key string) (_ tea.Cmd, handled bool) {
	move, isSlide := slides[key]
	by, isResize := resizes[key]
	choosing := m.cursor != noCursor
	switch {
	case isResize:
		return m.resize(by.X, by.Y), true
	case isSlide && !choosing:
		return m.move(move), true
	case isSlide:
		// Size.Step gives the cell that a tile would slide from, so the cursor needs the reverse.
		if cell, ok := m.goal().Size().Step(m.cursor, move.Reverse()); ok {
			m.cursor = cell
		}
	case choosing && (key == "enter" || key == "space"):
		return m.pressGoal(m.cursor), true
	case choosing && (key == "g" || key == "tab" || key == "esc"):
		m.cursor = noCursor
	case key == "g" || key == "tab":
		m.cursor = m.goal().Blank()
	}
	return nil, false
}

func (m *sliding) pressGoal(cell int) tea.Cmd {
	p, known, err := m.session.Now.Position.PressGoal(cell, m.seeds.Uint64(), m.reading())
	if m.err = err; err != nil {
		return nil
	}
	if m.begin(p, known); m.deal != nil {
		return m.startDeal()
	}
	return m.startSearch()
}

func (m *sliding) switchPartition() tea.Cmd {
	m.switched = !m.switched
	return m.relabel(game.Position.SwitchPartition)
}

// resize changes the sides by the given amounts, and keeps the slider's share of its range.
func (m *sliding) resize(wider, taller int) tea.Cmd {
	side := func(n int) int { return min(max(n, game.MinSide), maxSide) }
	size, err := board.NewSize(side(m.goal().Size().Width()+wider), side(m.goal().Size().Height()+taller))
	if err != nil || size == m.goal().Size() {
		return nil
	}
	goal, err := m.namedGoal.Board(size)
	if err != nil {
		goal = board.Last(size)
	}
	p, share := placeholder(goal), float64(m.level)/float64(m.maxLevel())
	if m.switched {
		p = p.SwitchPartition()
	}
	m.begin(p, game.Reading{})
	m.level, m.cursor = max(1, int(share*float64(m.maxLevel())+0.5)), noCursor
	return m.startDeal()
}

// slidingSave is the file of the last game of sliding tiles.
type slidingSave struct {
	Version int    `json:"version"`
	Board   string `json:"board"` // at the start
	Goal    string `json:"goal"`
	progress
}

func (m *sliding) encode() []byte {
	start := m.session.Start.Position
	moves, _ := notation.Tile.Format(start.Board, m.session.Moves()) // they have been made
	text, _ := json.Marshal(slidingSave{saveVersion, start.Board.String(), start.Goal.String(), m.progress(moves)})
	return text
}

func (s slidingSave) session() (*game.Session[game.Position, board.Move], error) {
	b, boardErr := board.Parse(s.Board)
	goal, goalErr := board.Parse(s.Goal)
	start := game.Position{Board: b, Goal: goal}
	if err := cmp.Or(boardErr, goalErr, Check(start)); err != nil {
		return nil, err
	}
	moves, err := notation.Tile.Parse(s.Moves, b)
	if err != nil {
		return nil, err
	}
	return replay(s.Version, start, moves, s.progress)
}

func (m *sliding) resume(text []byte) error {
	var s slidingSave
	if err := json.Unmarshal(text, &s); err != nil {
		return err
	}
	session, err := s.session()
	if err != nil {
		return err
	}
	m.takeUp(session, s.progress)
	// A change of size is to keep the kind of goal, and the partition.
	name := notation.GoalName(m.goal())
	if name == "" {
		name = notation.GoalName(session.Start.Position.SwitchPartition().Goal)
		m.switched = name != "" || m.goal().Partition() == board.Green
	}
	m.namedGoal, _ = notation.Options{}.ParseGoal(cmp.Or(name, "last")) // the names are its own
	return nil
}
