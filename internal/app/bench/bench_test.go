package bench

import "testing"

// The node count may change only with a deliberate change to the search or the
// partitions. The moves may never change.
func TestNodeCount(t *testing.T) {
	const moves, nodes = 2663, 4975121
	if testing.Short() {
		t.Skip("expands millions of nodes")
	}
	if r, err := Run(t.Context()); err != nil || r.Moves != moves || r.Nodes != nodes {
		t.Errorf("%d moves in %d nodes (%v), want %d in %d", r.Moves, r.Nodes, err, moves, nodes)
	}
}
