package task

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
	"github.com/taquin/taquin/verify"
)

// split works out the splits that a question asks for, in up to half of its time. It returns the question with the time that is left.
func (t *Of[S, M]) split(ctx context.Context, r replay[S, M], q Question) (out record.Splits, _ Question, _ error) {
	if q.Splits == "" {
		return out, q, nil
	}
	b, isBoard := any(t.presenter).(*Board)
	if !isBoard {
		return out, q, &MannerError{"splits", errors.New("splits are for boards of tiles with one blank")}
	}
	began, slides := time.Now(), any(r.steps).([]board.Move)
	played := verify.Replay{Board: b.Board, Goal: b.Goal, Moves: slides}
	splits, err := played.Splits(ctx, b.solver, q.Splits, solve.Options{Metric: b.Metric, Optimal: q.Optimal, Time: (q.Time + 1) / 2})
	if err != nil {
		return out, q, &MannerError{"splits", err}
	}
	out.Splits = []record.Split{}
	made := 0
	for _, s := range splits {
		var moves, better strings.Builder
		err := cmp.Or(b.writeSolution(&moves, s.Start, slides[s.From:s.To]), b.writeSolution(&better, s.Start, s.Best.Moves))
		if err != nil {
			return out, q, err
		}
		length := search.Length(b.Metric, slides[s.From:s.To])
		out.Splits = append(out.Splits, record.Split{
			Name: s.Name, From: made + 1, To: made + length, Length: length, Best: s.Best.Length(), LowerBound: s.Best.LowerBound,
			Moves: moves.String(), Better: better.String(),
		})
		made += length
	}
	if q.Time > 0 {
		q.Time = max(q.Time/2, q.Time-time.Since(began), 1)
	}
	return out, q, nil
}
