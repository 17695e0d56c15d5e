package cli

import "testing"

func TestMovesAreNeverDropped(t *testing.T) {
	const b = "1 2 3/4 0 6/7 5 8"
	run(t, "", "convert", b, "UL").exits(2).says("no place for moves")
	run(t, "U\x00L\x00", "verify", b, "-").exits(2).says("not text")
	run(t, "\xff\xfeU\x00L\x00", "verify", b, "-").exits(0)
}
