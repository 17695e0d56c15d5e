package atomicfile

import (
	"errors"
	"runtime"
	"syscall"
	"time"
)

// Windows refuses to replace a file that a reader or a virus scanner has open, and to open one while it is renamed.
const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)

// The pauses double up to longestPause. Together they last 2 s, which is how long the go command waits for its files.
const longestPause = 1024 * time.Millisecond

func openIsBlocked(err error) bool {
	return runtime.GOOS == "windows" && errors.Is(err, sharingViolation)
}

func renameIsBlocked(err error) bool {
	return openIsBlocked(err) || runtime.GOOS == "windows" && errors.Is(err, accessDenied)
}

// retry repeats a step for a while, as long as its error says that another process is in the way.
func retry(blocked func(error) bool, step func() error) error {
	err := step()
	for pause := time.Millisecond; blocked(err) && pause <= longestPause; pause *= 2 {
		time.Sleep(pause)
		err = step()
	}
	return err
}
