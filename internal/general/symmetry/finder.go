package symmetry

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// maxSteps bounds the time of the search, in inner-loop steps. Stopping early only loses symmetries.
const maxSteps = 30_000_000

// pollSteps take about a millisecond.
const pollSteps = 50_000

// finder maps points and moves by backtracking. Each choice forces others, as
// the image of a move must take the image of a point where the move takes the point.
type finder struct {
	*model.Problem
	cycleType, degree []int // invariants: a move or a point maps only to one with the same value
	supports          [][]group.Point
	goals             map[string]bool

	image, moveImage []int // −1 until chosen
	taken            [group.MaxPoints]bool
	moveTaken        []bool
	points, moves    []int // those with an image, in order of choice

	stepsLeft, polled int // polled is stepsLeft at the last poll
	poll              func() error
	generators        []Symmetry
}

// newFinder returns nil if poll ends the set-up of a puzzle with many moves or goals.
func newFinder(p *model.Problem, poll func() error) *finder {
	f := &finder{Problem: p, stepsLeft: maxSteps, polled: maxSteps, poll: poll, goals: map[string]bool{}}
	tooLate := func(done int) bool { return done*p.Points > pollSteps && poll() != nil }
	for i, goal := range p.Goals {
		if tooLate(i) {
			return nil
		}
		f.goals[goalKey(goal, group.Identity(p.Points), model.Unchanged(p.Points))] = true
	}
	f.image, f.moveImage = slices.Repeat([]int{-1}, p.Points), slices.Repeat([]int{-1}, len(p.Moves))
	f.moveTaken, f.degree = make([]bool, len(p.Moves)), make([]int, p.Points)
	cycleTypes := map[string]int{}
	for i, move := range p.Moves {
		if tooLate(i) {
			return nil
		}
		cycleType := fmt.Sprint(move.CycleLengths())
		if cycleTypes[cycleType] == 0 {
			cycleTypes[cycleType] = len(cycleTypes) + 1
		}
		f.cycleType, f.supports = append(f.cycleType, cycleTypes[cycleType]), append(f.supports, move.Support())
		for _, point := range move.Support() {
			f.degree[point] += cycleTypes[cycleType] * cycleTypes[cycleType]
		}
	}
	for point, degree := range f.degree {
		if degree == 0 { // no move tells where such a point should go
			f.image[point], f.taken[point] = point, true
		}
	}
	return f
}

// search chooses the image of one more point or move. While the map so far is the identity,
// it seeks one symmetry for each image outside the known orbit; together these generate
// the group. On any other branch it stops at the first symmetry, and reports true.
func (f *finder) search(identity bool) (found bool) {
	point := slices.Index(f.image, -1)
	if point < 0 {
		return !identity && f.accept()
	}
	from, count := point, f.Points
	try := func(to int) bool {
		mark := len(f.points)
		defer f.retract(mark)
		return f.assign(point, to) && f.propagate(mark) && f.search(identity && to == point)
	}
	under := func(s *Symmetry, point int) int { return int(s.Points[point]) }
	if move := f.nextMove(); move >= 0 {
		from, count = move, len(f.Moves)
		try = func(to int) bool { return f.tryMove(move, to, identity && to == move) }
		under = func(s *Symmetry, move int) int { return s.Moves[move] }
	}
	for i := 0; i < count && f.goesOn(); i++ {
		to := (from + i) % count
		if f.stepsLeft--; identity && i > 0 && f.sameOrbit(from, to, under) {
			continue
		} else if try(to) && !identity {
			return true
		}
	}
	return false
}

func (f *finder) goesOn() bool {
	if f.polled-f.stepsLeft >= pollSteps {
		if f.polled = f.stepsLeft; f.poll() != nil {
			f.stepsLeft = 0
		}
	}
	return f.stepsLeft > 0
}

// sameOrbit reports whether the known symmetries take one point or move to another.
func (f *finder) sameOrbit(from, to int, under func(*Symmetry, int) int) bool {
	orbit, seen := []int{from}, map[int]bool{from: true}
	for i := 0; i < len(orbit) && !seen[to]; i++ {
		for g := range f.generators {
			if next := under(&f.generators[g], orbit[i]); !seen[next] {
				orbit, seen[next] = append(orbit, next), true
			}
			f.stepsLeft--
		}
	}
	return seen[to]
}

// nextMove returns the move that shifts the most mapped points, of those that
// connect one to a point that is not mapped, or −1.
func (f *finder) nextMove() int {
	best, most := -1, 0
	for move, support := range f.supports {
		mapped, connects := 0, false
		for _, point := range support {
			if f.image[point] >= 0 {
				mapped, connects = mapped+1, connects || f.image[f.Moves[move][point]] < 0
			}
		}
		if f.stepsLeft -= len(support); connects && mapped > most {
			best, most = move, mapped
		}
	}
	return best
}

func (f *finder) tryMove(move, to int, identity bool) bool {
	if f.moveTaken[to] || f.cycleType[to] != f.cycleType[move] {
		return false
	}
	mark := len(f.points)
	f.moves, f.moveImage[move], f.moveTaken[to] = append(f.moves, move), to, true
	fits := !slices.ContainsFunc(f.points[:mark], func(point int) bool { return !f.follow(move, point) })
	found := fits && f.propagate(mark) && f.search(identity)
	f.retract(mark)
	f.moves, f.moveImage[move], f.moveTaken[to] = f.moves[:len(f.moves)-1], -1, false
	return found
}

// follow maps where a mapped move takes a mapped point.
func (f *finder) follow(move, point int) bool {
	return f.assign(int(f.Moves[move][point]), int(f.Moves[f.moveImage[move]][f.image[point]]))
}

// propagate follows the mapped moves from the points mapped since the mark.
func (f *finder) propagate(mark int) bool {
	for ; mark < len(f.points); mark++ {
		for _, move := range f.moves {
			if !f.follow(move, f.points[mark]) {
				return false
			}
		}
	}
	return true
}

func (f *finder) assign(point, to int) bool {
	f.stepsLeft--
	if f.image[point] >= 0 || f.taken[to] || f.degree[point] != f.degree[to] {
		return f.image[point] == to
	}
	f.image[point], f.taken[to], f.points = to, true, append(f.points, point)
	return true
}

func (f *finder) retract(mark int) {
	for _, point := range f.points[mark:] {
		f.taken[f.image[point]], f.image[point] = false, -1
	}
	f.points = f.points[:mark]
}

// accept keeps the finished map of points, if it is a symmetry.
func (f *finder) accept() bool {
	s := Symmetry{Points: make(group.Perm, f.Points)}
	for point, to := range f.image {
		s.Points[to] = group.Point(point)
	}
	back := s.Points.Inverse()
	for _, move := range f.Moves {
		f.stepsLeft -= f.Points + 20
		image := f.Number(back.Then(move).Then(s.Points))
		if image < 0 {
			return false
		}
		s.Moves = append(s.Moves, image)
	}
	for i := 0; i < len(f.Goals) && f.goesOn(); i++ {
		if s.Colours = f.recolouring(s.Points, &f.Goals[i]); s.Colours == nil && f.permuteFixed(s.Points, &f.Goals[i]) {
			s.Colours = f.recolouring(s.Points, &f.Goals[i])
		}
		if s.Colours != nil {
			f.generators = append(f.generators, s)
			return true
		}
	}
	return false
}
