package tui

import (
	"fmt"
	"image"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

func newEngine() (*game.Engine, *solve.Solver) {
	config := solve.Config{NoCache: true, Memory: 8 << 20}
	solver := solve.New(config)
	return game.New(solver, config), solver
}

// player drives a model, and holds back its commands until told to run them.
type player[P game.Playable[P, M], M comparable] struct {
	*model[P, M]
	t       *testing.T
	waiting []tea.Cmd
}

type slidingPlayer = player[game.Position, board.Move]

func newPlayer(t *testing.T, options Options) *slidingPlayer {
	t.Helper()
	engine, solver := newEngine()
	t.Cleanup(func() { solver.Close() })
	m, err := newSliding(t.Context(), engine, options)
	if err != nil {
		t.Fatal(err)
	}
	p := &slidingPlayer{model: m.model, t: t, waiting: []tea.Cmd{m.Init()}}
	return p.settle()
}

func dealtFor(t *testing.T, size string, steps int) *slidingPlayer {
	return newPlayer(t, Options{Start: game.Position{Goal: board.Last(boardtest.Size(t, size))}, Settings: Settings{Steps: steps}})
}

func (p *player[P, M]) send(msg tea.Msg) *player[P, M] {
	_, cmd := p.Update(msg)
	p.waiting = append(p.waiting, cmd)
	return p
}

func (p *player[P, M]) keys(keys ...string) *player[P, M] {
	for _, key := range keys {
		p.waiting = append(p.waiting, p.key(key))
	}
	return p
}

// deliver runs one of the waiting commands.
func (p *player[P, M]) deliver(i int) {
	cmd := p.waiting[i]
	if p.waiting = slices.Delete(p.waiting, i, i+1); cmd != nil {
		p.send(cmd())
	}
}

func (p *player[P, M]) settle() *player[P, M] {
	for len(p.waiting) > 0 {
		p.deliver(0)
	}
	return p
}

func (p *player[P, M]) text() string { return ansi.Strip(p.View().Content) }

func (p *player[P, M]) shows(texts ...string) *player[P, M] {
	p.t.Helper()
	for _, text := range texts {
		if !strings.Contains(p.text(), text) {
			p.t.Fatalf("the screen lacks %q:\n%s", text, p.text())
		}
	}
	return p
}

// find returns where a pattern's group first is within some columns of a screen.
func find(t *testing.T, screen, pattern string, from, to int) image.Point {
	t.Helper()
	for y, line := range strings.Split(screen, "\n") {
		runes := []rune(line + strings.Repeat(" ", to))
		part := string(runes[from:to])
		if match := regexp.MustCompile(pattern).FindStringSubmatchIndex(part); match != nil {
			return image.Pt(from+utf8.RuneCountInString(part[:match[2]]), y)
		}
	}
	t.Fatalf("the screen lacks %q:\n%s", pattern, screen)
	return image.Point{}
}

func (p *player[P, M]) click(at image.Point) *player[P, M] {
	return p.send(tea.MouseClickMsg{X: at.X, Y: at.Y, Button: tea.MouseLeft})
}

func (p *player[P, M]) clickOn(pattern string) *player[P, M] {
	p.t.Helper()
	return p.click(find(p.t, p.text(), pattern, 0, p.width)).settle()
}

func TestMouseWorksEveryPart(t *testing.T) {
	start := game.Position{Board: boardtest.Parse(t, "1 2 3/4 5 6/0 7 8"), Goal: board.Last(boardtest.Size(t, "3x3"))}
	p := newPlayer(t, Options{Start: start}).send(tea.WindowSizeMsg{Width: 101, Height: 37})
	p.shows(" 2:0 ", "2 needed at the start", "blue partition")
	p.clickOn(`(h) hint`).shows("7←", "Hint: slide 7 left")
	p.clickOn(`   (8)    `).shows(" 0:2 ", "Solved in 2 steps, the fewest possible")
	p.clickOn(`(u) undo`).shows(" 1:1 ")
	p.clickOn(`(◐)`).shows(" 1:1 ", "green partition", " 2  1  3 ")
	p.clickOn(` 4  (5)  6 `).shows(" 1:0 ", "1 needed at the start", " 4  ·  6 ")
	p.clickOn(`difficulty - (.)`).shows(" 1:0 ", "1 step")
	p.send(tea.MouseMotionMsg{X: 100, Y: 0, Button: tea.MouseLeft}).settle().shows(" 30:0 ", "30 steps")
	p.send(tea.MouseReleaseMsg{}).send(tea.MouseMotionMsg{}).settle().shows("30 steps")
	p.clickOn(`difficulty (-)`).shows(" 29:0 ")
	goal := p.session.Now.Position.Goal
	if p.clickOn(` 4  (·)  6 `); p.session.Now.Position.Goal.Equal(goal) || p.session.Now.Position.AtGoal() || p.session.Now.Position.Check() != nil {
		t.Errorf("pressing the goal's blank gave %v", p.session.Now.Position)
	}
	p.clickOn(`(‹)`).shows("2×2", "green partition")
}

func TestKeysWorkEveryPart(t *testing.T) {
	p := dealtFor(t, "3x3", 0).shows(" 15:0 ", "15 steps")
	p.keys("end").settle().shows(" 31:0 ")
	p.keys("g", "up", "left", "enter", "esc").settle().shows(" 4  ·  6 ", "30 steps")
	p.keys("home", "+", "+").settle().shows(" 3:0 ")
	first, _ := p.reading().Hint()
	p.keys(first.String()).shows(" 2:1 ").keys("r", "y").shows(" 3:0 ")
	p.keys(first.String(), "u").shows(" 3:0 ").keys("y").shows(" 2:1 ")
	p.keys("?").shows("remaining:made").keys("u").shows(" 2:1 ")
	p.keys(">", "end").shows("Dealing").settle().shows("4×4", "fully shuffled")
	if _, quits := p.key("q")().(tea.QuitMsg); !quits {
		t.Error("q does not quit")
	}
	p.send(tea.WindowSizeMsg{Width: 79, Height: 24}).shows("needs 80×24")
}

// Answers come late and out of order here, as they do in fast play.
func TestSignsAreNeverStale(t *testing.T) {
	keys := strings.Fields("up left down right up left down right up left down right u y r n p g enter esc esc + - h")
	rng, p := rand.New(rand.NewPCG(1, 2)), dealtFor(t, "3x2", 12)
	for range 1500 {
		if p.keys(keys[rng.IntN(len(keys))]); rng.IntN(2) == 0 {
			p.deliver(rng.IntN(len(p.waiting)))
		}
		settled := rng.IntN(10) == 0
		if settled {
			p.settle()
		}
		distances := boardtest.Distances(p.session.Now.Position.Goal)
		start := p.session.Start.Position.Board
		for b, r := range map[*board.Board]game.Reading{&p.session.Now.Position.Board: p.reading(), &start: p.session.Start.Reading} {
			end, _ := b.Apply(r.Solution...)
			if distance := distances[boardtest.Key(*b)]; r.Lower > distance || r.Found && !end.Equal(p.session.Now.Position.Goal) {
				t.Fatalf("%v is %d steps from %v, and the reading is %+v", b, distance, p.session.Now.Position.Goal, r)
			}
		}
		if settled {
			p.shows(fmt.Sprintf(" %d:%d ", distances[boardtest.Key(p.session.Now.Position.Board)], p.session.Now.Made),
				fmt.Sprintf(" %d needed", distances[boardtest.Key(start)]))
		}
	}
}

func TestEverySizeFits(t *testing.T) {
	p, rng := dealtFor(t, "2x2", 1), rand.New(rand.NewPCG(1, 2))
	numbers := func(area image.Rectangle, lines []string) (tiles []int) {
		for _, line := range lines[area.Min.Y:area.Max.Y] {
			for _, label := range regexp.MustCompile(`\d+`).FindAllString(string([]rune(line)[area.Min.X:area.Max.X]), -1) {
				tile, _ := strconv.Atoi(label)
				tiles = append(tiles, tile)
			}
		}
		return tiles
	}
	for i := range 9 * 9 * 2 {
		size, _ := board.NewSize(2+i%9, 2+i/9%9)
		if testing.Short() && i%7 > 0 {
			continue
		}
		goal := board.Snail(size)
		p.noColor = i >= 9*9
		p.begin(game.Position{Board: boardtest.Shuffled(t, rng, goal), Goal: goal}, game.Reading{})
		lines := strings.Split(p.shows("partition", ":0", "needed at the start", "difficulty", "q quit").text(), "\n")
		if len(lines) != 24 || slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(line) != 80 }) {
			t.Fatalf("%v does not fit 80×24:\n%s", size, p.text())
		}
		goalArea := panelArea
		goalArea.Min.Y = find(t, p.text(), "(goal)", panelArea.Min.X, screenWidth).Y
		for b, area := range map[*board.Board]image.Rectangle{&p.session.Now.Position.Board: boardArea, &p.session.Now.Position.Goal: goalArea} {
			if !slices.Equal(numbers(area, lines), slices.Delete(b.Tiles(), b.Blank(), b.Blank()+1)) {
				t.Fatalf("%v is not drawn whole:\n%s", b, p.text())
			}
		}
		if coloured := strings.Contains(p.View().Content, "8;5;"); coloured == p.noColor {
			t.Fatalf("colour is %v, and so is its absence", coloured)
		}
	}
}

func TestBoundsAreNotPassedOffAsExact(t *testing.T) {
	p, goal := dealtFor(t, "2x2", 1), board.Last(boardtest.Size(t, "3x3"))
	position := game.Position{Board: boardtest.Parse(t, "8 6 7/2 5 4/3 0 1"), Goal: goal}
	best, err := p.kind.(*sliding).engine.Gauge(t.Context(), position, game.Reading{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	p.begin(position, game.Reading{})
	p.shows("≥21:0", "≥21 needed", "◇")
	p.begin(position, game.Reading{Lower: 25, Found: true, Solution: best.Solution})
	p.keys("h").shows("25–31:0", "not proven best")
}
