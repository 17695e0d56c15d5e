package record

import (
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/improve"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/verify"
)

// Losses is what improve adds to the record of a solution. Moves count from 1, in the metric.
type Losses struct {
	Solves         bool   `json:"solves"`
	OriginalLength int    `json:"original_length"`
	Saved          int    `json:"saved"`
	SavedLocally   int    `json:"saved_locally"`
	Stretches      []Loss `json:"stretches"`
	Wasted         []int  `json:"wasted"`
}

// Loss is a stretch of a solution with a shorter way.
type Loss struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Saved  int    `json:"saved"`
	Moves  string `json:"moves"`
	Better string `json:"better"`
}

// NewLosses returns the record of where a solution lost moves.
func NewLosses(replay verify.Replay, r *improve.Result) (*Losses, error) {
	count := func(moves []board.Move) int { return search.Length(r.Metric, moves) }
	l := &Losses{Solves: true, OriginalLength: count(replay.Moves), Saved: count(replay.Moves) - r.Length(), Stretches: []Loss{}, Wasted: slices.Clone(r.Wasted)}
	for i := range l.Wasted {
		l.Wasted[i]++
	}
	// Each sequence is written whole and then cut, since tile numbers depend on the board so far.
	old, err := writtenMoves(replay, replay.Moves)
	if err != nil {
		return nil, err
	}
	mended, err := writtenMoves(replay, r.Mended)
	if err != nil {
		return nil, err
	}
	slides, moves, dropped := 0, 0, 0 // up to the end of the last stretch; dropped counts the slides that Mended lacks
	for _, s := range r.Stretches {
		from, start := moves+count(replay.Moves[slides:s.From]), s.From-dropped
		slides, moves, dropped = s.To, from+count(replay.Moves[s.From:s.To]), dropped+s.To-s.From-len(s.Better)
		l.Stretches = append(l.Stretches, Loss{From: from + 1, To: moves, Saved: s.Saved, Moves: old(s.From, s.To), Better: mended(start, start+len(s.Better))})
		l.SavedLocally += s.Saved
	}
	return l, nil
}

// writtenMoves returns a function that writes the slides [from, to), from the replay's board and in its style.
func writtenMoves(replay verify.Replay, moves []board.Move) (func(from, to int) string, error) {
	text, err := replay.Style.Format(replay.Board, moves)
	if replay.Style != notation.Numbers {
		return func(from, to int) string { return text[from:to] }, err
	}
	words := strings.Fields(text)
	return func(from, to int) string { return strings.Join(words[from:to], " ") }, err
}
