package group

// Forget drops all work so far. A panic may have left it half done.
func (g *Group) Forget() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.random, g.generators, g.giant, g.chain = nil, nil, nil, nil
	g.sampled, g.complete, g.tooHard = false, false, false
}
