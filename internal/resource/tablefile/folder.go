package tablefile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	tableSuffix   = ".table"
	partialSuffix = ".partial"
	lockSuffix    = ".lock"
)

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
	f, err := os.Open(d.path(name))
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, f.Close())
	}
	return f, info.Size(), nil
}

// Write publishes by rename. There is no sync: what a crash tears fails its hash, and is built again.
func (d folder) Write(name string, parts ...[]byte) error {
	partial := d.path(name) + partialSuffix
	f, err := os.Create(partial)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if err == nil {
			_, err = f.Write(part)
		}
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(partial, d.path(name))
	}
	if err != nil {
		_ = os.Remove(partial) // the first error is the one to report
	}
	return err
}

func (d folder) Remove(name string) error { return remove(d.path(name)) }

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Lock takes a lock that the system drops if the process dies.
// The lock's empty file stays: removing it would let two processes hold it.
func (d folder) Lock(ctx context.Context, name string) (unlock func(), err error) {
	dir := filepath.Join(string(d), "locks")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, name+lockSuffix), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}
