package api

import (
	"context"
	"time"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// censusBytes is the most memory of a census. It holds one of 12 cells in either metric.
const censusBytes = 128 << 20

// Extent is what every census asks.
type Extent struct {
	Depth   *int    `json:"depth,omitempty" minimum:"0" maximum:"1000000" doc:"Stop after this distance, on a puzzle of any size."`
	Hardest int     `json:"hardest,omitempty" minimum:"0" maximum:"1000" doc:"List up to so many at the greatest distance. Ordinary boards that are too many to count are searched for hard ones."`
	Time    float64 `json:"time,omitempty" exclusiveMinimum:"0" maximum:"30" doc:"Seconds; by default 30 for a count, and 10 for a search for hard boards."`
}

func (in *Extent) spend(d time.Duration) { in.Time = timeLeft(in.Time, d) }

// options claims the memory of the census.
func (in *Extent) options(config search.Config, lanes *Lanes, claim *Claim) (kind.CensusOptions, error) {
	o := kind.CensusOptions{Hardest: in.Hardest, Time: seconds(in.Time), Threads: config.Threads, Memory: min(lanes.memory(censusBytes, config), budget.Memory(config.Memory))}
	if in.Depth != nil {
		o.Depths = *in.Depth + 1
	}
	if claim != nil {
		o.Memory = min(censusBytes, claim.room.total/2)
	}
	return o, claim.add(o.Memory)
}

// unlessPartial returns no error for a census that has some depths: its record says what stopped it.
func unlessPartial(t record.Tally, err error) error {
	if !t.IsEmpty() {
		return nil
	}
	return err
}

type censusRequest struct {
	Laid
	Counted
	Extent
}

func (s *Service) census(ctx context.Context, in *censusRequest, claim *Claim) (out record.Census, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.lanes.time(in.Time))
	defer cancel()
	position, err := in.counted(ctx)
	if err != nil {
		return out, err
	}
	options, err := in.options(s.config, s.lanes, claim)
	if err != nil {
		return out, err
	}
	err = s.lanes.run(ctx, briefSearch, func(ctx context.Context) (err error) {
		out, err = position.Census(ctx, s.solvers, in.manner(), options)
		return unlessPartial(out.Tally, err)
	})
	return out, blame(err)
}

// counted returns the position whose census is asked for: the board, or else the goal.
func (in Laid) counted(ctx context.Context) (task.Position, error) {
	if in.Board != "" {
		return Puzzle{Board: in.Board, Target: in.Target}.position(ctx)
	}
	goal, labels, err := in.goal()
	return task.Board{Entry: notation.Entry{Board: goal, Goal: goal, Labels: labels}}, err
}

type puzzleCensusRequest struct {
	Measured
	Extent
	Explain bool `json:"explain,omitempty" doc:"Report what each reduction saved."`
}

func (s *Puzzles) puzzleCensus(ctx context.Context, in *puzzleCensusRequest, claim *Claim) (out record.PuzzleCensus, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.lanes.time(in.Time))
	defer cancel()
	p, key, err := in.open(ctx, s)
	if err != nil {
		return out, err
	}
	options, err := in.options(s.engines.config, s.lanes, claim)
	if err != nil {
		return out, err
	}
	err = s.withEngine(ctx, briefSearch, key, p, func(ctx context.Context, e *keptEngine) (err error) {
		out, err = record.CountStates(ctx, p, e.Solver, in.Explain, options)
		return unlessPartial(out.Tally, err)
	})
	return out, err
}
