// Package puzzle studies and solves any puzzle whose moves permute its cells:
// rows that shift, rings that turn, pancakes that flip.
//
// Make a [Puzzle] from values with [New], from a file with [Read], or by name
// with [Builtin]. [Puzzle.Info] counts its states from the group of its moves,
// without a search. A [Solver] finds shortest solutions and takes censuses, and
// chooses its own tables, symmetries and bounds.
//
// A puzzle has at most 1,024 cells, each counted once for every orientation.
package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/general/words"
	"github.com/taquin/taquin/search"
)

// ErrUnknown means that no built-in puzzle has a name.
var ErrUnknown = format.ErrUnknown

// Any, as a piece of a goal, accepts every piece.
const Any = spec.Any

// State lists the piece in each cell. A piece is its label, such as "7" or
// "red", and if it is turned, a colon and its orientation: "7:2". Pieces with
// one label are interchangeable. In a goal, "7:?" may have any orientation.
type State []string

// Matches reports whether a goal accepts the state, piece by piece.
func (s State) Matches(goal State) bool {
	return slices.EqualFunc(s, goal, func(piece, wanted string) bool {
		label, _, _ := strings.Cut(piece, ":")
		return wanted == Any || wanted == label+":"+Any || strings.TrimSuffix(wanted, ":0") == strings.TrimSuffix(piece, ":0")
	})
}

// Move is a way to permute the cells, which count from 0.
type Move struct {
	Name string
	// Cycles take the piece in each of their cells to the next, and the last to the first.
	Cycles [][]int
	// Twists, if set, gives for each cell how far the piece that arrives there is turned.
	Twists []int
	// OneWay leaves out the move's inverse and its other powers.
	OneWay bool
	// Rotation makes it a turn of the whole puzzle. It is read but not searched, and a goal counts however the rotations hold it.
	Rotation bool
	// Sequence, in place of Cycles, makes it a name for other moves, such as "x L". It is read but not searched.
	Sequence string
}

// Set is some cells whose pieces stay among them, such as a cube's corners.
type Set struct {
	Name  string
	Cells int
	// Orientations is the number of ways in which each of its pieces can be turned; 0 means 1.
	Orientations int
}

// Definition describes a puzzle.
type Definition struct {
	Name  string
	Cells int
	// Width, if above 0, is the number of cells that are written in one row.
	Width int
	// Orientations is the number of ways in which each piece can be turned; 0 means 1.
	Orientations int
	Moves        []Move
	// Goals are the states of which a solution must reach one. None means "1", "2", ….
	Goals []State
	// Start is optional. It says which pieces there are, if the goals do not name them all.
	Start State
	// Sets, if there are any, stand in place of Cells and Orientations. Their cells follow each other.
	Sets []Set
}

// The metrics of a puzzle.
const (
	Powers  = search.Powers
	Quarter = search.Quarter
)

// Puzzle is a checked definition in one metric. It never changes, and is safe for concurrent use.
type Puzzle struct {
	spec       *spec.Spec
	metric     search.Metric
	choice     spec.Choice
	model      *model.Model
	names      []string       // of the model's moves
	numbers    map[string]int // of the names
	generators func() []string
	reducer    func() *words.Reducer
	switched   bool // to the other partition
}

func compile(s *spec.Spec, metric search.Metric, choice spec.Choice) (*Puzzle, error) {
	if metric != Powers && metric != Quarter {
		return nil, fmt.Errorf("unknown metric %q", metric)
	}
	choice.Quarter = metric == Quarter
	m, names, err := s.Model(choice)
	if err != nil {
		return nil, err
	}
	p := &Puzzle{spec: s, metric: metric, choice: choice, model: m, names: names, numbers: make(map[string]int, len(names))}
	for i, name := range names {
		p.numbers[name] = i
	}
	p.reducer = sync.OnceValue(func() *words.Reducer { return words.NewReducer(m) })
	p.generators = sync.OnceValue(p.findGenerators)
	return p, nil
}

// New checks a definition.
func New(d Definition, metric search.Metric) (*Puzzle, error) {
	s, err := d.spec()
	if err != nil {
		return nil, err
	}
	return compile(s, metric, spec.Choice{})
}

func (d *Definition) spec() (*spec.Spec, error) {
	s := &spec.Spec{Name: d.Name, Width: d.Width, Start: spec.Text{Pieces: slices.Clone(d.Start)}}
	sets := d.Sets
	if len(sets) == 0 {
		sets = []Set{{"", d.Cells, d.Orientations}}
	} else if d.Cells != 0 || d.Orientations != 0 {
		return nil, errors.New("a definition has either Sets, or Cells and Orientations")
	}
	for _, set := range sets {
		if err := s.CheckSetName(set.Name); err != nil && len(sets) > 1 {
			return nil, err
		} else if err := s.AddSet(set.Name, set.Cells, cmp.Or(set.Orientations, 1)); err != nil {
			return nil, err
		}
	}
	for _, m := range d.Moves {
		move := spec.Move{Name: m.Name, Factors: m.Sequence, OneWay: m.OneWay, Rotation: m.Rotation, ScrambleOnly: m.Rotation || m.Sequence != ""}
		var err error
		if m.Sequence == "" {
			move.Perm, err = s.FromCycles(m.Cycles, m.Twists)
		} else if m.Cycles != nil || m.Twists != nil {
			err = errors.New("it has either a Sequence, or Cycles and Twists")
		}
		if err != nil {
			return nil, fmt.Errorf("move %s: %w", m.Name, err)
		}
		if err := s.AddMove(move); err != nil {
			return nil, err
		}
	}
	if err := s.ResolveAll(); err != nil {
		return nil, err
	}
	for _, goal := range d.Goals {
		s.Goals = append(s.Goals, spec.Text{Pieces: slices.Clone(goal)})
	}
	return s, s.Check()
}

// Read reads a puzzle's file: taquin's own, twsearch's or ksolve's, GAP generators, cubing.js's KPuzzle JSON,
// or a JSON or Python list or dict of arrays, each of which brings to cell i the piece in cell array[i].
// A fault in it is a [notation.LineError].
//
// [notation.LineError]: https://pkg.go.dev/github.com/taquin/taquin/notation#LineError
func Read(r io.Reader, metric search.Metric) (*Puzzle, error) {
	s, err := format.Read(r)
	if err != nil {
		return nil, err
	}
	return compile(s, metric, spec.Choice{})
}

// Family describes built-in puzzles.
type Family struct {
	Name    string // with its parameters, such as "pancake:N"
	Example string // such as "pancake:10"
	Summary string
}

// Families lists the built-in puzzles.
func Families() (families []Family) {
	for _, f := range format.Families {
		families = append(families, Family{f.Usage, f.Example, f.Summary})
	}
	return families
}

// Builtin returns a member of one of the [Families], such as "loopover:4x4".
func Builtin(name string, metric search.Metric) (*Puzzle, error) {
	s, err := format.Builtin(name)
	if err != nil {
		return nil, err
	}
	return compile(s, metric, spec.Choice{})
}

// Name returns the puzzle's name.
func (p *Puzzle) Name() string { return p.spec.Name }

// Metric returns what counts as one move.
func (p *Puzzle) Metric() search.Metric { return p.metric }

// Moves returns the names of the moves that a solution may use.
func (p *Puzzle) Moves() []string { return slices.Clone(p.names) }

// Generators returns those of [Puzzle.Moves] that are one move in the [Quarter] metric too.
func (p *Puzzle) Generators() []string { return slices.Clone(p.generators()) }

func (p *Puzzle) findGenerators() (names []string) {
	choice := p.choice
	choice.Quarter = true
	quarter, _, _ := p.spec.Model(choice) // it has no more moves than p, so it cannot fail
	for i, move := range p.model.Moves {
		if quarter.Number(move) >= 0 {
			names = append(names, p.names[i])
		}
	}
	return names
}

// WithGoal returns the puzzle with one goal in place of its own. The goal may bring other labels, and counts in any rotation.
func (p *Puzzle) WithGoal(goal State) (*Puzzle, error) {
	s, err := p.spec.WithGoal(goal)
	if err != nil {
		return nil, err
	}
	other := *p
	other.spec = s
	return &other, nil
}

// Using returns the puzzle in which solutions may use only the given moves, each with its inverse
// or all its powers as the metric says. A power such as "R2" may be given, and then counts as one move.
// States may still be scrambled with any move.
func (p *Puzzle) Using(moves ...string) (*Puzzle, error) {
	using, err := p.spec.Powers(strings.Join(moves, "\n"))
	if err != nil {
		return nil, err
	} else if len(using) == 0 {
		return nil, errors.New("name at least one move to use")
	}
	choice := p.choice
	choice.Using = using
	return compile(p.spec, p.metric, choice)
}

// OneWay returns the puzzle in which solutions may use only the moves themselves, with no inverses
// or powers, as in a directed Cayley graph. States may still be scrambled with those.
func (p *Puzzle) OneWay() (*Puzzle, error) {
	choice := p.choice
	choice.OneWay = true
	return compile(p.spec, p.metric, choice)
}

// IsOneWay reports whether the puzzle came from [Puzzle.OneWay].
func (p *Puzzle) IsOneWay() bool { return p.choice.OneWay }

// Upright returns the puzzle in which a goal counts only as it is written, and not in any other rotation.
func (p *Puzzle) Upright() *Puzzle {
	other := *p
	other.spec = p.spec.Upright()
	return &other
}

// Start returns the puzzle's start if it has one, and else its first goal.
func (p *Puzzle) Start() (start State, has bool) {
	return slices.Clone(p.spec.Origin), p.spec.Start.Pieces != nil
}

// Fix returns the puzzle without the moves that shift the pieces with the given
// labels from where a state has them. With several sets, a label is SET.LABEL.
func (p *Puzzle) Fix(state State, labels ...string) (*Puzzle, error) {
	_, err := p.spec.Encode(state, p.spec.Full)
	if err != nil {
		return nil, err
	}
	cells, err := p.spec.Holding(state, labels)
	if err != nil {
		return nil, err
	}
	choice := p.choice
	choice.Still = slices.Concat(choice.Still, cells)
	return compile(p.spec, p.metric, choice)
}

func (p *Puzzle) problem() *model.Problem {
	return &model.Problem{Model: p.model, Palette: p.spec.Solving.Palette, Goals: p.spec.Targets, Rotated: p.spec.Rotations != nil}
}

// origin returns the start in a colouring. It was checked with the puzzle.
func (p *Puzzle) origin(c spec.Colouring) []group.Point {
	state, _ := p.spec.Encode(p.spec.Origin, c)
	return state
}

func (p *Puzzle) named(moves []int) []string {
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = p.names[move]
	}
	return names
}
