package record

import (
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
)

// LikelierGoals names the goals that b may have been meant for instead of goal:
// if goal is out of reach those that are not, unless they are far further, and else those that are far nearer.
func LikelierGoals(b, goal board.Board) []string {
	const near = 8 // no hint is worth reading for a board this close to its goal
	reachable, distance := board.Solvable(b, goal), board.Manhattan(b, goal)
	if reachable && distance < near {
		return nil
	}
	var names []string
	size := b.Size()
	for _, other := range []board.Board{board.First(size), board.Snail(size), board.Last(size)} {
		if away := board.Manhattan(b, other); (!reachable && away <= 2*distance || 2*away < distance) && board.Solvable(b, other) {
			names = append(names, notation.GoalName(other))
		}
	}
	return names
}
