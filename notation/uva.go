package notation

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
)

// countedBoards reads the input of UVa 10181: a count, and so many 4x4 boards.
//
// The count looks like a size line. It is one unless a whole 4x4 board follows,
// and then more tiles or, after a count of 1, nothing.
func (r *reader) countedBoards() bool {
	const mostLines = 40
	size, _ := board.NewSize(4, 4)
	top := 0
	for top < mostLines && r.HasSoon(top) && isFiller(r.Ahead[top].Text) {
		top++
	}
	if top >= len(r.Ahead) || r.options.Size.Cells() > 0 && r.options.Size != size {
		return false
	}
	word := strings.Trim(r.Ahead[top].Text, " \t,;\u00a0\ufeff")
	count, err := strconv.Atoi(word)
	if _, notBoard := (Options{}).oneLine(word); err != nil || count < 1 || count == size.Width() || len(word) > 4 && notBoard == nil {
		return false
	}
	var tiles []int
	wanted := size.Cells() + min(1, count-1)
	for i := top + 1; i <= top+mostLines && len(tiles) < wanted && r.HasSoon(i); i++ {
		if text := r.Ahead[i].Text; !isFiller(text) {
			row := scanRow(uncomment(text))
			if n := len(row.tiles()); n != size.Width() && (n != size.Cells() || n == count) {
				return false
			}
			tiles = append(tiles, row.tiles()...)
		}
	}
	if len(tiles) < wanted || !isPermutation(tiles[:size.Cells()]) {
		return false
	}
	for range top {
		r.Take()
	}
	entry := Entry{Line: r.Take().Number}
	r.options.Size = size
	if r.entries(); r.boards != count && !r.stopped && r.Err == nil {
		r.fail(entry, fmt.Errorf("this line announces %d boards, and %d follow", count, r.boards))
	}
	return true
}
