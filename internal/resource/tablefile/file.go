package tablefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/edsrzf/mmap-go"
	"github.com/zeebo/xxh3"
)

// A file is a header, padded with zeros to headerSize, and then the table.
const (
	headerSize    = 4096
	magic         = "taquin table"
	formatVersion = 1
	maxName       = 200
)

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

// readHeader checks all that can be checked without reading the table.
func readHeader(f *os.File) (Spec, uint64, error) {
	page := make([]byte, headerSize)
	if _, err := io.ReadFull(f, page); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return Spec{}, 0, fmt.Errorf("%w: it ends inside its header", ErrDamaged)
	} else if err != nil {
		return Spec{}, 0, err
	}
	spec, hash, err := parseHeader(page)
	if err != nil {
		return Spec{}, 0, err
	}
	info, err := f.Stat()
	if err != nil {
		return Spec{}, 0, err
	}
	if have := info.Size() - headerSize; have != int64(spec.Size) {
		return Spec{}, 0, fmt.Errorf("%w: it holds %d bytes of a table of %d", ErrDamaged, have, spec.Size)
	}
	return spec, hash, nil
}

// mapFile maps the table in a file, which must be the wanted one and whole.
func mapFile(path string, want Spec) (*Block, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	spec, hash, err := readHeader(f)
	switch {
	case err != nil:
		return nil, err
	case spec.Version != want.Version:
		return nil, ErrOutdated
	case spec != want:
		return nil, fmt.Errorf("%w: it holds another table", ErrDamaged)
	}
	mapping, err := mmap.MapRegion(f, headerSize+spec.Size, mmap.RDONLY, 0, 0)
	if err != nil {
		return nil, err
	}
	adviseHugePages(mapping)
	b := &Block{Bytes: mapping[headerSize:], mapping: mapping}
	if xxh3.Hash(b.Bytes) != hash {
		b.Free()
		return nil, fmt.Errorf("%w: its contents do not match their hash", ErrDamaged)
	}
	return b, nil
}

// writeFile publishes a table by rename; the caller holds its lock. There is no
// sync: what a crash tears fails its hash, and is built again.
func writeFile(path string, spec Spec, table []byte) error {
	partial := path + partialSuffix
	f, err := os.Create(partial)
	if err != nil {
		return err
	}
	// Writes of whole aligned huge pages let the page cache keep the file in such pages.
	first := min(len(table), 2<<20-headerSize)
	if _, err = f.Write(append(spec.header(xxh3.Hash(table)), table[:first]...)); err == nil {
		_, err = f.Write(table[first:])
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial) // the first error is the one to report
	}
	return err
}
