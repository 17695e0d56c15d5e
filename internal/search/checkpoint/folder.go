package checkpoint

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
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
	file, err := os.Open(f.Path(key))
	if err != nil {
		return State{}, err
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err = errors.Join(err, file.Close()); err != nil {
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
	} else if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return err
	}
	file, err := os.CreateTemp(f.dir, key.String()+".partial")
	if err != nil {
		return err
	}
	_, err = file.Write(Encode(key, s))
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), f.Path(key))
	}
	if err != nil {
		_ = os.Remove(file.Name())
		return err
	}
	f.note(key, s)
	syncFolder(f.dir)
	return nil
}

// syncFolder makes a rename outlast a power cut, where that can be done: Windows and some file systems refuse.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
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
	for key, finished := range f.finished {
		for _, file := range files {
			if name := file.Name(); finished && (name == key.String()+suffix || strings.HasPrefix(name, key.String()+".partial")) {
				err = errors.Join(err, os.Remove(filepath.Join(f.dir, name)))
			}
		}
	}
	return err
}
