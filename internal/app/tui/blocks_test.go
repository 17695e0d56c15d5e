package tui

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/blocks"
	metrics "github.com/taquin/taquin/search"
)

type blocksPlayer = player[blocks.Board, blocks.Move]

func playBlocks(t *testing.T, options BlocksOptions, board, goal string) *blocksPlayer {
	t.Helper()
	solver := blocks.NewSolver(metrics.Config{NoCache: true, Memory: 64 << 20})
	t.Cleanup(func() { solver.Close() })
	var err error
	if board != "" {
		options.Board, options.Goal, err = readBlocks(board, goal, options.Pieces)
	}
	if err != nil {
		t.Fatal(err)
	}
	m, err := newBlocking(t.Context(), solver, options)
	if err != nil {
		t.Fatal(err)
	}
	return (&blocksPlayer{model: m.model, t: t, waiting: []tea.Cmd{m.Init()}}).settle()
}

func TestHintsWinEveryLevelAndEachIsHarder(t *testing.T) {
	for pieces, all := range levels {
		p, last := playBlocks(t, BlocksOptions{Pieces: pieces}, "", ""), 0
		for _, l := range all {
			par := p.shows(l.title).reading().Lower
			if p.state().String() != l.board || par <= last {
				t.Fatalf("%s is %v, with %d moves after %d", l.title, p.state(), par, last)
			}
			for range par {
				p.keys("h").shows("Hint: move").keys("enter").settle()
			}
			p.shows("the fewest possible").keys("enter").settle()
			last = par
		}
	}
}

func TestStepsOfOnePieceCountByTheMetric(t *testing.T) {
	for metric, signs := range map[metrics.Metric][2]string{
		metrics.SingleTile: {" 2:3 ", " 5:6 "}, metrics.Slide: {" 2:2 ", " 2:0 "}, metrics.Piece: {" 1:1 ", " 1:0 "},
	} {
		p := playBlocks(t, BlocksOptions{Pieces: blocks.Blocks, Metric: metric}, "A.../..../BB..", "????/????/???A")
		p.keys("A", "right", "right", "down").settle().shows(signs[0], "[A]")
		p.keys("up", "left", "left").settle().shows(signs[1])
	}
}

func TestDraggedCarStopsAtWhatIsInItsWay(t *testing.T) {
	p := playBlocks(t, BlocksOptions{Pieces: blocks.Cars}, "AA..B/....B/.....", "")
	drag := func(from, to int) *blocksPlayer {
		g := p.kind.(*blocking).grid()
		a, b := g.area(from).Min, g.area(to).Min
		p.send(tea.MouseClickMsg{X: a.X, Y: a.Y, Button: tea.MouseLeft})
		return p.send(tea.MouseReleaseMsg{X: b.X, Y: b.Y, Button: tea.MouseLeft}).settle()
	}
	drag(1, 1).shows(" 2:0 ", "[A]")
	if got := drag(1, 9).shows(" 2:1 ").state().String(); got != "..AAB/....B/....." {
		t.Fatal(got)
	}
	drag(4, 14)
	drag(2, 4).shows("Solved in 3 steps; 2 would do")
}

func TestBlocksThatCannotBeSolvedAreMarked(t *testing.T) {
	playBlocks(t, BlocksOptions{Pieces: blocks.Cars}, "AA.BB", "").shows("Unsolvable").keys("right").shows(" ∞:1 ").keys("n").shows("no position")
}

// The sample is what players have stored. Every later release must open it unchanged.
func TestBlocksAreResumed(t *testing.T) {
	text, err := os.ReadFile("testdata/blocks-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	options := BlocksOptions{Pieces: blocks.Blocks, Settings: resuming(t, string(text)).Settings}
	playBlocks(t, options, "", "").shows("Klotski", " 80:1 ", "81 needed").keys("y").settle().shows(" 79:2 ")
}

func TestAnyPlayOfBlocksIsResumed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	keys := []string{"up", "down", "left", "right", "up", "down", "left", "right", "tab", "shift+tab", "u", "y"}
	for _, metric := range []metrics.Metric{metrics.SingleTile, metrics.Slide, metrics.Piece} {
		options := BlocksOptions{Pieces: blocks.Tiles, Metric: metric, Settings: Settings{SavePath: filepath.Join(t.TempDir(), "tiles.json")}}
		p := playBlocks(t, options, "1.1/.../2.=", "2??/1??/1??")
		options.Resume = true
		for range 30 {
			for range 9 {
				p.keys(keys[random.IntN(len(keys))])
			}
			again := playBlocks(t, options, "1.1/.../2.=", "2??/1??/1??")
			if again.state().String() != p.state().String() || again.session.Now.Made != p.session.Now.Made {
				t.Fatalf("%s: %s is resumed as\n%s", metric, p.written, again.text())
			}
		}
	}
}
