package main

// Go's WebAssembly compresses badly as it stands: it has a few patterns of instructions, each time
// with other operands, and gzip finds only exact repeats. So the module is written as a list of
// templates, which are patterns with holes, and each kind of hole is filled from a stream of its own.
//
// A packed module is gzip of: its size and those of the streams, in 32 bits each, and then the streams.
// internal/app/wasm/engine/unpack.js reads it. It knows no instruction, only templates.

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"slices"
)

// The streams. Numbers in them are LEB128, as in WebAssembly.
const (
	templateStream = iota // how many there are; then each one's length and items
	tokenStream           // the templates in use, in order; a byte of 255 is added to the next
	runStream             // a length, a stride and so many bytes, of which those at multiples of the stride come first

	returnStream // these two hold signed differences from the number before
	tableStream

	sizeStream // these hold the numbers as they are
	offsetStream
	frameStream // the offsets of loads whose address is a local, which is most often the stack pointer
	localStream
	callStream
	labelStream
	int32Stream
	int64Stream
	addendStream
	addressStream
	streams
)

const (
	// hole plus a stream is a template's item that is filled from that stream. Those below are bytes.
	hole = 256
	// mergers is how many templates are made by joining two others. More gain nothing.
	mergers = 250
	// runBytes is the length of the runs of data, for each of which a stride is chosen.
	runBytes = 32 << 10
)

// packer gathers a module's templates and streams.
type packer struct {
	streams   [streams][]byte
	last      [streams]int64 // the number before, in a stream of differences
	templates [][]rune
	known     map[string]int32
	tokens    []int32
}

// pack returns a module in the packed form.
func pack(module []byte) []byte {
	p := &packer{known: map[string]int32{}}
	p.addRun(module[:headerBytes])
	for id, body := range sections(module) {
		head := binary.AppendUvarint([]byte{id}, uint64(len(body)))
		p.addRun(head)
		if id == codeSection {
			p.addCode(body)
			continue
		}
		for run := range slices.Chunk(body, runBytes) {
			p.addRun(run)
		}
	}
	for range mergers {
		p.mergeCommonestPair()
	}
	p.writeTemplates()

	header := binary.LittleEndian.AppendUint32(nil, uint32(len(module)))
	for _, stream := range p.streams {
		header = binary.LittleEndian.AppendUint32(header, uint32(len(stream)))
	}
	return compress(gzip.BestCompression, append([][]byte{header}, p.streams[:]...)...)
}

// addCode appends the code section.
func (p *packer) addCode(section reader) {
	rest := section
	p.addNumber(nil, sizeStream, rest.number())
	for f := range functionsOf(section) {
		size := rest.number()
		rest.take(unsigned(size))
		p.addNumber(nil, sizeStream, size)
		locals := reader(f.locals)
		p.add(locals.number())
		for len(locals) > 0 {
			p.addNumber(nil, sizeStream, locals.number())
			p.add(locals.take(1))
		}
		for i, instruction := range f.instructions {
			before, after := f.instructions[max(i-1, 0)], f.instructions[min(i+1, len(f.instructions)-1)]
			p.addInstruction(before[0], instruction, after[0])
		}
	}
}

// addInstruction sends an instruction's operand to a stream if it takes many values, and else leaves it in the template.
// It is given the opcodes on both sides too. Each case is here because it made the packed engine smaller.
func (p *packer) addInstruction(before byte, instruction []byte, after byte) {
	opcode, operands := instruction[:1], reader(instruction[1:])
	switch op := opcode[0]; {
	case op == opBr || op == opBrIf:
		p.addNumber(opcode, labelStream, operands)
	case op == opBrTable:
		p.addNumber(opcode, sizeStream, operands.number())
		for len(operands) > 0 {
			p.addNumber(nil, tableStream, operands.number())
		}
	case op == opCall:
		p.addNumber(opcode, callStream, operands)
	case op >= opFirstLoad && op <= opLastStore:
		head := instruction[:1+len(operands.number())] // with the alignment
		switch {
		case slices.Contains([]byte{0, 8, 16}, operands[0]):
			p.add(instruction)
		case op < opFirstStore && before == opLocalGet:
			p.addNumber(head, frameStream, operands)
		default:
			p.addNumber(head, offsetStream, operands)
		}
	case op >= opLocalGet && op <= opLocalTee && operands[0] > 1: // the first two are the case and the stack pointer
		p.addNumber(opcode, localStream, operands)
	case op == opI32Const && operands[0] != 0 && operands[0] != 8: // every call has both
		p.addNumber(opcode, int32Stream, operands)
	case op == opI64Const && len(operands) == returnBytes && after == opI64Store:
		p.addNumber(opcode, returnStream, operands)
	case op == opI64Const && len(operands) > 2:
		p.addNumber(opcode, addressStream, operands)
	case op == opI64Const && operands[0] > 1 && after == opI64Add:
		p.addNumber(opcode, addendStream, operands)
	case op == opI64Const && operands[0] > 1:
		p.addNumber(opcode, int64Stream, operands)
	default:
		p.add(instruction)
	}
}

// add appends a use of the template that has some bytes and then some holes.
func (p *packer) add(literal []byte, holes ...rune) {
	items := make([]rune, 0, 16)
	for _, b := range literal {
		items = append(items, rune(b))
	}
	for _, stream := range holes {
		items = append(items, hole+stream)
	}
	token, ok := p.known[string(items)]
	if !ok {
		token = int32(len(p.templates))
		p.known[string(items)], p.templates = token, append(p.templates, slices.Clone(items))
	}
	p.tokens = append(p.tokens, token)
}

// addNumber appends some bytes, and a number that goes to a stream.
func (p *packer) addNumber(literal []byte, stream rune, number []byte) {
	if stream == returnStream || stream == tableStream {
		if value := signed(number); bytes.Equal(number, appendSigned(nil, value)) {
			number, p.last[stream] = appendSigned(nil, value-p.last[stream]), value
		} else {
			stream = labelStream // it would not come back in the same bytes
		}
	}
	p.add(literal, stream)
	p.streams[stream] = append(p.streams[stream], number...)
}

// addRun appends bytes that are not code. A table of words compresses better with the
// first bytes of all its words together, then the second bytes, and so on.
func (p *packer) addRun(run []byte) {
	var best []byte
	least := 0
	for _, stride := range []int{1, 2, 4, 8, 12, 24, 32, 84} {
		written := appendSigned(appendSigned(nil, int64(len(run))), int64(stride))
		for first := range stride {
			for i := first; i < len(run); i += stride {
				written = append(written, run[i])
			}
		}
		if size := len(compress(gzip.DefaultCompression, written)); best == nil || size < least {
			best, least = written, size
		}
	}
	p.add(nil, runStream)
	p.streams[runStream] = append(p.streams[runStream], best...)
}

// mergeCommonestPair makes one template of the two that follow each other most often: a step of byte pair encoding.
func (p *packer) mergeCommonestPair() {
	n := int32(len(p.templates))
	counts := make([]int32, n*n)
	for i := 1; i < len(p.tokens); i++ {
		counts[p.tokens[i-1]*n+p.tokens[i]]++
	}
	pair := int32(slices.Index(counts, slices.Max(counts)))
	if counts[pair] < 2 {
		return
	}
	p.templates = append(p.templates, slices.Concat(p.templates[pair/n], p.templates[pair%n]))
	merged := p.tokens[:0]
	for i := 0; i < len(p.tokens); i++ {
		if i+1 < len(p.tokens) && p.tokens[i]*n+p.tokens[i+1] == pair {
			merged, i = append(merged, n), i+1
		} else {
			merged = append(merged, p.tokens[i])
		}
	}
	p.tokens = merged
}

// writeTemplates numbers the templates, the commonest first, and fills their stream and that of the tokens.
func (p *packer) writeTemplates() {
	uses, order, rank := make([]int, len(p.templates)), make([]int, len(p.templates)), make([]int, len(p.templates))
	for _, token := range p.tokens {
		uses[token]++
	}
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(uses[b], uses[a]) })
	list := appendSigned(nil, int64(len(order)))
	for i, template := range order {
		rank[template], list = i, appendSigned(list, int64(len(p.templates[template])))
		for _, item := range p.templates[template] {
			list = appendSigned(list, int64(item))
		}
	}
	var tokens []byte
	for _, token := range p.tokens {
		tokens = append(append(tokens, bytes.Repeat([]byte{255}, rank[token]/255)...), byte(rank[token]%255))
	}
	p.streams[templateStream], p.streams[tokenStream] = list, tokens
}

// compress returns the parts as one gzip file, each in blocks of its own.
func compress(level int, parts ...[]byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, level) // the level is valid, and a buffer takes every write
	for _, part := range parts {
		_, _ = w.Write(part)
		_ = w.Flush()
	}
	_ = w.Close()
	return packed.Bytes()
}
