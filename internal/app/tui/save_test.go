package tui

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

// The sample is what players have stored. Every later release must open it unchanged.
func sample(t testing.TB) string {
	text, err := os.ReadFile("testdata/game-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func resuming(t *testing.T, saved string) Options {
	path := filepath.Join(t.TempDir(), "game.json")
	if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	return Options{Goal: board.Last(boardtest.Size(t, "3x2")), Settings: Settings{SavePath: path, Resume: true}}
}

func TestLastGameIsResumed(t *testing.T) {
	options := resuming(t, sample(t))
	idle := newPlayer(t, options).shows(" 3:1 ", "4 needed", " 1:", "green partition", "12 steps").keys("u", "y")
	p := newPlayer(t, options).keys("y", "left")
	p.clock.banked += time.Hour
	p.saveClock()
	idle.saveClock()
	p.keys(">").settle().shows("4×4", "green partition", " 0.0 ").saveClock() // a board that is only dealt replaces nothing

	p = newPlayer(t, options).shows(" 1:3 ", " 61:").keys("up").shows("Solved")
	if before := p.clock.elapsed(); p.clock.elapsed() != before || !p.clock.since.IsZero() {
		t.Error("the timer runs on after the win")
	}
	p.keys("r").shows(" 4:0 ", " 0.0 ")
	options.Resume = false
	newPlayer(t, options).shows("3×2")
}

func TestUnreadableSaveIsSetAside(t *testing.T) {
	good := sample(t)
	for _, text := range []string{
		good[:30], "null", strings.Replace(good, `:1,`, `:3,`, 1), strings.Replace(good, "LU", "RR", 1),
		strings.Replace(good, `"made":1`, `"made":3`, 1), strings.Replace(good, "0 2 3/4 1 5/7 8 6", "1 2/3 0", 1),
	} {
		options, warned := resuming(t, text), false
		options.Warn = func(error) { warned = true }
		newPlayer(t, options).shows("3×2", "cannot be read").keys("up", "down")
		if kept, err := os.ReadFile(options.SavePath + ".unread"); err != nil || string(kept) != text || !warned {
			t.Errorf("%s: %v, warned: %v", text, err, warned)
		}
	}
	options := resuming(t, good)
	options.SavePath, options.Resume = filepath.Join(options.SavePath, "under a file"), false
	newPlayer(t, options).keys("up", "down").settle().shows("Not saved")
}

func TestVariantIsResumedWithItsLabels(t *testing.T) {
	text, err := os.ReadFile("testdata/game-v2.json")
	if err != nil {
		t.Fatal(err)
	}
	options := resuming(t, string(text))
	newPlayer(t, options).shows(" 1:1 ", "2 needed", " W  ░  W ", " B  ?  · ").keys("u")
	newPlayer(t, options).shows(" 2:0 ", " R  R  R ").keys("y", "y").shows("Solved in 2 steps")
}

func FuzzSave(f *testing.F) {
	f.Add(sample(f))
	f.Add(`{"version":2,"board":"1 = 2/0 3 3","goal":"? = 2/? ? ?","labels":["","\u001b","一"],"moves":"L","made":1}`)
	f.Fuzz(func(t *testing.T, text string) {
		var s saved
		p := newPlayer(t, resuming(t, text)).shows("q quit")
		if strings.Contains(p.notice, "Your last game") && (json.Unmarshal([]byte(text), &s) != nil || p.session.Now.Made != s.Made) {
			t.Errorf("%d moves are made", p.session.Now.Made)
		}
	})
}

func TestUnsolvableBoardIsPlayedAndMarked(t *testing.T) {
	start := Options{Board: boardtest.Parse(t, "1 2 3/4 5 6/8 7 0"), Goal: board.Last(boardtest.Size(t, "3x3"))}
	p := newPlayer(t, start).shows(" ∞:0 ", "Unsolvable: green board, blue goal")
	p.keys("right", "h", "p").settle().shows(" ∞:1 ", "Unsolvable: blue board, green goal")
	p.keys("n").settle().shows(" 15:0 ")
}
