package record

import (
	"strings"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

// PuzzleHead starts each record of a permutation puzzle.
type PuzzleHead struct {
	Puzzle string        `json:"puzzle"`
	Metric search.Metric `json:"metric" enum:"powers,quarter"`
	OneWay bool          `json:"one_way,omitempty" doc:"Only the moves themselves are used, with no inverses or powers."`
}

// NewPuzzleHead returns a puzzle's name and metric.
func NewPuzzleHead(p *puzzle.Puzzle) PuzzleHead {
	return PuzzleHead{p.Name(), p.Metric(), p.IsOneWay()}
}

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
	Rotations      int        `json:"rotations" doc:"The ways to hold the puzzle, in each of which a goal counts."`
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
		Goals: info.Goals, Rotations: info.Rotations, Symmetries: info.Symmetries, MoreSymmetries: info.MoreSymmetries, Generators: append([]string{}, info.SymmetryGenerators...),
	}
	if info.States != nil {
		r.States = new(info.States.String())
	}
	if info.UndecidedGoals == 0 {
		r.ReachableGoals = &info.ReachableGoals
	}
	return r
}

// Text names the puzzle and its metric for a person.
func (h PuzzleHead) Text() string {
	if h.OneWay {
		return h.Puzzle + " (one-way moves)"
	}
	if h.Metric == puzzle.Quarter {
		return h.Puzzle + " (quarter metric)"
	}
	return h.Puzzle + " (each power is one move)"
}

// StateHead begins the record of a puzzle's state.
type StateHead struct {
	ID any `json:"id,omitempty"`
	PuzzleHead
	State    string `json:"state"`
	Solvable *bool  `json:"solvable"`
}

// SolvedState comes before the [Outcome] of a state.
type SolvedState struct {
	StateHead
	Goal       *string         `json:"goal" doc:"The state in which the moves end."`
	Restricted *string         `json:"restricted_moves,omitempty" doc:"With fix, the best solution that keeps those pieces in place."`
	Explain    []search.Saving `json:"explain,omitempty"`
}

// JudgedState comes before the [Score] of an attempt at a state.
type JudgedState struct {
	StateHead
	End string `json:"end" doc:"The state after the legal moves."`
}
