//go:build !purego

package pdb

import "golang.org/x/sys/cpu"

// Vectorised tells whether panels are probed with AVX-512.
var Vectorised = cpu.X86.HasAVX512F && cpu.X86.HasAVX512CD && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VPOPCNTDQ

var scalar = cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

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
		for ; n%PanelSize != 0; n++ { // the spare lanes repeat the first probe
			q.Entries[n], q.From[n], q.To[n] = q.Entries[0], q.From[0], q.To[0]
		}
		probeAVX512(p, q, n, &rankTerms)
	case scalar:
		probeBMI2(p, q, n)
	default:
		p.probePortable(q, n)
	}
}

//go:noescape
func probeBMI2(p *Panel, q *Probes, n int)

//go:noescape
func probeAVX512(p *Panel, q *Probes, n int, terms *[MaxTiles][32]uint32)
