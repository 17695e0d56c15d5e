package board_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/taquin/taquin/board"
)

func TestABoardIsAStringInJSON(t *testing.T) {
	const text = `["1 2/0 3","2 0 1/",""]`
	var boards []board.Board
	if err := json.Unmarshal([]byte(text), &boards); err != nil || boards[0].Blank() != 2 {
		t.Fatal(boards, err)
	}
	if again, err := json.Marshal(boards); err != nil || string(again) != text {
		t.Errorf("%s, %v", again, err)
	}
	if err := json.Unmarshal([]byte(`["1 0/0 3"]`), &boards); !errors.Is(err, board.ErrTiles) {
		t.Errorf("a second blank gave %v", err)
	}
}
