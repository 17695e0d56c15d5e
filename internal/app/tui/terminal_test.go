package tui

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

// TestMain plays the board in TAQUIN_TEST_PLAY, if there is one, in place of the tests.
func TestMain(m *testing.M) {
	b, err := board.Parse(os.Getenv("TAQUIN_TEST_PLAY"))
	if err != nil {
		m.Run()
		return
	}
	engine, _ := newEngine()
	options := Options{Board: b, Goal: board.Last(b.Size())}
	fmt.Println("ended with", Run(context.Background(), engine, options, os.Stdin, os.Stdout))
	time.Sleep(time.Minute) // the screen goes with the process
}

func TestWholeGameInTmux(t *testing.T) {
	if _, err := exec.LookPath("tmux"); err != nil || testing.Short() {
		t.Skip("needs tmux, and not -short")
	}
	socket := filepath.Join(t.TempDir(), "s")
	tmux := func(args ...string) string {
		t.Helper()
		out, err := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", socket}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("tmux %v: %v: %s", args, err, out)
		}
		return string(out)
	}
	await := func(text string) (screen string) {
		t.Helper()
		for end := time.Now().Add(30 * time.Second); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
			if screen = tmux("capture-pane", "-p"); strings.Contains(screen, text) {
				return screen
			}
		}
		t.Fatalf("the screen lacks %q:\n%s", text, screen)
		return ""
	}
	b := boardtest.Parse(t, "4 1 3/8 0 6/7 2 5")
	distances := boardtest.Distances(board.Last(b.Size()))
	tmux("new-session", "-d", "-x", "80", "-y", "24", "env", "TAQUIN_TEST_PLAY="+b.String(), os.Args[0])
	defer tmux("kill-server")
	for made := 0; ; made++ {
		distance := distances[boardtest.Key(b)]
		screen := await(fmt.Sprintf(" %d:%d ", distance, made))
		if distance == 0 {
			break
		}
		for m := range board.Down + 1 {
			// The first two moves go the wrong way. Keys and clicks take turns.
			next, err := b.Apply(m)
			if err != nil || (distances[boardtest.Key(next)] < distance) != (made >= 2) {
				continue
			}
			if at := find(t, screen, fmt.Sprintf("  (%d)  ", b.Tile(next.Blank())), 0, boardArea.Max.X); made%2 == 0 {
				tmux("send-keys", "-l", fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", at.X+1, at.Y+1))
			} else {
				tmux("send-keys", m.String())
			}
			b = next
			break
		}
	}
	await("would do")
	tmux("send-keys", "q")
	await("ended with <nil>")
}
