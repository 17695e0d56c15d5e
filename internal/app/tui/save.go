package tui

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/notation"
)

const saveVersion = 1

// save is the file of the last game that was played. It holds no distances: they are proven afresh.
type save struct {
	Version int    `json:"version"`
	Board   string `json:"board"` // at the start
	Goal    string `json:"goal"`
	Moves   string `json:"moves"` // those that can be redone included
	Made    int    `json:"made"`
	Ms      int64  `json:"ms"`
	Level   int    `json:"level"` // of the slider
}

// session replays the save.
func (s save) session() (*game.Session, error) {
	if s.Version != saveVersion {
		return nil, fmt.Errorf("its version is %d, not %d", s.Version, saveVersion)
	}
	b, boardErr := board.Parse(s.Board)
	goal, goalErr := board.Parse(s.Goal)
	start := game.Position{Board: b, Goal: goal}
	if err := cmp.Or(boardErr, goalErr, Check(start)); err != nil {
		return nil, err
	}
	moves, err := notation.ParseMoves(s.Moves, b, notation.Tile)
	if err != nil {
		return nil, err
	}
	session := game.NewSession(start, game.Reading{})
	if session.Move(moves...); session.Now.Made != len(moves) || s.Made < 0 || s.Made > len(moves) || s.Ms < 0 {
		return nil, errors.New("its moves and counts do not fit its board")
	}
	for session.Now.Made > s.Made {
		session.Undo()
	}
	return session, nil
}

// readSave returns a nil session if there is no save. One that cannot be read is
// set aside, so that the next game does not overwrite it.
func readSave(path string) (s save, session *game.Session, err error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil, nil
	}
	if err == nil {
		err = json.Unmarshal(text, &s)
	}
	if err == nil {
		session, err = s.session()
	}
	if err != nil && os.Rename(path, path+".unread") == nil {
		path += ".unread"
	}
	if err != nil {
		return s, nil, fmt.Errorf("the last game cannot be read, and is in %s: %w", path, err)
	}
	return s, session, nil
}

// resume takes up a saved game as it stood.
func (m *model) resume(s save, session *game.Session) {
	m.session, m.deal, m.clock = session, nil, clock{banked: time.Duration(s.Ms) * time.Millisecond}
	m.level = min(max(s.Level, 1), m.maxLevel())
	m.setClock()
	// A change of size is to keep the kind of goal, and the partition.
	name := notation.GoalName(m.goal())
	if name == "" {
		name = notation.GoalName(session.Start.SwitchPartition().Goal)
		m.switched = name != "" || m.goal().Partition() == board.Green
	}
	m.namedGoal, _ = notation.ParseGoal(cmp.Or(name, "last")) // the names are its own
}

// save writes the game in one step, so that a crash leaves the old file or the new.
func (m *model) save() {
	if m.savePath == "" {
		return
	}
	start := m.session.Start
	moves, _ := notation.FormatMoves(start.Board, m.session.Moves(), notation.Tile) // they have been made
	m.saved, _ = json.Marshal(save{
		saveVersion, start.Board.String(), start.Goal.String(), moves, m.session.Now.Made, m.clock.elapsed().Milliseconds(), m.level,
	})
	partial := fmt.Sprintf("%s.%d", m.savePath, os.Getpid())
	m.saveErr = cmp.Or(os.MkdirAll(filepath.Dir(partial), 0o777), os.WriteFile(partial, m.saved, 0o666))
	if m.saveErr == nil {
		m.saveErr = os.Rename(partial, m.savePath)
	}
	if m.saveErr != nil {
		_ = os.Remove(partial)
	}
}

// saveClock saves the time since the last move, unless the file is by now another game's or another terminal's.
func (m *model) saveClock() {
	if text, err := os.ReadFile(m.savePath); err == nil && bytes.Equal(text, m.saved) {
		m.save()
	}
}
