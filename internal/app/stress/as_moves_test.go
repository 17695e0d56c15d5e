package stress

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"net/url"
	"slices"
)

// giveAsMoves gives a board by its moves alone: as a scramble, or as a replay link.
func (c *trial) giveAsMoves() board {
	b := c.board(scope{maxSide: 12, solvable: true})
	if b.goalName == "last" && c.oneIn(2) {
		c.input("board", "https://slidysim.github.io/replay?r="+url.QueryEscape(packed(toJSON([]any{
			record{"width": b.width, "height": b.height}, packed(b.solution + ";1.5"),
		}))))
		return b
	}
	scramble := []byte(reverseLetters(b.solution))
	slices.Reverse(scramble)
	if len(scramble) > longestArgument {
		c.add(asFlagFile, "scramble", string(scramble))
	} else {
		c.set("scramble", string(scramble))
	}
	c.set("size", b.sizeText())
	c.giveGoal(b)
	return b
}

func packed(text string) string {
	var data bytes.Buffer
	w := zlib.NewWriter(&data)
	_, _ = w.Write([]byte(text)) // a buffer cannot fail
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(data.Bytes())
}
