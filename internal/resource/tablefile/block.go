// Package tablefile keeps large tables: in memory outside the Go heap, and on
// disk in files that are versioned, hashed, and published by rename. A file is
// read into the process's own memory, so nothing that befalls it later can change an answer.
package tablefile

import (
	"fmt"
	"runtime"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// mapFrom is the size from which a block is worth a mapping of its own.
const mapFrom = 1 << 20

// Block is memory that is given back at once by Free, not when the collector
// gets to it, so that a memory cap holds.
type Block struct {
	Bytes   []byte
	mapping mmap.MMap
}

// Alloc returns size zeroed bytes, aligned to 8, on huge pages where the system has them.
func Alloc(size int) (*Block, error) {
	if size < mapFrom || runtime.GOARCH == "wasm" {
		words := make([]uint64, size/8+1)
		return &Block{Bytes: unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), size)}, nil
	}
	const hugePage = 2 << 20 // Linux aligns a mapping only if its size is a multiple
	// Unix gives huge pages to private memory, which is what COPY means there. Windows
	// would charge copy-on-write memory twice: for the mapping, and for the copy of each page.
	access := mmap.COPY
	if runtime.GOOS == "windows" {
		access = mmap.RDWR
	}
	mapping, err := mmap.MapRegion(nil, (size+hugePage-1)&^(hugePage-1), access, mmap.ANON, 0)
	if err != nil {
		return nil, fmt.Errorf("allocating %d bytes: %w", size, err)
	}
	adviseHugePages(mapping)
	return &Block{Bytes: mapping[:size], mapping: mapping}, nil
}

// Free releases the memory. No slice of it may be used afterwards.
func (b *Block) Free() {
	if b.mapping != nil {
		_ = b.mapping.Unmap() // fails only for memory that is not mapped
	}
	*b = Block{}
}

// View returns bytes as a slice of T, which must hold no pointers.
func View[T any](bytes []byte) []T {
	var t T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), len(bytes)/int(unsafe.Sizeof(t)))
}
