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
type player[S any, M comparable] struct {
	*model[S, M]
	t       *testing.T
	waiting []tea.Cmd
}

type slidingPlayer = player[board.Board, board.Move]

func goalOf(p *slidingPlayer) board.Board { return p.kind.(*sliding).goal() }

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
	return newPlayer(t, Options{Goal: board.Last(boardtest.Size(t, size)), Settings: Settings{Steps: steps}})
}

func (p *player[S, M]) send(msg tea.Msg) *player[S, M] {
	if batch, ok := msg.(tea.BatchMsg); ok {
		p.waiting = append(p.waiting, batch...)
		return p
	}
	_, cmd := p.Update(msg)
	p.waiting = append(p.waiting, cmd)
	return p
}

func (p *player[S, M]) keys(keys ...string) *player[S, M] {
	for _, key := range keys {
		p.waiting = append(p.waiting, p.key(key))
	}
	return p
}

// deliver runs one of the waiting commands.
func (p *player[S, M]) deliver(i int) {
	cmd := p.waiting[i]
	if p.waiting = slices.Delete(p.waiting, i, i+1); cmd != nil {
		p.send(cmd())
	}
}

func (p *player[S, M]) settle() *player[S, M] {
	for len(p.waiting) > 0 {
		p.deliver(0)
	}
	return p
}

func (p *player[S, M]) text() string { return ansi.Strip(p.View().Content) }

func (p *player[S, M]) shows(texts ...string) *player[S, M] {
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

func (p *player[S, M]) click(at image.Point) *player[S, M] {
	return p.send(tea.MouseClickMsg{X: at.X, Y: at.Y, Button: tea.MouseLeft})
}

func (p *player[S, M]) clickOn(pattern string) *player[S, M] {
	p.t.Helper()
	return p.click(find(p.t, p.text(), pattern, 0, p.width)).settle()
}

func TestMouseWorksEveryPart(t *testing.T) {
	start := Options{Board: boardtest.Parse(t, "1 2 3/4 5 6/0 7 8"), Goal: board.Last(boardtest.Size(t, "3x3"))}
	p := newPlayer(t, start).send(tea.WindowSizeMsg{Width: 101, Height: 37})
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
	goal := goalOf(p)
	if p.clickOn(` 4  (·)  6 `); goalOf(p).Equal(goal) || p.session.Now.AtGoal() || !board.Solvable(p.state(), goalOf(p)) {
		t.Errorf("pressing the goal's blank gave %v", goalOf(p))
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
	for _, goal := range []string{"1 2 3/4 5 0", "1 2 3/4 = 5/6 7 0", "1 1 2/2 3 0", "1 2 ?/? ? ?", "1 ? 0/? 2 ?"} {
		checkSigns(t, newPlayer(t, Options{Goal: boardtest.Parse(t, goal)}))
	}
}

func checkSigns(t *testing.T, p *slidingPlayer) {
	keys := strings.Fields("up left down right up left down right up left down right u y r n p g enter esc esc + - h")
	rng := rand.New(rand.NewPCG(1, 2))
	distanceOf := func(b board.Board) int { return boardtest.Nearest(boardtest.VariantLayers(b), goalOf(p)) }
	for range 400 {
		if p.keys(keys[rng.IntN(len(keys))]); rng.IntN(2) == 0 {
			p.deliver(rng.IntN(len(p.waiting)))
		}
		settled := rng.IntN(10) == 0
		if settled {
			p.settle()
		}
		start := p.session.Start.State
		for b, r := range map[*board.Board]game.Reading[board.Move]{&p.session.Now.State: p.reading(), &start: p.session.Start.Reading} {
			end, _ := b.Apply(r.Solution...)
			if distance := distanceOf(*b); r.Lower > distance || r.Found && !end.Meets(goalOf(p)) {
				t.Fatalf("%v is %d steps from %v, and the reading is %+v", b, distance, goalOf(p), r)
			}
		}
		if settled {
			p.shows(fmt.Sprintf(" %d:%d ", distanceOf(p.session.Now.State), p.session.Now.Made),
				fmt.Sprintf(" %d needed", distanceOf(start)))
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
		rules, _ := p.kind.(*sliding).engine.Sliding(goal)
		p.begin(rules, boardtest.Shuffled(t, rng, goal), game.Reading[board.Move]{})
		lines := strings.Split(p.shows("partition", ":0", "needed at the start", "difficulty", "q quit").text(), "\n")
		if len(lines) != 24 || slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(line) != 80 }) {
			t.Fatalf("%v does not fit 80×24:\n%s", size, p.text())
		}
		goalArea := panelArea
		goalArea.Min.Y = find(t, p.text(), "(goal)", panelArea.Min.X, screenWidth).Y
		for b, area := range map[*board.Board]image.Rectangle{&p.session.Now.State: boardArea, &goal: goalArea} {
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
	p, b := dealtFor(t, "3x3", 1), boardtest.Parse(t, "8 6 7/2 5 4/3 0 1")
	best, err := game.Gauge(t.Context(), p.rules, b, game.Reading[board.Move]{}, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	p.begin(p.rules, b, game.Reading[board.Move]{})
	p.shows("≥21:0", "≥21 needed", "◇")
	p.begin(p.rules, b, game.Reading[board.Move]{Lower: 25, Found: true, Solution: best.Solution})
	p.keys("h").shows("25–31:0", "not proven best")
}

func TestVariantIsPlayedWithItsLabels(t *testing.T) {
	options := Options{Board: boardtest.Parse(t, "1 1 1/2 = 2/0 3 3"), Goal: boardtest.Parse(t, "1 1 1/2 = 2/3 3 0"), Labels: []string{"", "R", "W", "blue"}}
	p := newPlayer(t, options).shows(" 2:0 ", "░░░", " W     ░     W ").keys("h").shows("blue←", "Hint: slide blue left")
	if strings.Contains(p.keys("p").text(), "partition") {
		t.Errorf("a partition is offered:\n%s", p.text())
	}
	p.clickOn(`blue←? {7}(blue)`).shows("Solved in 2 steps, the fewest possible")
	p.clickOn(` W     (░)     W `).shows("walls keep the blank from that cell")
	p.clickOn(` (R)     R     R `).shows(" 4:0 ", " ·     R     R ")
	p.keys("home").settle().shows(" 1:0 ", "blue").keys("]").settle().shows("4×3", " 11 ")

	options.Board = boardtest.Parse(t, "1 1 2/1 = 2/0 3 3")
	newPlayer(t, options).shows(" ∞:0 ", "Unsolvable: no moves lead to the goal")
	options.Labels[1] = "far too long"
	if Check(options.Board, options.Goal, options.Labels) == nil {
		t.Error("a label of 12 characters was said to fit")
	}
	newPlayer(t, Options{Board: boardtest.Parse(t, "1 2/3 0"), Goal: boardtest.Parse(t, "? ?/? ?")}).keys("n").settle().shows("no move spoils")
}
