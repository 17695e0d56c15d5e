package verify

import (
	"strings"

	"github.com/taquin/taquin/kind"
)

// ExtractSteps returns the final answer in a text of prose as text for k.ParseMoves, or "" if there is none.
func ExtractSteps[S any, M comparable](k kind.Kind[S, M], state S, prose string) (moves string, err error) {
	text, _ := markedAnswer(prose)
	return strings.TrimSpace(text), nil
}
