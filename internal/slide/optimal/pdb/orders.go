package pdb

import (
	"slices"
	"sync"

	"github.com/taquin/taquin/internal/resource/memo"
)

const (
	// MaxTiles is the size of the largest pattern of an ordinary board.
	MaxTiles = 8
	// MaxOrdered is the most tiles that [Orders] takes, and MaxGroups the most groups that their orders may fill.
	MaxOrdered, MaxGroups = 16, 1 << 16 / shifts
)

// An order says in which sequence a pattern's tiles stand on their cells. The tiles come in classes
// of identical ones. Each class is a digit of the rank: the places that its tiles have among
// those of the later classes. The last digits, as many as fit, pick one of the bits of a group: 120 if
// they are five single tiles. The digits before them pick the group.
//
// That split is what makes building fast: a slide takes a whole group to
// another group, and shuffles its bits in one of only a few ways.
const (
	groupBits = 128
	shifts    = MaxTiles * MaxTiles
	// GroupBytes is the size of a group.
	GroupBytes = groupBits / 8
)

type group [2]uint64

// Order is the rank of an order.
type Order struct {
	Inner uint8
	Group uint16 // times shifts, as it indexes Orders.outer
}

// Bit returns the order's place in a block.
func (o Order) Bit() int { return int(o.Group)*(groupBits/shifts) + int(o.Inner) }

// OrderAt is the inverse of [Order.Bit].
func OrderAt(bit int) Order { return Order{uint8(bit % groupBits), uint16(bit / groupBits * shifts)} }

// hop is what a shift does to a group.
type hop struct {
	shuffle uint16 // times groupBits, as it indexes Orders.inner; 0 moves no bit
	group   uint16 // as Order.Group
}

// Orders says what slides do to the orders of some tiles.
type Orders struct {
	// Terms has what each tile adds to the bit of its order in a block, by its place
	// among the tiles of its own and later classes. A class's tiles stand in rising order.
	Terms [MaxOrdered][MaxOrdered]uint32

	classes       []int // the number of tiles in each
	count, groups int
	innerCount    int
	full          group // the bits of a group that are in use
	// A shift is a tile's place before a slide, times places, plus its place after.
	places   int
	rowScale int     // from an Order.Group to its row of outer
	outer    []hop   // by group and shift
	inner    []uint8 // by shuffle and bit
	shuffles func() []shuffle
}

func placesFor(tiles int) int {
	if tiles > MaxTiles {
		return MaxOrdered
	}
	return MaxTiles
}

var allOrders memo.Map[[MaxOrdered]int, *Orders]

// OrdersOf returns the orders of classes that have so many tiles each, within [MaxOrdered] and [MaxGroups].
func OrdersOf(classes []int) *Orders {
	var key [MaxOrdered]int
	copy(key[:], classes)
	return allOrders.Get(key, func() *Orders { return newOrders(slices.Clone(classes)) })
}

// Groups returns the number of groups that the orders of some classes fill.
func Groups(classes []int) int {
	return countOrders(classes) / countOrders(innerClasses(classes))
}

func innerClasses(classes []int) []int {
	for countOrders(classes) > groupBits {
		classes = classes[1:]
	}
	return classes
}

func countOrders(classes []int) int {
	count, tiles := 1, 0
	for _, n := range classes {
		tiles += n
		count *= int(choose[tiles][n])
	}
	return count
}

func sum(values []int) (total int) {
	for _, v := range values {
		total += v
	}
	return total
}

func newOrders(classes []int) *Orders {
	inner := innerClasses(classes)
	k, m := sum(classes), sum(inner)
	o := &Orders{classes: classes, count: countOrders(classes), groups: Groups(classes), innerCount: countOrders(inner), places: placesFor(k)}
	o.rowScale = o.places * o.places / shifts
	o.shuffles = sync.OnceValue(o.newShuffles)
	o.findTerms(len(classes) - len(inner))
	o.inner = make([]uint8, m*m*groupBits)
	after := make([]int, k)
	for r := range o.innerCount {
		o.full[r/64] |= 1 << (r % 64)
		before := unrankPlaces(r, inner)
		for from := range m {
			for to := range m {
				o.inner[(from*m+to)*groupBits+r] = uint8(rankPlaces(shifted(after, before, from, to), inner))
			}
		}
	}
	o.outer = make([]hop, o.groups*o.places*o.places)
	for g := range o.groups {
		before := unrankPlaces(g*o.innerCount, classes)
		for from := range k {
			for to := range k {
				h := hop{group: o.rank(shifted(after, before, from, to)).Group}
				// The group's first order has its inner tiles in sequence.
				tile, place := slices.Index(before[k-m:], from), countBelow(after[k-m:], to)
				if tile >= 0 && tile != place {
					h.shuffle = uint16((tile*m + place) * groupBits)
				}
				o.outer[(g*o.places+from)*o.places+to] = h
			}
		}
	}
	return o
}

// findTerms sets Terms, given how many classes pick the group.
func (o *Orders) findTerms(outerClasses int) {
	tile := 0
	for i, n := range o.classes {
		weight := countOrders(o.classes[i+1:])
		if i < outerClasses {
			weight = weight / o.innerCount * groupBits
		}
		for rank := range n {
			for place := range MaxOrdered {
				o.Terms[tile][place] = uint32(weight) * choose[place][rank+1]
			}
			tile++
		}
	}
}

// after returns the order that a shift leads to. There are at most MaxTiles tiles.
func (o *Orders) after(order Order, shift int) Order {
	h := o.outer[int(order.Group)+shift]
	return Order{Inner: o.inner[int(h.shuffle)+int(order.Inner)], Group: h.group}
}

// Follow returns the block and the order that an edge leads to.
func (o *Orders) Follow(edge uint32, order Order) (block uint32, after Order) {
	h := o.outer[int(order.Group)*o.rowScale+int(uint8(edge))]
	return edge >> shiftBits, Order{Inner: o.inner[int(h.shuffle)+int(order.Inner)], Group: h.group}
}

func (o *Orders) rank(places []int) Order { return o.ofRank(rankPlaces(places, o.classes)) }

func (o *Orders) ofRank(r int) Order {
	return Order{Inner: uint8(r % o.innerCount), Group: uint16(r / o.innerCount * shifts)}
}

// shifted writes the tiles' places after the tile in place from has gone to place to.
func shifted(after, places []int, from, to int) []int {
	for tile, p := range places {
		switch {
		case p == from:
			p = to
		case from < p && p <= to:
			p--
		case to <= p && p < from:
			p++
		}
		after[tile] = p
	}
	return after[:len(places)]
}

func countBelow(values []int, limit int) (n int) {
	for _, v := range values {
		n += oneIf(v < limit)
	}
	return n
}

// rankPlaces returns the rank of the order in which each tile has a given place.
func rankPlaces(places, classes []int) (rank int) {
	for _, n := range classes {
		rank *= int(choose[len(places)][n])
		for _, p := range places[:n] {
			rank += int(choose[countBelow(places, p)][countBelow(places[:n], p)+1])
		}
		places = places[n:]
	}
	return rank
}

// unrankPlaces is the inverse of rankPlaces.
func unrankPlaces(rank int, classes []int) (places []int) {
	var free []int
	for place := range sum(classes) {
		free = append(free, place)
	}
	for i, n := range classes {
		later, first := countOrders(classes[i+1:]), len(places)
		digit := rank / later
		rank %= later
		for at := len(free) - 1; n > 0; at-- {
			if int(choose[at][n]) <= digit {
				digit -= int(choose[at][n])
				places, free = slices.Insert(places, first, free[at]), slices.Delete(free, at, at+1)
				n--
			}
		}
	}
	return places
}

// distinct is the orders of tiles that all differ, with a quick way to the tile in a place.
type distinct struct {
	*Orders
	// The tile in each place of a group's first order, and for each inner rank the tile that takes the place of each of those.
	firstTiles [][MaxTiles]uint8
	innerTiles [groupBits][MaxTiles]uint8
}

var allDistinct memo.Map[int, *distinct]

func singles(k int) []int { return slices.Repeat([]int{1}, k) }

func distinctOf(k int) *distinct {
	return allDistinct.Get(k, func() *distinct {
		d := &distinct{Orders: OrdersOf(singles(k))}
		tilesOf := func(rank int) (tiles [MaxTiles]uint8) {
			for tile, place := range unrankPlaces(rank, d.classes) {
				tiles[place] = uint8(tile)
			}
			return tiles
		}
		for r := range d.innerCount {
			d.innerTiles[r] = tilesOf(r)
		}
		for g := range d.groups {
			d.firstTiles = append(d.firstTiles, tilesOf(g*d.innerCount))
		}
		return d
	})
}

// tileAt returns the tile in one place of an order.
func (d *distinct) tileAt(order Order, place int) uint8 {
	return d.innerTiles[order.Inner%groupBits][d.firstTiles[order.Group/shifts][place&(MaxTiles-1)]%MaxTiles]
}
