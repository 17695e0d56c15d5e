//go:build !purego

package pdb

import (
	"time"

	"golang.org/x/sys/cpu"
)

func (p *puller) pull() (grew, full bool) {
	if cpu.X86.HasAVX2 {
		return pullAVX2(p)
	}
	return p.pullPortable()
}

//go:noescape
func pullAVX2(p *puller) (grew, full bool)

func buildSlowdown() time.Duration {
	if cpu.X86.HasAVX2 {
		return 1
	}
	return portableSlowdown
}
