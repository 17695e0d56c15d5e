package blocks

// All that this file draws, and the order in which it draws, are part of generator V1.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/deal"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// LevelSpec says which levels to make: from Pieces and Size, or else from Set and Goal.
type LevelSpec struct {
	// Pieces and Size leave the pieces to chance. Cars are 2 or 3 long, and A must reach the right edge. Blocks cover
	// 1 or 2 cells, and the 2×2 block A must reach the middle of the bottom edge. Tiles must come into order, with the blanks last.
	Pieces Pieces
	Size   board.Size
	// Blanks is the number of blanks among tiles; 0 means 2.
	Blanks int

	// Set is a board whose walls and pieces every level has, and Goal their goal. Cars may leave it zero, as for [NewGoal].
	Set  Board
	Goal Goal

	// Metric is that of the distances. Empty means that of [DefaultMetric].
	Metric search.Metric
}

// LevelGoal returns the goal of all the levels, or an error if the spec is not valid.
func (spec LevelSpec) LevelGoal() (Goal, error) {
	_, goal, err := spec.base()
	return goal, err
}

// Levels returns a dealer of new layouts in which every piece matters: taking away
// any piece that the goal does not name is proven to shorten the solution. Their goal is [LevelSpec.LevelGoal].
//
// It changes a random layout piece by piece, and keeps each change that does not bring the hardest position nearer
// to the goal. So the levels are not equally likely. Those of Random are the hardest that a few changes give.
func (s *Solver) Levels(spec LevelSpec) kind.Dealer[Board, Move] {
	b, goal, err := spec.base()
	if err == nil && b.pieces == Tiles && len(goal.unnamed(b)) == 0 {
		return s.Dealer(b, goal, spec.Metric)
	}
	k := s.puzzle(b, goal, spec.Metric)
	if err == nil {
		err = k.Check(b)
	}
	return levels{k, spec.Set.cells != nil, err}
}

const (
	// mostSurveyed is the most positions of a layout that the search for levels looks at.
	mostSurveyed = 120_000
	// mostStalls changes in a row that gain nothing make the search start afresh.
	mostStalls = 150
	// mostOversized layouts in a row with too many positions end a deal.
	mostOversized = 1000
	// randomChanges is the effort for a level at any distance.
	randomChanges = 40
	// triedPositions of a layout are tested for a set's pieces all to matter.
	triedPositions = 4
	// anyDistance asks for a level of Random.
	anyDistance = -1
)

// levels is the dealer of a spec. The puzzle's start is the set, or has only the goal's piece.
type levels struct {
	puzzle
	fixed bool // the pieces are those of a set
	err   error
}

func (l levels) begin(options kind.DealOptions) *dealing {
	options.AnySolution = true // each level is a puzzle of its own, so the deck finds its first solution
	return &dealing{DealOptions: options, Noun: "level"}
}

func (l levels) MaxDistance(context.Context) (distance int, farthest bool, err error) {
	return 0, false, l.err
}

func (l levels) Random(ctx context.Context, options kind.DealOptions) iter.Seq2[Board, error] {
	run := l.begin(options)
	return deal.States(run.Run(ctx, func() (deck, error) {
		stream := deal.NewStream(options.Seed, deal.ForRandom, 0, 0)
		return deck{Key: l.key, Patience: patience, Draw: func(ctx context.Context, _ int) (dealt, error) {
			b, err := l.make(ctx, run, anyDistance, stream)
			return dealt{State: b}, err
		}}, l.err
	}))
}

func (l levels) AtDistance(ctx context.Context, span kind.Range, options kind.DealOptions) iter.Seq2[dealt, error] {
	run := l.begin(options)
	newDeck := func(kind.Range) deck {
		stream := deal.NewStream(options.Seed, deal.ForPlan, 0, 0)
		return deck{Pick: stream.Below, Key: l.key, Patience: patience, Draw: func(ctx context.Context, distance int) (dealt, error) {
			b, err := l.make(ctx, run, distance, stream)
			if err != nil {
				return dealt{}, err
			}
			r, err := kind.Solve(ctx, l.of(b), b, Options{Optimal: true, Repeatable: !options.AnySolution})
			if err == nil && !r.Optimal {
				err = deal.Unproven(ctx, r)
			}
			return dealt{State: b, Moves: r.Moves}, err
		}}
	}
	return run.AtDistance(ctx, span, func() (decks, error) {
		span, err := reachable(span)
		if others := len(l.goal.unnamed(l.start)); l.err == nil && span.Max == 0 && others > 0 {
			err = fmt.Errorf("%w distance 0: no piece matters in a level that is solved", kind.ErrImpossible)
		}
		return decks{Span: span, Deck: newDeck}, cmp.Or(l.err, err)
	})
}

// of returns the puzzle of one layout.
func (l levels) of(b Board) puzzle { return l.solver.puzzle(b, l.goal, l.metric) }

// key is the same for levels that differ only by labels that the goal does not name.
func (l levels) key(b Board) []byte { return boardKey(l.goal.relabel(b)) }

// make returns a level at a distance. A set may have none: it is then given up with [kind.ErrImpossible].
func (l levels) make(ctx context.Context, run *dealing, distance int, stream *deal.Stream) (Board, error) {
	c := climb{levels: l, stream: stream, stalls: mostStalls}
	for changes, refused := 0, 0; refused < mostRefused; changes++ {
		run.Tried()
		s, err := c.step(ctx)
		if err != nil {
			return Board{}, err
		}
		wanted := distance
		if distance == anyDistance && changes >= randomChanges {
			wanted = max(1, c.farthest)
		}
		if wanted == anyDistance || s.farthest() < wanted {
			continue
		}
		positions := s.sorted(wanted, l.of(c.tried).tidier())
		for urn := deal.NewUrn(len(positions)); urn.Left > max(0, len(positions)-triedPositions); {
			b, ok, err := l.pare(ctx, positions[urn.Draw(stream.Below)], wanted, stream)
			if ok || err != nil {
				return b, err
			}
		}
		refused++
	}
	return Board{}, kind.ErrImpossible
}

// mostRefused layouts that are hard enough, but in which a piece of the set does not matter, end the search at a distance.
const mostRefused = 2000

// pare takes from a position at a distance the pieces that do not matter. It reports false if a piece of a set is among them.
//
// One pass proves that the rest matter: a shorter solution without a piece is still one when others have gone too.
func (l levels) pare(ctx context.Context, b Board, distance int, stream *deal.Stream) (pared Board, ok bool, err error) {
	pieces := l.goal.unnamed(b)
	for urn := deal.NewUrn(len(pieces)); urn.Left > 0; {
		without := b.without(pieces[urn.Draw(stream.Below)])
		matters, err := l.nearer(ctx, without, distance)
		if err != nil || !matters && l.fixed {
			return b, false, err
		}
		if !matters {
			b = without
		}
	}
	if !l.fixed {
		b = l.goal.relabel(b)
	}
	return b, true, nil
}

// nearer reports whether b is less than a distance from the goal.
func (l levels) nearer(ctx context.Context, b Board, distance int) (bool, error) {
	if distance <= 1 {
		return distance == 1 && b.Meets(l.goal), nil
	}
	r, err := l.of(b).Search(ctx, b, Options{Optimal: true, MaxLength: distance - 1})
	switch {
	case err != nil:
		return false, err
	case r.Found && len(r.Moves) < distance:
		return true, nil
	case r.LowerBound >= distance:
		return false, nil
	}
	return false, deal.Unproven(ctx, r)
}

// climb is a hill-climbing search for a layout whose hardest position is far from the goal.
type climb struct {
	levels
	stream *deal.Stream
	// best is a hardest position of the layout in hand, and farthest its distance, or −1 if that is not known.
	best     Board
	farthest int
	// tried is the layout of the last step.
	tried             Board
	stalls, oversized int
}

// step surveys one change of the layout in hand, and keeps it unless it is easier.
func (c *climb) step(ctx context.Context) (survey, error) {
	if err := budget.Poll(ctx); err != nil {
		return survey{}, err
	}
	if c.stalls >= mostStalls || c.farthest < 0 {
		c.tried, c.farthest, c.stalls = c.fresh(c.oversized, c.stream), -1, 0
	} else {
		c.tried = c.change(c.best, c.stream)
	}
	k := c.of(c.tried)
	s, err := k.survey(ctx, mostSurveyed)
	if err != nil {
		return s, err
	}
	c.stalls++
	c.oversized++
	if !s.tooLarge {
		c.oversized = 0
	}
	if c.oversized >= mostOversized {
		return s, fmt.Errorf("%w: levels are made of layouts with up to %d positions, and these pieces have more", errors.ErrUnsupported, mostSurveyed)
	}
	if s.farthest() > c.farthest {
		c.stalls = 0
	}
	if s.farthest() >= max(0, c.farthest) {
		hardest := s.sorted(s.farthest(), k.tidier())
		c.best, c.farthest = hardest[c.stream.Below(len(hardest))], s.farthest()
	}
	return s, nil
}

func (b Board) without(p Piece) Board {
	b.cells = b.Cells()
	b.paint(p.Cells, Empty)
	return b
}

// relabel gives the pieces that the goal does not name the first free labels, in their order.
func (g Goal) relabel(b Board) Board {
	pieces := g.unnamed(b)
	b.cells = b.Cells()
	next := 0
	for _, p := range pieces {
		for slices.Contains(g.cells, nthLabel(next)) {
			next++
		}
		b.paint(p.Cells, nthLabel(next))
		next++
	}
	return b
}
