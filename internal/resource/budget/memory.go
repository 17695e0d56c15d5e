// Package budget shares out what a search may spend: memory, cores and time.
package budget

import (
	"errors"
	"math"
	"runtime"
	"strconv"
	"sync"
)

// Memory returns limit, or if that is 0 a quarter of what the machine or container has.
func Memory(limit int64) int64 {
	if limit > 0 {
		return limit
	}
	return defaultMemory()
}

const (
	// threadBytes is the working memory of one thread that nothing else counts: its stacks, its
	// cut of an iteration and its narrowest beam, as measured on batches of up to 400 cells.
	threadBytes = 512 << 10
	// Threads take at most 1/threadShare of the cap.
	threadShare = 4
	// freeThreads count as part of the program, so that even the smallest cap allows some.
	freeThreads = 2
)

// Threads returns how many of the wanted threads (0: all cores) fit a memory cap, and what they leave of it.
func Threads(wanted int, memory int64) (threads int, left int64) {
	if wanted <= 0 {
		wanted = runtime.GOMAXPROCS(0)
	}
	threads = int(min(int64(wanted), freeThreads+memory/threadShare/threadBytes))
	return threads, memory - int64(max(0, threads-freeThreads))*threadBytes
}

var defaultMemory = sync.OnceValue(func() int64 {
	total := uint64(math.MaxInt64)
	for _, from := range memoryLimits {
		if bytes, err := from(); err == nil && bytes > 0 {
			total = min(total, bytes)
		}
	}
	if total == math.MaxInt64 || strconv.IntSize == 32 {
		total = min(total, 2<<30) // unknown, as in a browser, or hard to address
	}
	return int64(total / 4)
})

// ErrMemory means that some work does not fit the cap. Every such error wraps this one.
var ErrMemory = errors.New("not enough memory")
