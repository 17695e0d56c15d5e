package words

import (
	"cmp"
	"slices"
	"sync/atomic"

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
// moves that commute with them. It finds the axes from the moves alone. It is safe for concurrent use.
type Reducer struct {
	Axes []Axis
	// Of gives each move as a syllable.
	Of []Syllable

	undo   []int
	firsts []group.Perm // by axis
	// commute has two bits for each pair of axes, which are set when the pair is first met: compared, and commuting.
	commute []atomic.Uint32
}

// NewReducer returns the reducer of a model's moves.
func NewReducer(m *model.Model) *Reducer {
	r := &Reducer{Of: make([]Syllable, len(m.Moves)), undo: m.Undo}
	orders, byOrder := make([]int, len(m.Moves)), group.Indexes[int](len(m.Moves))
	moved := make([]group.Point, len(m.Moves)) // a point that each move shifts
	for move, p := range m.Moves {
		orders[move] = p.Order()
		for p[moved[move]] == moved[move] {
			moved[move]++
		}
	}
	slices.SortStableFunc(byOrder, func(a, b int) int { return cmp.Compare(orders[b], orders[a]) })
	for _, first := range byOrder {
		if r.Of[first].Power > 0 {
			continue
		}
		axis, number := Axis{Moves: []int{first}}, int32(len(r.Axes))
		if r.Of[first] = (Syllable{number, 1}); orders[first] <= maxMergedOrder {
			axis.Order = orders[first]
			var powers *group.Cyclic
			for move := 0; move < len(m.Moves) && axis.Order > 2; move++ {
				if r.Of[move].Power > 0 || axis.Order%orders[move] != 0 || m.Moves[first][moved[move]] == moved[move] {
					continue
				} else if powers == nil {
					powers = group.NewCyclic(m.Moves[first])
				}
				if k := powers.Log(m.Moves[move]); k > 0 {
					axis.Moves, r.Of[move] = append(axis.Moves, move), Syllable{number, int32(k)}
				}
			}
			slices.SortFunc(axis.Moves, func(a, b int) int { return cmp.Compare(r.Of[a].Power, r.Of[b].Power) })
			r.findCosts(&axis)
		}
		r.Axes, r.firsts = append(r.Axes, axis), append(r.firsts, m.Moves[first])
	}
	r.commute = make([]atomic.Uint32, len(r.Axes)*len(r.Axes)/pairsPerWord+1)
	return r
}

const compared, commuting, pairsPerWord = 1, 2, 16

// axesCommute reports whether two axes differ and commute. Comparing all pairs beforehand would take seconds with thousands of moves.
func (r *Reducer) axesCommute(a, b int32) bool {
	pair := uint(a)*uint(len(r.Axes)) + uint(b)
	word, shift := &r.commute[pair/pairsPerWord], pair%pairsPerWord*2
	bits := word.Load() >> shift
	if bits&compared == 0 {
		p, q, i := r.firsts[a], r.firsts[b], 0
		for i < len(p) && p[q[i]] == q[p[i]] {
			i++
		}
		bits = compared
		if a != b && i == len(p) {
			bits |= commuting
		}
		word.Or(bits << shift)
	}
	return bits&commuting != 0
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
	order, moved := p.Order(), p.Support()
	for a, axis := range r.Axes {
		if axis.Order <= 2 || axis.Order%order != 0 || slices.ContainsFunc(moved, func(point group.Point) bool { return r.firsts[a][point] == point }) {
			continue
		} else if k := group.NewCyclic(r.firsts[a]).Log(p); k >= 0 {
			return r.Append([]int{}, Syllable{int32(a), int32(k)})
		}
	}
	return nil
}

// Commute reports whether two moves of different axes may change places.
func (r *Reducer) Commute(a, b int) bool {
	return r.axesCommute(r.Of[a].Axis, r.Of[b].Axis)
}

// Push appends moves to a word of syllables, and merges each with an earlier one where it can.
func (r *Reducer) Push(word []Syllable, moves []int) []Syllable {
	for _, move := range moves {
		s := r.Of[move]
		order := int32(r.Axes[s.Axis].Order)
		at := len(word) - 1
		for at >= 0 && at >= len(word)-maxCommuting && r.axesCommute(s.Axis, word[at].Axis) {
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

// Undo returns the reduced word that undoes another, or nil if there is none of at most so many moves.
func (r *Reducer) Undo(moves []int, most int) []int {
	if !r.Invertible() {
		return nil
	}
	word := make([]Syllable, 0, len(moves))
	var inverse []int
	for i := range slices.Backward(moves) {
		inverse = r.AppendInverse(inverse[:0], moves[i:i+1])
		word = r.Push(word, inverse)
	}
	if length := r.Length(word...); length <= most {
		return r.Append(make([]int, 0, length), word...)
	}
	return nil
}
