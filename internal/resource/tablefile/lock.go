package tablefile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// Each table has an empty file in lockFolder. Whoever builds or drops the table locks that file, and the system
// frees the lock if the process dies. The file's time is the table's last use, so the table's own file never changes.
const (
	lockFolder = "locks"
	lockSuffix = ".lock"
	// lockPause is the time between two tries, which is short beside any build that is worth storing.
	lockPause = 20 * time.Millisecond
)

func (d folder) lockPath(name string) string {
	return filepath.Join(string(d), lockFolder, name+lockSuffix)
}

func (d folder) Lock(ctx context.Context, name string) (unlock func(), err error) {
	for ctx.Err() == nil {
		unlock, err := d.tryLock(name)
		if unlock != nil || err != nil {
			return unlock, err
		}
		time.Sleep(lockPause)
	}
	return nil, ctx.Err()
}

// tryLock returns a nil unlock if somebody else has the lock.
func (d folder) tryLock(name string) (unlock func(), err error) {
	path := d.lockPath(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(path, flock.SetPermissions(0o666))
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	// The last holder may have removed the file after it was opened here. A lock on that file keeps nobody out.
	held, heldErr := lock.Stat()
	named, err := os.Stat(path)
	err = errors.Join(heldErr, err)
	if err == nil && os.SameFile(held, named) {
		return func() { d.unlock(name, lock) }, nil
	}
	_ = lock.Unlock()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return nil, err
}

// unlock frees a lock, and removes its file unless the table is stored.
func (d folder) unlock(name string, lock *flock.Flock) {
	_, err := os.Lstat(d.path(name))
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		_ = lock.Unlock()
	case runtime.GOOS == "windows": // which removes a file only if nobody has it open
		_ = lock.Unlock()
		_ = os.Remove(lock.Path())
	default:
		_ = os.Remove(lock.Path())
		_ = lock.Unlock()
	}
}

// locks returns the time of each lock's file, by its table's name.
func (d folder) locks() map[string]time.Time {
	times := map[string]time.Time{}
	files, _ := os.ReadDir(filepath.Join(string(d), lockFolder)) // no folder, no locks
	for _, file := range files {
		name, ok := strings.CutSuffix(file.Name(), lockSuffix)
		info, err := file.Info()
		if ok && err == nil && info.Mode().IsRegular() && info.Size() == 0 {
			times[name] = info.ModTime()
		}
	}
	return times
}

// setLastUse records when a table was used, if the table is stored and the folder can be written.
func (d folder) setLastUse(name string, at time.Time) {
	path := d.lockPath(name)
	if errors.Is(os.Chtimes(path, at, at), fs.ErrNotExist) { // as for a table that was copied here
		d.ifFree(name, func() error { return os.Chtimes(path, at, at) })
	}
}

// ifFree takes a step under a table's lock, unless somebody else has the lock. It reports whether the step was done.
func (d folder) ifFree(name string, step func() error) bool {
	unlock, _ := d.tryLock(name)
	if unlock == nil {
		return false
	}
	defer unlock()
	return step() == nil
}
