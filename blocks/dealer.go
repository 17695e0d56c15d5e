package blocks

// All that this file draws, and the order in which it draws, are part of generator V1.

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/internal/deal"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

const (
	// mostListed is the most positions of a layout that are listed. All Huarong Dao layouts have under 110,000.
	mostListed = 600_000
	// shuffleMoves random moves for each cell make a random position of a layout that is not listed.
	shuffleMoves = 100
	// quickDistance is where the slider of such a layout ends, if a solved position is known without a search.
	quickDistance = 25
	// quickTime is how long the slider of any other waits for a proof.
	quickTime = 5 * time.Second
)

type (
	dealing = deal.Deal[Board, Move]
	deck    = deal.Deck[Board, Move]
	decks   = deal.Plan[Board, Move]
	dealt   = kind.Dealt[Board, Move]
)

// Dealer returns the dealer of the positions of one layout. It is safe for concurrent use.
//
// If b can reach at most 600,000 positions, each at a distance is as likely as any other. Otherwise they
// are the ends of random walks. Positions that differ by swaps of like pieces that the goal does not name count as one.
func (s *Solver) Dealer(b Board, goal Goal, metric search.Metric) kind.Dealer[Board, Move] {
	return &dealer{puzzle: s.puzzle(b, goal, metric)}
}

type dealer struct {
	puzzle
	surveyed atomic.Pointer[survey]
}

// list returns the layout's survey, which is made once.
func (d *dealer) list(ctx context.Context) (survey, error) {
	if known := d.surveyed.Load(); known != nil {
		return *known, nil
	}
	if err := d.Check(d.start); err != nil {
		return survey{}, err
	}
	s, err := d.survey(ctx, mostListed)
	if err != nil {
		return s, err
	}
	if !s.tooLarge && s.farthest() < 0 {
		return s, errUnreachable
	}
	d.surveyed.Store(&s)
	return s, nil
}

var errUnreachable = fmt.Errorf("%w: no position that the board can reach meets the goal", kind.ErrImpossible)

func (d *dealer) begin(options kind.DealOptions) *dealing {
	return &dealing{DealOptions: options, Kind: d.puzzle, Noun: "position"}
}

func boardKey(b Board) []byte { return []byte(b.String()) }

// patience is how many old positions in a row end a deal that cannot count what is left.
func patience(dealt int) int { return 100 + 10*dealt }

func (d *dealer) MaxDistance(ctx context.Context) (distance int, farthest bool, err error) {
	s, err := d.list(ctx)
	if err != nil || !s.tooLarge {
		return max(0, s.farthest()), err == nil, err
	}
	if _, ok := d.solvedPosition(); ok {
		return quickDistance, false, nil
	}
	r, err := kind.Solve(ctx, d.puzzle, d.start, Options{Optimal: true, Time: quickTime})
	if err != nil || !r.Optimal {
		return 0, false, err
	}
	return len(r.Moves), false, nil
}

func (d *dealer) Random(ctx context.Context, options kind.DealOptions) iter.Seq2[Board, error] {
	return deal.States(d.begin(options).Run(ctx, func() (deck, error) {
		s, err := d.list(ctx)
		if err != nil {
			return deck{}, err
		}
		stream := deal.NewStream(options.Seed, deal.ForRandom, 0, 0)
		if s.tooLarge {
			return d.shuffledDeck(ctx, stream)
		}
		total := 0
		for _, count := range s.counts {
			total += count
		}
		urn, at := deal.NewUrn(total), d.lookup(s)
		return deck{Draw: func(context.Context, int) (dealt, error) {
			if urn.Left == 0 {
				return dealt{}, kind.ErrImpossible
			}
			distance, index := 0, urn.Draw(stream.Below)
			for ; index >= s.counts[distance]; distance++ {
				index -= s.counts[distance]
			}
			return dealt{State: at(distance, index)}, nil
		}}, nil
	}))
}

// lookup returns a function that gives the positions of a survey by their places in the sorted layers.
func (d *dealer) lookup(s survey) func(distance, index int) Board {
	tidy, layers := d.tidier(), map[int][]Board{}
	return func(distance, index int) Board {
		if layers[distance] == nil {
			layers[distance] = s.sorted(distance, tidy)
		}
		return layers[distance][index]
	}
}

// shuffledDeck draws the ends of long walks from a position that can be solved.
func (d *dealer) shuffledDeck(ctx context.Context, stream *deal.Stream) (deck, error) {
	b, ok := d.solvedPosition()
	if !ok {
		b = d.start
		if err := d.checkSolvable(ctx); err != nil {
			return deck{}, err
		}
	}
	tidy := d.tidier()
	return deck{Key: boardKey, Patience: patience, Draw: func(context.Context, int) (dealt, error) {
		b = d.wander(b, shuffleMoves*len(b.cells)+stream.Below(2), stream)
		return dealt{State: tidy(b)}, nil
	}}, nil
}

// checkSolvable searches until the start has any solution.
func (d *dealer) checkSolvable(ctx context.Context) error {
	untilFound, stop := context.WithCancel(ctx)
	defer stop()
	r, err := d.Search(untilFound, d.start, Options{Progress: func(p Progress) {
		if p.Best.Found {
			stop()
		}
	}})
	switch {
	case err != nil || r.Found:
		return err
	case r.Decided && !r.Solvable:
		return errUnreachable
	}
	return deal.Unproven(ctx, r)
}

func (d *dealer) AtDistance(ctx context.Context, span kind.Range, options kind.DealOptions) iter.Seq2[dealt, error] {
	run := d.begin(options)
	return run.AtDistance(ctx, span, func() (decks, error) {
		s, err := d.list(ctx)
		if err != nil {
			return decks{}, err
		}
		if s.tooLarge {
			return d.walkedDecks(ctx, run, span)
		}
		if span.Min > s.farthest() {
			return decks{}, fmt.Errorf("%w distance %v: no position is more than %d moves from the goal", kind.ErrImpossible, span, s.farthest())
		}
		span.Max = min(span.Max, s.farthest())
		return decks{Span: span, Deck: func(kind.Range) deck { return d.listedDeck(run, s) }}, nil
	})
}

func (d *dealer) listedDeck(run *dealing, s survey) deck {
	stream, urns, at := deal.NewStream(run.Seed, deal.ForPlan, 0, 0), map[int]*deal.Urn{}, d.lookup(s)
	return deck{Pick: stream.Below, Draw: func(ctx context.Context, distance int) (dealt, error) {
		if urns[distance] == nil {
			urns[distance] = deal.NewUrn(s.counts[distance])
		}
		if urns[distance].Left == 0 {
			return dealt{}, kind.ErrImpossible
		}
		b := at(distance, urns[distance].Draw(stream.Below))
		moves, err := run.Prove(ctx, b, Options{})
		return dealt{State: b, Moves: moves}, err
	}}
}

// reachable cuts a span short where no proof gets.
func reachable(span kind.Range) (kind.Range, error) {
	if span.Min > deal.Farthest {
		return span, fmt.Errorf("%w distance %v: none over %d can be proven", kind.ErrImpossible, span, deal.Farthest)
	}
	return kind.Range{Min: span.Min, Max: min(span.Max, deal.Farthest)}, nil
}

// walkedDecks deals from a layout that is too large to list. Its walks begin on one shortest way to the goal.
func (d *dealer) walkedDecks(ctx context.Context, run *dealing, span kind.Range) (decks, error) {
	span, err := reachable(span)
	if err != nil {
		return decks{}, err
	}
	from, ok := d.solvedPosition()
	var way []Move
	if !ok {
		r, err := kind.Solve(ctx, d.puzzle, d.start, Options{Optimal: true, Repeatable: true})
		switch {
		case err != nil:
			return decks{}, err
		case r.Decided && !r.Solvable:
			return decks{}, errUnreachable
		case !r.Optimal:
			return decks{}, deal.Unproven(ctx, r)
		}
		from, way = d.start, r.Moves
	}
	tidy := d.tidier()
	return decks{Span: span, Deck: func(kind.Range) deck {
		stream := deal.NewStream(run.Seed, deal.ForPlan, 0, 0)
		return deck{Pick: stream.Below, Key: boardKey, Patience: patience, Draw: func(ctx context.Context, distance int) (dealt, error) {
			b, err := from.Apply(way[:max(0, len(way)-distance)]...)
			if err != nil {
				return dealt{}, err
			}
			walked, err := d.walkTo(ctx, run, b, distance, stream)
			if err == nil {
				walked.State = tidy(walked.State)
			}
			return walked, err
		}}
	}}, nil
}

// walkTo wanders from b until it is at least a distance from the goal, and goes back by the first shortest way to just that distance.
func (d *dealer) walkTo(ctx context.Context, run *dealing, b Board, distance int, stream *deal.Stream) (dealt, error) {
	for steps := distance + stream.Below(2); ; {
		b = d.wander(b, steps, stream)
		moves, err := run.Prove(ctx, b, Options{})
		if err == nil && len(moves) > distance {
			moves, err = run.Prove(ctx, b, Options{Repeatable: true, Known: moves, LowerBound: len(moves)})
		}
		if err != nil {
			return dealt{}, err
		}
		if over := len(moves) - distance; over >= 0 {
			b, err = b.Apply(moves[:over]...)
			return dealt{State: b, Moves: moves[over:]}, err
		}
		steps = distance - len(moves)
	}
}

// wander makes random moves. It moves one piece twice in a row only if no other can move.
func (k puzzle) wander(b Board, steps int, stream *deal.Stream) Board {
	last := -1 // the first cell of the piece that has just moved
	for range steps {
		var moves, again []Move
		for _, p := range b.All() {
			if p.Cells[0] == last {
				again = b.drags(p, k.metric)
			} else {
				moves = append(moves, b.drags(p, k.metric)...)
			}
		}
		if len(moves) == 0 {
			moves = again
		}
		if len(moves) == 0 {
			break
		}
		m := moves[stream.Below(len(moves))]
		b, _ = b.Apply(m) // it is legal
		last = m.end(b.size)
	}
	return b
}

// solvedPosition returns a position that meets the goal, if that takes no search: the start, or the goal itself
// with any tiles that it leaves open in the start's order.
func (k puzzle) solvedPosition() (Board, bool) {
	if k.Solved(k.start) {
		return k.start, true
	}
	b, spare := k.start, k.start.Cells()
	b.cells = k.goal.Cells()
	for at, cell := range k.start.cells {
		if cell == Wall && b.cells[at] == Open {
			b.cells[at] = Wall
		}
	}
	for _, cell := range b.cells {
		if at := slices.Index(spare, cell); at >= 0 {
			spare = slices.Delete(spare, at, at+1)
		}
	}
	open := find(b.cells, Open)
	if len(open) != len(spare) || b.pieces != Tiles && slices.ContainsFunc(spare, isLabel) || b.pieces == Cars {
		return Board{}, false
	}
	for i, at := range open {
		b.cells[at] = spare[i]
	}
	return b, b.checkLike(k.start) == nil
}
