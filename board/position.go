package board

// Position is what a [Board] has in common with a board of package variant, which may have
// walls, identical tiles and open cells. Code that only shows or follows a board takes either.
type Position interface {
	Size() Size
	// Blank returns the blank's cell, or −1 for a goal that does not place it.
	Blank() int
	// Tile returns what a cell holds: a tile above 0, the blank as 0, or a wall or an open cell below 0.
	Tile(cell int) int
	// Tiles returns a copy of what all cells hold.
	Tiles() []int
	String() string
}
