package checkpoint

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/taquin/taquin/internal/resource/atomicfile"
)

const suffix = ".checkpoint"

// Folder is a [Store] of one file a proof. Any number of processes may share the folder.
type Folder struct {
	dir string

	mu       sync.Mutex
	finished map[Key]bool // for each proof that was loaded or saved
}

// NewFolder returns the store in dir, which is made when it is first needed.
// With an empty dir it holds and keeps nothing.
func NewFolder(dir string) *Folder { return &Folder{dir: dir, finished: map[Key]bool{}} }

// Path returns the name of a proof's file.
func (f *Folder) Path(key Key) string { return filepath.Join(f.dir, key.String()+suffix) }

// Load reads a proof's file. One from a later release is put aside, so that no save replaces it.
func (f *Folder) Load(key Key) (State, error) {
	if f.dir == "" {
		return State{}, fs.ErrNotExist
	}
	data, err := atomicfile.Read(f.Path(key), MaxBytes+1)
	if err != nil {
		return State{}, err
	}
	s, err := Decode(key, data)
	if aside := f.Path(key) + ".newer"; errors.Is(err, ErrNewer) && os.Rename(f.Path(key), aside) == nil {
		err = fmt.Errorf("%w, and is now %s", err, filepath.Base(aside))
	}
	if err != nil {
		return State{}, fmt.Errorf("%s: %w", f.Path(key), err)
	}
	f.note(key, s)
	return s, nil
}

// Save replaces a proof's file in one step, so a crash leaves the old one or the new.
func (f *Folder) Save(key Key, s State) error {
	if f.dir == "" {
		return nil
	}
	if err := atomicfile.Write(f.Path(key), atomicfile.Options{Private: true, Sync: true}, Encode(key, s)); err != nil {
		return err
	}
	f.note(key, s)
	return nil
}

func (f *Folder) note(key Key, s State) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.finished[key] = s.Finished()
}

// Unfinished counts the proofs that were loaded or saved, and have further to go.
func (f *Folder) Unfinished() (count int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, finished := range f.finished {
		if !finished {
			count++
		}
	}
	return count
}

// RemoveFinished removes the files of the finished proofs that were loaded or
// saved, with what killed saves of them have left.
func (f *Folder) RemoveFinished() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.finished) == 0 {
		return nil
	}
	files, err := os.ReadDir(f.dir)
	for _, file := range files {
		target, _ := atomicfile.CutPartial(file.Name())
		for key, finished := range f.finished {
			if finished && target == key.String()+suffix {
				err = errors.Join(err, os.Remove(filepath.Join(f.dir, file.Name())))
			}
		}
	}
	return err
}
