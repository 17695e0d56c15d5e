package main

// A fifth of a Go program's download is its symbol table, which the linker's -s leaves in, since the runtime reads it.
// Most of it serves only to print a stack. This file takes that part out, so the report of a panic
// names functions, but no files, lines or arguments. The layouts are those of runtime/symtab.go.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"regexp"
	"slices"
)

// strippedRelease is the release of Go whose layouts this file knows. Another one's program keeps its whole table.
const strippedRelease = "go1.26"

// tableMagic begins the table of a program with pointers of 8 bytes.
const tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// span is a slice in the program's memory.
type span struct{ Start, Len, Cap uint64 }

func (s span) in(memory []byte) []byte { return memory[s.Start:][:s.Len] }

// moduleData is the start of runtime.moduledata.
type moduleData struct {
	Header                               uint64
	Names, Units, Files, Values, Records span
	Index                                span // its length counts entries: one for each function, and one for the end
	Buckets                              uint64
	Others                               [20]uint64
	Blobs                                uint64
}

// recordHead is runtime._func. Offsets into moduleData.Values follow it, and then offsets from moduleData.Blobs.
type recordHead struct {
	Entry, Name, Args, DeferReturn uint32
	FrameSizes, Files, Lines       uint32
	Values, Unit, StartLine        uint32
	ID, Flag, _, Blobs             uint8
}

// record is what is kept of a function. All have one size, so that their columns compress well.
type record struct {
	Head   recordHead
	Values [5]uint32
	Blobs  [5]uint32
}

// The collector and panics need these of a record's values and blobs. internal/abi/symtab.go numbers them.
var (
	keptValues = []int{1, 4}       // the index of the stack map, and the operands of a failed bounds check
	keptBlobs  = []int{0, 1, 2, 4} // the pointers in arguments, in locals and in stack objects, and open-coded defers
)

const (
	noBlob                            = ^uint32(0)
	tableHeaderBytes, indexEntryBytes = 72, 8
	// The linker writes 16 buckets for each function, which lead into the index. The runtime reads only the first.
	bucketBytes, bucketsPerFunction = 20, 16
)

// typeArguments are printed as [...] in any case.
var typeArguments = regexp.MustCompile(`\[.*\]`)

// stripSymbols rewrites the symbol table in a program's memory.
func stripSymbols(memory []byte) error {
	data, place, err := findModuleData(memory)
	if err != nil {
		return err
	}
	functions := readSymbols(memory, data)
	s := stripper{
		memory: memory, data: data, blobEnds: blobEnds(functions, uint32(data.Buckets-data.Blobs)),
		names: newTable("\x00"), values: newTable("\x00"), blobs: newTable(""),
	}
	// The index has each function's number and the offset of its record. The records follow it.
	records := slices.Clone(data.Records.in(memory)[:indexEntryBytes*data.Index.Len])
	for i, f := range functions {
		binary.LittleEndian.PutUint32(records[indexEntryBytes*i+4:], uint32(len(records)))
		records, _ = binary.Append(records, binary.LittleEndian, s.strip(f)) // its size is fixed
	}
	for i := range len(functions) - 1 { // the last has fewer buckets
		buckets := memory[data.Buckets:][i*bucketsPerFunction*bucketBytes:]
		clear(buckets[bucketBytes : bucketsPerFunction*bucketBytes])
	}

	var parts []byte
	start := data.Names.Start
	add := func(part []byte) span {
		added := span{start + uint64(len(parts)), uint64(len(part)), uint64(len(part))}
		parts = append(parts, padded(part)...)
		return added
	}
	data.Names, data.Values, data.Records = add(s.names.content), add(s.values.content), add(records)
	data.Index.Start, data.Blobs = data.Records.Start, add(s.blobs.content).Start
	if start+uint64(len(parts)) > data.Buckets {
		return errors.New("the stripped symbol table is larger than the whole one")
	}
	clear(memory[start:data.Buckets])
	copy(memory[start:], parts)
	_, err = binary.Encode(place, binary.LittleEndian, data)
	return err
}

// stripper gathers what the stripped records point to.
type stripper struct {
	memory               []byte
	data                 moduleData
	blobEnds             map[uint32]uint32
	names, values, blobs *table
}

func (s *stripper) strip(f symbol) record {
	name, _, _ := bytes.Cut(s.data.Names.in(s.memory)[f.Name:], []byte{0})
	name = typeArguments.ReplaceAll(bytes.TrimPrefix(name, []byte(module+"/")), []byte("[...]"))
	var r record
	r.Head = recordHead{
		Entry: f.Entry, Name: s.names.add(append(name, 0)), Args: f.Args, DeferReturn: f.DeferReturn, FrameSizes: s.keepValues(f.FrameSizes),
		ID: f.ID, Flag: f.Flag, Values: uint32(len(r.Values)), Blobs: uint8(len(r.Blobs)),
	}
	for kind, offset := range f.values {
		if slices.Contains(keptValues, kind) {
			r.Values[kind] = s.keepValues(offset)
		}
	}
	for kind := range r.Blobs {
		r.Blobs[kind] = noBlob
		if kind < len(f.blobs) && f.blobs[kind] != noBlob && slices.Contains(keptBlobs, kind) {
			offset := f.blobs[kind]
			r.Blobs[kind] = s.blobs.add(padded(s.memory[s.data.Blobs:][offset:s.blobEnds[offset]]))
		}
	}
	return r
}

// keepValues copies a list of values by program counter: pairs of numbers, up to a zero that is not the first. Offset 0 is no list.
func (s *stripper) keepValues(offset uint32) uint32 {
	if offset == 0 {
		return 0
	}
	list := s.data.Values.in(s.memory)[offset:]
	rest := reader(list)
	for first := true; first || rest[0] != 0; first = false {
		rest.number()
		rest.number()
	}
	return s.values.add(list[:len(list)-len(rest)+1])
}

// padded returns a copy that is a whole number of 32-bit words long.
func padded(part []byte) []byte { return slices.Concat(part, make([]byte, -len(part)&3)) }

// findModuleData finds the pointers to the table and its names, and returns the memory from there on too.
func findModuleData(memory []byte) (data moduleData, place []byte, err error) {
	header := bytes.Index(memory, []byte(tableMagic))
	names := binary.LittleEndian.AppendUint64(nil, uint64(header+tableHeaderBytes))
	at := bytes.Index(memory, append(binary.LittleEndian.AppendUint64(nil, uint64(header)), names...))
	if header >= 0 && at >= 0 {
		place = memory[at:]
		_, err = binary.Decode(place, binary.LittleEndian, &data)
	}
	recordsEnd := data.Records.Start + data.Records.Len
	if err != nil || data.Index.Start != data.Records.Start || data.Blobs < recordsEnd || data.Buckets <= data.Blobs {
		return data, nil, errors.New("the program's symbol table is not laid out as expected")
	}
	return data, place, nil
}

// symbol is a record as the linker wrote it.
type symbol struct {
	recordHead
	values, blobs []uint32
}

func readSymbols(memory []byte, data moduleData) []symbol {
	all := data.Records.in(memory)
	functions := make([]symbol, data.Index.Len-1)
	for i := range functions {
		f, from := &functions[i], bytes.NewReader(all[binary.LittleEndian.Uint32(all[indexEntryBytes*i+4:]):])
		_ = binary.Read(from, binary.LittleEndian, &f.recordHead) // the linker is trusted
		f.values, f.blobs = make([]uint32, f.Values), make([]uint32, f.Blobs)
		_ = binary.Read(from, binary.LittleEndian, f.values)
		_ = binary.Read(from, binary.LittleEndian, f.blobs)
	}
	return functions
}

// blobEnds maps each blob's offset to that of the next, since no blob tells its size.
func blobEnds(functions []symbol, end uint32) map[uint32]uint32 {
	ends := map[uint32]uint32{}
	for _, f := range functions {
		for _, offset := range f.blobs {
			ends[offset] = end
		}
	}
	delete(ends, noBlob)
	starts := slices.Sorted(maps.Keys(ends))
	for i, next := range starts[1:] {
		ends[starts[i]] = next
	}
	return ends
}

// table holds each of its entries once.
type table struct {
	content []byte
	offsets map[string]uint32
}

func newTable(start string) *table {
	return &table{content: []byte(start), offsets: map[string]uint32{}}
}

func (t *table) add(entry []byte) uint32 {
	if _, known := t.offsets[string(entry)]; !known {
		t.offsets[string(entry)] = uint32(len(t.content))
		t.content = append(t.content, entry...)
	}
	return t.offsets[string(entry)]
}
