package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// Scalar is a JSON string, or a whole number digit for digit.
type Scalar string

// UnmarshalJSON takes a string or a whole number.
func (s *Scalar) UnmarshalJSON(data []byte) error {
	if n, err := strconv.ParseFloat(string(data), 64); err == nil && n == math.Trunc(n) {
		*s = Scalar(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

// Dealing is what every deal asks.
type Dealing struct {
	Distance Scalar  `json:"distance,omitempty" doc:"The length of a shortest solution, such as 40, or a range, such as \"20-30\". By default any."`
	Count    int     `json:"count,omitempty" minimum:"1" maximum:"1000" doc:"How many are dealt; by default 1."`
	Each     int     `json:"each,omitempty" minimum:"1" maximum:"1000" doc:"In place of count: so many at each distance of the range, and at most 1000 in all."`
	Seed     Scalar  `json:"seed,omitempty" doc:"A number or any text; by default random."`
	AsMoves  bool    `json:"as_moves,omitempty" doc:"Add scramble to each: the moves that make it."`
	Time     float64 `json:"time,omitempty" exclusiveMinimum:"0" maximum:"30" doc:"Seconds; by default 30."`
}

// maxDealt is the most states of one deal.
const maxDealt = 1000

func (in *Dealing) spend(d time.Duration) { in.Time = timeLeft(in.Time, d) }

func (in *Dealing) order(lanes *Lanes) (o record.Order, err error) {
	o.Count, o.Each, o.Seed = cmp.Or(in.Each, in.Count), in.Each > 0, record.RandomSeed()
	o.AsMoves = in.AsMoves
	if in.Seed != "" {
		if o.Seed, err = record.ParseSeed(string(in.Seed)); err != nil {
			return o, &FieldError{"seed", err}
		}
	}
	if in.Distance != "" {
		if o.Span, err = record.ParseRange(string(in.Distance)); err != nil {
			return o, &FieldError{"distance", err}
		}
	}
	if o.Each && (o.Span == nil || in.Count > 0) {
		return o, &FieldError{"each", errors.New("give it with a distance, such as 1-30, and without a count")}
	}
	if most := lanes.most(maxDealt); o.Wanted() > float64(most) {
		return o, &FieldError{"each", fmt.Errorf("a request may ask for at most %d in all, not %.0f", most, o.Wanted())}
	}
	return o, nil
}

// collect returns the rows of a deal. If its time runs out after the first, that is no error.
func collect[Row any](deal iter.Seq2[Row, error]) (rows []Row, stopped *search.Stop, err error) {
	for row, err := range deal {
		if errors.Is(err, context.DeadlineExceeded) && rows != nil {
			return rows, new(search.StoppedTime), nil
		}
		if err != nil {
			return nil, nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil, nil
}

type scrambleRequest struct {
	Laid
	Counted
	Styled
	Dealing
	Generator kind.Generator `json:"generator,omitempty" doc:"The generator that the seed is for; by default the newest."`
	Reachable bool           `json:"reachable,omitempty" doc:"Deal positions that the blocks of the board reach, in place of new layouts of its pieces."`
}

type scrambles struct {
	Boards  []record.Scramble `json:"boards" nullable:"false"`
	Stopped *search.Stop      `json:"stopped" doc:"time, if it ran out before the last board; else null."`
}

// scrambleBytes is the memory of a scramble, for each cell and each step along the board's two sides.
// That allows two moves for each, of six bytes as a tile's number, both as text and as JSON.
const scrambleBytes = 24

// dealBytes estimates the memory of a deal and its answer.
func dealBytes(goal board.Board, span *kind.Range, count int) int64 {
	cells := goal.Size().Cells()
	bytes := dealtBytes * int64(cells) * int64(max(1, count))
	ordinary := goal.IsOrdinary()
	switch {
	case span == nil:
	case ordinary && cells >= 10 && cells <= 12:
		bytes += wholeListBytes
	case !ordinary || cells > 25:
		bytes += listBytes
	}
	return bytes
}

func (s *Service) scramble(ctx context.Context, in *scrambleRequest, claim *Claim) (out scrambles, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.lanes.time(in.Time))
	defer cancel()
	order, err := in.order(s.lanes)
	if err != nil {
		return out, err
	}
	order.Generator, order.Threads, order.Memory = in.Generator, s.config.Threads, s.config.Memory
	if claim != nil {
		order.Memory = claim.room.total
	}
	if in.Board != "" || in.wantsBlocks() {
		return s.scrambleBlocks(ctx, in, order, claim)
	}
	goal, labels, err := in.goal()
	if err = cmp.Or(err, task.CheckBoardDeal(in.manner().Metric, in.Reachable)); err != nil {
		return out, blame(err)
	}
	bytes := dealBytes(goal, order.Span, int(order.Wanted()))
	if order.AsMoves {
		size := goal.Size()
		bytes += scrambleBytes * int64(order.Wanted()) * int64(size.Cells()*(size.Width()+size.Height()))
	}
	if err := claim.add(bytes); err != nil {
		return out, err
	}
	err = s.lanes.run(ctx, briefSearch, func(ctx context.Context) (err error) {
		out.Boards, out.Stopped, err = collect(record.DealBoards(ctx, s.solver, goal, labels, in.style(), order))
		return err
	})
	return out, err
}

func (s *Service) scrambleBlocks(ctx context.Context, in *scrambleRequest, order record.Order, claim *Claim) (out scrambles, err error) {
	deal, err := in.blocksDeal(ctx)
	if err != nil {
		return out, blame(err)
	}
	if err := claim.add(listBytes + dealtBytes*int64(deal.Size.Cells())*int64(order.Wanted())); err != nil {
		return out, err
	}
	err = s.lanes.run(ctx, briefSearch, func(ctx context.Context) (err error) {
		out.Boards, out.Stopped, err = collect(deal.Rows(ctx, s.solvers.Blocks, order))
		return err
	})
	return out, err
}

// blocksDeal returns the deal of the request's board, or else that of its size or its goal.
func (in *scrambleRequest) blocksDeal(ctx context.Context) (task.BlocksDeal, error) {
	m := in.manner()
	m.Style = in.MoveStyle
	if in.Board == "" {
		options, err := in.options()
		if err != nil {
			return task.BlocksDeal{}, err
		}
		return task.Input{Options: options, Pieces: in.Pieces, BlocksGoal: string(in.Goal)}.Deal(m, in.Reachable)
	}
	position, err := Puzzle{Board: in.Board, Target: in.Target}.position(ctx)
	if err != nil {
		return task.BlocksDeal{}, err
	}
	set, isBlocks := position.(task.Blocks)
	if !isBlocks {
		return task.BlocksDeal{}, &FieldError{"board", errors.New("it shows a set of blocks, cars or several blanks; for tiles with one blank give a size or a goal")}
	}
	return set.Deal(m, in.Reachable)
}

type puzzleScrambleRequest struct {
	Measured
	Dealing
	Walk *int `json:"walk,omitempty" minimum:"0" maximum:"1000" doc:"In place of distance: a number of random moves."`
}

type puzzleScrambles struct {
	States  []record.PuzzleScramble `json:"states" nullable:"false"`
	Stopped *search.Stop            `json:"stopped" doc:"time, if it ran out before the last state; else null."`
}

func (s *Puzzles) puzzleScramble(ctx context.Context, in *puzzleScrambleRequest, claim *Claim) (out puzzleScrambles, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.lanes.time(in.Time))
	defer cancel()
	p, key, err := in.open(ctx, s)
	if err != nil {
		return out, err
	}
	order, err := in.order(s.lanes)
	if err != nil {
		return out, err
	}
	if order.Span != nil && in.Walk != nil {
		return out, errors.New("give a distance or a walk, not both")
	}
	order.Walk = in.Walk
	if err := claim.add(dealtBytes * int64(order.Wanted()) * int64(len(p.Cells())+*cmp.Or(in.Walk, new(0)))); err != nil {
		return out, err
	}
	err = s.withEngine(ctx, briefSearch, key, p, func(ctx context.Context, e *keptEngine) (err error) {
		out.States, out.Stopped, err = collect(record.DealStates(ctx, p, e.Solver, order))
		return err
	})
	return out, err
}
