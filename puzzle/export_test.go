package puzzle

import "math/rand/v2"

// Random returns a state that the start reaches, for tests that have no solver at hand.
func (p *Puzzle) Random(rng *rand.Rand) State {
	return p.spec.Permute(p.spec.Origin, p.model.Group.Random(rng))
}
