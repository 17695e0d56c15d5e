package tui

import (
	"cmp"
	"context"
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
	*model[board.Board, board.Move]
	engine *game.Engine
	labels notation.Labels
	cursor int // on the goal

	// Another size gets this goal, in the other partition if that was switched an odd number of times.
	namedGoal notation.Goal
	switched  bool
}

func newSliding(ctx context.Context, engine *game.Engine, options Options) (*sliding, error) {
	m := &sliding{engine: engine, labels: options.Labels, namedGoal: options.NamedGoal, cursor: noCursor}
	m.model = newModel(ctx, m, options.Settings)
	start, given := options.Board, options.Board.Size().Cells() > 0
	if !given {
		start = options.Goal.Filled()
	}
	rules, err := engine.Sliding(options.Goal)
	if err := cmp.Or(Check(start, options.Goal, m.labels), err); err != nil {
		return nil, err
	}
	resumed, err := m.open(rules, start, given, options.Settings)
	if resumed != nil {
		m.labels = resumed.Labels
		m.nameGoal()
	}
	return m, err
}

func (m *sliding) boards() game.Sliding        { return m.rules.(game.Sliding) }
func (m *sliding) goal() board.Board           { return m.boards().Goal }
func (m *sliding) release(image.Point) tea.Cmd { return nil }

func (m *sliding) verdict() board.Verdict {
	verdict, _ := board.Check(m.state(), m.goal()) // they fit
	return verdict
}

func (m *sliding) findPartition() board.Partition { return m.verdict().GoalPartition }

func (m *sliding) obstacle() string {
	if v := m.verdict(); v.BoardPartition != v.GoalPartition {
		return fmt.Sprintf("%v board, %v goal", v.BoardPartition, v.GoalPartition)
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
		m.cursor = m.goal().Blank() // which is noCursor if the goal has none, and so cannot be pressed
	}
	return nil, false
}

func (m *sliding) pressGoal(cell int) tea.Cmd {
	rules, known, err := m.boards().PressGoal(m.state(), cell, m.seeds.Uint64(), m.reading())
	if err != nil {
		m.err = err
		return nil
	}
	return m.changeGoal(rules, m.state(), known)
}

func (m *sliding) switchPartition() tea.Cmd {
	rules, exchange, err := m.boards().SwitchPartition(m.state())
	if err != nil {
		return nil // there is only one, and the key is not offered
	}
	m.switched = !m.switched
	return m.relabel(rules, exchange)
}

// resize deals an ordinary board whose sides differ by the given amounts, and keeps the slider's share of its range.
func (m *sliding) resize(wider, taller int) tea.Cmd {
	side := func(n int) int { return min(max(n, game.MinSide), maxSide) }
	size, err := board.NewSize(side(m.goal().Size().Width()+wider), side(m.goal().Size().Height()+taller))
	if err != nil || size == m.goal().Size() {
		return nil
	}
	goal, err := m.namedGoal.Board(size)
	if err != nil || !goal.IsOrdinary() {
		goal = board.Last(size)
	}
	// An ordinary goal of such a size can be played, has two partitions, and needs no search for its slider.
	rules, _ := m.engine.Sliding(goal)
	if m.switched {
		rules, _, _ = rules.SwitchPartition(goal)
	}
	share := float64(m.level) / float64(m.maxLevel())
	m.labels, m.cursor = nil, noCursor
	m.begin(rules, rules.Goal, game.Reading[board.Move]{})
	m.onSlider(m.startSlider()().(sliderMsg))
	m.setLevel(int(share*float64(m.maxLevel()) + 0.5))
	return m.startDeal()
}

// nameGoal has a change of size keep the kind of goal and the partition of a resumed game.
func (m *sliding) nameGoal() {
	name := notation.GoalName(m.goal())
	if other, _, err := m.boards().SwitchPartition(m.state()); err == nil && name == "" {
		name = notation.GoalName(other.Goal)
		m.switched = name != "" || m.partition == board.Green
	}
	m.namedGoal, _ = notation.Options{}.ParseGoal(cmp.Or(name, "last")) // the names are its own
}

func (m *sliding) describe() saved {
	return saved{Version: 2, Board: m.session.Start.State.String(), Goal: m.goal().String(), Labels: m.labels}
}

func (m *sliding) restore(s saved) (game.Rules[board.Board, board.Move], board.Board, error) { //nolint:unused // called through the generic interface kind
	b, boardErr := board.Parse(s.Board)
	goal, goalErr := board.Parse(s.Goal)
	rules, sizeErr := m.engine.Sliding(goal)
	if err := cmp.Or(boardErr, goalErr, sizeErr); err != nil {
		return nil, b, err
	}
	return rules, b, Check(b, goal, s.Labels)
}
