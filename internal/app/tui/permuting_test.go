package tui

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/solve"
)

type puzzlePlayer = player[puzzle.State, string]

// playing opens a built-in puzzle, or one that is written out.
func playing(t *testing.T, definition, state string, settings Settings) *puzzlePlayer {
	t.Helper()
	options := PuzzleOptions{Settings: settings, NewSolver: func(p *puzzle.Puzzle) (*puzzle.Solver, error) {
		return puzzle.NewSolver(p, solve.Config{NoCache: true, Memory: 64 << 20})
	}}
	var err error
	if options.Puzzle, err = puzzle.Builtin(definition, puzzle.Powers); err != nil {
		options.Puzzle, err = puzzle.Read(strings.NewReader(definition), puzzle.Powers)
	}
	if err == nil && state != "" {
		options.State, err = options.Puzzle.ParseState(state)
	}
	if err != nil {
		t.Fatal(err)
	}
	m, err := newPermuting(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.close)
	return (&puzzlePlayer{model: m.model, t: t, waiting: []tea.Cmd{m.Init()}}).settle()
}

func drag(p *puzzlePlayer, from, to int) *puzzlePlayer {
	g := p.kind.(*permuting).board
	at := g.area(to).Min.Add(image.Pt(1, 0))
	return p.click(g.area(from).Min).send(tea.MouseReleaseMsg{X: at.X, Y: at.Y}).settle()
}

func TestMagicSquareIsPlayedToItsNearestGoal(t *testing.T) {
	p := playing(t, "magic-square", "123456789", Settings{}).shows(" 4:0 ", "the nearest of 8 goals", "blue partition")
	p.keys("h").shows("Hint: ")
	for made := range 4 {
		p.keys("esc", "h", "enter").settle().shows(fmt.Sprintf(" %d:%d ", 3-made, made+1))
	}
	p.shows("Solved in 4 steps, the fewest possible").keys("p").settle().shows("green partition", ":0 ")
	p.keys("end").settle().shows(" 8:0 ", "green partition")
}

func TestPiecesAreDraggedAndButtonsClicked(t *testing.T) {
	p := playing(t, "loopover:3x3", "2 3 1/4 5 6/7 8 9", Settings{}).shows(" 1:0 ")
	drag(p, 0, 4).shows(" 1:0 ") // no move goes that way
	drag(p, 0, 3).shows(" 2:1 ").keys("p").shows(" 2:1 ", "green partition", " 2  1  3 ")
	p.clickOn(`(Ca')`).shows(" 1:2 ")
	drag(p, 1, 2).shows("Solved in 3 steps; 1 would do")
	drag(playing(t, "pancake:5", "3 2 1 4 5", Settings{}), 0, 2).shows("Solved in 1 step")
	playing(t, "loopover:3x3", "2 1 3/4 5 6/7 8 9", Settings{}).shows(" ∞:0 ", "Unsolvable").keys("enter").settle().shows(" ∞:1 ").keys("n").settle().shows(" 4:0 ")
}

// plainDistance searches breadth first.
func plainDistance(p *puzzle.Puzzle, state puzzle.State) int {
	seen := map[string]bool{}
	for distance, layer := 0, []puzzle.State{state}; ; distance++ {
		var next []puzzle.State
		for _, state := range layer {
			if p.Solved(state) {
				return distance
			}
			for _, move := range p.Moves() {
				if after, _ := p.Apply(state, move); !seen[p.FormatState(after)] {
					seen[p.FormatState(after)], next = true, append(next, after)
				}
			}
		}
		layer = next
	}
}

// Here a move can leave the distance as it is, or raise it by several steps.
func TestSignsFollowOneWayMovesAndRepeatedPieces(t *testing.T) {
	p := playing(t, "cells 5\noneway L (1 2 3 4 5)\nmove X (1 2)\ngoal a a b c d", "", Settings{})
	keys, rng, changes := strings.Fields("left right enter enter enter enter u y h r n + -"), rand.New(rand.NewPCG(1, 2)), map[int]bool{}
	for range 600 {
		before := p.session.Now
		if p.keys(keys[rng.IntN(len(keys))]); rng.IntN(2) == 0 {
			p.deliver(rng.IntN(len(p.waiting)))
		}
		now := p.session.Now
		distance := plainDistance(p.kind.(*permuting).puzzle(), now.State)
		if r := now.Reading; r.Lower > distance || r.Found && len(r.Solution) < distance {
			t.Fatalf("%v is at %d, and the reading is %+v", now.State, distance, r)
		} else if now.Made == before.Made+1 {
			changes[distance-plainDistance(p.kind.(*permuting).puzzle(), before.State)] = true
		}
		if rng.IntN(5) == 0 && p.deal == nil {
			p.settle().shows(fmt.Sprintf(" %d:%d ", distance, now.Made))
		}
	}
	if !changes[0] || !changes[4] {
		t.Errorf("moves changed the distance only by %v", changes)
	}
}

func TestPuzzlesFitTheScreen(t *testing.T) {
	for _, definition := range []string{"cube222", "pancake:30", "loopover:10x10", "topspin:20,4", "cells 3\nmove 回 (1 2 3)\ngoal 一 二 \x1b三"} {
		for _, noColor := range []bool{false, true} {
			p := playing(t, definition, "", Settings{Steps: 1, NoColor: noColor}).shows(" 1:0 ", "goal")
			for range 40 {
				p.keys("down")
			}
			lines := strings.Split(p.shows(p.session.Now.State...).shows(slices.Max(p.kind.(*permuting).names[p.kind.(*permuting).chosen:])).text(), "\n")
			if len(lines) != 24 || slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(line) != 80 }) {
				t.Errorf("%s does not fit 80×24:\n%s", definition, p.text())
			}
		}
	}
	large, _ := puzzle.Builtin("loopover:20x20", puzzle.Quarter)
	if _, err := newPermuting(t.Context(), PuzzleOptions{Puzzle: large}); err == nil {
		t.Error("400 pieces were said to fit")
	}
}

// The sample is what players have stored, under the name that they have it by.
func TestLastGameOfAPuzzleIsResumed(t *testing.T) {
	loopover, _ := puzzle.Builtin("loopover:3x3", puzzle.Powers)
	text, err := os.ReadFile(filepath.Join("testdata", SaveName(loopover)))
	settings := Settings{SavePath: filepath.Join(t.TempDir(), "game.json"), Resume: true}
	if err != nil || os.WriteFile(settings.SavePath, text, 0o600) != nil {
		t.Fatal(err)
	}
	playing(t, "loopover:3x3", "", settings).shows(" 2:1 ", "green partition", "5 steps").keys("y").shows(":2 ")
	playing(t, "loopover:3x3", "", settings).shows(" 1:2 ", "1 needed")
	playing(t, "pancake:4", "", settings).shows("cannot be read")
}
