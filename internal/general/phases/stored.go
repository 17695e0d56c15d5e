package phases

// A stored chain is a line of JSON with all but its large arrays, and then those as they are.

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"slices"
)

// storedHead is a chain without its large arrays, and the lengths of those in order.
type storedHead struct {
	Chain
	Lengths []int
}

// Encode returns the chain as it is stored.
func (c *Chain) Encode() ([]byte, error) {
	var head storedHead
	var arrays []byte
	for _, p := range c.Phases {
		p.Coordinates, p.Tables = slices.Clone(p.Coordinates), slices.Clone(p.Tables)
		for i, coordinate := range p.Coordinates {
			head.Lengths = append(head.Lengths, len(coordinate.Next), len(coordinate.Hashes))
			arrays, _ = binary.Append(arrays, binary.LittleEndian, coordinate.Next) // it takes any slice of integers
			arrays, _ = binary.Append(arrays, binary.LittleEndian, coordinate.Hashes)
			p.Coordinates[i].Next, p.Coordinates[i].Hashes = nil, nil
		}
		for i, t := range p.Tables {
			head.Lengths = append(head.Lengths, len(t.Distances))
			arrays = append(arrays, t.Distances...)
			p.Tables[i].Distances = nil
		}
		head.Phases = append(head.Phases, p)
	}
	line, err := json.Marshal(head)
	return slices.Concat(line, []byte{'\n'}, arrays), err
}

// Decode reads what [Chain.Encode] returned. The chain's tables are slices of stored, since
// copying them would take much of a short time limit.
func Decode(stored []byte) (*Chain, error) {
	var head storedHead
	line, arrays, _ := bytes.Cut(stored, []byte{'\n'})
	err := json.Unmarshal(line, &head)
	next := func(width int) (array []byte) {
		if len(head.Lengths) == 0 || head.Lengths[0] < 0 || head.Lengths[0] > len(arrays)/width {
			err = errors.Join(err, io.ErrUnexpectedEOF)
			return nil
		}
		size := head.Lengths[0] * width
		array, arrays, head.Lengths = arrays[:size], arrays[size:], head.Lengths[1:]
		return array
	}
	for _, p := range head.Phases {
		for i := range p.Coordinates {
			p.Coordinates[i].Next = decodeArray[uint16](next(2), 2)
			p.Coordinates[i].Hashes = decodeArray[uint64](next(8), 8)
		}
		for i := range p.Tables {
			p.Tables[i].Distances = next(1)
		}
	}
	return &head.Chain, err
}

func decodeArray[T uint16 | uint64](data []byte, width int) []T {
	array := make([]T, len(data)/width)
	_, _ = binary.Decode(data, binary.LittleEndian, array) // the lengths agree
	return array
}
