package textbook

import (
	"bytes"
	"context"
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
)

// Walking distance, Ken'ichiro Takahashi's idea, solves two easier puzzles
// exactly. The first forgets the columns: any tile in the row above or below the
// blank may change places with it. That takes no more moves than the real puzzle
// has vertical ones. The second forgets the rows, and the two add up.

// tally is a board of the easier puzzle. With n lines, tally[i*n+j] counts the
// tiles on line i that belong on line j. The blank's line is one tile short.
type tally []byte

func (a *axis) tally(tiles []int, into tally) tally {
	for cell, tile := range tiles {
		if tile != 0 {
			into[a.line[cell]*len(a.lines)+a.homeLine[tile]]++
		}
	}
	return into
}

// walkingKey is all that a table of tallies depends on.
type walkingKey struct{ lines, length, blankLine int }

// walkingTable finds the distance of every tally, breadth first from the goal's.
func walkingTable(ctx context.Context, goal tally, key walkingKey) (map[string]uint8, error) {
	type entry struct {
		tally
		blank int
	}
	n := key.lines
	distances := map[string]uint8{string(goal): 0}
	for queue := []entry{{goal, key.blankLine}}; len(queue) > 0 && budget.Poll(ctx) == nil; queue = queue[1:] {
		e := queue[0]
		distance := distances[string(e.tally)]
		for _, from := range []int{e.blank - 1, e.blank + 1} {
			for home := range n {
				if from < 0 || from == n || e.tally[from*n+home] == 0 {
					continue
				}
				next := tally(bytes.Clone(e.tally))
				next[from*n+home]--
				next[e.blank*n+home]++
				if _, seen := distances[string(next)]; !seen {
					distances[string(next)] = distance + 1
					queue = append(queue, entry{next, from})
				}
			}
		}
	}
	return distances, ctx.Err()
}

const mostLines = 6

// checkWalking refuses shapes with millions of tallies; 4x4 has 24,964.
func checkWalking(size board.Size) error {
	short, long := min(size.Width(), size.Height()), max(size.Width(), size.Height())
	if short == 0 || long > mostLines || short+long > 8 {
		return fmt.Errorf("%w: the heuristic %s takes boards that fit 4x4, 3x5 or 2x6, not %v", board.ErrSize, Walking, size)
	}
	return nil
}

func (l *Lab) walking(ctx context.Context, goal board.Board) (Estimator, error) {
	rows, columns := axesOf(goal.Size(), goal.Tiles())
	vertical, err := l.walkingAlong(ctx, rows, goal)
	if err != nil {
		return nil, err
	}
	horizontal, err := l.walkingAlong(ctx, columns, goal)
	return func(tiles []int) int { return vertical(tiles) + horizontal(tiles) }, err
}

func (l *Lab) walkingAlong(ctx context.Context, a *axis, goal board.Board) (Estimator, error) {
	key := walkingKey{len(a.lines), len(a.lines[0]), a.homeLine[0]}
	table := l.walkingTables[key]
	if table == nil {
		var err error
		table, err = walkingTable(ctx, a.tally(goal.Tiles(), make(tally, key.lines*key.lines)), key)
		if err != nil {
			return nil, err
		}
		l.walkingTables[key] = table
	}
	return func(tiles []int) int {
		var scratch [mostLines * mostLines]byte
		return int(table[string(a.tally(tiles, scratch[:key.lines*key.lines]))])
	}, nil
}
