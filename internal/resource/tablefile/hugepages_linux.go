package tablefile

import "golang.org/x/sys/unix"

// adviseHugePages spares random look-ups most of their address translation misses.
func adviseHugePages(mapping []byte) {
	_ = unix.Madvise(mapping, unix.MADV_HUGEPAGE) // only a hint
}
