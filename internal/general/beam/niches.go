package beam

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// nicheRoom is how many times its even share of the beam one niche may hold.
const nicheRoom = 2

// marks are the points of two marked pieces.
type marks [2]group.Point

// niches sorts the states of a layer by where the two rarest pieces are, and admits only a few of each sort.
// Otherwise a beam on long rings fills with small variations at one spot, and never turns a ring far.
type niches struct {
	points, room int
	sinks        []group.Perm // by move: where it takes the content of each point
	counts       []int32      // by niche, in the next layer
	now, next    []marks      // by state
}

func newNiches(m *model.Model, root []group.Point, width int) *niches {
	n := &niches{points: m.Points, room: 1 + nicheRoom*2*width/(m.Points*m.Points), counts: make([]int32, m.Points*m.Points)}
	for _, move := range m.Moves {
		n.sinks = append(n.sinks, move.Inverse())
	}
	alike := map[group.Point]int{}
	for _, colour := range root {
		alike[colour]++
	}
	moving := slices.DeleteFunc(group.Identity(m.Points), func(point group.Point) bool {
		return !slices.ContainsFunc(m.Moves, func(move group.Perm) bool { return move[point] != point })
	})
	slices.SortStableFunc(moving, func(a, b group.Point) int { return alike[root[a]] - alike[root[b]] })
	n.now = []marks{{moving[0], moving[1]}}
	return n
}

// of returns a child's marks, and the count of its niche.
func (n *niches) of(child origin) (marks, *int32) {
	sinks, before := n.sinks[child.move], n.now[child.parent]
	a, b := sinks[before[0]], sinks[before[1]]
	return marks{a, b}, &n.counts[int(min(a, b))*n.points+int(max(a, b))]
}

// full reports whether a child's niche has no room. Without niches it never is.
func (n *niches) full(child origin) bool {
	if n == nil {
		return false
	}
	_, count := n.of(child)
	return int(*count) >= n.room
}

// admit adds a child to the next layer.
func (n *niches) admit(child origin) {
	if n != nil {
		after, count := n.of(child)
		n.next = append(n.next, after)
		*count++
	}
}

// advance makes the next layer the present one.
func (n *niches) advance() {
	if n != nil {
		n.now, n.next = n.next, n.now[:0]
		clear(n.counts)
	}
}
