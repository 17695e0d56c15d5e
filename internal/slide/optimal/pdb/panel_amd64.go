//go:build !purego

package pdb

import "golang.org/x/sys/cpu"

// Vectorised tells whether panels are probed with AVX-512.
var Vectorised = cpu.X86.HasAVX512F && cpu.X86.HasAVX512CD && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VPOPCNTDQ

var hasAVX2 = cpu.X86.HasAVX2

// rankTerms has what the i-th lowest cell of a set adds to its rank, by the leading
// zeros of that cell's bit. No cell has none, so entry 0 serves for the 32 of no bit at all.
var rankTerms = func() (terms [MaxTiles][32]uint32) {
	for i := range terms {
		for cell := range MaxCells {
			terms[i][31-cell] = choose[cell][i+1]
		}
	}
	return terms
}()

func (p *Panel) probe(q *Probes, n int) {
	switch {
	case Vectorised:
		probeAVX512(p, q, q.pad(n), &rankTerms)
	case hasAVX2:
		p.probeAVX2(q, n)
	default:
		p.probePortable(q, n)
	}
}

// pad repeats the first of n probes until they fill whole vectors, and returns their new number.
func (q *Probes) pad(n int) int {
	for ; n%PanelSize != 0; n++ {
		q.Entries[n], q.From[n], q.To[n] = q.Entries[0], q.From[0], q.To[0]
	}
	return n
}

// probeAVX2 takes half a ring at a time, and settles each half while the words of the next are on their way.
func (p *Panel) probeAVX2(q *Probes, n int) {
	const half = ring / 2
	n = q.pad(n)
	for at := 0; at < n+half; at += half {
		if at < n {
			locateAVX2(p, q, at, min(half, n-at))
		}
		if at > 0 {
			settleAVX2(q, at-half, min(half, n-at+half))
		}
	}
}

// locateAVX2 makes n slides from a place on, and prefetches their words.
//
//go:noescape
func locateAVX2(p *Panel, q *Probes, first, n int)

//go:noescape
func settleAVX2(q *Probes, first, n int)

//go:noescape
func probeAVX512(p *Panel, q *Probes, n int, terms *[MaxTiles][32]uint32)
