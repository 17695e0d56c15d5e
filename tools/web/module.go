package main

// As much of WebAssembly's binary format as the build needs. The module comes from Go's linker, and is trusted.

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
)

const (
	headerBytes              = 8
	codeSection, dataSection = 10, 11

	opBlock, opLoop, opIf              = 0x02, 0x03, 0x04
	opEnd, opBr, opBrIf, opBrTable     = 0x0b, 0x0c, 0x0d, 0x0e
	opCall, opCallIndirect             = 0x10, 0x11
	opLocalGet, opLocalSet, opLocalTee = 0x20, 0x21, 0x22
	opGlobalSet                        = 0x24
	opFirstLoad, opFirstStore          = 0x28, 0x36
	opI64Store, opLastStore            = 0x37, 0x3e
	opI32Const, opI64Const             = 0x41, 0x42
	opF32Const, opF64Const             = 0x43, 0x44
	opI64Add                           = 0x7c
	opPrefix                           = 0xfc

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

// sized puts a body's length before it.
func sized(body []byte) []byte { return append(binary.AppendUvarint(nil, uint64(len(body))), body...) }

// function is the code of one function.
type function struct {
	locals       []byte
	instructions [][]byte
}

// functionsOf yields the functions of a code section.
func functionsOf(section reader) iter.Seq[function] {
	return func(yield func(function) bool) {
		for range unsigned(section.number()) {
			body := reader(section.take(unsigned(section.number())))
			whole := body
			for range unsigned(body.number()) {
				body.number() // so many locals
				body.take(1)  // of this type
			}
			f := function{locals: whole[:len(whole)-len(body)]}
			for len(body) > 0 {
				f.instructions = append(f.instructions, body.instruction())
			}
			if !yield(f) {
				return
			}
		}
	}
}

func (f function) bytes() []byte { return slices.Concat(f.locals, slices.Concat(f.instructions...)) }

// instruction returns an opcode with its operands. Operands that are always 0 pass as instructions of their own.
func (r *reader) instruction() []byte {
	whole := *r
	switch op := r.take(1)[0]; {
	case op >= opBlock && op <= opIf, op >= opLocalGet && op <= opGlobalSet, op == opBr, op == opBrIf,
		op == opCall, op == opCallIndirect, op == opI32Const, op == opI64Const, op == opPrefix:
		r.number()
	case op == opBrTable:
		for range unsigned(r.number()) + 1 {
			r.number()
		}
	case op >= opFirstLoad && op <= opLastStore:
		r.number() // the alignment
		r.number()
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	}
	return whole[:len(whole)-len(*r)]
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

// writeMemory returns a data section that leaves out only the long gaps. Go's linker leaves
// out every few zeros, and the headers of its 100,000 segments compress worse than the zeros do.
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
