package beam

import (
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
)

const (
	meritBits = 11
	maxMerit  = 1<<meritBits - 1
	// maxSpread is the most for one tile, so that a board's fits a node's note.
	maxSpread = 10
	// The weights that gave the shortest solutions of random 24-puzzles.
	slackWeight, spreadWeight = 3, 2
)

// ranker ranks the nodes of one depth. The tables' estimates count most. But of two
// boards that they put equally far, the one whose tiles are all a little way
// from home has more good moves left than the one with a few tiles far away.
// That is measured by the spread, which each node carries as its note.
type ranker struct {
	expand.Engine
	spreads [32][32]uint8 // by a tile's home and its cell
	back    [4]uint8      // from the blank to the tile that a move has slid
}

func newRanker(e expand.Engine) *ranker {
	j, w := &ranker{Engine: e}, e.Size().Width()
	j.back = [4]uint8{board.Up: uint8(-w), board.Left: 255, board.Right: 1, board.Down: uint8(w)}
	beyond := func(d int) int { return max(d, -d) * (max(d, -d) - 1) / 2 }
	for home := range e.Size().Cells() {
		for cell := range e.Size().Cells() {
			j.spreads[home][cell] = uint8(min(maxSpread, beyond(cell%w-home%w)+beyond(cell/w-home/w)))
		}
	}
	return j
}

// spread is the plain sum that merit keeps up to date.
func (j *ranker) spread(n *expand.Node) (sum uint8) {
	for cell := range uint8(j.Size().Cells()) {
		if cell != n.Blank {
			sum += j.spreads[j.Home(n, cell)][cell]
		}
	}
	return sum
}

// merit corrects a new child's note for its last move, and rates it: higher is better.
func (j *ranker) merit(n *expand.Node) uint64 {
	cell := n.Blank + j.back[n.Path&3]
	spreads := &j.spreads[j.Home(n, cell)&31]
	n.Note += spreads[cell&31] - spreads[n.Blank&31]
	return uint64(slackWeight*(n.Slack(0)+n.Slack(1)) + spreadWeight*(255-int(n.Note)))
}
