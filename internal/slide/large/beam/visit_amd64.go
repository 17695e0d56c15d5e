//go:build !purego

package beam

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/slide/large/score"
)

// These give the assembler the layouts of package score.
type row score.Row //nolint:unused // used by the assembly

const kindCount, wallKind, blankKind = score.Kinds, score.Wall, score.Blank //nolint:unused // used by the assembly

// visitor is what the assembly needs of a lane. Each array's pointer is to its entry for cell 0.
type visitor struct {
	tile, place           *grid.Cell
	onCell, ofTile, kinds *score.Views
	ways                  *way
	tiles                 *tileInfo
	rows                  *score.Row
	onward                *[4][3]move
	steps                 [4]grid.Cell
	leaves, children      *leaf
	trail, tour           *byte // the trail's last move, and the tour's next

	home, focus, pull, reward int32
	bystanderKey              uint32
	// The assembly changes these. origin counts the leaves times 4, up to end.
	blank, lowest, born, read int32
	origin, end               uint32
}

func (l *lane) visit(from, to int, tour []byte) (read int, lowest int32) {
	if !cpu.X86.HasAVX2 || len(l.trail) == 0 {
		return l.visitPortable(from, to, tour)
	}
	n := len(l.children)
	l.children = slices.Grow(l.children, 3*(to-from))
	v := visitor{
		tile: &l.Tile[0], place: &l.Place[0], onCell: &l.onCell[l.margin], ofTile: &l.ofTile[l.margin],
		kinds: &l.kinds[l.centre], ways: &l.ways[l.centre], tiles: &l.tiles[0], rows: &l.table.Rows[0],
		onward: &l.onward, steps: l.steps, leaves: &l.list[from], children: &l.children[:n+1][n],
		trail: &l.trail[len(l.trail)-1], tour: unsafe.SliceData(tour),
		home: l.Home, focus: l.focus, pull: l.pull, reward: l.reward, bystanderKey: l.bystanderKey,
		blank: l.Blank, lowest: unranked, origin: uint32(from) << 2, end: uint32(to) << 2,
	}
	visitAVX2(&v)
	l.Blank, l.children = v.blank, l.children[:n+int(v.born)]
	return int(v.read), v.lowest
}

//go:noescape
func visitAVX2(v *visitor)
