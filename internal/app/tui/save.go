package tui

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"time"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/atomicfile"
	"github.com/taquin/taquin/notation"
	metrics "github.com/taquin/taquin/search"
)

// saved is the file of a last game. It holds no distances: they are proven afresh.
type saved struct {
	Version int `json:"version"`

	// Of sliding tiles. Version 1 has only ordinary boards, and no labels.
	Board  string          `json:"board,omitempty"` // at the start
	Goal   string          `json:"goal,omitempty"`
	Labels notation.Labels `json:"labels,omitempty"`

	// Of blocks, beside the board and the goal.
	Pieces blocks.Pieces  `json:"pieces,omitempty"`
	Metric metrics.Metric `json:"metric,omitempty"`

	// Of another puzzle.
	Puzzle   string `json:"puzzle,omitempty"`   // its name, for people
	State    string `json:"state,omitempty"`    // at the start
	Switched *bool  `json:"switched,omitempty"` // to the other partition

	Moves string `json:"moves"` // those that can be redone included
	Made  int    `json:"made"`
	Ms    int64  `json:"ms"`
	Level int    `json:"level"` // of the slider
}

// resume goes on with a saved game as it stood. After an error nothing has changed.
func (m *model[S, M]) resume(text []byte) (s saved, err error) {
	if err := json.Unmarshal(text, &s); err != nil {
		return s, err
	}
	if newest := m.kind.describe().Version; s.Version < 1 || s.Version > newest {
		return s, fmt.Errorf("its version is %d, and the newest that is known is %d", s.Version, newest)
	}
	rules, start, err := m.kind.restore(s)
	if err != nil {
		return s, err
	}
	moves, err := rules.ParseMoves(start, s.Moves)
	if err != nil {
		return s, err
	}
	session := game.NewSession(rules, start, game.Reading[M]{})
	session.Move(moves...)
	if session.Now.Made != len(moves) || s.Made < 0 || s.Made > len(moves) || s.Ms < 0 {
		return s, errors.New("its moves and counts do not fit its board")
	}
	for session.Now.Made > s.Made {
		session.Undo()
	}
	m.begin(rules, start, game.Reading[M]{})
	m.session, m.deal, m.level = session, nil, s.Level
	m.clock.banked = time.Duration(s.Ms) * time.Millisecond
	m.setClock()
	return s, nil
}

// readSave resumes the last game and returns it, if there is one. One that
// cannot be read is set aside, so that the next game does not overwrite it.
func (m *model[S, M]) readSave() *saved {
	var last saved
	path := m.savePath
	text, err := atomicfile.Read(path, math.MaxInt64)
	if err == nil {
		last, err = m.resume(text)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil:
		m.notice = "Your last game, as it stood; n deals anew"
		return &last
	case os.Rename(path, path+".unread") == nil:
		path += ".unread"
	}
	m.notice = "The last game cannot be read"
	m.warn(fmt.Errorf("the last game cannot be read, and is in %s: %w", path, err))
	return nil
}

// save writes the game in one step, so that a crash leaves the old file or the new.
func (m *model[S, M]) save() {
	if m.savePath == "" {
		return
	}
	s := m.kind.describe()
	s.Moves = m.rules.FormatMoves(m.session.Start.State, m.session.Moves())
	s.Made, s.Ms, s.Level = m.session.Now.Made, m.clock.elapsed().Milliseconds(), m.level
	m.written, _ = json.Marshal(s)                                            // it has only texts and numbers
	m.saveErr = atomicfile.Write(m.savePath, atomicfile.Options{}, m.written) // a move must not wait for the disk
}

// saveClock saves the time since the last move, unless the file is by now another game's or another terminal's.
func (m *model[S, M]) saveClock() {
	if text, err := atomicfile.Read(m.savePath, math.MaxInt64); err == nil && bytes.Equal(text, m.written) {
		m.save()
	}
}
