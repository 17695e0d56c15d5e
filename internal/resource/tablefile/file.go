package tablefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/resource/budget"
)

// A file is a header, padded with zeros to headerSize, and then the table.
const (
	headerSize    = 4096
	magic         = "taquin table"
	formatVersion = 1
	maxName       = 200
)

// readChunk is the bytes that are read at a time: few enough to be hashed while they are in the processor's cache.
const readChunk = 256 << 10

// Why a file is not used.
var (
	ErrDamaged  = errors.New("damaged")
	ErrOutdated = errors.New("made by another version of taquin")
)

// Spec identifies a table.
type Spec struct {
	// Name says all that the contents depend on. It is part of a file name.
	Name string
	// Version rises whenever the meaning of this kind of table's bytes changes.
	Version int
	// Size is the table's length in bytes.
	Size int
}

// header is stored little-endian.
type header struct {
	Magic           [len(magic)]byte
	Format, Version uint32
	ByteOrder       [2]byte // tables are in the byte order of the machine that built them
	Size, Hash      uint64
	Name            [maxName]byte
}

func (spec Spec) header(hash uint64) []byte {
	h := header{Format: formatVersion, Version: uint32(spec.Version), Size: uint64(spec.Size), Hash: hash}
	copy(h.Magic[:], magic)
	copy(h.Name[:], spec.Name)
	binary.NativeEndian.PutUint16(h.ByteOrder[:], 1)
	page := make([]byte, headerSize)
	_, _ = binary.Encode(page, binary.LittleEndian, h) // a header fits its page
	return page
}

// parseHeader returns what a file's first page says of its table.
func parseHeader(page []byte) (spec Spec, hash uint64, err error) {
	var h header
	if _, err := binary.Decode(page, binary.LittleEndian, &h); err != nil || string(h.Magic[:]) != magic {
		return Spec{}, 0, fmt.Errorf("%w: it does not start as a table does", ErrDamaged)
	}
	if h.Format != formatVersion || binary.NativeEndian.Uint16(h.ByteOrder[:]) != 1 {
		return Spec{}, 0, ErrOutdated
	}
	name, _, _ := bytes.Cut(h.Name[:], []byte{0})
	spec = Spec{Name: string(name), Version: int(h.Version), Size: int(h.Size)}
	if spec.Size < 0 || !bytes.Equal(page, spec.header(h.Hash)) {
		return Spec{}, 0, fmt.Errorf("%w: its header makes no sense", ErrDamaged)
	}
	return spec, h.Hash, nil
}

// readHeader checks all that can be checked without reading the table, in a file of the given length.
func readHeader(file io.Reader, size int64) (Spec, uint64, error) {
	page := make([]byte, headerSize)
	if err := readPart(file, page, "header"); err != nil {
		return Spec{}, 0, err
	}
	spec, hash, err := parseHeader(page)
	if have := size - headerSize; err == nil && have != int64(spec.Size) {
		return Spec{}, 0, fmt.Errorf("%w: it holds %d bytes of a table of %d", ErrDamaged, have, spec.Size)
	}
	return spec, hash, err
}

func readPart(file io.Reader, part []byte, name string) error {
	_, err := io.ReadFull(file, part)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%w: it ends inside its %s", ErrDamaged, name)
	}
	return err
}

// readTable reads the table in a file, which must be the wanted one and whole. It hashes the copy that will be used.
func readTable(ctx context.Context, cores *budget.Cores, file io.Reader, size int64, want Spec) (*Block, error) {
	spec, hash, err := readHeader(file, size)
	switch {
	case err != nil:
		return nil, err
	case spec.Version != want.Version:
		return nil, ErrOutdated
	case spec != want:
		return nil, fmt.Errorf("%w: it holds another table", ErrDamaged)
	}
	return build(spec, func(table []byte) error {
		hasher := xxh3.New()
		for chunk := range slices.Chunk(table, readChunk) {
			if err := cores.Poll(ctx); err != nil {
				return err
			} else if err := readPart(file, chunk, "table"); err != nil {
				return err
			}
			_, _ = hasher.Write(chunk) // never fails
		}
		if hasher.Sum64() != hash {
			return fmt.Errorf("%w: its contents do not match their hash", ErrDamaged)
		}
		return nil
	})
}
