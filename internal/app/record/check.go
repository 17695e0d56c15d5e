package record

import (
	"fmt"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/teach/explain"
	"github.com/taquin/taquin/notation"
)

// Check is the answer to whether a board can reach a goal.
type Check struct {
	ID             any           `json:"id,omitempty"`
	Board          string        `json:"board"`
	Goal           string        `json:"goal"`
	GoalGiven      bool          `json:"goal_given,omitempty" doc:"Whether the goal was given, with the board or beside it, and is not the default."`
	Pieces         blocks.Pieces `json:"pieces,omitempty" enum:"tiles,blocks,cars"`
	Solvable       bool          `json:"solvable"`
	Reason         string        `json:"reason"`
	BoardPartition *string       `json:"board_partition"` // null unless there are two partitions
	GoalPartition  *string       `json:"goal_partition"`
	Swap           *[2]int       `json:"swap"` // null unless one swap makes the board solvable
	Explanation    string        `json:"explanation,omitempty"`

	Labels notation.Labels `json:"labels,omitempty" doc:"What the input called each tile, by its number, if it had labels of its own."`
}

// NewCheck decides whether an entry's board can reach its goal, and if asked works the verdict out.
func NewCheck(entry notation.Entry, explained bool) (Check, error) {
	b, goal, labels := entry.Board, entry.Goal, entry.Labels
	v, err := board.Check(b, goal)
	if err != nil {
		return Check{}, err
	}
	c := Check{ID: entry.ID, Board: b.String(), Goal: goal.String(), GoalGiven: !entry.DefaultGoal, Solvable: v.Solvable, Reason: labels.Reason(b, v.Reason), Labels: labels}
	if v.BoardPartition != board.NoPartition {
		c.BoardPartition, c.GoalPartition = new(v.BoardPartition.String()), new(v.GoalPartition.String())
	}
	if v.Swap != [2]int{} {
		c.Swap = &v.Swap
	}
	if explained {
		c.Explanation, err = explain.Solvability(b, goal)
	}
	if last := len(labels) - 1; explained && last > 0 {
		c.Explanation = fmt.Sprintf("Number the tiles in order: %s is 1 and %s is %d.\n\n%s", labels[1], labels[last], last, c.Explanation)
	}
	return c, err
}
