package words

import (
	"cmp"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

const (
	// maxMergedOrder is the greatest order of a move whose powers are merged. The moves of an axis never have more.
	maxMergedOrder = 4096
	// maxCommuting is how far back a move is carried past others that commute with it.
	maxCommuting = 32
)

// Axis is a move with its powers, such as the turns of one face.
type Axis struct {
	// Order is that of its first move. It is 0 if that is too high for powers to be merged.
	Order int
	// Moves lists those of its powers that are moves.
	Moves []int

	cost []int32 // by power: the fewest moves that make it
	last []int32 // by power: the last of those moves
}

// Syllable is a power of an axis.
type Syllable struct{ Axis, Power int32 }

// Reducer writes words in fewer moves, by merging the powers of each axis, also across
// moves that commute with them. It finds the axes from the moves alone. It never changes.
type Reducer struct {
	Axes []Axis
	// Of gives each move as a syllable.
	Of []Syllable

	undo    []int
	commute []bool // by pair of axes
}

// NewReducer returns the reducer of a model's moves.
func NewReducer(m *model.Model) *Reducer {
	r := &Reducer{Of: make([]Syllable, len(m.Moves)), undo: m.Undo}
	orders, byOrder := make([]int, len(m.Moves)), group.Indexes[int](len(m.Moves))
	for move, p := range m.Moves {
		orders[move] = p.Order()
	}
	slices.SortStableFunc(byOrder, func(a, b int) int { return cmp.Compare(orders[b], orders[a]) })
	for _, first := range byOrder {
		if r.Of[first].Power > 0 {
			continue
		}
		axis, number := Axis{Moves: []int{first}}, int32(len(r.Axes))
		if r.Of[first] = (Syllable{number, 1}); orders[first] <= maxMergedOrder {
			axis.Order = orders[first]
			power := slices.Clone(m.Moves[first])
			for k := 2; k < axis.Order; k++ {
				power.Into(power, m.Moves[first])
				if move := m.Number(power); move >= 0 && r.Of[move].Power == 0 {
					axis.Moves, r.Of[move] = append(axis.Moves, move), Syllable{number, int32(k)}
				}
			}
			r.findCosts(&axis)
		}
		r.Axes = append(r.Axes, axis)
	}
	r.commute = make([]bool, len(r.Axes)*len(r.Axes))
	for a := range r.Axes {
		for b := range a {
			p, q := m.Moves[r.Axes[a].Moves[0]], m.Moves[r.Axes[b].Moves[0]]
			i := 0
			for i < len(p) && p[q[i]] == q[p[i]] {
				i++
			}
			r.commute[a*len(r.Axes)+b], r.commute[b*len(r.Axes)+a] = i == len(p), i == len(p)
		}
	}
	return r
}

// findCosts finds the shortest way to write each power of an axis, breadth first.
func (r *Reducer) findCosts(axis *Axis) {
	axis.cost, axis.last = make([]int32, axis.Order), make([]int32, axis.Order)
	for queue, found := []int32{0}, 1; found < axis.Order; queue = queue[1:] {
		for _, move := range axis.Moves {
			if next := (queue[0] + r.Of[move].Power) % int32(axis.Order); next > 0 && axis.cost[next] == 0 {
				axis.cost[next], axis.last[next], queue, found = axis.cost[queue[0]]+1, int32(move), append(queue, next), found+1
			}
		}
	}
}

// Spell returns the fewest moves of one axis that make p, or nil if p is a power of none.
func (r *Reducer) Spell(m *model.Model, p group.Perm) []int {
	if move := m.Number(p); move >= 0 {
		return []int{move}
	}
	for a, axis := range r.Axes {
		power := group.Identity(len(p))
		for k := range axis.Order {
			if slices.Equal(power, p) {
				return r.Append([]int{}, Syllable{int32(a), int32(k)})
			}
			power.Into(power, m.Moves[axis.Moves[0]])
		}
	}
	return nil
}

// Commute reports whether two moves of different axes may change places.
func (r *Reducer) Commute(a, b int) bool {
	return r.commute[int(r.Of[a].Axis)*len(r.Axes)+int(r.Of[b].Axis)]
}

// Push appends moves to a word of syllables, and merges each with an earlier one where it can.
func (r *Reducer) Push(word []Syllable, moves []int) []Syllable {
	for _, move := range moves {
		s := r.Of[move]
		order, commute := int32(r.Axes[s.Axis].Order), r.commute[int(s.Axis)*len(r.Axes):]
		at := len(word) - 1
		for at >= 0 && at >= len(word)-maxCommuting && commute[word[at].Axis] {
			at--
		}
		if at < 0 || word[at].Axis != s.Axis || order == 0 {
			word = append(word, s)
		} else if word[at].Power += s.Power; word[at].Power > order {
			word[at].Power -= order
		} else if word[at].Power == order {
			word = slices.Delete(word, at, at+1)
		}
	}
	return word
}

// Length returns the number of moves that some syllables take.
func (r *Reducer) Length(word ...Syllable) (length int) {
	for _, s := range word {
		if axis := &r.Axes[s.Axis]; axis.Order == 0 {
			length++
		} else {
			length += int(axis.cost[s.Power])
		}
	}
	return length
}

// Append appends the moves of some syllables.
func (r *Reducer) Append(moves []int, word ...Syllable) []int {
	for _, s := range word {
		axis := &r.Axes[s.Axis]
		if axis.Order == 0 {
			moves = append(moves, axis.Moves[0])
		}
		for power := s.Power; axis.Order > 0 && power > 0; {
			move := int(axis.last[power])
			moves, power = append(moves, move), (power-r.Of[move].Power+int32(axis.Order))%int32(axis.Order)
		}
	}
	return moves
}

// Reduce returns a word with the effect of the given ones in turn, and no more moves.
func (r *Reducer) Reduce(parts ...[]int) []int {
	var word []Syllable
	for _, moves := range parts {
		word = r.Push(word, moves)
	}
	return r.Append([]int{}, word...)
}

// Invertible reports whether [Reducer.AppendInverse] can undo every move.
func (r *Reducer) Invertible() bool {
	return !slices.ContainsFunc(r.Axes, func(axis Axis) bool { return axis.Order == 0 && r.undo[axis.Moves[0]] < 0 })
}

// AppendInverse appends the moves that undo a word. A one-way move is undone by repeating it.
func (r *Reducer) AppendInverse(moves, word []int) []int {
	for _, move := range slices.Backward(word) {
		if s := r.Of[move]; r.undo[move] >= 0 {
			moves = append(moves, r.undo[move])
		} else {
			moves = r.Append(moves, Syllable{s.Axis, int32(r.Axes[s.Axis].Order) - s.Power})
		}
	}
	return moves
}
