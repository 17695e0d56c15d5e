package kernel

import "bytes"

// brood makes children with their readings, many at a time, so that the cache misses of their look-ups overlap.
type brood struct {
	*Space
	estimators []*Estimator
	// states and readings hold those of each child in turn. The readings are right after [brood.settle].
	states   []byte
	readings []reading
	probes   []probe
}

// probe is a look-up that is under way.
type probe struct {
	*lookup
	rank, bit uint32
	reading   int32 // the one that it changes
	blank     byte
}

// read returns the readings of a state that has no parent.
func (b *brood) read(at state) (readings []reading) {
	for _, e := range b.estimators {
		readings = append(readings, e.read(at))
	}
	return readings
}

func (b *brood) reset() { b.states, b.readings = b.states[:0], b.readings[:0] }

// child returns the state and the readings of the i-th.
func (b *brood) child(i int) (state, []reading) {
	return b.states[i*len(b.start):][:len(b.start)], b.readings[i*len(b.estimators):][:len(b.estimators)]
}

// add makes the child that an edge leads to from a parent.
func (b *brood) add(parent state, readings []reading, e uint16) {
	first := len(b.readings)
	for _, r := range readings { //nolint:staticcheck // they are too few for a call of memmove
		b.readings = append(b.readings, r)
	}
	b.states = append(b.states, parent...)
	at := b.states[len(b.states)-len(parent):]
	for _, st := range b.edges[e].steps {
		slot, to := bytes.IndexByte(at, st.to), at[b.blankSlot]
		b.slide(at, slot, st.to)
		if slot < 0 {
			continue
		}
		for i, estimator := range b.estimators {
			t := &estimator.terms[slot]
			if t.lookup == nil {
				b.readings[first+i].slides += int32(t.costs[to] - t.costs[st.to])
				continue
			}
			rank, bit := t.lookup.place(at)
			b.probes = append(b.probes, probe{t.lookup, rank, bit, int32(first + i), st.to})
		}
	}
}

// settle finishes the look-ups. Each loop waits for one table.
func (b *brood) settle() {
	for i := range b.probes {
		p := &b.probes[i]
		p.bit += uint32(p.block(p.rank, p.blank) * p.blockBits)
	}
	for i := range b.probes {
		p := &b.probes[i]
		p.bit = uint32(p.table[p.bit/8]) >> (p.bit % 8) & 1
	}
	for i := range b.probes {
		p := &b.probes[i]
		r := &b.readings[p.reading]
		down := min(1, (-p.bit^r.phases)&p.phase)
		r.slides += 1 - 2*int32(down)
		r.phases = r.phases&^p.phase | -(p.bit^p.rank>>colourBit)&p.phase
	}
	b.probes = b.probes[:0]
}
