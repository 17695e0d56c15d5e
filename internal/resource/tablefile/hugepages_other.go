//go:build !linux

package tablefile

func adviseHugePages([]byte) {}
