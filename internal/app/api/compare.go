package api

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/teach/compare"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/notation"
)

const (
	// benchMemory is for the nodes of one search of a comparison. Those of every 3x3 board fit.
	benchMemory = 48 << 20
	// maxChoices is the length of a list of algorithms, heuristics or weights, and maxCompared the most searches that they may come to.
	maxChoices, maxCompared = 8, 40
)

type estimateRequest struct {
	Echo
	Puzzle
	ScrambleStyled
	Heuristic []string `json:"heuristic,omitempty" maxItems:"8" doc:"Only these of misplaced, manhattan, linear-conflict, walking and pdb."`
}

type compareRequest struct {
	Echo
	Puzzle
	Styled
	Algorithm []string  `json:"algorithm,omitempty" maxItems:"8" doc:"Some of bfs, dfs, iddfs, bidirectional, greedy, astar, weighted-astar and idastar."`
	Heuristic []string  `json:"heuristic,omitempty" maxItems:"8" doc:"Some of misplaced, manhattan, linear-conflict, walking and pdb."`
	Weight    []float64 `json:"weight,omitempty" maxItems:"8" doc:"Weights for weighted-astar."`
	MoveOrder string    `json:"move_order,omitempty" doc:"U, D, L and R, read as move_style says. By default the blank's UDLR."`
	Time      float64   `json:"time,omitempty" exclusiveMinimum:"0" maximum:"30" default:"1" doc:"Seconds for each search. Together they get 30."`
}

type comparison struct {
	Rows []compare.Row `json:"rows" doc:"One for each search, as compare --json gives them."`
}

// readChoices reads a field that is a list. An empty one chooses nothing, and gives nil.
func readChoices[In, Out any](field string, list []In, read func(In) (Out, error)) (choices []Out, err error) {
	if len(list) > maxChoices {
		return nil, &FieldError{field, fmt.Errorf("%s may list at most %d", field, maxChoices)}
	}
	for _, item := range list {
		choice, err := read(item)
		if err != nil {
			return nil, &FieldError{field, err}
		}
		choices = append(choices, choice)
	}
	return choices, nil
}

// checkTables refuses a heuristic whose tables would not be small and quick.
func (t Target) checkTables(name textbook.Heuristic, size board.Size) error {
	if name.Tabled() && max(size.Width(), size.Height()) > t.lanes.most(tabledSide) {
		return fmt.Errorf("a request may use the heuristic %s only on boards that fit %[2]dx%[2]d", name, tabledSide)
	}
	return nil
}

// textbookEntry reads the board, and claims the memory of the table of distances that a variant's heuristics have.
func (p Puzzle) textbookEntry(ctx context.Context, claim *Claim) (notation.Entry, error) {
	const pairBytes = 16
	entry, err := p.entry(ctx)
	if err != nil || entry.Goal.IsOrdinary() {
		return entry, err
	}
	cells := int64(entry.Goal.Size().Cells())
	return entry, claim.add(pairBytes * cells * cells)
}

func (s *Service) estimate(ctx context.Context, in *estimateRequest, claim *Claim) (out compare.Estimates, err error) {
	names, err := readChoices("heuristic", in.Heuristic, textbook.ParseHeuristic)
	if err != nil {
		return out, err
	}
	entry, err := in.textbookEntry(ctx, claim)
	if err != nil {
		return out, err
	}
	if names == nil {
		names = slices.Clone(textbook.Heuristics)
	}
	names = slices.DeleteFunc(names, func(name textbook.Heuristic) bool { return in.checkTables(name, entry.Goal.Size()) != nil })
	entry.ID = in.id()
	err = s.lanes.run(ctx, briefSearch, func(ctx context.Context) (err error) {
		estimator := compare.Estimator{Lab: s.lab, Names: names}
		defer estimator.Close()
		out, err = estimator.Estimate(ctx, entry)
		return err
	})
	return out, err
}

func (s *Service) compare(ctx context.Context, in *compareRequest, claim *Claim) (out comparison, err error) {
	entry, err := in.textbookEntry(ctx, claim)
	if err != nil {
		return out, err
	}
	choice, err := in.choice(entry.Goal)
	if err != nil {
		return out, err
	}
	bench := compare.Bench{Choice: choice, Lab: s.benchLab, Solver: s.solver, Time: seconds(in.Time), Style: in.style()}
	entry.ID = in.id()
	err = s.lanes.run(ctx, briefSearch, func(ctx context.Context) (err error) {
		out.Rows, err = bench.Run(ctx, entry)
		return err
	})
	return out, err
}

// choice returns the searches that the request asks for, if they are within the limits.
func (in *compareRequest) choice(goal board.Board) (c compare.Choice, err error) {
	var errs [4]error
	c.Algorithms, errs[0] = readChoices("algorithm", in.Algorithm, textbook.ParseAlgorithm)
	c.Heuristics, errs[1] = readChoices("heuristic", in.Heuristic, textbook.ParseHeuristic)
	c.Weights, errs[2] = readChoices("weight", in.Weight, func(weight float64) (float64, error) { return weight, nil })
	if in.MoveOrder != "" {
		c.Order, errs[3] = textbook.ParseOrder(in.MoveOrder, in.style() == notation.Blank)
	}
	if err := cmp.Or(cmp.Or(errs[:]...), c.Check()); err != nil {
		return c, err
	}
	size := goal.Size()
	if size.Cells() > in.lanes.most(tracedCells) {
		return c, &FieldError{"board", fmt.Errorf("a request may compare searches on up to %d cells, not on %v", tracedCells, size)}
	}
	for _, name := range c.Heuristics {
		if err := in.checkTables(name, size); err != nil {
			return c, &FieldError{"heuristic", err}
		}
	}
	c.NoTables = in.checkTables(textbook.PDB, size) != nil
	methods, err := c.Methods(goal)
	if len(methods) > in.lanes.most(maxCompared) {
		return c, fmt.Errorf("a request may compare %d searches, not %d", maxCompared, len(methods))
	}
	return c, err
}
