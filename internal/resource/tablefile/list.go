package tablefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/taquin/taquin/internal/resource/atomicfile"
)

// ErrUnfinished describes what a build that is running, or was killed, has written.
var ErrUnfinished = errors.New("unfinished")

// Entry is one table's file in a store.
type Entry struct {
	Name  string
	Bytes int64
	// Spec is what the header says, if Err is nil. The hash is not checked.
	Spec Spec
	Err  error
	// Foreign tells that nothing but its ending shows the file to be the store's. It is a link,
	// or a table under another name, or it does not start as a table does. The cap never drops it.
	Foreign bool

	path    string
	written time.Time
}

// List returns the store's tables by name. Other files in the folder are not its business.
func (s *Store) List() ([]Entry, error) {
	if s.dirErr != nil {
		return nil, s.dirErr
	}
	files, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Entry
	for _, file := range files {
		whole, partial := atomicfile.CutPartial(file.Name())
		name, ok := strings.CutSuffix(whole, tableSuffix)
		info, err := file.Info()
		if !ok || err != nil || !info.Mode().IsRegular() && info.Mode().Type() != fs.ModeSymlink {
			continue
		}
		e := Entry{Name: name, Bytes: info.Size(), path: filepath.Join(s.dir, file.Name()), written: info.ModTime()}
		if partial {
			e.Err = ErrUnfinished
		} else {
			e.Spec, e.Err = s.describe(name)
		}
		e.Foreign = !info.Mode().IsRegular() || e.Err != nil && !startsAsTable(e.path)
		if e.Err == nil && e.Spec.Name != name {
			e.Err = fmt.Errorf("%w: it holds another table", ErrDamaged)
			e.Foreign = true
		}
		entries = append(entries, e)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, nil
}

// startsAsTable reports whether a file has the magic, or is a write that was killed before its first byte.
func startsAsTable(path string) bool {
	start, err := atomicfile.Read(path, int64(len(magic)))
	_, partial := atomicfile.CutPartial(path)
	return err == nil && (string(start) == magic || partial && len(start) == 0)
}

// Remove deletes a listed table. Processes that have read it go on using their copy.
func (s *Store) Remove(ctx context.Context, e Entry) error {
	if s.drop(e) {
		return nil
	}
	if errors.Is(e.Err, ErrUnfinished) { // its writer may be at work
		unlock, err := s.files.Lock(ctx, e.Name)
		if err != nil {
			return err
		}
		defer unlock()
	}
	return remove(e.path)
}
