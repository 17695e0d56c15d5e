package cli

import (
	"fmt"
	"math"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/task"
)

// inputNotes is what the entries so far show of an input.
type inputNotes struct {
	count   int
	second  board.Board
	noPairs bool // it is not two boards, nor boards that alternate with one goal
}

// noteInput says, once each, what was assumed of an entry and what else it might mean.
func (a *app) noteInput(seen *inputNotes, j job, flags *boardFlags) {
	e := j.entry()
	size := e.Board.Size()
	if seen.count++; seen.count <= 2 {
		seen.noPairs = seen.noPairs || seen.count == 2 && size != seen.second.Size()
		seen.second = e.Board
	}
	seen.noPairs = seen.noPairs || !e.DefaultGoal || !e.Goal.IsOrdinary() || j.ID != nil || j.HasMoves || seen.count%2 == 0 && !e.Board.Equal(seen.second)
	if j.err != nil {
		return
	}
	if e.Note != "" {
		a.noteOnce(e.Note, "note: "+e.Note)
	}
	if task.GoalOverridden(j.subject) {
		a.noteOnce("two goals", fmt.Sprintf("note: %s: the input has a goal of its own, but --goal gives another and is used", j.label()))
	}
	if flags.takesBlocks && flags.pieces == "" && task.MayBeBlocks(j.subject) {
		a.hint("pieces", j.label()+" is read as loose tiles: "+piecesHint)
	}
	if len(e.Labels) > 0 && e.Labels[0] != "" && !strings.EqualFold(e.Labels[0], flags.blank) {
		a.noteOnce("blank "+e.Labels[0][:1], fmt.Sprintf("note: %s: %.20q is read as the blank", j.label(), e.Labels[0]))
	}
	if side := int(math.Sqrt(float64(size.Cells()))); size.Width() == 1 && size.Cells() > 3 && flags.size.Cells() == 0 {
		shape := "WxH"
		if side*side == size.Cells() {
			shape = fmt.Sprintf("%dx%[1]d", side)
		}
		a.hint("column", fmt.Sprintf("%s is read as one column, since / ends a row; --size %s reads it as a flat list", j.label(), shape))
	}
}
