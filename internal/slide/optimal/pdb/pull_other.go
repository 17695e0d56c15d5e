//go:build !amd64 || purego

package pdb

import "time"

func (p *puller) pull() (grew, full bool) { return p.pullPortable() }

func buildSlowdown() time.Duration { return portableSlowdown }
