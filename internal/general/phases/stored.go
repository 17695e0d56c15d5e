package phases

import (
	"bytes"
	"encoding/gob"
	"io"
	"slices"
)

// size returns the number of a table's entries.
func (p *Phase) size(t Table) int {
	return max(len(p.Coordinates[t.B].Hashes), len(p.Coordinates[t.A].Hashes)*t.Stride)
}

// Encode returns the chain as it is stored: a gob of all but the tables' distances, and then those as they are.
func (c *Chain) Encode() ([]byte, error) {
	var head bytes.Buffer
	parts, bare := [][]byte{nil}, Chain{Phases: slices.Clone(c.Phases)}
	for i := range bare.Phases {
		p := &bare.Phases[i]
		p.Tables = slices.Clone(p.Tables)
		for k, t := range p.Tables {
			parts, p.Tables[k].Distances = append(parts, t.Distances), nil
		}
	}
	err := gob.NewEncoder(&head).Encode(bare)
	parts[0] = head.Bytes()
	return slices.Concat(parts...), err
}

// Decode reads what [Chain.Encode] returned. The chain's tables are slices of stored, since
// copying them would take much of a short time limit.
func Decode(stored []byte) (*Chain, error) {
	c, rest := new(Chain), bytes.NewBuffer(stored)
	if err := gob.NewDecoder(rest).Decode(c); err != nil {
		return nil, err
	}
	for i := range c.Phases {
		p := &c.Phases[i]
		for k, t := range p.Tables {
			if rest.Len() < p.size(t) {
				return nil, io.ErrUnexpectedEOF
			}
			p.Tables[k].Distances = rest.Next(p.size(t))
		}
	}
	return c, nil
}
