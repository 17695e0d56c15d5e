package tablefile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/taquin/taquin/internal/resource/atomicfile"
)

const tableSuffix = ".table"

// Files is where a store keeps each table's file, under the table's name. The store checks all that it reads.
type Files interface {
	// Open returns a file and its length, or [fs.ErrNotExist].
	Open(name string) (file io.ReadCloser, size int64, err error)
	// Write replaces a file by the parts, end to end. The caller holds the name's lock.
	Write(name string, parts ...[]byte) error
	// Remove deletes a file, if it is there.
	Remove(name string) error
	// Lock waits until nobody else is building the table.
	Lock(ctx context.Context, name string) (unlock func(), err error)
}

// folder is [Files] on a disk, which any number of processes may share.
type folder string

func (d folder) path(name string) string { return filepath.Join(string(d), name+tableSuffix) }

func (d folder) Open(name string) (io.ReadCloser, int64, error) {
	f, err := atomicfile.Open(d.path(name))
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, f.Close())
	}
	return f, info.Size(), nil
}

// Write does not wait for the disk: what a power cut tears fails its hash, and is built again.
func (d folder) Write(name string, parts ...[]byte) error {
	return atomicfile.Write(d.path(name), atomicfile.Options{}, parts...)
}

func (d folder) Remove(name string) error { return remove(d.path(name)) }

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
