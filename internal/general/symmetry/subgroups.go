package symmetry

import (
	"fmt"
	"slices"
)

// Products is the multiplication table of a group of symmetries: entry [a][b] is the one that maps the moves as a and then b do.
type Products [][]int

// Multiply returns the products of some symmetries, the identity first. It returns nil if they are not a group.
func Multiply(symmetries []Symmetry) Products {
	moves, text := make([]int, len(symmetries[0].Moves)), []byte(nil)
	key := func(moves []int) []byte {
		text = text[:0]
		for _, move := range moves {
			text = append(text, byte(move), byte(move>>8))
		}
		return text
	}
	numbers := map[string]int{}
	for i, s := range symmetries {
		numbers[string(key(s.Moves))] = i
	}
	products := make(Products, len(symmetries))
	for a, first := range symmetries {
		for _, second := range symmetries {
			for move, image := range first.Moves {
				moves[move] = second.Moves[image]
			}
			product, ok := numbers[string(key(moves))]
			if !ok {
				return nil
			}
			products[a] = append(products[a], product)
		}
	}
	return products
}

// Subgroups returns one of each class of conjugate subgroups, the largest first, as far as poll allows. Each is in rising order.
func (p Products) Subgroups(poll func() error) [][]int {
	found, generators, seen := [][]int{{0}}, [][]int{nil}, map[string]bool{}
	for i := 0; i < len(found) && poll() == nil; i++ {
		for _, extra := range p.Cosets(found[i])[1:] {
			more := append(slices.Clip(generators[i]), extra)
			members := p.generate(more)
			if seen[fmt.Sprint(members)] {
				continue
			}
			found, generators = append(found, members), append(generators, more)
			for _, by := range p.Cosets(members) {
				seen[fmt.Sprint(p.conjugate(members, by))] = true
			}
		}
	}
	slices.SortStableFunc(found, func(a, b []int) int { return len(b) - len(a) })
	return found
}

// Cosets returns as few symmetries as make all others when each is followed by the members of a subgroup. The identity is first.
func (p Products) Cosets(subgroup []int) (leaders []int) {
	covered := make([]bool, len(p))
	for a := range p {
		if covered[a] {
			continue
		}
		leaders = append(leaders, a)
		for _, member := range subgroup {
			covered[p[a][member]] = true
		}
	}
	return leaders
}

func (p Products) generate(generators []int) []int {
	members, seen := []int{0}, make([]bool, len(p))
	seen[0] = true
	for i := 0; i < len(members); i++ {
		for _, g := range generators {
			if product := p[members[i]][g]; !seen[product] {
				members, seen[product] = append(members, product), true
			}
		}
	}
	slices.Sort(members)
	return members
}

func (p Products) conjugate(members []int, by int) []int {
	back, images := slices.Index(p[by], 0), make([]int, len(members))
	for i, member := range members {
		images[i] = p[p[by][member]][back]
	}
	slices.Sort(images)
	return images
}
