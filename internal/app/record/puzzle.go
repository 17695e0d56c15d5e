package record

import (
	"strings"
	"time"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

// PuzzleHead starts each record of a permutation puzzle.
type PuzzleHead struct {
	Puzzle string        `json:"puzzle"`
	Metric search.Metric `json:"metric" enum:"powers,quarter"`
}

// NewPuzzleHead returns a puzzle's name and metric.
func NewPuzzleHead(p *puzzle.Puzzle) PuzzleHead { return PuzzleHead{p.Name(), p.Metric()} }

// PuzzleInfo is the record of puzzle info. Counts are text, since they outgrow any number of JSON.
type PuzzleInfo struct {
	PuzzleHead
	Cells          int        `json:"cells"`
	MoveNames      []string   `json:"move_names" nullable:"false"`
	Start          string     `json:"start" doc:"The puzzle's start, or else its first goal."`
	Orbits         [][]string `json:"orbits" nullable:"false"`
	Fixed          []string   `json:"fixed" nullable:"false"`
	GroupOrder     string     `json:"group_order"`
	ErrorChance    float64    `json:"error_chance,omitempty" doc:"Only if the order and the counts rest on a random test: the chance that they are too low."`
	Arrangements   string     `json:"arrangements"`
	States         *string    `json:"states" doc:"How many the start reaches; null if that is undecided."`
	Reason         string     `json:"reason"`
	Goals          int        `json:"goals"`
	ReachableGoals *int       `json:"reachable_goals"`
	Symmetries     int        `json:"symmetries"`
	MoreSymmetries bool       `json:"more_symmetries"`
	Generators     []string   `json:"symmetry_generators" nullable:"false"`
}

// NewPuzzleInfo returns the record of a puzzle's info.
func NewPuzzleInfo(p *puzzle.Puzzle, info *puzzle.Info) PuzzleInfo {
	start, _ := p.Start()
	r := PuzzleInfo{
		PuzzleHead: NewPuzzleHead(p), Cells: info.Cells, MoveNames: append([]string{}, p.Moves()...), Start: p.FormatState(start),
		Orbits: append([][]string{}, info.Orbits...), Fixed: append([]string{}, info.Fixed...),
		GroupOrder: info.GroupOrder.String(), ErrorChance: info.ErrorChance, Arrangements: info.Arrangements.String(), Reason: strings.Join(info.Reasons, " "),
		Goals: info.Goals, Symmetries: info.Symmetries, MoreSymmetries: info.MoreSymmetries, Generators: append([]string{}, info.SymmetryGenerators...),
	}
	if info.States != nil {
		r.States = new(info.States.String())
	}
	if info.UndecidedGoals == 0 {
		r.ReachableGoals = &info.ReachableGoals
	}
	return r
}

// PuzzleSolution is the record of one search of puzzle solve. Nil stands for not known.
type PuzzleSolution struct {
	ID any `json:"id,omitempty"`
	PuzzleHead
	State       string       `json:"state"`
	Solvable    *bool        `json:"solvable"`
	Length      *int         `json:"length"`
	LowerBound  *int         `json:"lower_bound"`
	Optimal     bool         `json:"optimal"`
	Moves       string       `json:"moves"`
	Goal        *string      `json:"goal" doc:"The state in which the moves end."`
	Stopped     *search.Stop `json:"stopped"`
	Nodes       int64        `json:"nodes"`
	Seconds     float64      `json:"seconds"`
	Reason      string       `json:"reason,omitempty" doc:"Why the state is unsolvable."`
	ErrorChance float64      `json:"error_chance,omitempty" doc:"Only if that rests on a random test: the chance that it is wrong."`
}

// NewPuzzleSolution returns the record of a state's search. p has the goal that was searched for.
func NewPuzzleSolution(id any, p *puzzle.Puzzle, state puzzle.State, found *puzzle.Result) (PuzzleSolution, error) {
	r := PuzzleSolution{
		ID: id, PuzzleHead: NewPuzzleHead(p), State: p.FormatState(state), Optimal: found.Optimal, Moves: strings.Join(found.Moves, " "),
		Nodes: found.Nodes, Seconds: float64(found.Elapsed/time.Microsecond) / 1e6, Reason: found.Reason, ErrorChance: found.ErrorChance,
	}
	if found.Decided {
		r.Solvable = &found.Solvable
	}
	if !found.Decided || found.Solvable {
		r.LowerBound = &found.LowerBound
	}
	if found.Stopped != search.NotStopped {
		r.Stopped = &found.Stopped
	}
	if found.Found {
		goal, err := p.Apply(state, found.Moves...)
		if err != nil {
			return r, err
		}
		r.Length, r.Goal = new(len(found.Moves)), new(p.FormatState(goal))
	}
	return r, nil
}

// PuzzleScramble is the record of one state of puzzle scramble.
type PuzzleScramble struct {
	PuzzleHead
	State  string  `json:"state"`
	Walk   string  `json:"walk,omitempty" doc:"The random moves that made it."`
	Length *int    `json:"length,omitempty" doc:"Its proven distance, if it was dealt at one."`
	Moves  *string `json:"moves,omitempty" doc:"A shortest solution, if it was dealt at a distance."`
	Seed   string  `json:"seed"`
}
