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

// permuteFixed changes a map where no move tells: it exchanges fixed cells, such as a cube's centres,
// as the colours of the others call for. It reports whether it has made a permutation.
func (f *finder) permuteFixed(points group.Perm, to *model.Goal) bool {
	from, sourceColour := &f.Goals[0], map[group.Point]group.Point{}
	var fixed []group.Point
	for _, cell := range f.Cells {
		if point := cell.First; f.degree[point] == 0 && cell.Turns == 1 && !from.IsFree(point) && !to.IsFree(point) {
			fixed = append(fixed, group.Point(point))
		}
	}
	if len(fixed) < 2 {
		return false
	}
	f.stepsLeft -= f.Points + len(fixed)*len(fixed)
	for point, source := range points {
		if f.degree[point] > 0 && !from.IsFree(int(source)) && !to.IsFree(point) {
			sourceColour[to.Colours[point]] = from.Colours[source]
		}
	}
	sources := slices.Clone(fixed)
	for i, point := range fixed {
		wanted, told := sourceColour[to.Colours[point]]
		if !told {
			wanted = to.Colours[point]
		}
		at := slices.IndexFunc(sources[i:], func(source group.Point) bool { return from.Colours[source] == wanted })
		if at < 0 {
			return false
		}
		sources[i], sources[i+at] = sources[i+at], sources[i]
	}
	for i, point := range fixed {
		points[point] = sources[i]
	}
	return true
}
