package main

import (
	"math"
	"slices"

	"github.com/taquin/taquin/internal/slide/large/score"
)

// model is the weights of all sets, end to end, in units of score.Unit.
type model struct {
	terms             *score.Terms
	weights, gradient []float32
	// average is a running mean of the weights, which has less of their noise. It is what is written.
	average    []float32
	directions []direction
	// Each set has two tables that take turns, since a beam knows a table by its address.
	tables [score.Sets][2]score.Table
	turn   [score.Sets]int
	loaded [score.Sets]bool
}

// direction is a way to change the weights: some terms, in the sets [first, end), all by the
// same amount. Each direction takes its own steps, by RMSProp.
type direction struct {
	terms      []int
	first, end score.Set
	share      float32 // of the learning rate
	square     float32 // the mean square of its slope
}

// phaseShare is the part of the learning rate for a direction that covers only some of the phases.
const phaseShare = 0.3

// The guess that training starts from: a linear conflict is bad, and a tile at home is
// safe only beside others that are, or beside a wall.
const guessConflict, guessHome, guessBond = 1.1, 0.4, -0.22

func newModel() *model {
	terms := score.Numbering()
	m := &model{terms: terms, weights: make([]float32, int(score.Sets)*terms.Count())}
	m.gradient = slices.Clone(m.weights)
	home := score.KindOf(score.Offset{})
	for set := range score.Sets {
		w := m.of(m.weights, set)
		w[terms.Tile(score.Offset{})] = guessHome
		w[terms.Cells(score.Pair{First: home, Second: home})] = guessBond
		w[terms.Cells(score.Pair{First: home, Second: score.Wall})] = guessBond
		for _, gap := range score.Gaps {
			w[terms.Conflict(0, gap)] = guessConflict
		}
	}

	// A phase's weight moves with the same weight of all phases, and of those next to its own.
	const run = 4
	for term := range terms.Count() {
		m.add(1, 0, score.Phases, term)
		for set := score.Phases; set < score.Sets; set++ {
			m.add(1+phaseShare, set, set+1, term)
		}
		for first := score.Set(-run / 2); first < score.Phases; first += run / 2 {
			m.add(phaseShare, max(0, first), min(first+run, score.Phases), term)
		}
	}
	// Conflicts at long gaps are rare, so they also move with the others between the same lines.
	for far := range int32(score.KindLimit + 1) {
		var gaps []int
		for gap := range int32(score.Reach) {
			gaps = append(gaps, terms.Conflict(far, gap+1))
		}
		m.add(1, 0, score.Phases, gaps...)
		for set := range score.Sets {
			m.add(phaseShare, set, set+1, gaps...)
		}
	}
	return m
}

func (m *model) add(share float32, first, end score.Set, terms ...int) {
	m.directions = append(m.directions, direction{terms: terms, first: first, end: end, share: share})
}

// fork starts the sets that are no phases afresh, from a phase of middling disorder.
func (m *model) fork() {
	for set := score.Phases; set < score.Sets; set++ {
		copy(m.of(m.weights, set), m.of(m.weights, score.Phases/3))
	}
}

// of returns one set's part of the weights or the gradient.
func (m *model) of(all []float32, set score.Set) []float32 {
	return all[int(set)*m.terms.Count():][:m.terms.Count()]
}

func (m *model) table(set score.Set) *score.Table {
	if !m.loaded[set] {
		m.loaded[set], m.turn[set] = true, 1-m.turn[set]
		m.tables[set][m.turn[set]].Load(rounded(m.of(m.weights, set)))
	}
	return &m.tables[set][m.turn[set]]
}

func rounded(weights []float32) []int16 {
	whole := make([]int16, len(weights))
	for i, w := range weights {
		whole[i] = int16(math.RoundToEven(float64(w * score.Unit)))
	}
	return whole
}

const (
	// memory is the share of a mean squared slope that an update leaves.
	memory = 0.98
	// damping keeps the steps of rare terms small.
	damping = 4
	// averaged is about how many updates the average spans.
	averaged = 60
)

// update takes a step against the gradient, and clears that.
func (m *model) update(rate float64) {
	count := m.terms.Count()
	for i := range m.directions {
		d, slope := &m.directions[i], float32(0)
		for set := d.first; set < d.end; set++ {
			for _, term := range d.terms {
				slope += m.gradient[int(set)*count+term]
			}
		}
		if slope == 0 {
			continue
		}
		d.square = memory*d.square + (1-memory)*slope*slope
		step := float32(rate) * d.share * slope / (float32(math.Sqrt(float64(d.square))) + damping)
		for set := d.first; set < d.end; set++ {
			for _, term := range d.terms {
				m.weights[int(set)*count+term] -= step
			}
		}
	}
	if m.average == nil {
		m.average = slices.Clone(m.weights)
	}
	for i, w := range m.weights {
		m.average[i] += (w - m.average[i]) / averaged
	}
	clear(m.gradient)
	clear(m.loaded[:])
}
