package record

import "github.com/taquin/taquin/puzzle"

// Applied is what some moves make of a state.
type Applied struct {
	Puzzle string `json:"puzzle"`
	State  string `json:"state"`
	Cycles string `json:"cycles"`
	Order  string `json:"order" doc:"How often the moves must be made to bring every piece back as it was, in decimal."`
	Solved bool   `json:"solved"`
}

// NewApplied makes the moves.
func NewApplied(p *puzzle.Puzzle, state puzzle.State, moves string) (Applied, error) {
	effect, err := p.Effect(moves)
	if err != nil {
		return Applied{}, err
	}
	end, err := p.Apply(state, moves)
	if err != nil {
		return Applied{}, err
	}
	return Applied{p.Name(), p.FormatState(end), effect.Cycles, effect.Order.String(), p.Solved(end)}, nil
}

// Family is a built-in puzzle, or several that differ in size.
type Family struct {
	Name    string `json:"name"`
	Example string `json:"example"`
	Summary string `json:"summary"`
}

// Families lists the built-in puzzles.
func Families() (all []Family) {
	for _, f := range puzzle.Families() {
		all = append(all, Family{f.Name, f.Example, f.Summary})
	}
	return all
}
