package notation

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
)

// The boards of Google Developer Day 2011's DevQuiz are written "3,3,1234=6780": the width, the height, and
// a character for each cell. A file starts with the contest's budget of moves in each direction, and the count.
var (
	devQuizBoard  = lazy(`^[\s"]*([1-6]), ?([1-6]), ?([0-9A-Za-z=]{6,40})[\s",;]*$`)
	devQuizBudget = lazy(`^[\s"]*\d+ \d+ \d+ \d+[\s",;]*$`)
	devQuizCount  = lazy(`^\s*\d+[\s,;]*$`)
)

// devQuizHeader takes the two lines that start the contest's file.
func (r *reader) devQuizHeader() bool {
	if r.Has(0) && devQuizBudget().MatchString(r.Ahead[0].Text) && r.HasNow(1) && devQuizCount().MatchString(r.Ahead[1].Text) &&
		r.HasSoon(2) && isDevQuiz(r.Ahead[2].Text) {
		r.Take()
		r.Take()
		return true
	}
	return false
}

func isDevQuiz(line string) bool {
	const longest = 60
	return len(line) < longest && strings.Count(strings.TrimRight(line, ", "), ",") == 2 && devQuizBoard().MatchString(line)
}

// devQuizLine reads a board of the contest.
func (r *reader) devQuizLine() bool {
	if !isDevQuiz(r.Ahead[0].Text) {
		return false
	}
	read, err := r.options.fromDevQuiz(r.Ahead[0].Text)
	r.takeBoard(1, read, err)
	return true
}

func (o Options) fromDevQuiz(line string) (labelled, error) {
	parts := devQuizBoard().FindStringSubmatch(line)
	size, err := board.ParseSize(parts[1] + "x" + parts[2])
	if err != nil {
		return labelled{}, err
	} else if len(parts[3]) != size.Cells() {
		return labelled{}, fmt.Errorf("%w: a %v board has %d cells, not %d", board.ErrTiles, size, size.Cells(), len(parts[3]))
	}
	var s spelling
	cells := make([]int, size.Cells())
	for i, c := range parts[3] {
		tile, err := strconv.ParseInt(string(c), 36, 0)
		if cells[i] = int(tile); err != nil {
			cells[i], s.words = wordCell, append(s.words, wallWord)
		}
	}
	return o.label(size, cells, s)
}
