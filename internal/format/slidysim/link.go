// Package slidysim decodes the replay links of the game slidysim. A link holds its whole solve, so nothing is fetched.
//
// The parameter r is a JSON array, packed by zlib and then base64. A leaderboard's link begins with an object that has
// the size, and then the solve, packed again: "moves;seconds;…". A player's own link is [moves, speed, board, …].
package slidysim

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/lazy"
)

// The limits of a link, which may unpack to a thousand times its length. A real solve of 20×20 has some 14,000 moves.
const (
	MaxBytes = 4 << 20
	MaxMoves = 1 << 20
	MaxSide  = 100
)

// Replay is a solve whose goal is [board.Last].
type Replay struct {
	Size board.Size
	// Board is the zero Board if the link has only the size. It then follows from undoing the moves.
	Board board.Board
	// Moves are the tiles' directions with their counts, such as "R2UL3".
	Moves string
}

var (
	link  = lazy.Regexp(`^[\s"'<]*(?:https?://)?slidysim\.(?:github\.io|online)/[\w./]*\?(?:[^&\s]*&)*r=([^&#\s"'>]*)(?:[&#]\S*)?[\s"'>,;]*$`)
	moves = lazy.Regexp(`^[UDLR\d]*$`)
)

// IsLink reports whether a line is a replay link, though perhaps a damaged one.
func IsLink(line string) bool { return strings.Contains(line, "slidysim.") && link().MatchString(line) }

// Decode reads a line for which [IsLink] holds.
func Decode(line string) (r Replay, err error) {
	if len(line) > MaxBytes {
		return r, fmt.Errorf("%w: a replay link may have %d MiB", text.ErrLimit, MaxBytes>>20)
	}
	match := link().FindStringSubmatch(line)
	if match == nil {
		return r, errors.New("this is no replay link")
	}
	packed, err := url.PathUnescape(match[1]) // a + is base64's, and no space
	if err != nil {
		return r, damaged(err)
	}
	list, err := unpack(packed)
	if err != nil {
		return r, err
	}
	var items [3]json.RawMessage
	if err := json.Unmarshal(list, &items); err != nil {
		return r, damaged(err)
	}
	if bytes.HasPrefix(items[0], []byte("{")) {
		r, err = fromLeaderboard(items[0], items[1])
	} else {
		r, err = fromPlayer(items[0], items[2])
	}
	switch {
	case err != nil:
		return Replay{}, err
	case max(r.Size.Width(), r.Size.Height()) > MaxSide:
		return Replay{}, fmt.Errorf("%w: a replay link may have a board up to %dx%[2]d", text.ErrLimit, MaxSide)
	case strings.Contains(r.Moves, ","):
		return Replay{}, errors.New("the replay link holds several solves, and only a single one can be read")
	case !moves().MatchString(r.Moves):
		return Replay{}, fmt.Errorf("the replay link has %.20q in place of moves", r.Moves)
	}
	return r, nil
}

func fromLeaderboard(head, solve json.RawMessage) (r Replay, err error) {
	var game struct{ Width, Height int }
	var packed string
	if json.Unmarshal(head, &game) != nil || json.Unmarshal(solve, &packed) != nil {
		return r, errors.New("the replay link lacks its size or its solve")
	}
	fields, err := unpack(packed)
	if err != nil {
		return r, err
	}
	r.Moves, _, _ = strings.Cut(string(fields), ";")
	r.Size, err = board.NewSize(game.Width, game.Height)
	return r, err
}

func fromPlayer(solve, start json.RawMessage) (r Replay, err error) {
	var written string
	if json.Unmarshal(solve, &r.Moves) != nil || json.Unmarshal(start, &written) != nil || written == "" {
		return r, errors.New("the replay link lacks its moves or its board")
	}
	if r.Board, err = board.Parse(written); err == nil {
		r.Size = r.Board.Size()
		_, err = board.NewOrdinary(r.Size, r.Board.Tiles())
	}
	if err != nil {
		return r, fmt.Errorf("in the replay link: %w", err)
	}
	return r, nil
}

func unpack(packed string) ([]byte, error) {
	inflater, err := zlib.NewReader(base64.NewDecoder(base64.RawStdEncoding, strings.NewReader(strings.TrimRight(packed, "="))))
	if err != nil {
		return nil, damaged(err)
	}
	data, err := io.ReadAll(io.LimitReader(inflater, MaxBytes+1))
	if err != nil {
		return nil, damaged(err)
	}
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%w: a replay link may unpack to %d MiB", text.ErrLimit, MaxBytes>>20)
	}
	return data, nil
}

func damaged(cause error) error {
	return fmt.Errorf("the replay link is cut short or damaged: %w", cause)
}
