package verify

import (
	"fmt"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
)

// playNumbers plays the numbers of tiles. With no style given, a lone 12 may be one tile, or the tiles 1 and 2.
func playNumbers(b, goal board.Board, text string) (Replay, error) {
	whole, err := playAs(b, goal, text, notation.Numbers)
	number := strings.TrimSpace(text)
	oneTile := whole.Illegal == nil && len(whole.Moves) == 1 || whole.Illegal != nil && whole.Illegal.Length == 1
	if err != nil || !oneTile || len(number) < 2 || strings.Trim(number, "0123456789") != "" {
		return whole, err
	}
	digits := strings.Join(strings.Split(number, ""), " ")
	apart, err := playAs(b, goal, digits, notation.Numbers)
	switch {
	case err != nil || apart.Illegal != nil:
		return whole, err
	case len(whole.Moves) == 0:
		return apart, nil
	}
	return Replay{}, fmt.Errorf("the moves %s may be the one tile %[1]s or the tiles %s: give the move style numbers for the first, or write the second with spaces", number, digits)
}
