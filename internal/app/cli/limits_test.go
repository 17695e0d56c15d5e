package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"
)

func TestWhatDoesNotFitTheMemoryIsALimit(t *testing.T) {
	b := shuffledBoard(t, "20x20")
	for _, args := range [][]string{
		{"scramble", "--size", "4x4", "--count", "100000000"},
		{"scramble", "--size", "300x300", "--goal", "snail", "--distance", "120"},
		{"render", b, "--format", "png"},
		{"render", b, "--format", "gif", "--time", "1ms"},
		{"render", b, "--solve", "--time", "1ms"},
		{"improve", "1 2/3 0", strings.Repeat("RL", 20_000)},
		{"convert", b, "--to", "plan", "--time", "1ms"},
	} {
		run(t, "", append(args, "--memory", "200KiB")...).exits(3).says("--memory sets the cap")
	}
}

// interrupter interrupts a run at its first step. It fails at its deadline, so that the test ends.
type interrupter struct {
	interrupt func()
	deadline  time.Time
}

func (w interrupter) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte("(tile ")) {
		w.interrupt()
	}
	if time.Now().After(w.deadline) {
		return 0, errors.New("the steps go on")
	}
	return len(p), nil
}

func TestAnInterruptEndsTheSteps(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	args := []string{"solve", shuffledBoard(t, "100x100"), "--time", "1ms", "--steps"} // tens of gigabytes
	if code := Run(ctx, args, strings.NewReader(""), interrupter{interrupt, time.Now().Add(30 * time.Second)}, io.Discard); code != 130 {
		t.Errorf("exit status %d", code)
	}
}
