package meet

import (
	"math"
	"math/rand/v2"
	"slices"
)

// profile estimates the nodes of one side's tree, by their reserve.
type profile struct {
	top   int       // the root's reserve
	nodes []float64 // nodes[i] counts those whose reserve is at least top-i
}

// within returns the nodes whose reserve is at least threshold. The root always counts.
func (p profile) within(threshold int) float64 {
	if threshold > p.top {
		return 1
	}
	return p.nodes[min(p.top-threshold, len(p.nodes)-1)]
}

func (p profile) total() float64 { return p.nodes[len(p.nodes)-1] }

// stratum is the nodes of one depth whose subtrees should be of a like size.
type stratum struct {
	count  int
	weight float64 // of all its nodes
	// One node is picked at each step of weight, if that is above 0. The next pick is gap away.
	step, gap float64
}

// noThreshold is below every reserve.
const noThreshold = math.MinInt16

// stratumOf is the sum of the slacks, less what the threshold keeps a node from using. Of seven keys that were tried on 24-puzzles it gave the least
// error, both of the total and within a threshold: 13% from 60,000 nodes.
func (r *rule) stratumOf(n *node) int {
	return int(n.counts[0]+n.counts[1]) - 2*max(0, n.counts.slack()-n.counts.reserve()+r.threshold)
}

// pick returns the weight with which the stratum's next node goes on, or 0 if it is dropped.
func (t *stratum) pick(weight float64) float64 {
	if t.step == 0 {
		return weight
	}
	picked := float64(math.Ceil((weight-t.gap)/t.step) * t.step) // the conversion forbids a fused multiply-add, which some machines lack
	t.gap += picked - weight
	return picked
}

// sample estimates a tree by stratified sampling (Chen, "Heuristic Sampling", 1992). It goes down a depth
// at a time, and keeps a few nodes of each stratum, whose weights then stand for the others too.
// It expands at most about effort nodes. A seed gives the same result on every run.
func (s *Side) sample(bound, threshold, effort int, seed uint64) profile {
	b := batches.Get().(*batch)
	defer batches.Put(b)
	root, r, rng := s.start(bound), &rule{Side: s, threshold: threshold}, rand.New(rand.NewPCG(seed, 1))
	p := profile{top: root.counts.reserve(), nodes: []float64{1}}
	layer, weights := []node{root}, []float64{1}
	var children []node
	var picked []float64
	var strata []stratum
	for depth := 0; depth <= bound && len(layer) > 0; depth++ {
		for i := range layer {
			layer[i].path = uint64(i) // so that its children find its weight
		}
		children, _ = b.expandAll(r, layer, children[:0])
		strata = strata[:0]
		for i := range children {
			c := &children[i]
			lost, weight := p.top-c.counts.reserve(), weights[c.path>>2]
			p.nodes, strata = reaching(p.nodes, lost), reaching(strata, r.stratumOf(c))
			p.nodes[lost] += weight
			strata[r.stratumOf(c)].weight += weight
			strata[r.stratumOf(c)].count++
		}
		each := max(2, effort/(bound+1)/(len(strata)+1))
		for i := range strata {
			if t := &strata[i]; t.count > each {
				t.step = t.weight / float64(each)
				t.gap = float64(rng.Float64() * t.step)
			}
		}
		layer, picked = layer[:0], picked[:0]
		for i := range children {
			if weight := strata[r.stratumOf(&children[i])].pick(weights[children[i].path>>2]); weight > 0 {
				layer, picked = append(layer, children[i]), append(picked, weight)
			}
		}
		weights, picked = picked, weights
	}
	for i := range p.nodes[1:] {
		p.nodes[i+1] += p.nodes[i]
	}
	return p
}

// reaching returns a slice that has an i-th item, with zeros for the new ones.
func reaching[T any](s []T, i int) []T {
	known := len(s)
	if i >= known {
		s = slices.Grow(s, i+1-known)[:i+1]
		clear(s[known:])
	}
	return s
}
