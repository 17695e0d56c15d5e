package textbook

import "github.com/taquin/taquin/board"

// Trace records a search, so that it can be shown at any step. Step k is the
// k-th expansion, with all that follows it until the next; step 0 is the start.
//
// A nil Trace records nothing.
type Trace struct {
	// MaxNodes stops the search, with [ErrNodes], once it has kept that many.
	MaxNodes int

	Nodes []TraceNode // in the order in which they were kept
	// Ends holds the node at which the solution ends, or the two that meet.
	Ends []int
	// Generated holds the count of generated nodes before each expansion.
	Generated []int64

	bound int
}

// TraceNode is a node that a search kept. Steps that never came are 0.
type TraceNode struct {
	Parent int         // its index, or −1 for a root
	Move   board.Move  // from the parent
	Root   board.Board // set for a root only
	G, H   int
	F      float64
	Bound  int // the limit of its round, in iterative deepening and IDA*
	// Born and Expanded are the steps at which it was generated and expanded.
	Born, Expanded int
	// Dropped is the step at which a bound cut it off, or a shorter path replaced it.
	Dropped *int
}

func (t *Trace) full() bool { return t != nil && len(t.Nodes) >= t.MaxNodes }

func (t *Trace) beginRound(bound int) {
	if t != nil {
		t.bound = bound
	}
}

func (t *Trace) keep(n *node, f float64) {
	if t == nil {
		return
	}
	kept := TraceNode{Parent: -1, Move: n.move, G: int(n.g), H: int(n.h), F: f, Bound: t.bound, Born: len(t.Generated)}
	if n.parent != nil {
		kept.Parent = n.parent.id
	}
	t.Nodes = append(t.Nodes, kept)
}

// root gives the board of the node that was kept last.
func (t *Trace) root(b board.Board) {
	if t != nil {
		t.Nodes[len(t.Nodes)-1].Root = b
	}
}

func (t *Trace) expand(n *node, stats Stats) {
	if t != nil {
		t.Generated = append(t.Generated, stats.Generated)
		t.Nodes[n.id].Expanded = len(t.Generated)
	}
}

func (t *Trace) drop(n *node) {
	if t != nil {
		t.Nodes[n.id].Dropped = new(len(t.Generated))
	}
}

func (t *Trace) end(n *node) {
	if t != nil {
		t.Ends = append(t.Ends, n.id)
	}
}

// Expansion is a node at the moment when it is expanded.
type Expansion struct {
	G, H int
	F    float64
	// Bound is the limit of the round in iterative deepening and IDA*, and else −1.
	Bound int
	// FromGoal marks the half of a bidirectional search that began at the goal.
	FromGoal bool

	size     board.Size
	state    state
	alphabet alphabet
}

// Board returns the node's board.
func (e Expansion) Board() board.Board {
	b, _ := board.New(e.size, e.alphabet.unpack(e.state, nil)) // a state is always a board
	return b
}

func (s *search) tellOf(n *node) {
	s.trace.expand(n, s.Stats)
	if s.onExpand == nil {
		return
	}
	e := Expansion{G: int(n.g), H: int(n.h), F: s.f(n), Bound: -1, FromGoal: s.backward, size: s.goal.Size(), state: n.state, alphabet: s.alphabet}
	if s.Algorithm == IterativeDeepening || s.Algorithm == IDAStar {
		e.Bound = s.lowerBound
	}
	s.onExpand(e)
}
