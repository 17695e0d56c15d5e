package pddl_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/pddl"
	"github.com/taquin/taquin/internal/slide/large/construct"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/dataset"
)

func read(t *testing.T, text string) pddl.Problem {
	t.Helper()
	parser := pddl.NewParser()
	for line := range strings.Lines(text) {
		if err := parser.Line(line); err != nil {
			t.Fatal(err)
		}
	}
	problem, err := parser.Problem()
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

// checkPlan solves a problem, and has the validator accept the plan and refuse two broken ones.
func checkPlan(t *testing.T, domain, text string) {
	t.Helper()
	p := read(t, text)
	moves, err := construct.Solve(t.Context(), nil, p.Board, p.Goal)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := p.Encoding.Plan(p.Board, moves, p.Objects)
	if err == nil {
		err = validate(domain, text, plan)
	}
	if err != nil {
		t.Fatalf("%v\n%s\n%s", err, text, plan)
	}
	_, headless, _ := strings.Cut(plan, "\n")
	if validate(domain, text, headless) == nil || validate(domain, text, plan[:strings.LastIndex(plan, "(move")]) == nil {
		t.Fatal("a plan that lacks a step was accepted")
	}
}

// renamed gives the cells and tiles of a problem names that tell nothing.
func renamed(rng *rand.Rand, problem string) string {
	names := map[string]string{}
	return regexp.MustCompile(`\b[pt][_\d]+\b`).ReplaceAllStringFunc(problem, func(name string) string {
		names[name] = cmp.Or(names[name], fmt.Sprint("o", rng.Uint32()))
		return names[name]
	})
}

func TestOnlyWholeGridsAreRead(t *testing.T) {
	goal := board.Last(boardtest.Size(t, "3x3"))
	for _, c := range []struct {
		encoding pddl.Encoding
		old, new string
	}{
		{pddl.IPC, "(neighbor p_2_2 p_2_3)", ""}, {pddl.IPC, "(neighbor p_2_2 p_2_3)", "(neighbor p_2_2 p_3_3)"},
		{pddl.IPC, "(empty", "(neighbor p_1_1 p_1_3) (neighbor p_1_3 p_1_1) (empty"},
		{pddl.Korf, "(blank", "(inc p3 p1) (blank"}, {pddl.Korf, "(blank", "(inc p1 p3) (blank"}, {pddl.Korf, "(dec p3 p2)", ""},
	} {
		parser := pddl.NewParser()
		_ = parser.Line(strings.Replace(pddl.Problem{Encoding: c.encoding, Board: goal, Goal: goal}.String(), c.old, c.new, 1))
		if _, err := parser.Problem(); err == nil || !strings.Contains(err.Error(), "whole grid") {
			t.Errorf("%v: %v", c, err)
		}
	}
}

func checkOwnProblems(t *testing.T, e pddl.Encoding, domain string) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, size := range []string{"3x3", "4x2", "2x5", "11x3", "2x2"} {
		for _, goal := range boardtest.Goals(t, boardtest.Size(t, size)) {
			p := pddl.Problem{Name: "a (b); c", Encoding: e, Board: boardtest.Shuffled(t, rng, goal), Goal: goal}
			if again := read(t, p.String()); !again.Board.Equal(p.Board) || !again.Goal.Equal(goal) || again.Encoding != e {
				t.Fatalf("read back as %v", again)
			}
			checkPlan(t, domain, p.String())
			checkPlan(t, domain, renamed(rng, p.String()))
		}
	}
}

func TestPlansAreValid(t *testing.T) {
	for _, e := range []pddl.Encoding{pddl.IPC, pddl.Korf} {
		checkOwnProblems(t, e, e.Domain())
	}
}

func TestPlansSuitThePublicDomains(t *testing.T) {
	content := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	for e, folder := range map[pddl.Encoding]string{pddl.IPC: "pddl-ipc2008", pddl.Korf: "pddl-korf"} {
		domain := content(dataset.Path(t, "other/"+folder+"/domain.pddl"))
		checkOwnProblems(t, e, domain)
		for _, path := range dataset.Glob(t, "other/"+folder, "[^d]*.pddl") {
			checkPlan(t, domain, content(path))
			checkPlan(t, e.Domain(), content(path))
		}
	}
}

// The validator must allow just the moves of the variant, and accept just the boards that meet its goal.
func TestVariantsMeanTheSameToAPlanner(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, e := range []pddl.Encoding{pddl.IPC, pddl.Korf} {
		for _, text := range []string{"1 2 3/4 = 6/7 8 0", "1 1 2/2 1 0", "1 2 ?/? ? ?", "1 ? ?/= ? 0"} {
			goal := boardtest.Parse(t, text)
			p := pddl.Problem{Encoding: e, Board: goal.Filled(), Goal: goal}
			if again := read(t, p.String()); !again.Board.Equal(p.Board) || !again.Goal.Equal(goal) {
				t.Fatalf("%v was read back as %v", p, again)
			}
			now, moves := p.Board, []board.Move{}
			for range 100 {
				m := board.Move(rng.IntN(4))
				next, illegal := now.Apply(m)
				plan, err := e.Plan(p.Board, append(moves, m), nil)
				if (err == nil) != (illegal == nil) {
					t.Fatalf("%v from %v: %v", m, now, err)
				} else if err != nil {
					continue
				}
				now, moves = next, append(moves, m)
				err = validate(e.Domain(), p.String(), plan)
				if (err == nil) != now.Meets(goal) || err != nil && strings.HasPrefix(err.Error(), "move") {
					t.Fatalf("%v at %v\n%v", err, now, p)
				}
			}
		}
	}
}
