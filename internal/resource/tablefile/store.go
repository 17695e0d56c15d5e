package tablefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/resource/budget"
)

// ErrUnkept is the warning that the folder is full, read-only or missing, or that its cap is too small.
var ErrUnkept = errors.New("tables cannot be stored")

// Store is a folder of tables that any number of processes may share.
// A nil *Store holds nothing and keeps nothing.
type Store struct {
	files      Files // nil if there is nowhere to keep them
	dir        string
	dirErr     error // why there is no folder
	warn       func(error)
	cannotKeep sync.Once

	wantedCap, memory int64
	noted             sync.Map // for each table's name, when its use was last recorded
	firstRead         sync.Once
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
	if s.dirErr == nil {
		s.files = folder(s.dir)
	}
	if warn == nil {
		s.warn = func(error) {}
	}
	return s
}

// NewStoreOn returns a store that has no folder, and so cannot be listed. warn may be nil.
func NewStoreOn(files Files, warn func(error)) *Store {
	if warn == nil {
		warn = func(error) {}
	}
	return &Store{files: files, dirErr: errors.New("the tables are not in a folder"), warn: warn}
}

// Dir returns the store's folder, or why it has none.
func (s *Store) Dir() (string, error) { return s.dir, s.dirErr }

func (s *Store) inFolder() bool { return s.dirErr == nil }

func (s *Store) path(name string) string { return folder(s.dir).path(name) }

// Has reports whether the table seems to be stored. Only Open can be sure.
func (s *Store) Has(spec Spec) bool {
	if s == nil || s.files == nil {
		return false
	}
	stored, err := s.describe(spec.Name)
	return err == nil && stored == spec
}

// HasName is [Store.Has] for a table whose size would be slow to work out.
func (s *Store) HasName(name string) bool {
	if s == nil || s.files == nil {
		return false
	}
	_, err := s.describe(name)
	return err == nil
}

func (s *Store) describe(name string) (Spec, error) {
	f, size, err := s.files.Open(name)
	if err != nil {
		return Spec{}, err
	}
	defer func() { _ = f.Close() }()
	spec, _, err := readHeader(f, size)
	return spec, err
}

// Open reads a stored table, and checks it against its hash. cores has been entered, or is nil.
func (s *Store) Open(ctx context.Context, cores *budget.Cores, spec Spec) (*Block, error) {
	if s == nil || s.files == nil {
		return nil, fs.ErrNotExist
	}
	f, size, err := s.files.Open(spec.Name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return readTable(ctx, cores, f, size, spec)
}

// Obtain returns the stored table. If there is no sound one, it has fill make it in
// zeroed memory, and stores that. It holds a thread of cores, except while it waits for
// another process that builds the same table. Trouble with the folder is a warning, never an error.
//
// together names the tables that are used with this one. None of them is dropped to make room, so of a set
// that is larger than the cap, the same part stays stored from run to run.
func (s *Store) Obtain(ctx context.Context, cores *budget.Cores, spec Spec, fill func(table []byte) error, together ...string) (*Block, error) {
	cores.Enter(ctx)
	defer cores.Leave()
	if s == nil {
		return build(spec, fill)
	}
	keep := append([]string{spec.Name}, together...)
	b, err := s.Open(ctx, cores, spec)
	if err == nil {
		s.recordUse(spec.Name)
		s.firstRead.Do(func() { _ = s.trim(Spec{}, keep) }) // the cap may be lower than it was
		return b, nil
	} else if errors.Is(err, ErrDamaged) {
		s.warn(fmt.Errorf("building %s again, as it is %w", s.path(spec.Name), err))
	}
	var unlock func()
	if err = s.dirErr; s.files != nil {
		cores.Idle(ctx, func() { unlock, err = s.files.Lock(ctx, spec.Name) })
	}
	if ctx.Err() != nil && err != nil {
		return nil, ctx.Err()
	} else if err != nil {
		s.warnUnkept(err)
		return build(spec, fill)
	}
	defer func() {
		unlock()
		_ = s.trim(Spec{}, keep) // other processes may have taken the same room
	}()
	if b, err = s.Open(ctx, cores, spec); err == nil { // whoever held the lock built it
		return b, nil
	} else if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if b, err = build(spec, fill); err != nil {
		return nil, err
	}
	if err := s.write(spec, b.Bytes, keep); err != nil {
		s.warnUnkept(err)
	}
	return b, nil
}

// write makes room for a table, and stores it. The caller holds its lock.
func (s *Store) write(spec Spec, table []byte, keep []string) error {
	if err := s.trim(spec, keep); err != nil {
		return err
	}
	defer s.recordUse(spec.Name)
	return s.files.Write(spec.Name, spec.header(xxh3.Hash(table)), table)
}

// Discard removes a table that matches its hash, but has proved wrong.
func (s *Store) Discard(name string) {
	if s != nil && s.files != nil {
		if err := s.files.Remove(name); err != nil {
			s.warn(fmt.Errorf("a damaged table stays stored: %w", err))
		}
	}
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

func (s *Store) warnUnkept(err error) {
	s.cannotKeep.Do(func() {
		s.warn(fmt.Errorf("%w, so they stay in memory for this run: %w", ErrUnkept, err))
	})
}
