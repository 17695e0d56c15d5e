package symmetry

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// effort bounds the search, in simple steps.
const effort = 30_000_000

// finder maps points and moves by backtracking. Each choice forces others, as
// the image of a move must take the image of a point where the move takes the point.
type finder struct {
	*model.Problem
	shape, degree []int // what a move and a point share with their images
	supports      [][]byte
	goals         map[string]bool

	image, moveImage []int // −1 until chosen
	taken            [group.MaxPoints]bool
	moveTaken        []bool
	points, moves    []int // those with an image, in order of choice

	effort     int
	generators []Symmetry
}

func newFinder(p *model.Problem) *finder {
	f := &finder{Problem: p, effort: effort, goals: map[string]bool{}}
	for _, goal := range p.Goals {
		f.goals[goalKey(goal, group.Identity(p.Points), model.Unchanged())] = true
	}
	f.image, f.moveImage = slices.Repeat([]int{-1}, p.Points), slices.Repeat([]int{-1}, len(p.Moves))
	f.moveTaken, f.degree = make([]bool, len(p.Moves)), make([]int, p.Points)
	shapes := map[string]int{}
	for _, move := range p.Moves {
		shape := fmt.Sprint(move.CycleLengths())
		if shapes[shape] == 0 {
			shapes[shape] = len(shapes) + 1
		}
		f.shape, f.supports = append(f.shape, shapes[shape]), append(f.supports, move.Support())
		for _, point := range move.Support() {
			f.degree[point] += shapes[shape] * shapes[shape]
		}
	}
	for point, degree := range f.degree {
		if degree == 0 { // no move tells where such a point should go
			f.image[point], f.taken[point] = point, true
		}
	}
	return f
}

// search makes the next choice. While all so far map things to themselves, it
// seeks one symmetry for each other image that known ones do not give: together
// these generate all. Elsewhere it ends at the first, and reports that.
func (f *finder) search(unmoved bool) (found bool) {
	point := slices.Index(f.image, -1)
	if point < 0 {
		return !unmoved && f.accept()
	}
	from, count := point, f.Points
	try := func(to int) bool {
		mark := len(f.points)
		defer f.retract(mark)
		return f.assign(point, to) && f.propagate(mark) && f.search(unmoved && to == point)
	}
	under := func(s *Symmetry, point int) int { return int(s.Points[point]) }
	if move := f.nextMove(); move >= 0 {
		from, count = move, len(f.Moves)
		try = func(to int) bool { return f.tryMove(move, to, unmoved && to == move) }
		under = func(s *Symmetry, move int) int { return s.Moves[move] }
	}
	for i := 0; i < count && f.effort > 0; i++ {
		to := (from + i) % count
		if f.effort--; unmoved && i > 0 && f.joined(from, to, under) {
			continue
		} else if try(to) && !unmoved {
			return true
		}
	}
	return false
}

// joined reports whether the known symmetries take one point or move to another.
func (f *finder) joined(from, to int, under func(*Symmetry, int) int) bool {
	orbit, seen := []int{from}, map[int]bool{from: true}
	for i := 0; i < len(orbit) && !seen[to]; i++ {
		for g := range f.generators {
			if next := under(&f.generators[g], orbit[i]); !seen[next] {
				orbit, seen[next] = append(orbit, next), true
			}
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
		if f.effort -= len(support); connects && mapped > most {
			best, most = move, mapped
		}
	}
	return best
}

func (f *finder) tryMove(move, to int, unmoved bool) bool {
	if f.moveTaken[to] || f.shape[to] != f.shape[move] {
		return false
	}
	mark := len(f.points)
	f.moves, f.moveImage[move], f.moveTaken[to] = append(f.moves, move), to, true
	fits := !slices.ContainsFunc(f.points[:mark], func(point int) bool { return !f.follow(move, point) })
	found := fits && f.propagate(mark) && f.search(unmoved)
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
	f.effort--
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
		s.Points[to] = byte(point)
	}
	back := s.Points.Inverse()
	for _, move := range f.Moves {
		f.effort -= f.Points + 20
		image := f.Number(back.Then(move).Then(s.Points))
		if image < 0 {
			return false
		}
		s.Moves = append(s.Moves, image)
	}
	for i := 0; i < len(f.Goals) && f.effort > 0; i++ {
		if s.Colours = f.recolouring(s.Points, &f.Goals[i]); s.Colours != nil {
			f.generators = append(f.generators, s)
			return true
		}
	}
	return false
}
