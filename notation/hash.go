package notation

import (
	"slices"
	"strings"

	plain "github.com/taquin/taquin/internal/format/text"
)

// keptHash stands in a line for a # that is a cell, so that it starts no comment.
const keptHash = "＃"

// hashCell looks at a # at the start of an entry. It takes nothing.
func (r *reader) hashCell() bool {
	r.keepHash(0, &grid{size: r.options.Size})
	return false
}

// keepHash marks the first # of Ahead[i] as a cell if, with the tiles after it, it fits
// the board: as part of a whole line, or of a row like those of the grid and those below.
func (r *reader) keepHash(i int, g *grid) {
	before, after, found := strings.Cut(r.Ahead[i].Text, "#")
	if !found || prose().MatchString(uncomment(after)) || g.size.Cells() > 0 && len(g.tiles) >= g.size.Cells() {
		return
	}
	kept := before + keptHash + after
	line := scanRow(plain.Unwrap(uncomment(kept)))
	tiles, rows := line.tiles(), line.split()
	fits := len(rows) > 2 && strings.HasSuffix(strings.TrimSpace(before), "/") && strings.ContainsAny(after, "0123456789")
	switch {
	case continuesBoard(g, scanRow(before), scanRow(uncomment(after))):
		fits = true
	case line.word != "#" || len(slices.Compact(slices.Sorted(slices.Values(tiles)))) < len(tiles):
	case rows != nil:
		fits = fits || len(rows) > 1 && !slices.ContainsFunc(rows, func(r row) bool { return len(r.tiles()) != len(rows[0].tiles()) })
	case len(g.rows) > 0:
		fits = len(tiles) == len(g.rows[0].tiles()) && g.known(tiles) == 0 && (tiles[0] != wordCell || r.joinsRows(i, g, line))
	case len(tiles) == g.size.Cells() && len(tiles) > 4 || squareSide(len(tiles)) > 2:
		fits = slices.Max(tiles) <= len(tiles) || r.joinsRows(i, g, line)
	case len(tiles) > 1:
		fits = !r.squareAhead(i+1) && r.joinsRows(i, g, line) || len(tiles) == 4 && slices.Max(tiles) == 3 && tiles[0] != wordCell
	}
	if fits {
		r.Ahead[i].Text = kept
	}
}

// continuesBoard reports whether the tiles after a # are just those of further rows, with or without
// a cell for the #, below an oblong or tiny board that is whole without them, and so would be answered.
func continuesBoard(g *grid, head, tail row) bool {
	count, width := len(tail.tiles()), len(head.tiles())
	if count < 2 || tail.err != nil || tail.tiles()[0] < len(g.tiles)+width || len(g.tiles)+width < 4 || squareSide(len(g.tiles)+width) > 2 || g.size.Cells() > 0 {
		return false
	} else if rows := head.split(); len(g.rows) > 0 {
		width = len(g.rows[0].tiles())
	} else if rows != nil {
		width = len(rows[0].tiles())
	}
	all := slices.Concat(g.tiles, head.tiles(), tail.tiles())
	return slices.Min(all) == 0 && isPermutation(all) && (count%width == 0 || (count+1)%width == 0 || squareSide(len(all)) > 0)
}

// joinsRows reports whether a line, which is Ahead[i], makes one board's tiles with the grid and the rows below.
func (r *reader) joinsRows(i int, above *grid, line row) bool {
	var others, own grid
	others.add(row{cells: above.tiles})
	own.add(line)
	for _, next := range r.rowsAhead(i + 1) {
		if len(next.tiles()) != len(own.tiles) || next.word != "" || others.known(next.tiles()) > 0 {
			break
		} else if own.known(next.tiles()) > 0 {
			return false // the board goes on, and holds the tiles of the comment
		}
		others.add(next)
	}
	return len(own.tiles) > 1 && len(others.tiles) > 0 && max(own.highest, others.highest) < len(own.tiles)+len(others.tiles)
}
