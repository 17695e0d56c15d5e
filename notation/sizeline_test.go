package notation

import (
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
)

func TestLongSizeLinesAreNoBoards(t *testing.T) {
	for _, text := range []string{"120x120", "12x130", "130x12"} {
		size, err := board.ParseSize(text)
		if err != nil {
			t.Fatal(err)
		}
		want, err := Goal{}.Board(size)
		if err != nil {
			t.Fatal(err)
		}
		got, err := ParseBoard(text+"\n"+strings.ReplaceAll(want.String(), "/", "\n"), board.Size{})
		if err != nil || !got.Equal(want) {
			t.Errorf("below %s: the size is %v, and the error %v", text, got.Size(), err)
		}
	}
}
