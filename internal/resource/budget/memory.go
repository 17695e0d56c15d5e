// Package budget shares out what a search may spend: memory, cores and time.
package budget

import (
	"math"
	"strconv"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Memory returns limit, or if that is 0 a quarter of what the machine or container has.
func Memory(limit int64) int64 {
	if limit > 0 {
		return limit
	}
	return defaultMemory()
}

var defaultMemory = sync.OnceValue(func() int64 {
	total := uint64(math.MaxInt64)
	for _, from := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem} {
		if bytes, err := from(); err == nil && bytes > 0 {
			total = min(total, bytes)
		}
	}
	if total == math.MaxInt64 || strconv.IntSize == 32 {
		total = min(total, 2<<30) // unknown, as in a browser, or hard to address
	}
	return int64(total / 4)
})
