//go:build !amd64 || purego

package pdb

import "time"

func (p *puller) pull(block, marks *group) (grew, full bool) { return p.pullPortable(block, marks) }

// BuildSlowdown returns how many times longer a build takes than with AVX2.
func BuildSlowdown() time.Duration { return portableSlowdown }
