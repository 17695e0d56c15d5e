package tui

import (
	"fmt"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
)

// level is a ready position of blocks or cars.
type level struct{ title, board, goal string }

const klotskiGoal = "????/????/????/?AA?/?AA?"

// levels are those of the page, from the easiest. The numbered ones of N moves come from
//
//	taquin scramble --pieces blocks --size 4x5 --distance N --seed N
//	taquin scramble --pieces cars --size 6x6 --distance N --seed N
var levels = map[blocks.Pieces][]level{
	blocks.Blocks: {
		{"Blocks 1", "BCC./BDDE/.FFG/AAHG/AAIJ", klotskiGoal},
		{"Blocks 2", "B.CC/BDEE/FF.G/HIAA/HIAA", klotskiGoal},
		{"Blocks 3", "BBCC/AADD/AAEE/FGH./IG.J", klotskiGoal},
		{"Blocks 4", "BCAA/BCAA/D.EF/.GHI/JKHI", klotskiGoal},
		{"Blocks 5", "BCAA/D.AA/EFFG/H.II/JKLL", klotskiGoal},
		{"Blocks 6", ".BB./CDEF/GDHF/AAHI/AAJJ", klotskiGoal},
		{"Blocks 7", "BCAA/D.AA/E.FF/GGHI/JKKI", klotskiGoal},
		{"Pennant", "AABB/AACC/DE../FGHH/FGII", "????/????/????/AA??/AA??"},
		{"Klotski", "BAAC/BAAC/DEEF/DGHF/I..J", klotskiGoal},
	},
	blocks.Cars: {
		{"Cars 1", ".....B/.....B/..CAAB/..CDDD/....../....EE", ""},
		{"Cars 2", ".BBCCD/.EEFFD/..AAGH/..I.GH/JJI.KK/......", ""},
		{"Cars 3", ".BBCDD/...C../..AAEF/GGHHEF/IJJJKK/I.....", ""},
		{"Cars 4", ".BBCCD/..EFGD/AAEFGD/H.IIG./H..JKK/HLLJMM", ""},
		{"Cars 5", ".BCCC./.BDD../EAAF../EGHFII/EGHJJK/LLMM.K", ""},
		{"Cars 6", ".BCCDE/.BF.DE/AAF.GE/HIIIG./HJJK../H..KLL", ""},
		{"Cars 7", "..BCCC/D.BEFF/DAAEGH/IJ..GH/IJKKGL/.....L", ""},
		{"Cars 8", ".BBB.C/DEEEFC/DAAGFH/IIJGFH/..JKLL/...KMM", ""},
		{"Cars 9", "BB.C../D..CEE/DFAAGH/DFIIGH/JJK.GL/MMKNNL", ""},
	},
}

// readBlocks reads a board and its goal, which must fit the screen.
func readBlocks(text, goalText string, pieces blocks.Pieces) (b blocks.Board, goal blocks.Goal, err error) {
	b, err = blocks.Parse(text, pieces)
	if err != nil {
		return b, goal, err
	}
	goal, err = blocks.ParseGoal(b, goalText)
	if err != nil {
		return b, goal, err
	}
	return b, goal, CheckBlocks(b.Size(), b.Cells())
}

// The goal's panel has room for so many columns and rows.
const maxBlocksWidth, maxBlocksHeight = 16, 11

// CheckBlocks returns an error unless a board of a size, with some labels, fits the screen.
func CheckBlocks(size board.Size, labels []string) error {
	if size.Width() > maxBlocksWidth || size.Height() > maxBlocksHeight {
		return fmt.Errorf("the size is %v, and in the terminal a board of blocks may have up to %dx%d", size, maxBlocksWidth, maxBlocksHeight)
	}
	if most := panelArea.Dx()/size.Width() - 1; widestCell(labels) > most {
		return fmt.Errorf("in the terminal the labels of a %v board may have up to %d characters", size, most)
	}
	return nil
}
