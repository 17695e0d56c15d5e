//go:build !amd64 || purego

package pdb

// Vectorised tells whether panels are probed with AVX-512.
const Vectorised = false

func (p *Panel) probe(q *Probes, n int) { p.probePortable(q, n) }
