package symmetry

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// recolouring returns the renaming of colours with which points takes the first
// goal to the given one, if it also takes every other goal to a goal.
func (f *finder) recolouring(points group.Perm, to *model.Goal) model.Recolouring {
	from, colours := &f.Goals[0], model.Unchanged(f.Points)
	var mapped, taken [group.MaxPoints]bool
	f.stepsLeft -= group.MaxPoints / 4 // to clear the two arrays
	for point, source := range points {
		if from.IsFree(int(source)) || to.IsFree(point) {
			continue
		}
		old, colour := from.Colours[source], to.Colours[point]
		if mapped[old] != taken[colour] || mapped[old] && colours[old] != colour {
			return nil
		}
		colours[old], mapped[old], taken[colour] = colour, true, true
	}
	for old := range colours { // those that the goal leaves out keep their order
		if !mapped[old] {
			colour := slices.Index(taken[:], false)
			colours[old], taken[colour] = group.Point(colour), true
		}
	}
	for _, goal := range f.Goals {
		if f.stepsLeft -= f.Points; !f.goals[goalKey(goal, points, colours)] {
			return nil
		}
	}
	return colours
}

// goalKey identifies the image of a goal.
func goalKey(goal model.Goal, points group.Perm, colours model.Recolouring) string {
	key := make([]group.Point, 0, 2*len(points))
	for _, source := range points {
		if goal.IsFree(int(source)) {
			key = append(key, 1, 0)
		} else {
			key = append(key, 0, colours[goal.Colours[source]])
		}
	}
	return group.Key(key)
}
