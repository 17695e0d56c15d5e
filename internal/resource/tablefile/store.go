package tablefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const (
	tableSuffix   = ".table"
	partialSuffix = ".partial"
	lockSuffix    = ".lock"
)

// ErrUnkept is the warning that the folder is full, read-only or missing.
var ErrUnkept = errors.New("tables cannot be stored")

// Store is a folder of tables that any number of processes may share.
// A nil *Store holds nothing and keeps nothing.
type Store struct {
	dir        string
	dirErr     error // why there is no folder
	warn       func(error)
	cannotKeep sync.Once
}

// NewStore returns the store in dir. An empty dir means $TAQUIN_CACHE, or else
// "taquin" in the user's cache folder. warn, which may be nil, is told of
// damaged files and of tables that cannot be kept.
func NewStore(dir string, warn func(error)) *Store {
	s := &Store{dir: dir, warn: warn}
	if s.dir == "" {
		s.dir = os.Getenv("TAQUIN_CACHE")
	}
	if s.dir == "" {
		if dir, s.dirErr = os.UserCacheDir(); s.dirErr == nil {
			s.dir = filepath.Join(dir, "taquin")
		}
	}
	if warn == nil {
		s.warn = func(error) {}
	}
	return s
}

// Dir returns the store's folder, or why it has none.
func (s *Store) Dir() (string, error) { return s.dir, s.dirErr }

func (s *Store) path(name string) string { return filepath.Join(s.dir, name+tableSuffix) }

// Has reports whether the table seems to be stored. Only Open can be sure.
func (s *Store) Has(spec Spec) bool {
	if s == nil || s.dirErr != nil {
		return false
	}
	stored, err := s.describe(spec.Name)
	return err == nil && stored == spec
}

func (s *Store) describe(name string) (Spec, error) {
	f, err := os.Open(s.path(name))
	if err != nil {
		return Spec{}, err
	}
	defer func() { _ = f.Close() }()
	spec, _, err := readHeader(f)
	return spec, err
}

// Open maps a stored table, after checking it against its hash.
func (s *Store) Open(spec Spec) (*Block, error) {
	if s == nil || s.dirErr != nil {
		return nil, fs.ErrNotExist
	}
	return mapFile(s.path(spec.Name), spec)
}

// Obtain returns the stored table. If there is no sound one, it has fill make
// it in zeroed memory, and stores that. While another process builds the same
// table, it waits. Trouble with the folder is a warning, never an error.
func (s *Store) Obtain(ctx context.Context, spec Spec, fill func(table []byte) error) (*Block, error) {
	if s == nil {
		return build(spec, fill)
	}
	b, err := s.Open(spec)
	if err == nil {
		return b, nil
	}
	if errors.Is(err, ErrDamaged) {
		s.warn(fmt.Errorf("building %s again, as it is %w", s.path(spec.Name), err))
	}
	unlock, err := s.lock(ctx, spec.Name)
	if ctx.Err() != nil && err != nil {
		return nil, ctx.Err()
	} else if err != nil {
		s.warnUnkept(err)
		return build(spec, fill)
	}
	defer unlock()
	if b, err = s.Open(spec); err == nil { // whoever held the lock built it
		return b, nil
	}
	if b, err = build(spec, fill); err != nil {
		return nil, err
	}
	if err := writeFile(s.path(spec.Name), spec, b.Bytes); err != nil {
		s.warnUnkept(err)
	}
	return b, nil
}

func build(spec Spec, fill func([]byte) error) (*Block, error) {
	b, err := Alloc(spec.Size)
	if err != nil {
		return nil, err
	}
	if err := fill(b.Bytes); err != nil {
		b.Free()
		return nil, err
	}
	return b, nil
}

// lock takes a table's lock, which the system drops if the process dies.
// The lock's empty file stays: removing it would let two processes hold it.
func (s *Store) lock(ctx context.Context, name string) (unlock func(), err error) {
	if s.dirErr != nil {
		return nil, s.dirErr
	}
	dir := filepath.Join(s.dir, "locks")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, name+lockSuffix), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

func (s *Store) warnUnkept(err error) {
	s.cannotKeep.Do(func() {
		s.warn(fmt.Errorf("%w, so they stay in memory for this run: %w", ErrUnkept, err))
	})
}
