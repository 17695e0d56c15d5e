package construct

import (
	"math"

	"github.com/taquin/taquin/internal/slide/large/grid"
)

// The cost of a route is in sixteenths of a move. Every move displaces some tile, and
// one that goes towards its home saves work later.
const (
	moveCost   = 16
	maxBenefit = 32 // of moving a distant tile straight towards its home: two moves
	nearHome   = 16 // in half steps, the distance within which the benefit fades
)

// benefit returns the cost saved by sliding the tile on from to its neighbour to: the
// share of the tile's way home that lies in that direction.
func benefit(g *grid.Grid, from, to grid.Cell) int32 {
	dx, dy := g.Offset(from, g.Tile[from])
	sx, sy := g.Offset(from, to)
	ahead, aside := 2*(dx*sx+dy*sy)-1, 2*(dx*sy+dy*sx)
	return maxBenefit * ahead / (abs(ahead) + abs(aside) + nearHome)
}

// approach brings the blank to one of the eight cells around c by a shortest
// route. Only part of one outer line is locked, so some step is always open.
func approach(g *grid.Grid, c grid.Cell) {
	for {
		dx, dy := g.Offset(g.Blank, c)
		if max(dx, -dx, dy, -dy) <= 1 {
			return
		}
		across, down := g.Blank+sign(dx), g.Blank+sign(dy)*g.Stride
		switch {
		case dx == 0 || g.Locked[across]:
			g.Slide(down)
		case dy == 0 || g.Locked[down]:
			g.Slide(across)
		// A bias towards the longer side keeps a choice open for later steps.
		case benefit(g, across, g.Blank)-benefit(g, down, g.Blank)+maxBenefit*(abs(dx)-abs(dy))/(abs(dx)+abs(dy)) > 0:
			g.Slide(across)
		default:
			g.Slide(down)
		}
	}
}

// stepTile moves the tile on c one step towards target. The blank, which is on
// the ring of cells around c, goes round whichever way is cheapest.
func stepTile(g *grid.Grid, c, target grid.Cell) {
	s := g.Stride
	ring := [8]grid.Cell{c + 1, c + s + 1, c + s, c + s - 1, c - 1, c - s - 1, c - s, c - s + 1}
	bx, by := g.Offset(c, g.Blank)
	start := [...]int{5, 6, 7, 4, 0, 0, 3, 2, 1}[3*by+bx+4]

	// rest holds the moves that remain after the tile has gone to a cell of the ring.
	dx, dy := g.Offset(c, target)
	var rest [8]int32
	if dx != 0 {
		rest[2-2*sign(dx)] = 1 + carryMoves(abs(dx)-1, abs(dy))
	}
	if dy != 0 {
		rest[4-2*sign(dy)] = 1 + carryMoves(abs(dy)-1, abs(dx))
	}

	best, bestTurn, bestSteps := int32(math.MaxInt32), 0, 0
	if rest[start] != 0 {
		best = rest[start] * moveCost
	}
	for _, turn := range [...]int{1, -1} {
		cost := int32(0)
		for steps := 1; steps < 8 && (steps <= 4 || best == math.MaxInt32 || bestSteps > 4); steps++ {
			i := (start + steps*turn) & 7
			if g.Locked[ring[i]] {
				break
			}
			cost += moveCost - benefit(g, ring[i], ring[(i-turn)&7])
			if total := cost + rest[i]*moveCost; rest[i] != 0 && total < best {
				best, bestTurn, bestSteps = total, turn, steps
			}
		}
	}
	for step := 1; step <= bestSteps; step++ {
		g.Slide(ring[(start+step*bestTurn)&7])
	}
	g.Slide(c)
}

// carryMoves returns the moves that carry a tile, with the blank just behind
// it, so far ahead and aside: 3 for a step that turns, 5 for one that does not.
func carryMoves(ahead, aside int32) int32 {
	return 3*(ahead+aside) + 2*max(0, ahead-aside, aside-ahead-1)
}

// carry takes a tile to target, or until all of the corner's pieces are inside it.
func carry(g *grid.Grid, tile, target grid.Cell, until *corner) {
	if g.Place[tile] == target {
		return
	}
	approach(g, g.Place[tile])
	for g.Place[tile] != target && (until == nil || !until.ready(g)) {
		stepTile(g, g.Place[tile], target)
	}
}

func sign(v int32) int32 { return min(max(v, -1), 1) }

func abs(v int32) int32 { return max(v, -v) }
