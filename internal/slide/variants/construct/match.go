package construct

import (
	"math"
	"slices"

	"github.com/taquin/taquin/internal/cellgraph"
)

// Bound returns the fewest steps in which tiles could cover the cells that want them, if they were
// not in each other's way. No solution is shorter.
func (p *Planner) Bound(cells, goal []int) (bound int) {
	var reach []int
	for cell, steps := range p.From(slices.Index(cells, cellgraph.Blank)) {
		if steps >= 0 {
			reach = append(reach, cell)
		}
	}
	has, wants := group(reach, cells), group(reach, goal)
	for tile, homes := range wants {
		if tile > 0 {
			for i, from := range Match(homes, has[tile], p.From) {
				bound += p.From(homes[i])[from]
			}
		}
	}
	return bound
}

// group sorts some cells by what they hold.
func group(cells, contents []int) map[int][]int {
	groups := map[int][]int{}
	for _, cell := range cells {
		groups[contents[cell]] = append(groups[contents[cell]], cell)
	}
	return groups
}

// assign is the [cellgraph.Assign] with the least distances.
func (p *Planner) assign(block, cells, goal, home []int) {
	has, wants := group(block, cells), group(block, goal)
	taken := make([]bool, len(cells))
	send := func(homes, tiles []int) {
		for i, from := range Match(homes, tiles, p.From) {
			home[from], taken[from] = homes[i], true
		}
	}
	for tile, homes := range wants {
		if tile != cellgraph.Open {
			send(homes, has[tile])
		}
	}
	send(wants[cellgraph.Open], slices.DeleteFunc(slices.Clone(block), func(cell int) bool { return taken[cell] }))
}

// Match gives each home its own one of the tiles' cells, with the least sum of the distances that from gives.
// It is the Hungarian method, which adds one home at a time along a shortest augmenting path.
func Match(homes, tiles []int, from func(home int) []int) []int {
	spare := len(tiles) // a column for the home that is being added
	homePrice, tilePrice := make([]int, len(homes)), make([]int, spare+1)
	owner, via := slices.Repeat([]int{-1}, spare+1), make([]int, spare)
	for added := range homes {
		slack, used := slices.Repeat([]int{math.MaxInt}, spare), make([]bool, spare+1)
		at := spare
		for owner[at] = added; owner[at] >= 0; {
			used[at] = true
			home, least, next := owner[at], math.MaxInt, 0
			distance := from(homes[home])
			for t, cell := range tiles {
				if used[t] {
					continue
				}
				if cost := distance[cell] - homePrice[home] - tilePrice[t]; cost < slack[t] {
					slack[t], via[t] = cost, at
				}
				if slack[t] < least || slack[t] == least && owner[t] < 0 {
					least, next = slack[t], t
				}
			}
			for t := range used {
				if used[t] {
					homePrice[owner[t]] += least
					tilePrice[t] -= least
				} else {
					slack[t] -= least
				}
			}
			at = next
		}
		for ; at != spare; at = via[at] {
			owner[at] = owner[via[at]]
		}
	}
	chosen := make([]int, len(homes))
	for t, cell := range tiles {
		if owner[t] >= 0 {
			chosen[owner[t]] = cell
		}
	}
	return chosen
}
