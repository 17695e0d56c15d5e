package board

// Manhattan returns the rows and columns that the tiles of b are from their
// cells in goal, summed. No solution is shorter, and every solution's length
// has the same parity. It is 0 for boards that differ in size.
//
// On a variant it takes no notice of walls, counts one move for each wrong cell
// that wants one of several identical tiles, and says nothing of parity.
func Manhattan(b, goal Board) int {
	if b.size != goal.size {
		return 0
	}
	if b.variant || goal.variant {
		return variantManhattan(b, goal)
	}
	sum, home := 0, goal.Places()
	for cell, tile := range b.tiles {
		if tile != 0 {
			sum += b.size.Between(cell, home[tile])
		}
	}
	return sum
}

func variantManhattan(b, goal Board) (sum int) {
	const several = -1
	places := map[int32]int{}
	for cell, tile := range b.tiles {
		if _, seen := places[tile]; seen {
			cell = several
		}
		places[tile] = cell
	}
	for cell, tile := range goal.tiles {
		if tile > 0 && places[tile] != several {
			sum += b.size.Between(cell, places[tile])
		} else if tile > 0 && b.tiles[cell] != tile {
			sum++
		}
	}
	return sum
}

// Between returns the number of steps from one cell to another.
func (s Size) Between(a, b int) int {
	dx, dy := a%s.width-b%s.width, a/s.width-b/s.width
	return max(dx, -dx) + max(dy, -dy)
}
