package tui

import (
	"context"
	"errors"
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	kinds "github.com/taquin/taquin/kind"
	metrics "github.com/taquin/taquin/search"
)

// BlocksOptions sets up the first game of blocks, cars or tiles with several blanks.
type BlocksOptions struct {
	Settings
	// Board is the first, unless it is solved or the settings have Steps: then a position of its pieces is dealt.
	// If it has no cells, the game begins at the first level of the Pieces. Otherwise [CheckBlocks] must accept it.
	Board  blocks.Board
	Goal   blocks.Goal
	Pieces blocks.Pieces
	// Metric may be empty, for the usual one.
	Metric metrics.Metric
}

// noLevel is the level of a layout that is none of the ready ones.
const noLevel = -1

// blocking is the game of sliding blocks.
type blocking struct {
	*model[blocks.Board, blocks.Move]
	solver *blocks.Solver
	// levels are those of the family that the game was opened with.
	family blocks.Pieces
	levels []level
	// chosen is a cell of the piece that the arrows move, and held the cell by which it is being dragged.
	chosen, held int
}

// blocksRules is the game of one layout.
type blocksRules struct {
	*game.Blocks
	goal  blocks.Goal
	level int
}

// Slider has no stops if the goal is out of reach, since such a board is played too.
func (r blocksRules) Slider(ctx context.Context) (game.Slider, error) {
	slider, err := r.Blocks.Slider(ctx)
	if errors.Is(err, kinds.ErrImpossible) {
		return game.Slider{}, nil
	}
	return slider, err
}

func newBlocking(ctx context.Context, solver *blocks.Solver, options BlocksOptions) (*blocking, error) {
	m := &blocking{solver: solver, family: options.Pieces, levels: levels[options.Pieces], chosen: noCell, held: noCell}
	m.model = newModel(ctx, m, options.Settings)
	var rules blocksRules
	b := options.Board
	if b.Size().Cells() > 0 {
		rules = m.rulesOf(b, options.Goal, options.Metric)
	} else {
		first := 0
		if options.Steps != 0 { // the last level has the most distances
			first = len(m.levels) - 1
		}
		rules, b = m.levelRules(first, options.Metric)
	}
	_, err := m.open(rules, b, options.Steps == 0 && !rules.Solved(b), options.Settings)
	return m, err
}

// rulesOf returns the game of a board's layout. It is a level's if that has the same pieces and goal.
func (m *blocking) rulesOf(b blocks.Board, goal blocks.Goal, metric metrics.Metric) blocksRules {
	rules := game.NewBlocks(m.solver, b, goal, metric)
	at := slices.IndexFunc(m.levels, func(l level) bool {
		start, own, err := readBlocks(l.board, l.goal, m.family)
		return err == nil && own.String() == goal.String() && rules.Check(start) == nil
	})
	return blocksRules{rules, goal, at}
}

func (m *blocking) levelRules(at int, metric metrics.Metric) (blocksRules, blocks.Board) {
	b, goal, _ := readBlocks(m.levels[at].board, m.levels[at].goal, m.family) // a test reads them all
	return m.rulesOf(b, goal, metric), b
}

func (m *blocking) layout() blocksRules            { return m.rules.(blocksRules) }
func (m *blocking) obstacle() string               { return "" }
func (m *blocking) findPartition() board.Partition { return board.NoPartition }
func (m *blocking) switchPartition() tea.Cmd       { return nil }

// stepLevel opens a later or an earlier level.
func (m *blocking) stepLevel(by int) tea.Cmd {
	at := m.layout().level + by
	if at < 0 || at >= len(m.levels) {
		return nil
	}
	if m.deal != nil {
		m.deal.cancel()
	}
	m.deal, m.chosen = nil, noCell
	var metric metrics.Metric
	if m.state().Pieces() == m.family {
		metric = m.rules.Metric()
	}
	rules, b := m.levelRules(at, metric)
	return m.changeGoal(rules, b, game.Reading[blocks.Move]{})
}

var pathLetters = [...]string{board.Up: "U", board.Left: "L", board.Right: "R", board.Down: "D"}

func (m *blocking) ownKey(key string) (_ tea.Cmd, handled bool) {
	direction, isArrow := slides[key]
	hint, hasHint := m.reading().Hint()
	isEnter, level := key == "enter" || key == "space", m.layout().level
	switch {
	case isArrow:
		return m.step(pathLetters[direction]), true
	case key == "tab":
		m.chooseNext(1)
	case key == "shift+tab":
		m.chooseNext(-1)
	case key == "<" || key == ",":
		return m.stepLevel(-1), true
	case key == ">" || key == ".":
		return m.stepLevel(1), true
	case isEnter && m.session.Won() && level != noLevel && level+1 < len(m.levels):
		return m.stepLevel(1), true
	case isEnter && m.hint && hasHint:
		return m.shift(hint), true
	case key == "h" && !m.hint && hasHint:
		m.chosen = hint.Cell
	case key == "n" && m.slider.Max == 0:
		m.err = errors.New("no position is proven to be near the goal")
		return nil, true
	case key != blocks.Wall && (key < "a" || key > "z") && slices.Contains(m.state().Cells(), key):
		m.chosen = slices.Index(m.state().Cells(), key)
	}
	return nil, false
}

// pieceAt returns the piece that covers a cell, which has no cells if there is none.
func (m *blocking) pieceAt(cell int) blocks.Piece {
	for _, p := range m.state().All() {
		if slices.Contains(p.Cells, cell) {
			return p
		}
	}
	return blocks.Piece{}
}

// chooseNext chooses the next or the previous of the pieces that can move.
func (m *blocking) chooseNext(by int) {
	var free []int
	for moves := range m.rules.Moves(m.state()) {
		free = append(free, moves[0].Cell)
	}
	free = slices.Compact(free)
	if len(free) == 0 {
		return
	}
	own := m.pieceAt(m.chosen).Cells
	at := slices.IndexFunc(free, func(cell int) bool { return slices.Contains(own, cell) })
	m.chosen = free[max(0, at+by+len(free))%len(free)]
}

// step takes the chosen piece one cell on. If none is chosen, it takes the first that can go that way.
func (m *blocking) step(letter string) tea.Cmd {
	if m.pieceAt(m.chosen).Cells != nil {
		return m.shift(blocks.Move{Cell: m.chosen, Path: letter})
	}
	for moves := range m.rules.Moves(m.state()) {
		if moves[0].Path == letter {
			return m.shift(moves[0])
		}
	}
	return nil
}

// shift makes a move, and keeps its piece chosen. If the metric counts it as a part of the last move, it replaces that.
func (m *blocking) shift(move blocks.Move) tea.Cmd {
	after, err := m.rules.Apply(m.state(), move)
	if err != nil || m.session.Won() {
		return nil
	}
	move.Cell = m.pieceAt(move.Cell).Cells[0]
	return m.play(func() {
		m.chosen = m.endOf(move)
		if m.session.Now.Made == 0 || m.rules.Metric() == metrics.SingleTile {
			m.session.Move(move)
			return
		}
		last := m.session.Moves()[m.session.Now.Made-1]
		whole, joins := m.joined(last, move, after)
		if !joins {
			m.session.Move(move)
			return
		}
		m.session.Undo()
		m.session.Move(whole...)
	})
}

// joined returns one move that does for the last and the next, or none if the next takes the last back.
func (m *blocking) joined(last, next blocks.Move, after blocks.Board) (whole []blocks.Move, ok bool) {
	if m.endOf(last) != next.Cell {
		return nil, false
	}
	if m.endOf(next) == last.Cell {
		return nil, true
	}
	back, _ := m.rules.Inverse(last) // it was legal
	before, _ := m.state().Apply(back)
	for moves, reached := range m.rules.Moves(before) {
		if moves[0].Cell == last.Cell && reached.String() == after.String() {
			return moves, true
		}
	}
	return nil, false
}

// endOf returns the cell to which a legal move takes its own.
func (m *blocking) endOf(move blocks.Move) int {
	back, _ := m.rules.Inverse(move)
	return back.Cell
}

// release takes the held piece to the place within one move that is nearest to where it is dropped.
func (m *blocking) release(at image.Point) tea.Cmd {
	held, g := m.held, m.grid()
	m.held = noCell
	own := m.pieceAt(held).Cells
	if own == nil {
		return nil
	}
	distance := func(cell int) int {
		area := g.area(cell)
		twice := at.Mul(2).Add(image.Pt(1, 1)).Sub(area.Min.Add(area.Max)) // from the cell's middle
		x, y := twice.X*g.pitch.Y, twice.Y*g.pitch.X
		return x*x + y*y
	}
	best, least := blocks.Move{}, distance(held)
	for moves := range m.rules.Moves(m.state()) {
		if moves[0].Cell != own[0] {
			continue
		}
		if d := distance(held + m.endOf(moves[0]) - own[0]); d < least {
			best, least = moves[0], d
		}
	}
	return m.shift(best) // the zero Move is illegal
}

func (m *blocking) describe() saved {
	start := m.session.Start.State
	return saved{Version: 1, Board: start.String(), Goal: m.layout().goal.String(), Pieces: start.Pieces(), Metric: m.rules.Metric()}
}

func (m *blocking) restore(s saved) (game.Rules[blocks.Board, blocks.Move], blocks.Board, error) { //nolint:unused // called through the generic interface kind
	b, goal, err := readBlocks(s.Board, s.Goal, s.Pieces)
	if err != nil {
		return nil, b, err
	}
	rules := m.rulesOf(b, goal, s.Metric)
	return rules, b, rules.Check(b)
}
