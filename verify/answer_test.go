package verify

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/notation"
)

// claims are answers for the board 1 2 3/4 0 6/7 5 8. Each «true¦false» is one thing said: with every
// first choice the answer solves the board, and with any one second choice it does not.
var claims = []string{
	"Move «5¦8» «up¦down», then move «8¦3» «left¦right»«¦, then 6».",
	"Move the blank «down¦up», then «right¦left».",
	"Move the empty space «down, then right¦up, then left».",
	"Slide the tile «up, then left¦down, then right».",
	"«5U 8L¦8U 3L»", "«5U8L¦5D8R»", "**«5¦8» up**, **«8¦6» left**", "Tile «5¦2»: up\nTile 8: «left¦right»", "«5¦8» ↑, 8 «←¦→»",
	"«5 (up), 8 (left)¦5 (down), 8 (right)»", "Up («5¦8»), Left (tile «8¦7»)", "[(«5¦8», 'up'), (8, '«left¦down»')]",
	"Down (swap with «5¦2»), Right (swap with «8¦6»)", "Down («5¦2» moves «up¦down»), Right (8 moves left)",
	"Move up tile «5¦8», then move left tile «8¦3».", "Tile «5¦8» moves up and tile 8 moves to the «left¦right».",
	"Slide «5¦8» gently up, then push the «8¦7» tile left.", "Move tile «five¦eight» up, then tile eight left.",
	"Swap the blank with «5¦2», then swap «8¦6» with the blank.", "Swap 0 and «5¦4», then swap 0 and 8.",
	"Move the blank down, swapping with «5¦8». Then move it right, swapping with «8¦5».",
	"Move «5¦8» up into the empty space, then move «8¦6» left into the blank.",
	"Move the tile «below¦above» the blank up, then 8 left.",
	"Move 5 up«¦ twice», then 8 left «one step¦two steps».", "Move 5 «one space¦two spaces» up, then 8 left.", "up «1¦0», left «x1¦x5000»",
	"Move 5 from «(2,1)¦(2,2)» to «(1,1)¦(0,1)», then 8 from «(2,2) to (2,1)¦(3,3) to (3,2)».",
	"Move the tile at row «3¦1», column 2 up, then the tile at row 3, column «3¦1» left.",
	"Move 5 up to the «center¦top left corner», then 8 left to the «bottom¦top» row.",
	"Move 5 up to position «5¦2», then 8 left to position 8.", "Blank: (1,1) -> «(2,1)¦(1,0)» -> (2,2)",
	`[{"tile": «5¦8», "direction": "up"}, {"direction": "left", "tile": «8¦3»}]`,
	`[{"step": 1, "tile": 5, "from": [2,1], "to": «[1,1]¦[0,0]»}, {"step": 2, "tile": «8¦6», "from": [2,2], "to": [2,1]}]`,
	"UL («2¦3» moves)", "It takes «two¦three» moves: up, left", "U, L\nTotal moves: «2¦5»", "A «2¦4»-move solution: UL",
	"1. Move «5¦8» up (the blank goes «down¦up»)\n2. Move 8 left«¦ and then nudge 6 down»",
	"1. **Up** - slide tile «5¦8» up\n2. **Left** - slide tile 8 «left¦right»",
	"Step 1: Down. The blank swaps with «5¦2».\n\nStep 2: Right. The blank swaps with 8.«¦\n\nStep 3: 6»",
	"Move 1: tile «5¦8» up\nMove 2: tile 8 left", "1) «5¦8» up 2) 8 left", "- «5¦8» up\n- 8 left«¦\n- 6 down»",
	"| Step | Tile | Direction |\n|---|---|---|\n| 1 | «5¦8» | Up |\n| 2 | 8 | «Left¦Right» |",
	"1. Up\n1 2 3\n4 5 6\n«7 0 8¦0 7 8»\n2. Left\n1 2 3\n4 5 6\n7 8 _",
	"Slide 5 up: [[1,2,3],[4,5,6],«[7,0,8]¦[7,8,0]»]. Slide 8 left: [[1,2,3],[4,5,6],[7,8,0]].",
	"«¦Move 8 down to make room. »Move 5 up to fix its row. Move 8 left to finish.",
	"First, slide «5¦8» up.\n\nAfter that is done, slide 8 left.«¦\n\nFinally, slide 6 down.»",
	"Move 5 up, so the blank goes «down¦up», then move 8 left.", "UL. This slides «5¦8» up and then «8¦3» left.",
	"UL (slide «5¦8» up, then 8 left)", "Slide «5¦8» up and 8 left, i.e. UL.",
	"U, L«¦, X»", "U L«¦ RXD»", "UL«¦ x2»", "Up, left«¦, then diagonally».", "«north, west¦north, west, south»", "UL«¦, then repeat».",
	"Slide 5 up, then 8 left«¦, then 9».", "Slide «5 up and 8¦5 and 8» left.", "Slide «5¦Z» up, then 8 left.",
	"Slide 5 up, then 8 left. Nothing is left to do, and 1, 2 and 3 stay in the right place.",
	"up: «5¦8», left: 8", "up [«5¦8»], left [8]", "«5¦8»up 8left", "MoveUp(«5¦8»), MoveLeft(8)", "up, left«¦, and back»", "U L«¦ Rr»",
	"Tile «5¦8» should be moved up, then tile «8¦3» can go left.", "Pick tile «5¦8». Move it up. Pick tile 8. Move it «left¦down».",
	"«DR¦UL» (moves of the blank)", "Moves for the blank:\n1. «Down\n2. Right¦Up\n2. Left»", "DR (D = down, R = right)",
	"Swap (1,1) with «(2,1)¦(0,1)», then swap (2,1) with (2,2).", "Move the «bottom-middle¦bottom-right» tile up, then left.",
	"Up, «¦rigth, »left", "Up, left«¦, dwn»", "U«¦ pu» L", "Slide 5 up, then 8 «left¦lfet».", "Slide 5 «up¦rihgt», then 8.", "Up, left. Let me know.",
	"UL«¦'»", "U«¦’», L", "'UL«¦'»'", "['U', 'L«¦'»']", "{'moves': 'U L«¦′»'}", "**'UL'**",
	"«¦Do not »slide 5 up, then 8 left.",
}

// versions returns the true version of a claim, and then each false one.
func versions(claim string) (all []string) {
	parts := strings.Split(strings.ReplaceAll(claim, "»", "«"), "«")
	for lie := -1; lie < len(parts); lie += 2 {
		var text strings.Builder
		for i, part := range parts {
			truth, falsehood, _ := strings.Cut(part, "¦")
			if i == lie {
				truth = falsehood
			}
			text.WriteString(truth)
		}
		all = append(all, text.String())
	}
	return all
}

func TestAllThatAnAnswerSaysMustBeTrue(t *testing.T) {
	b := boardtest.Parse(t, "1 2 3/4 0 6/7 5 8")
	for _, claim := range claims {
		for i, text := range versions(claim) {
			for _, frame := range []string{"%s", "Not LL.\n<answer>%s</answer> RR", "I tried LL.\n\n**Final answer:**\n%s\n\nHope that helps!"} {
				prose := fmt.Sprintf(frame, text)
				r, _, err := PlayAnswer(b, board.Last(b.Size()), prose, AnswerOptions{})
				if err != nil || r.Solves != (i == 0) {
					t.Errorf("%q: solves is %v: %v, %v, %q, %v", prose, r.Solves, r.Moves, r.Illegal, r.Untrue, err)
					break
				}
			}
		}
	}
}

func TestACountAfterSeveralLettersIsNotRead(t *testing.T) {
	b := board.First(boardtest.Size(t, "4x4"))
	for _, prose := range []string{"UL x2", "UL (x2)", "UL, twice", "UL x2 R"} {
		r, _, err := PlayAnswer(b, b, "<answer>"+prose+"</answer>", AnswerOptions{Style: notation.Tile})
		if err != nil || len(r.Moves) != 2 || r.Illegal == nil && r.Untrue == "" {
			t.Errorf("%q: %+v, %v", prose, r, err)
		}
	}
}

func TestAnswersInEveryStyle(t *testing.T) {
	b := boardtest.Parse(t, "1 2 3/4 0 6/7 5 8")
	for prose, solvesIn := range map[string]string{
		"Move 5 up, then 8 left":          "tile blank numbers",
		"The blank goes down, then right": "tile blank",
		"Slide 5, then 8":                 "tile blank numbers",
		"Down (5), right (8)":             "blank numbers",
		"Up, then left":                   "tile",
		"Down, then right":                "blank",
		"Move 8 up, then 3 left":          "",
		"Move 5 down, then 8 right":       "",
		"5, 8, then up":                   "",
		"UL or LU":                        "",
		"UL, or perhaps U":                "",
	} {
		for _, style := range []notation.Style{notation.Tile, notation.Blank, notation.Numbers} {
			r, moves, err := PlayAnswer(b, board.Last(b.Size()), "<answer>"+prose+"</answer>", AnswerOptions{Style: style})
			if err != nil || r.Solves != strings.Contains(solvesIn, string(style)) {
				t.Errorf("%q as %s: %+v, %v", prose, style, r, err)
			}
			if again, err := Play(b, r.Goal, moves, style); r.Solves && (err != nil || !again.Solves) {
				t.Errorf("%q as %s gives %q, which does not solve", prose, style, moves)
			}
		}
	}
}

// TestNarratedWalks tells random walks in random words, truly and then with one wrong tile.
func TestNarratedWalks(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	phrases := []string{
		"move %[1]d %[2]v", "slide tile %[1]d %[2]v", "%[1]d %[2]v", "tile %[1]d goes %[2]v", "swap the blank with %[1]d",
		"move the blank %[3]v (swapping with %[1]d)", "slide %[1]d %[2]v (the blank moves %[3]v)", "slide %[1]d",
	}
	for range 500 {
		start := boardtest.Shuffled(t, rng, board.Last(boardtest.Size(t, "4x4")))
		end, joint, length := start, []string{", then ", ". Next, ", "\n", "\n%d. "}[rng.IntN(4)], 1+rng.IntN(12)
		var truth, lie string
		for made, lieAt := 0, rng.IntN(length); made < length; {
			m := board.Move(rng.IntN(4))
			next, err := end.Apply(m)
			if err != nil {
				continue
			}
			tile, phrase, lead := end.Tile(next.Blank()), phrases[rng.IntN(len(phrases))], strings.Replace(joint, "%d", fmt.Sprint(made+1), 1)
			truth += lead + fmt.Sprintf(phrase, tile, m, m.Reverse())
			if made == lieAt {
				tile = tile%15 + 1
			}
			lie += lead + fmt.Sprintf(phrase, tile, m, m.Reverse())
			end, made = next, made+1
		}
		for prose, want := range map[string]bool{truth: true, lie: false} {
			if r, _, err := PlayAnswer(start, end, "<answer>"+prose+"</answer>", AnswerOptions{}); err != nil || r.Solves != want {
				t.Fatalf("%v, %q: %+v, %v", start, prose, r, err)
			}
		}
	}
}

func TestAnswersPastTheLimitsAreRefused(t *testing.T) {
	b := boardtest.Parse(t, "1 2/0 3")
	for _, prose := range []string{strings.Repeat("R999 ", 5000), strings.Repeat(" ", maxProse+1)} {
		if _, _, err := PlayAnswer(b, b, prose, AnswerOptions{}); !errors.Is(err, notation.ErrLimit) {
			t.Errorf("%.20q: %v", prose, err)
		}
	}
}

func FuzzPlayAnswer(f *testing.F) {
	for _, claim := range claims {
		f.Add(versions(claim)[0])
	}
	f.Fuzz(checkAnswer)
}

func TestJumbledAnswers(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 2000 {
		var prose strings.Builder
		for range 1 + rng.IntN(4) {
			text := versions(claims[rng.IntN(len(claims))])[0]
			start := rng.IntN(len(text))
			prose.WriteString([]string{"", " ", "\n", "Answer: "}[rng.IntN(4)] + text[start:min(len(text), start+rng.IntN(30))])
		}
		checkAnswer(t, prose.String())
	}
}

// checkAnswer holds for any prose: the moves that are found can be read, and solve the board if the answer does.
func checkAnswer(t *testing.T, prose string) {
	b := boardtest.Parse(t, "1 2 3/4 0 6/7 5 8")
	for _, style := range []notation.Style{"", notation.Blank, notation.Numbers} {
		r, moves, err := PlayAnswer(b, board.Last(b.Size()), prose, AnswerOptions{Style: style})
		if errors.Is(err, notation.ErrLimit) {
			return
		}
		again, errAgain := Play(b, r.Goal, moves, r.Style)
		if err != nil || errAgain != nil || r.Solves && !again.Solves {
			t.Errorf("%q gives %q as %s: %v, %v", prose, moves, r.Style, err, errAgain)
		}
	}
}
