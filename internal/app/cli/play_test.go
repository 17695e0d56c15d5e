package cli

import "testing"

func TestPlayRefusals(t *testing.T) {
	run(t, "", "play").exits(2).says("needs a terminal")
	run(t, "", "play", "--size", "11x11").exits(2).says("from 2 to 10")
	run(t, "", "play", "2 1/3 0").exits(2).says("needs a terminal") // being unsolvable is no bar
	run(t, "", "play", walled).exits(2).says("needs a terminal")
	run(t, "", "play", "--goal", "C A T/D O _/S E G").exits(2).says("needs a terminal")
	run(t, "", "play", "--goal", "= elephantine 0/a a a").exits(2).says("up to 10 characters")
	run(t, "", "play", "--distance", "0").exits(2).says("shuffled")
}
