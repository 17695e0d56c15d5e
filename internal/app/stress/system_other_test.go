//go:build !linux

package stress

import (
	"errors"
	"os/exec"
)

// Only on Linux is memory watched, and the terminal game played.

func residentBytes(int) int { return 0 }

func endWithTest(*exec.Cmd) {}

type terminal struct{}

func openTerminal() (*terminal, error) { return nil, errors.ErrUnsupported }

func (*terminal) Close() error     { return nil }
func (*terminal) attach(*exec.Cmd) {}
func (*terminal) press([]string)   {}
