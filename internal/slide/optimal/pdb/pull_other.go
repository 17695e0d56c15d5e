//go:build !amd64 || purego

package pdb

import "time"

func (p *puller) pull(block, marks *group) (grew, full bool) { return p.pullPortable(block, marks) }

func buildSlowdown() time.Duration { return portableSlowdown }
