package main

import (
	"bytes"
	"slices"
	"testing"
)

func TestOnlyForwardJumpsAreShortened(t *testing.T) {
	start := []byte{opLoop, 0x40, opBlock, 0x40, opBlock, 0x40, opBlock, 0x40, opLocalGet, 0, opBrTable, 2, 0, 1, 2, opEnd}
	jump := func(to, label byte) []byte { return []byte{opI32Const, to, opLocalSet, 0, opBr, label} }
	test, back := []byte{opLocalGet, 1}, slices.Concat([]byte{opEnd}, jump(1, 1), []byte{opEnd}, jump(0, 0), []byte{opEnd, opEnd})
	given := slices.Concat(start, test, []byte{opIf, 0x40}, jump(2, 3), []byte{opEnd}, jump(1, 2), back)
	readsTheCase := slices.Concat(given[:len(given)-1], []byte{opLocalGet, 0, opEnd})
	section := func(code []byte) []byte { return append([]byte{1}, sized(append([]byte{0}, code...))...) }
	for _, c := range []struct{ given, want []byte }{
		{given, slices.Concat(start, test, []byte{opBrIf, 1, opBr, 0}, back)},
		{readsTheCase, readsTheCase},
	} {
		if got := shortenAllJumps(section(c.given)); !bytes.Equal(got, section(c.want)) {
			t.Errorf("% x\nbecame % x\n  want % x", c.given, got[3:], c.want)
		}
	}
}
