package staged

import "math/rand/v2"

// weights shape the score of a board, which is a sum over its tiles.
type weights struct {
	// A tile costs dx^Power + dy^Power. Above 1, far tiles come first, which
	// keeps useful moves in supply to the end.
	Power float64
	// Home is added for a tile at home, where every move of it is wasted. Bond is
	// taken off for each of its neighbours that is at home too, and Wall for each
	// that is locked: placed tiles are safe only in a block.
	Home, Bond, Wall float64
	// Conflict is added for two tiles that are in their own line in the wrong order.
	Conflict float64
	// Target is added for each step of a target's way home.
	Target float64
	// Pull draws the blank to the first target that is not placed.
	Pull float64
	// Spread is the share of their lag that boards with another blank are forgiven.
	Spread float64
}

// style holds the weights for placing a line, for solving a small rectangle
// whole, and for following the trail of a light shuffle.
type style struct {
	line, whole, trail weights
}

// baseStyle was fitted to seeded random boards by stochastic approximation.
var baseStyle = style{
	line:  weights{Power: 1.75, Home: 0.9, Bond: 0.65, Wall: -0.3, Conflict: 3.8, Target: 2, Pull: 2.5, Spread: 0.22},
	whole: weights{Power: 1.8, Home: 1.5, Bond: 0.9, Wall: 0.85, Conflict: 4.3, Spread: 0.3},
	trail: weights{Power: 1.1, Home: 0.7, Bond: 0.25, Conflict: 3.2},
}

// varied returns a style near s, so that threads and repeated passes go different ways.
func (s style) varied(random *rand.Rand) style {
	for _, w := range [...]*weights{&s.line, &s.whole, &s.trail} {
		w.Power += 0.2 * (random.Float64() - 0.5)
		w.Conflict += random.Float64() - 0.5
	}
	return s
}
