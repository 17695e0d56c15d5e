package cli

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/notation"
)

// goalText names a goal, or spells it out if it has no name.
func goalText(goal board.Board) string { return labelledGoal(nil, goal) }

func labelledGoal(labels notation.Labels, goal board.Board) string {
	return record.GoalText(labels, goal)
}

// counted returns "1 move" or "1,234 moves", for a noun whose plural ends in s.
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

// hintGoal says, once, when a board seems meant for another goal than the default.
func (a *app) hintGoal(j job) {
	const topic = "goal"
	e, _ := j.subject.(task.Board)
	if _, given := a.hinted.Load(topic); given || e.Scramble != nil || !e.DefaultGoal || !e.Goal.IsOrdinary() {
		return
	}
	names := record.LikelierGoals(e.Board, e.Goal)
	if len(names) == 0 {
		return
	}
	relation := "is much nearer to another goal than to the default, last"
	if !board.Solvable(e.Board, e.Goal) {
		relation = "cannot reach the default goal, last, but can reach another"
	}
	subject := "the board"
	if j.ID != nil || j.Line > 1 || j.batch {
		subject += " (" + j.label() + ")"
	}
	a.hint(topic, fmt.Sprintf("%s %s: try --goal %s", subject, relation, strings.Join(names, " or --goal ")))
}

func moveCount(n int) string { return counted(n, "move") }
