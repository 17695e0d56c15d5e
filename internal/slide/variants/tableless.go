package variants

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/engine"
)

const (
	// quickNodes is the try for a proof before anything else: about 20 ms.
	quickNodes = 1 << 20
	// A glance takes about 0.1 ms, which is mostly enough for glanceGap moves more than the tiles' distances.
	glanceNodes, glanceGap = 2000, 4
	// byMoves is the pruning of [tablelessTree]: it leaves out only a move that undoes the last.
	byMoves checkpoint.Pruning = "no undo 1"
)

func (j *job) tablelessProver() *anytime.Prover {
	p := &anytime.Prover{Pruning: byMoves, Forecast: anytime.Forecast{Growth: treeGrowth}}
	p.Tree = func(length int) proof.Tree { return newTablelessTree(j.problem, length, p.Shared) }
	return p
}

// glance settles a question about lengths close to the tiles' distances, if that takes less than laying out the space would.
// Lists of solutions and deals ask thousands of those.
func (j *job) glance() error {
	if j.MultiTile || j.limit() > j.distance+glanceGap {
		return nil
	}
	return j.prove(j.Context(), j.tablelessProver(), glanceNodes)
}

// withoutTables solves a board that is too large for package kernel. Only one near its goal gets a proof.
func (j *job) withoutTables(proofWanted bool) error {
	p := j.tablelessProver()
	ctx, cancel := j.SideContext()
	defer cancel()
	if err := j.prove(ctx, p, quickNodes); err != nil || j.Over() {
		return err
	}
	var err error
	switch {
	case !j.hasWalls():
		err = j.solveNumbered(!proofWanted)
	case proofWanted:
		err = j.shorten(time.Now().Add(min(j.Clock.Left()/2, engine.DefaultTime)))
	default:
		err = j.shorten(j.After(anytime.LastShare))
	}
	if err != nil || !proofWanted {
		return err
	}
	return j.prove(j.Context(), p, 0)
}

func (j *job) prove(ctx context.Context, p *anytime.Prover, maxNodes int64) error {
	return anytime.UnlessStopped(j.Prove(ctx, p, maxNodes))
}

// tablelessTree is an iteration of IDA* on the cells themselves. A path is its slides.
//
// A tile that is alone with its label is estimated at its Manhattan distance. Identical tiles are estimated
// at the number of their homes that lack one. A slide changes the sum by one at most, and it is 0 at the goal.
type tablelessTree struct {
	size        board.Size
	start, goal []int
	// home is, by label, the cell of a tile that is alone with it, or else −1.
	home                []int
	goalBlank, estimate int
	length              int
	// mostSlides is the most slides in one move. If that is above 1, a run of slides in one direction is a move.
	mostSlides int
	shared     bool
}

func newTablelessTree(p problem, length int, shared bool) *tablelessTree {
	t := &tablelessTree{size: p.Board.Size(), start: p.Board.Tiles(), goal: p.Goal.Tiles(), goalBlank: p.Goal.Blank(), length: length, shared: shared}
	t.mostSlides = p.mostSlides()
	// Labels may be any numbers, so they are replaced by their ranks. The blank's stays 0.
	labels := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(t.start))), func(tile int) bool { return tile < 0 })
	counts := make([]int, len(labels))
	for cell := range t.start {
		if t.start[cell] > 0 {
			t.start[cell], _ = slices.BinarySearch(labels, t.start[cell])
			counts[t.start[cell]]++
		}
		if t.goal[cell] > 0 {
			t.goal[cell], _ = slices.BinarySearch(labels, t.goal[cell])
		}
	}
	t.home = slices.Repeat([]int{-1}, len(labels))
	for cell, tile := range t.goal {
		if tile > 0 && counts[tile] == 1 {
			t.home[tile] = cell
		} else if tile > 0 {
			t.estimate++
		}
	}
	for cell, tile := range t.start {
		if tile > 0 {
			t.estimate += t.cost(tile, cell)
		}
	}
	return t
}

// cost returns what a tile in a cell adds to the estimate.
func (t *tablelessTree) cost(tile, cell int) int {
	if home, width := t.home[tile], t.size.Width(); home >= 0 {
		across, down := home%width-cell%width, home/width-cell/width
		return max(across, -across) + max(down, -down)
	} else if t.goal[cell] == tile {
		return -1
	}
	return 0
}

// walker is one thread's way down a tree.
type walker struct {
	*tablelessTree
	cells           []int
	blank, estimate int
	path            []int
	moves           int // of the path
	poll            proof.Poll
	nodes           int64
	err             error
}

// enter follows a path. It returns nil if that is refuted, or no path.
func (t *tablelessTree) enter(path proof.Path) *walker {
	w := &walker{tablelessTree: t, cells: slices.Clone(t.start), blank: slices.Index(t.start, board.Blank), estimate: t.estimate}
	for _, move := range path {
		if move < 0 || move > int(board.Down) || !w.advance(board.Move(move)) {
			return nil
		}
	}
	return w
}

// advance makes a slide, unless it is illegal, undoes the last, or leaves too few for the estimate.
func (w *walker) advance(move board.Move) bool {
	from, ok := w.size.Step(w.blank, move)
	if !ok || w.cells[from] == board.Wall || len(w.path) > 0 && w.path[len(w.path)-1] == int(move.Reverse()) {
		return false
	}
	w.slide(from)
	w.path = append(w.path, int(move))
	w.moves += w.lastCost()
	if w.spare() < 0 {
		w.retreat()
		return false
	}
	return true
}

// lastCost returns 1 if the last slide began a move, and 0 if it went on with one.
func (w *walker) lastCost() int {
	if last := len(w.path) - 1; w.mostSlides > 1 && last > 0 && w.path[last] == w.path[last-1] {
		return 0
	}
	return 1
}

// spare returns the moves that are left beyond what the estimate needs. It rounds down, since the last move may go on.
func (w *walker) spare() int { return w.length - w.moves - w.estimate/w.mostSlides }

func (w *walker) retreat() {
	w.moves -= w.lastCost()
	last := len(w.path) - 1
	from, _ := w.size.Step(w.blank, board.Move(w.path[last]).Reverse())
	w.slide(from)
	w.path = w.path[:last]
}

func (w *walker) slide(from int) {
	tile := w.cells[from]
	w.estimate += w.cost(tile, w.blank) - w.cost(tile, from)
	w.cells[w.blank], w.cells[from], w.blank = tile, board.Blank, from
}

func (w *walker) solved() bool { return w.estimate == 0 && (w.goalBlank < 0 || w.blank == w.goalBlank) }

func (t *tablelessTree) Cut(named bool) ([]proof.Unit, int64) {
	const units = 256 // enough for many threads
	if !named && !t.shared {
		return []proof.Unit{{}}, 0
	}
	return proof.CutLevels(t, nil, units)
}

func (t *tablelessTree) Children(path proof.Path) (children []proof.Path, ok bool) {
	w := t.enter(path)
	if w == nil {
		return nil, true
	} else if w.solved() {
		return nil, false
	}
	for move := range board.Down + 1 {
		if w.advance(move) {
			children = append(children, proof.Extend(path, int(move)))
			w.retreat()
		}
	}
	return children, true
}

func (t *tablelessTree) Weigh(path proof.Path) float64 {
	const mostSpare = 200 // keeps the weight finite
	w := t.enter(path)
	if w == nil {
		return 0
	}
	return math.Exp2(float64(min(w.spare(), mostSpare)))
}

func (t *tablelessTree) Search(path proof.Path, poll proof.Poll) ([]int, error) {
	w := t.enter(path)
	if w == nil {
		return nil, nil
	}
	w.poll = poll
	found := w.descend()
	_ = poll(w.nodes) // too late to stop anything
	if found {
		return w.path, nil
	}
	return nil, w.err
}

func (w *walker) descend() bool {
	const pollEvery = 1 << 13
	if w.solved() {
		return true
	}
	w.nodes++
	if w.nodes == pollEvery {
		w.nodes, w.err = 0, w.poll(pollEvery)
	}
	for move := range board.Down + 1 {
		if w.err == nil && w.advance(move) {
			if w.descend() {
				return true
			}
			w.retreat()
		}
	}
	return false
}
