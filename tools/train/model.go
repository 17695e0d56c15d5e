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
	average []float32
	groups  []group
	// Each set has two tables that take turns, since a beam knows a table by its address.
	tables [score.Sets][2]score.Table
	turn   [score.Sets]int
	loaded [score.Sets]bool
}

// The guess that training starts from: a linear conflict is bad, and a tile at home is
// safe only beside others that are, or beside a wall.
const guessConflict, guessHome, guessBond = 1.1, 0.4, -0.22

func newModel() *model {
	terms := score.Numbering()
	m := &model{terms: terms, weights: make([]float32, int(score.Sets)*terms.Count())}
	m.gradient, m.groups = slices.Clone(m.weights), newGroups(terms)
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

	return m
}

// fork copies the result for small boards to the other sets. Those that have no phases get the middle one.
func (m *model) fork() {
	for phase := range score.Phases {
		copy(m.of(m.average, score.Large+phase), m.of(m.average, score.Small+phase))
		copy(m.of(m.average, score.Push+phase), m.of(m.average, score.Small+phase))
	}
	for set := score.Trail; set < score.Push; set++ {
		copy(m.of(m.average, set), m.of(m.average, score.Small+score.Phases/2))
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

// averaged is about how many updates the average spans.
const averaged = 60

// update takes a step against the gradient, and clears that.
func (m *model) update(rate float64) {
	for _, g := range m.groups {
		if slices.Contains(m.loaded[g.first:g.end], true) {
			g.step(m, float32(rate))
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
