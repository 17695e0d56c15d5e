package main

// As much of WebAssembly's binary format as packing needs. The module comes from Go's linker, and is trusted.

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
)

const (
	headerBytes              = 8
	codeSection, dataSection = 10, 11

	opBlock, opIf                        = 0x02, 0x04
	opEnd, opBr, opBrIf, opBrTable       = 0x0b, 0x0c, 0x0d, 0x0e
	opCall, opCallIndirect               = 0x10, 0x11
	opLocalGet, opGlobalSet              = 0x20, 0x24
	opFirstLoad, opI64Store, opLastStore = 0x28, 0x37, 0x3e
	opI32Const, opI64Const               = 0x41, 0x42
	opF32Const, opF64Const               = 0x43, 0x44
	opPrefix                             = 0xfc

	// returnBytes is the length of a return address, which Go stores before each call. The next is a little greater.
	returnBytes = 5
	// longGap is the fewest zeros that end a data segment. Those between two functions' buckets (symbols.go) do.
	longGap = 256
)

// reader is the bytes that are still to be read.
type reader []byte

func (r *reader) take(n int) (taken []byte) {
	taken, *r = (*r)[:n], (*r)[n:]
	return taken
}

// number returns the bytes of a number in LEB128.
func (r *reader) number() []byte {
	return r.take(1 + slices.IndexFunc(*r, func(b byte) bool { return b < 0x80 }))
}

func unsigned(number []byte) int {
	value, _ := binary.Uvarint(number)
	return int(value)
}

func signed(number []byte) int64 {
	unused := max(0, 64-7*len(number))
	return int64(unsigned(number)) << unused >> unused
}

func appendSigned(to []byte, value int64) []byte {
	for ; value < -64 || value >= 64; value >>= 7 {
		to = append(to, byte(value)|0x80)
	}
	return append(to, byte(value)&0x7f)
}

// sections yields each section's id and body.
func sections(module []byte) iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for r := reader(module[headerBytes:]); len(r) > 0; {
			if id := r.take(1)[0]; !yield(id, r.take(unsigned(r.number()))) {
				return
			}
		}
	}
}

// editMemory returns a module whose first memory has been changed by edit. Its data segments are fewer:
// Go's linker leaves out every few zeros, and the headers of its 100,000 segments compress worse than the zeros do.
func editMemory(module []byte, edit func(memory []byte) error) ([]byte, error) {
	edited := slices.Clone(module[:headerBytes])
	for id, body := range sections(module) {
		if id == dataSection {
			memory := readMemory(body)
			if err := edit(memory); err != nil {
				return nil, err
			}
			body = writeMemory(memory)
		}
		edited = append(binary.AppendUvarint(append(edited, id), uint64(len(body))), body...)
	}
	return edited, nil
}

// readMemory returns the memory that a data section describes.
func readMemory(section reader) (memory []byte) {
	for range unsigned(section.number()) {
		section.take(2) // memory 0, and i32.const
		start := int(signed(section.number()))
		section.take(1) // end
		data := section.take(unsigned(section.number()))
		memory = append(memory, make([]byte, max(0, start+len(data)-len(memory)))...)
		copy(memory[start:], data)
	}
	return memory
}

// writeMemory returns a data section, which leaves out the long gaps.
func writeMemory(memory []byte) []byte {
	var segments []byte
	count := 0
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		data, after, _ := bytes.Cut(rest, make([]byte, longGap))
		segments = append(appendSigned(append(segments, 0, opI32Const), int64(len(memory)-len(rest))), opEnd)
		segments = append(binary.AppendUvarint(segments, uint64(len(data))), data...)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(binary.AppendUvarint(nil, uint64(count)), segments...)
}

// addCode appends the code section.
func (p *packer) addCode(section reader) {
	p.addNumber(nil, sizeStream, section.number())
	for len(section) > 0 {
		size := section.number()
		body := reader(section.take(unsigned(size)))
		p.addNumber(nil, sizeStream, size)
		kinds := body.number()
		p.add(kinds)
		for range unsigned(kinds) {
			p.addNumber(nil, sizeStream, body.number())
			p.add(body.take(1))
		}
		for len(body) > 0 {
			p.addInstruction(&body)
		}
	}
}

// addInstruction sends an instruction's operand to a stream if it takes many values, and else leaves it in the template.
func (p *packer) addInstruction(r *reader) {
	rest := *r
	read := func() []byte { return rest[:len(rest)-len(*r)] }
	switch op := r.take(1); {
	case op[0] >= opBlock && op[0] <= opIf, op[0] >= opLocalGet && op[0] <= opGlobalSet, op[0] == opCallIndirect, op[0] == opPrefix:
		r.number()
		p.add(read())
	case op[0] == opBr || op[0] == opBrIf:
		p.addNumber(op, labelStream, r.number())
	case op[0] == opBrTable:
		count := r.number()
		p.addNumber(op, sizeStream, count)
		for range unsigned(count) + 1 {
			p.addNumber(nil, tableStream, r.number())
		}
	case op[0] == opCall:
		p.addNumber(op, callStream, r.number())
	case op[0] >= opFirstLoad && op[0] <= opLastStore:
		r.number() // the alignment
		literal := read()
		p.addNumber(literal, offsetStream, r.number())
	case op[0] == opI32Const:
		if number := r.number(); number[0] == 0 || number[0] == 8 { // every call has both
			p.add(read())
		} else {
			p.addNumber(op, int32Stream, number)
		}
	case op[0] == opI64Const:
		number, stream := r.number(), rune(int64Stream)
		if len(number) == returnBytes && (*r)[0] == opI64Store {
			stream = returnStream
		} else if len(number) > 2 {
			stream = addressStream
		}
		p.addNumber(op, stream, number)
	case op[0] == opF32Const:
		r.take(4)
		p.add(read())
	case op[0] == opF64Const:
		r.take(8)
		p.add(read())
	default:
		p.add(op) // what is left of operands is zeros, which pass as instructions
	}
}
