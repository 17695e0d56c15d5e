package tablefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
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
		whole, partial := strings.CutSuffix(file.Name(), partialSuffix)
		name, ok := strings.CutSuffix(whole, tableSuffix)
		info, err := file.Info()
		if !ok || err != nil || info.IsDir() {
			continue
		}
		e := Entry{Name: name, Bytes: info.Size(), Err: ErrUnfinished}
		if !partial {
			if e.Spec, e.Err = s.describe(name); e.Err == nil && e.Spec.Name != name {
				e.Err = fmt.Errorf("%w: it holds another table", ErrDamaged)
			}
		}
		entries = append(entries, e)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, nil
}

// Remove deletes a listed table. Processes that have read it go on using their copy.
func (s *Store) Remove(ctx context.Context, e Entry) error {
	if !errors.Is(e.Err, ErrUnfinished) {
		return s.files.Remove(e.Name)
	}
	unlock, err := s.files.Lock(ctx, e.Name)
	if err != nil {
		return err
	}
	defer unlock()
	return remove(s.path(e.Name) + partialSuffix)
}
