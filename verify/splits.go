package verify

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// Stages is an order in which people solve a board. Both work towards the goal's blank.
type Stages string

const (
	// Rows is one row after another, and the last two together.
	Rows Stages = "rows"
	// Fringes is a row and a column at a time, and then the last 2×2.
	Fringes Stages = "fringes"
)

// defaultSplitsTime is for all the stages of a board of more than [solve.ProvenCells].
const defaultSplitsTime = 4 * time.Second

// Split is one stage of a solve.
type Split struct {
	// Name is such as "row 1", "rows 3-4" or "fringe 2".
	Name string
	// From and To mark its slides, Moves[From:To]. It ends with the first move after which its cells, and those of the earlier stages, are right.
	From, To int
	// Start is the board before it. Goal has those cells, and leaves the others open.
	Start, Goal board.Board
	// Best is the search from Start to Goal.
	Best solve.Result
}

// Splits cuts the legal moves into stages, and searches for the fewest moves of each. It leaves out the stages that were never finished.
// Of the options, it takes Metric, Optimal and Time, which the stages share: by default they have 4 s above [solve.ProvenCells].
func (r Replay) Splits(ctx context.Context, solver *solve.Solver, by Stages, options solve.Options) ([]Split, error) {
	size := r.Goal.Size()
	switch {
	case by != Rows && by != Fringes:
		return nil, fmt.Errorf("the splits are %s or %s, not %.20q", Rows, Fringes, by)
	case size.Cells() > board.MaxVariantCells:
		return nil, fmt.Errorf("%w: splits take boards of up to %d cells, not %v", board.ErrSize, board.MaxVariantCells, size)
	}
	if err := board.Fit(r.Board, r.Goal); err != nil {
		return nil, err
	}
	stages := stagesOf(r.Goal, by)
	splits, err := cut(r.Board, r.Moves, options.Metric, stages)
	if err != nil {
		return nil, err
	}
	limit := options.Time
	if !options.Optimal && r.Goal.FreeCells() > solve.ProvenCells {
		limit = cmp.Or(limit, defaultSplitsTime)
	}
	began := time.Now()
	// The last stages are the easiest, and leave their time to the others.
	for i := len(splits) - 1; i >= 0 && err == nil; i-- {
		s := &splits[i]
		own := solve.Options{Metric: options.Metric, Optimal: true, Known: r.Moves[s.From:s.To]}
		if limit > 0 {
			own.Time = max(2, (limit-time.Since(began))/time.Duration(i+1))
		}
		if i > 0 && size.Cells() > solve.ProvenCells {
			own = within(ctx, solver, s, stages[i-1].rest, own)
		}
		s.Best, err = solver.Solve(ctx, s.Start, s.Goal, own)
	}
	return splits, err
}

// stage is a goal, with the part of the board that it leaves open.
type stage struct {
	name string
	goal board.Board
	rest image.Rectangle
}

func stagesOf(goal board.Board, by Stages) (stages []stage) {
	size := goal.Size()
	home := goal.Filled().Blank()
	blank := image.Pt(home%size.Width(), home/size.Width())
	// peel takes the line that is further from the blank off a range of more than two, and returns its number.
	peel := func(low, high *int, blank int) int {
		if *high-*low <= 2 {
			return 0
		}
		if blank-*low >= *high-1-blank {
			*low++
			return *low
		}
		*high--
		return *high + 1
	}
	for rest := image.Rect(0, 0, size.Width(), size.Height()); ; {
		before := rest
		name := fmt.Sprint("row ", peel(&rest.Min.Y, &rest.Max.Y, blank.Y))
		if by == Fringes {
			peel(&rest.Min.X, &rest.Max.X, blank.X)
			name = fmt.Sprint("fringe ", len(stages)+1)
		} else if rest == before {
			name = fmt.Sprintf("rows %d-%d", rest.Min.Y+1, rest.Max.Y)
		}
		if rest == before {
			return append(stages, stage{name: name, goal: goal})
		}
		cells := goal.Tiles()
		for cell, tile := range cells {
			if tile != board.Wall && image.Pt(cell%size.Width(), cell/size.Width()).In(rest) {
				cells[cell] = board.Open
			}
		}
		partial, _ := board.New(size, cells) // the blank's cell is now open
		stages = append(stages, stage{name, partial, rest})
	}
}

// cut finds where each stage ends. The last one takes any moves that follow it, if they too end at the goal.
func cut(b board.Board, slides []board.Move, metric search.Metric, stages []stage) (splits []Split, err error) {
	moves := slices.Collect(kind.Split(metric, slides))
	made := 0
	for i, s := range stages {
		split := Split{Name: s.name, From: made, Start: b, Goal: s.goal}
		toEnd := i == len(stages)-1 && board.Replay(b, s.goal, slides[made:]) == nil
		for ; len(moves) > 0 && (toEnd || !b.Meets(s.goal)); moves = moves[1:] {
			made += len(moves[0])
			b, err = b.Apply(moves[0]...)
			if err != nil {
				return nil, err
			}
		}
		if !b.Meets(s.goal) {
			break
		}
		split.To = made
		splits = append(splits, split)
	}
	return splits, nil
}

// within spends half of a stage's time on the part of the board that earlier stages left, which is a
// smaller puzzle. It returns the options for the rest. Only a search of the whole board can give a bound.
func within(ctx context.Context, solver *solve.Solver, s *Split, part image.Rectangle, options solve.Options) solve.Options {
	size, _ := board.NewSize(part.Dx(), part.Dy()) // it is at least 2×2, or the whole of a narrower side
	crop := func(b board.Board) (board.Board, error) {
		var cells []int
		for y := part.Min.Y; y < part.Max.Y; y++ {
			cells = append(cells, b.Tiles()[y*b.Size().Width():][part.Min.X:part.Max.X]...)
		}
		return board.New(size, cells)
	}
	start, errStart := crop(s.Start)
	goal, errGoal := crop(s.Goal)
	if errStart != nil || errGoal != nil || options.Time == 0 {
		return options
	}
	found, err := solver.Solve(ctx, start, goal, solve.Options{Metric: options.Metric, Time: options.Time / 2})
	if err == nil && found.Found && found.Length() < search.Length(options.Metric, options.Known) {
		options.Known = found.Moves
	}
	options.Time = max(options.Time/2, options.Time-found.Elapsed)
	return options
}
