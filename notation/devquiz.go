package notation

import (
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
	"github.com/taquin/taquin/internal/lazy"
)

// The boards of Google Developer Day 2011's DevQuiz are written "3,3,1234=6780": the width, the height, and
// a character for each cell. A file starts with the contest's budget of moves in each direction, and the count.
var (
	devQuizBoard  = lazy.Regexp(`^[\s"]*([1-6]), ?([1-6]), ?([0-9A-Za-z=]{6,40})[\s",;]*$`)
	devQuizBudget = lazy.Regexp(`^[\s"]*\d+ \d+ \d+ \d+[\s",;]*$`)
	devQuizCount  = lazy.Regexp(`^\s*\d+[\s,;]*$`)
)

// devQuizHeader takes the two lines that start the contest's file.
func (r *reader) devQuizHeader() bool {
	const longest = 60
	line := r.Ahead[0].Text
	if len(line) > longest || strings.Count(strings.TrimSpace(line), " ") != 3 || !devQuizBudget().MatchString(line) {
		return false
	} else if !r.Has(1) || !devQuizCount().MatchString(r.Ahead[1].Text) || !r.Has(2) || !isDevQuiz(r.Ahead[2].Text) {
		return false
	}
	r.Take()
	r.Take()
	return true
}

func isDevQuiz(line string) bool {
	const longest = 60
	return len(line) < longest && len(line)-strings.LastIndexByte(strings.TrimRight(line, ", "), ',') > 6 && strings.Count(strings.TrimRight(line, ", "), ",") == 2 && devQuizBoard().MatchString(line)
}

// devQuizGrid returns the grid of a line for which isDevQuiz holds.
func devQuizGrid(line string, want board.Size) grid.Grid {
	parts := devQuizBoard().FindStringSubmatch(line)
	cells := strings.Split(parts[3], "")
	for i, cell := range cells {
		if tile, err := strconv.ParseInt(cell, 36, 32); err == nil {
			cells[i] = strconv.Itoa(int(tile))
		}
	}
	return sizedGrid(parts[1]+"x"+parts[2], "["+strings.Join(cells, ",")+"]", want)
}
