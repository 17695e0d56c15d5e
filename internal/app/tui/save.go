package tui

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"time"

	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/atomicfile"
)

const saveVersion = 1

// progress is the part of a save that all kinds of puzzle have. It holds no distances: they are proven afresh.
type progress struct {
	Moves string `json:"moves"` // those that can be redone included
	Made  int    `json:"made"`
	Ms    int64  `json:"ms"`
	Level int    `json:"level"` // of the slider
}

func (m *model[P, M]) progress(moves string) progress {
	return progress{moves, m.session.Now.Made, m.clock.elapsed().Milliseconds(), m.level}
}

// replay returns the session that a save describes.
func replay[P game.Playable[P, M], M comparable](version int, start P, moves []M, p progress) (*game.Session[P, M], error) {
	if version != saveVersion {
		return nil, fmt.Errorf("its version is %d, not %d", version, saveVersion)
	}
	session := game.NewSession(start, game.ReadingOf[M]{})
	if session.Move(moves...); session.Now.Made != len(moves) || p.Made < 0 || p.Made > len(moves) || p.Ms < 0 {
		return nil, errors.New("its moves and counts do not fit its board")
	}
	for session.Now.Made > p.Made {
		session.Undo()
	}
	return session, nil
}

// readSave hands the last game, if there is one, to resume. One that cannot be
// read is set aside, so that the next game does not overwrite it.
func (m *model[P, M]) readSave(resume func(text []byte) error) {
	path := m.savePath
	text, err := atomicfile.Read(path, math.MaxInt64)
	if errors.Is(err, fs.ErrNotExist) {
		return
	} else if err == nil {
		err = resume(text)
	}
	if err == nil {
		m.notice = "Your last game, as it stood; n deals anew"
		return
	} else if os.Rename(path, path+".unread") == nil {
		path += ".unread"
	}
	m.notice = "The last game cannot be read"
	m.warn(fmt.Errorf("the last game cannot be read, and is in %s: %w", path, err))
}

// takeUp goes on with a saved game as it stood.
func (m *model[P, M]) takeUp(session *game.Session[P, M], p progress) {
	m.session, m.deal, m.clock = session, nil, clock{banked: time.Duration(p.Ms) * time.Millisecond}
	m.level = min(max(p.Level, 1), m.maxLevel())
	m.setClock()
}

// save writes the game in one step, so that a crash leaves the old file or the new.
func (m *model[P, M]) save() {
	if m.savePath == "" {
		return
	}
	m.saved = m.kind.encode()
	m.saveErr = atomicfile.Write(m.savePath, atomicfile.Options{}, m.saved) // a move must not wait for the disk
}

// saveClock saves the time since the last move, unless the file is by now another game's or another terminal's.
func (m *model[P, M]) saveClock() {
	if text, err := atomicfile.Read(m.savePath, math.MaxInt64); err == nil && bytes.Equal(text, m.saved) {
		m.save()
	}
}
