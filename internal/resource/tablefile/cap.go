package tablefile

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/resource/budget"
)

const (
	// leastDefaultCap holds the 1.6 GiB of the 24-puzzle's candidate views, and as much again for other puzzles.
	leastDefaultCap = 4 << 30
	// useEvery is how often the use of a table in memory is recorded, so that a quick search makes no system call.
	useEvery = time.Minute
)

// SetCap says what [Store.Cap] goes by: the bytes that were asked for, and the memory cap. Either may be 0.
// It comes before the store's first use.
func (s *Store) SetCap(bytes, memory int64) { s.wantedCap, s.memory = bytes, memory }

// Cap returns the most bytes of tables that the folder keeps: those that were asked for, or else
// $TAQUIN_CACHE_SIZE. The default is no less than the memory cap, so it holds whatever a search can use at once.
func (s *Store) Cap() (int64, error) {
	if s.wantedCap > 0 {
		return s.wantedCap, nil
	}
	text := os.Getenv("TAQUIN_CACHE_SIZE")
	if text == "" {
		return max(leastDefaultCap, budget.Memory(0), s.memory), nil
	}
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > math.MaxInt64 {
		return 0, fmt.Errorf("TAQUIN_CACHE_SIZE is %.40q, which is no amount such as 512MiB or 4GiB", text)
	}
	return int64(bytes), nil
}

// NoteUse records that a table in memory is still in use, which keeps its file from being dropped early.
func (s *Store) NoteUse(name string) {
	if s == nil {
		return
	}
	last, ok := s.noted.Load(name)
	if !ok || time.Since(last.(time.Time)) >= useEvery {
		s.recordUse(name)
	}
}

func (s *Store) recordUse(name string) {
	now := time.Now()
	s.noted.Store(name, now)
	if s.inFolder() {
		folder(s.dir).setLastUse(name, now)
	}
}

// trim drops the tables that were used longest ago, until the folder is within its cap with the incoming table, if
// that is not zero. The tables named in keep stay. If they leave no room for the incoming table, trim drops none for it.
//
// Processes may trim at once. A table is dropped under its lock, and whoever is reading it still gets all of it.
func (s *Store) trim(incoming Spec, keep []string) error {
	if !s.inFolder() {
		return nil // other storage has its own bound
	}
	limit, err := s.Cap()
	if err != nil {
		return err
	}
	tables, err := s.sweep()
	if err != nil {
		return err
	}
	var needed, total int64
	if incoming.Name != "" {
		needed = headerSize + int64(incoming.Size)
	}
	var spare []Entry
	for _, e := range tables {
		switch {
		case e.Name == incoming.Name: // it is replaced
		case slices.Contains(keep, e.Name):
			needed += e.Bytes
		default:
			spare = append(spare, e)
			total += e.Bytes
		}
	}
	total += needed
	if incoming.Name != "" && needed > limit {
		return overCap(needed, limit)
	}
	for _, e := range spare {
		if total > limit && s.drop(e) {
			total -= e.Bytes
		}
	}
	if total > limit {
		return overCap(total, limit)
	}
	return nil
}

func overCap(bytes, limit int64) error {
	return fmt.Errorf("those in use take %s, and the cache's size is capped at %s", humanize.IBytes(uint64(bytes)), humanize.IBytes(uint64(limit)))
}

// drop removes a file, unless its table is being built. It reports whether the file is gone.
func (s *Store) drop(e Entry) bool {
	return folder(s.dir).ifFree(e.Name, func() error { return remove(e.path) })
}

// sweep removes what killed processes have left: unfinished files, and the locks of no table.
// It returns the tables that the store has written, the one that was used longest ago first.
func (s *Store) sweep() (tables []Entry, err error) {
	entries, err := s.List()
	if err != nil {
		return nil, err
	}
	lastUse := folder(s.dir).locks()
	for name := range lastUse {
		if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Name == name }) {
			folder(s.dir).ifFree(name, func() error { return nil }) // unlocking removes the file
		}
	}
	for _, e := range entries {
		switch {
		case e.Foreign:
		case errors.Is(e.Err, ErrUnfinished):
			s.drop(e)
		default:
			tables = append(tables, e)
			if e.written.After(lastUse[e.Name]) {
				lastUse[e.Name] = e.written
			}
		}
	}
	slices.SortStableFunc(tables, func(a, b Entry) int { return lastUse[a.Name].Compare(lastUse[b.Name]) })
	return tables, nil
}
