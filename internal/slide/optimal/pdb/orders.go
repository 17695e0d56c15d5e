package pdb

import (
	"slices"
	"sync"

	"github.com/taquin/taquin/perm"
)

// MaxTiles is the size of the largest pattern.
const MaxTiles = 8

// An order says in which sequence a pattern's tiles stand on their cells. It is
// ranked in the factorial base by each tile's place. The last five digits, the
// order of the last five tiles among themselves, pick one of 120 bits in a
// group; the digits before them pick the group.
//
// That split is what makes building fast: a slide takes a whole group to
// another group, and shuffles its bits in one of only a few ways.
const (
	innerTiles = 5
	groupBits  = 128
	shifts     = MaxTiles * MaxTiles
)

type group [2]uint64

// Order is the rank of an order.
type Order struct {
	Inner uint8
	Group uint16 // times shifts, as it indexes orders.outer
}

// hop is what a shift does to a group.
type hop struct {
	shuffle uint16 // times groupBits, as it indexes orders.inner
	group   uint16 // as Order.Group
}

// orders says what slides do to the orders of k tiles.
type orders struct {
	groups int
	full   group // the bits of a group that are in use
	outer  []hop // by group and shift
	inner  [innerTiles * innerTiles * groupBits]uint8
	// For tileAt: the tile in each place of a group's first order, and for each
	// inner rank the tile that takes the place of each of those.
	firstTiles [][MaxTiles]uint8
	innerTiles [groupBits][MaxTiles]uint8
}

// ordersOf holds the orders of each number of tiles, made on first use.
var ordersOf = func() (all [MaxTiles + 1]func() *orders) {
	for k := range all {
		all[k] = sync.OnceValue(func() *orders { return newOrders(k) })
	}
	return all
}()

func newOrders(k int) *orders {
	m := min(k, innerTiles)
	o := &orders{groups: groupsOf(k)}
	for r := range factorial(m) {
		o.full[r/64] |= 1 << (r % 64)
		places := unrankPlaces(r, m)
		for tile := range k {
			o.innerTiles[r][tile] = uint8(tile)
			if tile >= k-m {
				o.innerTiles[r][tile] = uint8(k - m + slices.Index(places, tile-(k-m)))
			}
		}
		for from := range m {
			for to := range m {
				o.inner[(from*innerTiles+to)*groupBits+r] = uint8(rankPlaces(shifted(places, from, to)))
			}
		}
	}
	o.outer, o.firstTiles = make([]hop, o.groups*shifts), make([][MaxTiles]uint8, o.groups)
	for g := range o.groups {
		before := unrankPlaces(g*factorial(m), k)
		for from := range k {
			o.firstTiles[g][from] = uint8(slices.Index(before, from))
			for to := range k {
				after := shifted(before, from, to)
				h := hop{group: rankOrder(after).Group}
				// The group's first order has its inner tiles in sequence.
				if tile := slices.Index(before[k-m:], from); tile >= 0 {
					h.shuffle = uint16((tile*innerTiles + countBelow(after[k-m:], to)) * groupBits)
				}
				o.outer[g*shifts+from*MaxTiles+to] = h
			}
		}
	}
	return o
}

// after returns the order that a shift leads to.
func (o *orders) after(order Order, shift int) Order {
	h := o.outer[int(order.Group)+shift]
	return Order{Inner: o.inner[int(h.shuffle)+int(order.Inner)], Group: h.group}
}

// tileAt returns the tile in one place of an order.
func (o *orders) tileAt(order Order, place int) uint8 {
	return o.innerTiles[order.Inner%groupBits][o.firstTiles[order.Group/shifts][place&(MaxTiles-1)]%MaxTiles]
}

// shifted returns the tiles' places after the tile in place from has gone to place to.
func shifted(places []int, from, to int) []int {
	after := slices.Clone(places)
	for tile, p := range places {
		switch {
		case p == from:
			after[tile] = to
		case from < p && p <= to:
			after[tile]--
		case to <= p && p < from:
			after[tile]++
		}
	}
	return after
}

func rankOrder(places []int) Order {
	r, size := rankPlaces(places), factorial(min(len(places), innerTiles))
	return Order{Inner: uint8(r % size), Group: uint16(r / size * shifts)}
}

func groupsOf(k int) int { return factorial(k) / factorial(min(k, innerTiles)) }

func factorial(n int) int {
	return [...]int{1, 1, 2, 6, 24, 120, 720, 5040, 40320}[n]
}

func countBelow(values []int, limit int) (n int) {
	for _, v := range values {
		if v < limit {
			n++
		}
	}
	return n
}

// rankPlaces and unrankPlaces are only ever given valid orders of a few tiles, so perm has nothing to refuse.
func rankPlaces(places []int) int {
	rank, _ := perm.Rank(places)
	return int(rank)
}

func unrankPlaces(rank, n int) []int {
	places := make([]int, n)
	_ = perm.Unrank(places, uint64(rank))
	return places
}
