package laws

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/census"
	"github.com/taquin/taquin/improve"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
	"github.com/taquin/taquin/verify"
)

// This file is the client of the Go library. It uses only public packages, as a program of a user's would.

type request struct {
	Board, Goal, Definition, State, Metric, Moves, Distance, Seed, Pieces string
	Size, Puzzle                                                          string
	Quarter, Optimal, All, Next, Repeatable, Extract, Local               bool
	OneWay                                                                bool `json:"one_way"`
	Wrong, Slack, Limit, Count, Each, Depth, Hardest                      int
	Time                                                                  float64
}

// library is what the public packages offer for one kind.
type library[S any, M comparable] struct {
	kind.Kind[S, M]
	kind.Dealer[S, M]
	census  func(context.Context, kind.CensusOptions) (kind.Census[S], error)
	extract func(state S, prose string) (string, error)
	// head begins the record of a state.
	head func(S) fields
}

func openLibrary(t testing.TB, config search.Config) client {
	config.Pool = search.NewPool(config)
	t.Cleanup(config.Pool.Close)
	solver := solve.New(config)
	t.Cleanup(func() { solver.Close() })
	blocksSolver, puzzles := blocks.NewSolver(config), &puzzleSolvers{config: config}
	t.Cleanup(func() { blocksSolver.Close() })
	t.Cleanup(puzzles.close)
	return func(t testing.TB, route string, given fields) ([]byte, error) {
		var in request
		text, _ := json.Marshal(given)
		if err := json.Unmarshal(text, &in); err != nil {
			return nil, err
		}
		var answer fields
		var err error
		if strings.HasPrefix(route, "puzzle/") {
			answer, err = askPuzzle(t.Context(), puzzles, path.Base(route), in)
		} else if in.Pieces != "" {
			answer, err = askBlocks(t.Context(), blocksSolver, route, in)
		} else {
			answer, err = askBoard(t.Context(), solver, route, in)
		}
		switch {
		case errors.Is(err, search.ErrMemory), errors.Is(err, context.DeadlineExceeded):
			return nil, errors.Join(errLimit, err)
		case err != nil:
			return nil, errors.Join(errRefused, err)
		}
		return json.Marshal(answer)
	}
}

func askBoard(ctx context.Context, solver *solve.Solver, verb string, in request) (fields, error) {
	options := notation.Options{Variants: true}
	if size, err := board.ParseSize(in.Size); err == nil && in.Goal == "" && in.Board == "" {
		in.Goal = board.Last(size).String()
	}
	in.Goal = cmp.Or(in.Goal, "last")
	goal, err := options.ParseGoal(in.Goal)
	if err != nil {
		return nil, err
	}
	options.Goal = goal
	var entry notation.Entry
	if in.Board == "" && goal.IsVariant() {
		entry.Goal, entry.Labels, err = options.ParseVariant(in.Goal)
	} else {
		for entry, err = range notation.Read(strings.NewReader(cmp.Or(in.Board, in.Goal)), options) {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	metric := search.Metric(in.Metric)
	return library[board.Board, board.Move]{
		Kind: solver.Kind(entry.Goal, metric), Dealer: scramble.For(solver, entry.Goal),
		census: func(ctx context.Context, o kind.CensusOptions) (kind.Census[board.Board], error) {
			return census.Count(ctx, entry.Goal, o)
		},
		extract: func(b board.Board, prose string) (string, error) {
			_, moves, err := verify.PlayAnswer(b, entry.Goal, prose, verify.AnswerOptions{Style: notation.Tile, Labels: entry.Labels, Metric: metric})
			return moves, err
		},
		head: func(b board.Board) fields {
			return fields{"board": b.String(), "goal": entry.Goal.String(), "labels": entry.Labels}
		},
	}.ask(ctx, verb, entry.Board, in)
}

// puzzleSolvers keeps the solver of the last puzzle, as a program would.
type puzzleSolvers struct {
	config search.Config
	of     request
	puzzle *puzzle.Puzzle
	solver *puzzle.Solver
}

func (s *puzzleSolvers) close() {
	if s.solver != nil {
		s.solver.Close()
	}
	s.solver = nil
}

func (s *puzzleSolvers) open(in request) (err error) {
	of := request{Puzzle: in.Puzzle, Definition: in.Definition, Quarter: in.Quarter, OneWay: in.OneWay}
	if s.solver != nil && s.of == of {
		return nil
	}
	s.close()
	metric := puzzle.Powers
	if in.Quarter {
		metric = puzzle.Quarter
	}
	if in.Puzzle != "" {
		s.puzzle, err = puzzle.Builtin(in.Puzzle, metric)
	} else {
		s.puzzle, err = puzzle.Read(strings.NewReader(in.Definition), metric)
	}
	if err == nil && in.OneWay {
		s.puzzle, err = s.puzzle.OneWay()
	}
	if err != nil {
		return err
	}
	s.of = of
	s.solver, err = puzzle.NewSolver(s.puzzle, s.config)
	return err
}

func askPuzzle(ctx context.Context, solvers *puzzleSolvers, verb string, in request) (fields, error) {
	err := solvers.open(in)
	if err != nil {
		return nil, err
	}
	p, solver := solvers.puzzle, solvers.solver
	k := solver.Kind(in.Wrong)
	state, _ := p.Start()
	if in.State != "" {
		if state, err = k.Parse(in.State); err != nil {
			return nil, err
		}
	}
	return library[puzzle.State, string]{
		Kind: k, Dealer: solver, census: solver.CensusWith,
		extract: func(s puzzle.State, prose string) (string, error) { return verify.ExtractSteps(k, s, prose) },
		head:    func(s puzzle.State) fields { return fields{"state": k.Format(s)} },
	}.ask(ctx, verb, state, in)
}

func (l library[S, M]) ask(ctx context.Context, verb string, state S, in request) (fields, error) {
	switch verb {
	case "solve":
		options := search.Options[M]{Time: time.Duration(in.Time * float64(time.Second)), Optimal: in.Optimal, Slack: in.Slack, Next: in.Next, Repeatable: in.Repeatable}
		if in.All {
			options.MaxSolutions = cmp.Or(in.Limit, mostListed)
		}
		r, err := kind.Solve(ctx, l.Kind, state, options)
		return l.outcome(state, r), err
	case "verify":
		return l.verify(ctx, state, in)
	case "improve":
		return l.improve(ctx, state, in)
	case "scramble":
		return l.deal(ctx, in)
	case "census":
		return l.count(ctx, in)
	}
	return nil, errNoVerb
}

func (l library[S, M]) outcome(state S, r search.Result[M]) fields {
	texts := func(lists [][]M) []string {
		all := []string{}
		for _, steps := range lists {
			all = append(all, l.FormatMoves(state, steps))
		}
		return all
	}
	out := l.head(state)
	out["optimal"], out["lower_bound"], out["stopped"] = r.Optimal, r.LowerBound, r.Stopped
	out["solutions"], out["all_listed"] = texts(r.Solutions), r.AllListed
	if r.Decided {
		out["solvable"] = r.Solvable
	}
	if r.Found {
		out["length"], out["moves"] = r.Length(), l.FormatMoves(state, r.Moves)
	}
	if r.NextMoves != nil {
		out["next_moves"] = texts(r.NextMoves)
	}
	return out
}

func (l library[S, M]) verify(ctx context.Context, state S, in request) (out fields, err error) {
	if in.Extract {
		if in.Moves, err = l.extract(state, in.Moves); err != nil {
			return nil, err
		}
	}
	steps, err := l.ParseMoves(state, in.Moves)
	if err != nil {
		return nil, err
	}
	judged, err := kind.Judge(ctx, l.Kind, state, steps, search.Options[M]{})
	length := search.Length(l.Metric(), steps)
	out = l.head(state)
	out["length"], out["optimal_length"], out["remaining"], out["extracted"] = length, judged.Best.Length(), judged.Remaining.Length(), in.Moves
	if judged.Remaining.Optimal && judged.Remaining.Length() == 0 {
		out["solves"], out["excess"], out["optimal"] = true, length-judged.Best.Length(), judged.Best.Optimal && length == judged.Best.Length()
	}
	return out, err
}

func (l library[S, M]) improve(ctx context.Context, state S, in request) (fields, error) {
	steps, err := l.ParseMoves(state, in.Moves)
	if err != nil {
		return nil, err
	}
	r, err := improve.Moves(ctx, l.Kind, state, steps, improve.OptionsOf[M]{Local: in.Local})
	out, length := l.outcome(state, r.Result), search.Length(l.Metric(), steps)
	out["solves"], out["original_length"], out["saved"] = true, length, length-r.Length()
	return out, err
}

func (l library[S, M]) deal(ctx context.Context, in request) (fields, error) {
	seed, _ := strconv.ParseUint(in.Seed, 10, 64)
	options := kind.DealOptions{Count: cmp.Or(in.Each, in.Count), Each: in.Each > 0, Seed: seed}
	var rows []fields
	if in.Distance == "" {
		for state, err := range l.Random(ctx, options) {
			if err != nil {
				return nil, err
			}
			rows = append(rows, l.head(state))
		}
		return fields{"states": rows}, nil
	}
	var span kind.Range
	_, _ = fmt.Sscanf(in.Distance+"-"+in.Distance, "%d-%d", &span.Min, &span.Max)
	for dealt, err := range l.AtDistance(ctx, span, options) {
		if err != nil {
			return nil, err
		}
		rows = append(rows, l.outcome(dealt.State, search.Result[M]{Found: true, Moves: dealt.Moves, Metric: l.Metric()}))
	}
	return fields{"states": rows}, nil
}

func (l library[S, M]) count(ctx context.Context, in request) (fields, error) {
	options := kind.CensusOptions{Metric: l.Metric(), Hardest: in.Hardest}
	if in.Depth > 0 {
		options.Depths = in.Depth + 1
	}
	found, err := l.census(ctx, options)
	out := fields{"depths": found.Depths}
	for _, state := range found.Hardest {
		out["hardest"], out["labels"] = []string{l.Format(state)}, l.head(state)["labels"]
	}
	return out, err
}
