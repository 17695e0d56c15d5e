package construct

// This file shortens a construction. A beam search moves the tiles that are due, by ways that take the others towards their homes too.

import (
	"slices"
)

// The weights of a beam's score were tuned on random boards of 10×10 to 20×20, with a wall on one cell in ten.
const (
	// A tile counts tileWeight for each step from its home, and their square.
	tileWeight = 8
	// One that is due counts dueWeight more for each, and the blank blankWeight for each step from it.
	dueWeight, blankWeight = 48, 12
	// A beam gives up after so many moves that bring no progress.
	patience = 24
	// A beam with no tile due makes at most loosenDepth moves. Another follows if each has gained loosenGain.
	loosenDepth, loosenGain = 200, 6
	// blindWidth is the least width of a blind search.
	blindWidth = 128
	// shortEar is the longest ear that beams try to fill at once.
	shortEar = 4
)

// Effort says how hard a construction searches. The zero Effort does not.
type Effort struct {
	// Width is the boards that a beam keeps at each depth.
	Width int
	// Variation picks the order in which the cells are filled. Lengths differ by about a tenth from one to another.
	Variation int
	// Poll is told of the nodes since its last call. Its error ends the searching, but not the construction.
	Poll func(nodes int64) error
}

// WidthBytes returns about the memory that each unit of width takes on so many cells.
func WidthBytes(cells int) int64 {
	const nodeBytes, linkBytes, depth = 500, 8, 1000 // few beams go deeper
	return int64(nodeBytes + 2*cells + linkBytes*depth)
}

// node is a board of a beam, or a candidate for one.
type node struct {
	hash uint64
	// score is that of all tiles, against the root's. left is the steps that the due tiles have still to make.
	score, left int32
	// parent is the place of the node before it in that one's layer.
	parent int32
	// lead is the cell of the due tile that the blank goes for, and before where the blank was.
	blank, before, lead int16
}

// link is what is kept of a node, to trace the way to it.
type link struct {
	parent int32
	blank  int16
}

// beam holds the memory of a construction's searches.
type beam struct {
	Effort
	// steps has the distance between each two cells.
	steps [][]uint16
	// By tile: its distances from its home, and if it is due from the cell that it is due on.
	fromHome [][]uint16
	fromAim  [][]int
	blind    bool
	width    int
	lead     int // the first tile that is due, or −1

	layer, candidates []node
	ranks             []int32
	boards, next      [][]uint16 // of the layer's nodes
	idle              [][]uint16
	heirs             []uint8
	links             []link
	starts            []int // of each layer's links
	seen              []uint64
	nodes             int64
}

// aim is a tile that is due on a cell.
type aim struct{ tile, cell int }

// loosen moves all tiles towards their homes, for as long as that is quicker than carrying them one by one.
func (a *arrangement) loosen() {
	for again := true; again; {
		again = a.search(nil, false) < -loosenGain*loosenDepth/2
	}
}

func tileScore(steps uint16) int32 { return int32(steps) * (tileWeight + int32(steps)) }

// bring tries to put some tiles on their cells. Each search fetches the farthest. The last one sorts out what is left.
func (a *arrangement) bring(aims []aim) {
	for range aims {
		a.search(aims, false)
	}
	a.search(aims, true)
}

// search moves the blank over free cells until some tiles are on theirs, or else as long as that brings them nearer.
// With no aim it brings all tiles together nearer to their homes. It returns its [beam.progress].
// If blind is set, it takes boards to be the same if they differ only in tiles that are not due, and so tries far more ways.
func (a *arrangement) search(aims []aim, blind bool) (record int32) {
	b := a.beam
	if b.Width == 0 {
		return 0
	}
	root := a.prepare(aims)
	b.blind, b.width = blind, b.Width
	wait := patience
	if blind {
		b.width, wait = max(b.Width, blindWidth), patience*(1+len(aims))
	}
	if aims != nil && root.left == 0 {
		return 0
	}
	b.layer, b.links, b.starts = append(b.layer[:0], root), b.links[:0], b.starts[:0]
	b.idle, b.boards = append(b.idle, b.boards...), b.boards[:0]
	b.boards = append(b.boards, b.newBoard())
	for cell, tile := range a.tile {
		b.boards[0][cell] = uint16(tile)
	}
	// The way to keep ends at the depth end, on the node at. record is the progress there.
	end, at, record := 0, 0, b.progress(root)
	for depth := 1; b.advance(a.walker); depth++ {
		best := 0
		for i, n := range b.layer {
			if p, q := b.progress(n), b.progress(b.layer[best]); p < q || p == q && n.score < b.layer[best].score {
				best = i
			}
		}
		if p := b.progress(b.layer[best]); p < record {
			end, at, record = depth, best, p
		}
		if depth > end+wait || aims != nil && record == 0 || aims == nil && depth == loosenDepth {
			break
		}
	}
	way := make([]int, end)
	for depth := end - 1; depth >= 0; depth-- {
		l := b.links[b.starts[depth]+at]
		way[depth], at = int(l.blank), int(l.parent)
	}
	a.walk(way...)
	return record
}

// prepare sets the beam's distances for some aims, and returns the root.
func (a *arrangement) prepare(aims []aim) node {
	b, root := a.beam, node{blank: int16(a.blank), before: -1}
	clear(b.fromHome)
	clear(b.fromAim)
	for _, cell := range a.unfilled {
		if tile := a.wanted[cell]; !a.spare[tile] {
			b.fromHome[tile] = b.steps[cell]
		}
	}
	b.lead = -1
	for _, aim := range aims {
		b.fromAim[aim.tile] = a.Distances(a.free, aim.cell)
		steps := int32(b.fromAim[aim.tile][a.place[aim.tile]])
		if b.lead < 0 || steps > int32(b.fromAim[b.lead][root.lead]) {
			b.lead, root.lead = aim.tile, int16(a.place[aim.tile])
		}
		root.left += steps
	}
	clear(b.seen)
	return root
}

// progress returns what a search is to bring down. With aims it is 0 when they are met.
func (b *beam) progress(n node) int32 {
	if b.lead < 0 {
		return n.score
	}
	if n.left == 0 {
		return 0
	}
	return dueWeight*n.left + blankWeight*int32(b.steps[n.lead][n.blank])
}

// advance replaces the layer by the best of its children. It reports false if there are none, or the searching is over.
func (b *beam) advance(w *walker) bool {
	const pollEvery = 1 << 12
	b.nodes += int64(len(b.layer))
	if b.nodes >= pollEvery {
		if b.Poll(b.nodes) != nil {
			b.Width = 0
			return false
		}
		b.nodes = 0
	}
	b.candidates, b.ranks = b.candidates[:0], b.ranks[:0]
	for i, n := range b.layer {
		for _, to := range w.Neighbours[n.blank] {
			if w.free[to] && to != int(n.before) {
				b.propose(n, i, to)
			}
		}
	}
	if len(b.candidates) == 0 {
		return false
	}
	b.choose()
	b.handOn()
	return true
}

// propose adds the child in which the blank of the i-th node has gone to a cell, unless that has been seen.
func (b *beam) propose(n node, i, to int) {
	const noTile = 1<<16 - 1
	tile, from := b.boards[i][to], n.blank
	if b.blind && b.fromAim[tile] == nil {
		n.hash ^= mix(noTile, to) ^ mix(noTile, int(from))
	} else {
		n.hash ^= mix(tile, to) ^ mix(tile, int(from))
	}
	slot := &b.seen[n.hash&uint64(len(b.seen)-1)]
	if *slot == n.hash {
		return
	}
	*slot = n.hash
	if steps := b.fromHome[tile]; steps != nil {
		n.score += tileScore(steps[from]) - tileScore(steps[to])
	}
	if steps := b.fromAim[tile]; steps != nil {
		n.left += int32(steps[from] - steps[to])
		if int(tile) == b.lead {
			n.lead = from
		}
	}
	n.parent, n.before, n.blank = int32(i), from, int16(to)
	rank := n.score
	if b.lead >= 0 {
		rank += b.progress(n)
	}
	b.candidates, b.ranks = append(b.candidates, n), append(b.ranks, rank)
}

func mix(tile uint16, cell int) uint64 {
	x := (uint64(tile)<<16 | uint64(cell) + 1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

// choose makes the layer of the candidates of the lowest ranks.
func (b *beam) choose() {
	var counts [512]int32
	lowest := slices.Min(b.ranks)
	for i, rank := range b.ranks {
		b.ranks[i] = min(rank-lowest, int32(len(counts)-1))
		counts[b.ranks[i]]++
	}
	worst, room := int32(0), int32(min(b.width, len(b.ranks)))
	for ; counts[worst] < room; worst++ {
		room -= counts[worst]
	}
	b.layer = b.layer[:0]
	for i, rank := range b.ranks {
		if rank == worst {
			room--
		}
		if rank < worst || rank == worst && room >= 0 {
			b.layer = append(b.layer, b.candidates[i])
		}
	}
}

// handOn gives the new layer its boards and links. A parent's last child takes over its board, and the others copy it.
func (b *beam) handOn() {
	b.heirs = append(b.heirs[:0], make([]uint8, len(b.boards))...)
	for _, n := range b.layer {
		b.heirs[n.parent]++
	}
	for i, heirs := range b.heirs {
		if heirs == 0 {
			b.idle = append(b.idle, b.boards[i])
		}
	}
	b.next, b.starts = b.next[:0], append(b.starts, len(b.links))
	for _, n := range b.layer {
		board := b.boards[n.parent]
		b.heirs[n.parent]--
		if b.heirs[n.parent] > 0 {
			board = b.newBoard()
			copy(board, b.boards[n.parent])
		}
		board[n.before] = board[n.blank]
		b.next, b.links = append(b.next, board), append(b.links, link{n.parent, n.blank})
	}
	b.boards, b.next = b.next, b.boards
}

func (b *beam) newBoard() (board []uint16) {
	if last := len(b.idle) - 1; last >= 0 {
		board, b.idle = b.idle[last], b.idle[:last]
		return board
	}
	return make([]uint16, len(b.steps))
}
