package tui

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/puzzle"
)

// noCell stands for no piece being held.
const noCell = -1

// PuzzleOptions sets up the first game of a puzzle that is defined by its moves.
type PuzzleOptions struct {
	Settings
	Puzzle *puzzle.Puzzle
	// State is the first position. If it is nil, one is dealt.
	State puzzle.State
	// NewSolver returns a solver for the puzzle, or for its other partition. The game closes it.
	NewSolver func(*puzzle.Puzzle) (*puzzle.Solver, error)
}

// half is the puzzle in one partition.
type half struct {
	game.PuzzleEngine
	slider game.Slider
}

// permuting is the game of a puzzle that is defined by its moves.
type permuting struct {
	*model[game.Arrangement, string]
	// halves holds the puzzle as it was given, and then in the other partition if it has one.
	halves  []half
	names   []string
	sources [][]int // for each move and cell, the cell whose piece comes there
	layout

	chosen int // the move that enter makes
	held   int // the cell whose piece is being dragged
}

func newPermuting(ctx context.Context, options PuzzleOptions) (_ *permuting, err error) {
	p := options.Puzzle
	m := &permuting{names: p.Moves(), held: noCell}
	m.model = newModel(ctx, m, options.Settings)
	if m.layout, err = newLayout(p, m.noColor); err != nil {
		return nil, err
	}
	for _, name := range m.names {
		effect, _ := p.Effect(name) // it is the puzzle's own
		m.sources = append(m.sources, effect.From)
	}
	start, _ := p.Start()
	puzzles := []*puzzle.Puzzle{p}
	if other, _, err := p.SwitchPartition(start); err == nil {
		puzzles = append(puzzles, other)
	}
	for _, p := range puzzles {
		if err == nil {
			err = m.addHalf(p, options.NewSolver)
		}
	}
	if options.State != nil {
		start = options.State
	}
	if err == nil {
		err = m.open(game.Arrangement{Puzzle: p, State: start}, options.State != nil, options.Settings, m.resume)
	}
	if err != nil {
		m.close()
		return nil, err
	}
	return m, nil
}

func (m *permuting) addHalf(p *puzzle.Puzzle, newSolver func(*puzzle.Puzzle) (*puzzle.Solver, error)) error {
	solver, err := newSolver(p)
	if err != nil {
		return err
	}
	h := half{PuzzleEngine: game.PuzzleEngine{Puzzle: p, Solver: solver}}
	h.slider, err = h.Slider(m.ctx)
	m.halves = append(m.halves, h)
	return err
}

func (m *permuting) close() {
	for _, h := range m.halves {
		h.Solver.Close()
	}
}

func (m *permuting) half() half {
	if m.switched {
		return m.halves[1]
	}
	return m.halves[0]
}

func (m *permuting) state() puzzle.State        { return m.session.Now.Position.State }
func (m *permuting) slider() game.Slider        { return m.half().slider }
func (m *permuting) partition() board.Partition { return m.half().Puzzle.Partition(m.state()) }

func (m *permuting) dealer(steps int, seed uint64) func(context.Context) (game.Arrangement, game.ReadingOf[string], error) { //nolint:unused // called through the generic interface kind
	engine := m.half()
	return func(ctx context.Context) (game.Arrangement, game.ReadingOf[string], error) {
		return engine.Deal(ctx, steps, seed)
	}
}

func (m *permuting) gauge(ctx context.Context, a game.Arrangement, known game.ReadingOf[string], report func(game.ReadingOf[string])) (game.ReadingOf[string], error) { //nolint:unused // called through the generic interface kind
	return m.halves[slices.IndexFunc(m.halves, func(h half) bool { return h.Puzzle == a.Puzzle })].Gauge(ctx, a, known, report)
}

// obstacle rests on the last search. Moves can be undone by repeating them, so one verdict holds for the whole game.
func (m *permuting) obstacle() string {
	if errors.Is(m.err, game.ErrUnsolvable) {
		return "no moves lead to the goal"
	}
	return ""
}

func (m *permuting) switchPartition() tea.Cmd {
	if len(m.halves) == 1 {
		return nil
	}
	m.switched = !m.switched
	change := func(a game.Arrangement) game.Arrangement {
		_, state, _ := a.Puzzle.SwitchPartition(a.State) // it has two halves
		return game.Arrangement{Puzzle: m.half().Puzzle, State: state}
	}
	if !slices.EqualFunc(m.halves[0].Puzzle.Goals(), m.halves[1].Puzzle.Goals(), slices.Equal) {
		return m.relabel(change)
	}
	// The goals have stayed as they were, so this is a new game.
	if m.begin(change(m.session.Now.Position), game.ReadingOf[string]{}); m.deal != nil {
		return m.startDeal()
	}
	return m.startSearch()
}

func (m *permuting) ownKey(key string) (_ tea.Cmd, handled bool) {
	switch direction, isArrow := slides[key]; {
	case isArrow:
		steps := [...]int{board.Left: -1, board.Right: 1, board.Up: -m.buttons.width, board.Down: m.buttons.width}
		m.chosen = min(max(m.chosen+steps[direction], 0), len(m.names)-1)
	case (key == "enter" || key == "space") && !m.session.Won():
		return m.move(m.names[m.chosen]), true
	case key == "h" && !m.hint:
		if move, ok := m.reading().Hint(); ok {
			m.chosen = slices.Index(m.names, move)
		}
	}
	return nil, false
}

// release makes the move that takes the held piece to where it is dropped. Of several,
// the chosen one comes first, and then the one that shifts the fewest pieces.
func (m *permuting) release(at image.Point) tea.Cmd {
	from, best, least := m.held, -1, 0
	m.held = noCell
	for to := range m.state() {
		for move := 0; move < len(m.names) && from != noCell && from != to && at.In(m.board.area(to)); move++ {
			if m.sources[move][to] != from {
				continue
			}
			shifted := 0
			for cell, source := range m.sources[move] {
				if cell != source && move != m.chosen {
					shifted++
				}
			}
			if best < 0 || shifted < least {
				best, least = move, shifted
			}
		}
	}
	if best < 0 {
		return nil
	}
	m.chosen = best
	return m.move(m.names[best])
}

// puzzleSave is the file of the last game of one puzzle.
type puzzleSave struct {
	Version  int    `json:"version"`
	Puzzle   string `json:"puzzle"`   // its name, for people
	State    string `json:"state"`    // at the start
	Switched bool   `json:"switched"` // to the other partition
	progress
}

// SaveName returns the name of the file for a puzzle's last game. It depends on the moves and the goals alone.
func SaveName(p *puzzle.Puzzle) string {
	hash := sha256.New()
	for _, name := range p.Moves() {
		effect, _ := p.Effect(name) // it is the puzzle's own
		fmt.Fprintln(hash, name, effect.From, effect.Twists)
	}
	start, _ := p.Start()
	fmt.Fprintln(hash, start, p.Goals())
	return fmt.Sprintf("puzzle-%.8x.json", hash.Sum(nil))
}

func (m *permuting) encode() []byte {
	p, moves := m.half().Puzzle, strings.Join(m.session.Moves(), " ")
	text, _ := json.Marshal(puzzleSave{saveVersion, p.Name(), p.FormatState(m.session.Start.Position.State), m.switched, m.progress(moves)})
	return text
}

func (m *permuting) resume(text []byte) error {
	var s puzzleSave
	if err := json.Unmarshal(text, &s); err != nil {
		return err
	}
	p := m.halves[0].Puzzle
	if s.Switched && len(m.halves) == 1 {
		return errors.New("the puzzle has no other partition")
	} else if s.Switched {
		p = m.halves[1].Puzzle
	}
	state, err := p.ParseState(s.State)
	if err != nil {
		return err
	}
	session, err := replay(s.Version, game.Arrangement{Puzzle: p, State: state}, strings.Fields(s.Moves), s.progress)
	if err != nil {
		return err
	}
	m.switched = s.Switched
	m.takeUp(session, s.progress)
	return nil
}
