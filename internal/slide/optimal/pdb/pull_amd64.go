//go:build !purego

package pdb

import (
	"time"

	"golang.org/x/sys/cpu"
)

func (p *puller) pull(block, marks *group) (grew, full bool) {
	if cpu.X86.HasAVX2 {
		return pullAVX2(p, block, marks)
	}
	return p.pullPortable(block, marks)
}

//go:noescape
func pullAVX2(p *puller, block, marks *group) (grew, full bool)

func buildSlowdown() time.Duration {
	if cpu.X86.HasAVX2 {
		return 1
	}
	return portableSlowdown
}
