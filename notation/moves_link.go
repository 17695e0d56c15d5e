package notation

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/slidysim"
)

// linkEntry returns the start, the goal and the moves of a line for which [slidysim.IsLink] holds.
func linkEntry(line string) (Entry, error) {
	replay, err := slidysim.Decode(line)
	if err != nil {
		return Entry{}, err
	}
	var undoing []board.Move
	err = scanDirections(replay.Moves, func(direction, times int) bool {
		undoing = append(undoing, slices.Repeat([]board.Move{board.Move(direction).Reverse()}, times)...)
		return len(undoing) <= slidysim.MaxMoves
	})
	if err != nil {
		return Entry{}, fmt.Errorf("in the replay link: %w", err)
	}
	if len(undoing) > slidysim.MaxMoves {
		return Entry{}, fmt.Errorf("%w: a replay link may have %d moves", ErrLimit, slidysim.MaxMoves)
	}
	entry := Entry{Board: replay.Board, Goal: board.Last(replay.Size), Moves: replay.Moves, HasMoves: true, MoveStyle: string(Tile)}
	if replay.Board.Size().Cells() > 0 {
		return entry, nil
	}
	slices.Reverse(undoing)
	if entry.Board, err = entry.Goal.Apply(undoing...); err != nil {
		return Entry{}, fmt.Errorf("the moves of the replay link solve no %v board", replay.Size)
	}
	return entry, nil
}
