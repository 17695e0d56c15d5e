package ida

// fold is a view of a folded table.
type fold struct {
	moves [][]int // by frame, the move in the table for each move of the puzzle
	idle  uint64  // a bit for each move of the puzzle that the view does not see at a goal
}

func newFold(view View) (f fold) {
	folding := view.Table.Folding
	for _, s := range folding.Symmetries {
		moves := make([]int, len(view.Moves))
		for move, image := range view.Moves {
			moves[move] = s.Moves[image]
		}
		f.moves = append(f.moves, moves)
	}
	for move, image := range view.Moves {
		f.idle |= folding.Idle >> image & 1 << move
	}
	return f
}

// sieveByLastMove keeps the children for which some move could end a solution. If a view needs all the
// moves that are left, the last one cannot be idle in it: the view would show a goal one move sooner.
func (w *walker) sieveByLastMove(below *level, children []node, left int32) []node {
	kept, all := 0, ^uint64(0)>>(64-len(w.Moves))
	for _, child := range children {
		barred := uint64(0)
		for view, e := range below.entries[int(child.slot)*len(w.Views):][:len(w.Views)] {
			barred |= w.folds[view].idle * uint64(oneIf(e.distance == left))
		}
		children[kept] = child
		kept += oneIf(barred != all)
	}
	return children[:kept]
}
