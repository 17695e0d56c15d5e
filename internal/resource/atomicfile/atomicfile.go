// Package atomicfile replaces files in one step, so that a reader, or a process
// that is killed, finds the old file or the new, and never a part of one.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// Options says how a file is written.
type Options struct {
	// Private keeps the file from other users.
	Private bool
	// Sync waits for the disk, so that the file outlasts a power cut too.
	Sync bool
}

// Write replaces a file by the parts, end to end, and makes its folder if need be.
// Any number of processes may write the same file at once, and the last one wins.
func Write(path string, options Options, parts ...[]byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	partial := fmt.Sprintf("%s.partial%d", path, rand.Uint64())
	err := create(partial, options, parts)
	if err == nil {
		err = retry(renameIsBlocked, func() error { return os.Rename(partial, path) })
	}
	if err != nil {
		_ = os.Remove(partial) // the first error is the one to report
		return err
	}
	if options.Sync {
		syncFolder(dir)
	}
	return nil
}

func create(path string, options Options, parts [][]byte) error {
	mode := fs.FileMode(0o666)
	if options.Private {
		mode = 0o600
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if err == nil {
			_, err = file.Write(part)
		}
	}
	if err == nil && options.Sync {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// syncFolder makes a rename outlast a power cut, where that can be done: Windows and some file systems refuse.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// CutPartial reports whether a name is that of a write which is under way or was killed.
// If so it returns the name that the file was to get, and otherwise the name itself.
func CutPartial(name string) (target string, partial bool) {
	target, partial = strings.CutSuffix(strings.TrimRight(name, "0123456789"), ".partial")
	if !partial {
		return name, false
	}
	return target, true
}

// Open opens a file that another process may be replacing.
func Open(path string) (file *os.File, err error) {
	err = retry(openIsBlocked, func() error {
		file, err = os.Open(path)
		return err
	})
	return file, err
}

// Read returns up to limit bytes of a file that another process may be replacing.
func Read(path string, limit int64) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}
