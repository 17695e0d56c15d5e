package record

import (
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/teach/explain"
)

// Check is the answer to whether a board can reach a goal.
type Check struct {
	ID             any     `json:"id,omitempty"`
	Board          string  `json:"board"`
	Goal           string  `json:"goal"`
	Solvable       bool    `json:"solvable"`
	Reason         string  `json:"reason"`
	BoardPartition *string `json:"board_partition"` // null unless there are two partitions
	GoalPartition  *string `json:"goal_partition"`
	Swap           *[2]int `json:"swap"` // null unless one swap makes the board solvable
	Explanation    string  `json:"explanation,omitempty"`
}

// NewCheck decides whether b can reach goal, and if asked works the verdict out.
func NewCheck(id any, b, goal board.Board, explained bool) (Check, error) {
	v, err := board.Check(b, goal)
	if err != nil {
		return Check{}, err
	}
	c := Check{ID: id, Board: b.String(), Goal: goal.String(), Solvable: v.Solvable, Reason: v.Reason}
	if v.BoardPartition != board.NoPartition {
		c.BoardPartition, c.GoalPartition = new(v.BoardPartition.String()), new(v.GoalPartition.String())
	}
	if v.Swap != [2]int{} {
		c.Swap = &v.Swap
	}
	if explained {
		c.Explanation, err = explain.Solvability(b, goal)
	}
	return c, err
}
