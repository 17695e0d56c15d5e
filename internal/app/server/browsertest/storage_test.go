package browsertest

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

// The files in testdata are what players have stored. Every later release must open them unchanged.
func (t *tab) sample(name string) string {
	text, err := os.ReadFile("testdata/" + name)
	t.must(err)
	return strings.TrimSpace(string(text))
}

// store replaces what is stored, from a page on which no game runs.
func (t *tab) store(texts map[string]string) {
	t.page.MustNavigate(t.site + "icon.svg")
	t.until(`location.pathname.endsWith("/icon.svg")`, true)
	t.deleteArchive()
	t.eval("[localStorage.clear(), Object.keys(sessionStorage).map((key) => key == 'fault' || delete sessionStorage[key])]")
	for name, text := range texts {
		t.eval(fmt.Sprintf("localStorage.setItem(%q, %q)", "taquin."+name, text))
	}
}

func TestVersion1SamplesOpen(test *testing.T) {
	t := newTab(test)
	t.store(map[string]string{
		"game": t.sample("game-v1.json"), "records": t.sample("records-v1.json"), "settings": t.sample("settings-v1.json"),
		"picture": t.sample("picture-v1.json"),
	})
	t.open("")
	t.until(`getComputedStyle($("#board .tile")).backgroundImage.includes("data:image/jpeg")`, true)
	t.shows("board", "1 0 3/4 2 5/7 8 6")
	t.counts(3, 1, 4)
	t.until(textOf("#timer")+`.startsWith("1:")`, true)
	t.until(`document.documentElement.dataset.theme`, "dark")
	t.click("#redo")
	t.counts(2, 2, 4)
	t.figures("3×3 at 12 steps", "2.00 5.00 10.00 – – – 9 1")
	t.figures("3×3 at 10 steps", "3.00 – – – – – 2 0")
	t.figures("3×3, fully shuffled", "1:30.00 – – – – – 1 0")
	t.open("").counts(2, 2, 4) // from the migrated save

	t.open(t.sample("link-v1.txt"))
	t.shows("board", "4 2 3/0 1 5")
	t.shows("goal", "2 1 3/4 5 0")
	t.reads("#partition-name", "Green")
	t.fresh()
}

func TestVersion2SamplesOpen(test *testing.T) {
	t := newTab(test)
	t.store(map[string]string{
		"game.sample": t.sample("game-v2.json"), "records": t.sample("records-v2.json"), "tried": t.sample("tried-v1.json"),
	})
	t.open("").counts(3, 1, 4)
	t.until(textOf("#timer")+`.startsWith("1:")`, true)
	t.figures("3×3 at 4 steps", "1.50 1.50 – – – – 1 1")
	t.keys(fourMoves[1:]...)
	t.click("#review-replay")
	t.mentions("#replay-figures", "steps1")
	t.open(link("1 2 3/4 5 6/0 7 8", last3)).keys(input.KeyF)
	t.mentions("#message", "Deal anew for a fair run")

	t.page.MustNavigate(t.site + t.sample("replay-link-v1.txt"))
	t.mentions("#replay-figures", "time1.50steps4")
	t.page.MustNavigate(t.site + t.sample("solver-link-v1.txt"))
	t.reads("#playback-next", "Step 2 of 2: slide 8 left (2 tiles)")
	t.page.MustNavigate(t.site + t.sample("search-link-v1.txt"))
	t.tallies(1, 4)
}

func TestSamplesOfOtherPuzzlesOpen(test *testing.T) {
	t := newTab(test)
	t.store(map[string]string{"game.sample": t.sample("variant-game-v2.json")})
	t.open("").shows("board", "B A =/A C 0/D C E")
	t.shows("goal", "A A =/B ? ?/? ? ?")
	t.reads("#made", 1)
	t.open(t.sample("variant-link-v1.txt")).shows("board", "= 2 1/3 0 4/4 5 6")

	rules := t.sample("puzzle-v1.json")
	t.store(map[string]string{"game.sample": t.sample("puzzle-game-v2.json"), "puzzle.3r07tynyc2c7h": rules})
	t.open("").until(pieces("board"), "31245")
	t.counts(2, 1, 3)
	t.open(t.sample("puzzle-link-v1.txt")).until(pieces("board"), "231")
	t.open(t.sample("switched-link-v1.txt")).until(pieces("goal"), "213456789")
	t.counts(1, 0, 1)
	t.page.MustNavigate(t.site + t.sample("puzzle-replay-link-v1.txt"))
	t.mentions("#replay-figures", "time0.51steps3")

	t.store(map[string]string{
		"game.sample": t.sample("definition-game-v2.json"), "puzzle.9oy4lwym1b73": t.sample("definition-rules-v1.json"),
		"records": t.sample("puzzle-records-v2.json"),
	})
	t.open("").reads("#size-name", "Wheel")
	t.counts(1, 0, 1)
	// Runs are filed under hashes, so a game finds its old runs only while those stay as they are.
	t.reads("#bests dd", "0.00")
	t.open("#v=1&puzzle=pancake:5&board=4,2,1,3,5").reads("#bests dd", "0.51")
	t.open(link("2 0 3/1 4 5/6 7 8", "1 ? ?/? ? ?/? ? ?")).reads("#bests dd", "0.27")
}

func TestGameSurvivesAReloadAndALinkSharesIt(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.keys(fourMoves[0], fourMoves[1], input.KeyP)
	t.reads("#partition-name", "Green")
	t.page.MustReload()
	t.shows("board", "2 1 3/4 0 5/7 8 6")
	t.counts(2, 2, 4)
	t.click("#open-options")
	t.until(`$("#link").value`, t.site+link("0 2 3/4 1 5/7 8 6", "2 1 3/4 5 6/7 8 0"))

	t.page.MustNavigate(t.site + link("8 6 7/2 5 4/3 0 1", last3)) // pasted over a running game
	t.counts(31, 0, 31)
}

func TestDamagedStorageNeverBreaksThePage(test *testing.T) {
	t := newTab(test)
	good := t.sample("game-v1.json")
	for _, damaged := range []string{
		good[:40], "null",
		strings.Replace(good, `"version":1`, `"version":3`, 1),
		strings.Replace(good, `"LU"`, `"RR"`, 1),
		strings.Replace(good, `"made"`, `"shortest":"L","made"`, 1),
		`{"version":1,"sizes":{"3x3":[null,7,{"ms":"x"}]},"picture":"\");","theme":[]}`,
	} {
		t.store(map[string]string{"game": damaged, "game.a": damaged, "tried": damaged, "records": damaged, "settings": damaged, "picture": damaged})
		if t.open("").fresh() != 10 {
			t.Errorf("no new game after %s", damaged)
		}
		t.reads("#bests dd", "–")
	}
	t.store(map[string]string{"records": good[:40]})
	t.open("").until(`localStorage["taquin.records.unread"]`, good[:40])
}

func TestBadLinkIsExplainedAndLosesNothing(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.keys(fourMoves[0])
	for fragment, why := range map[string]string{
		link("1 1/2 0", last3): "once",
		link("1 2/3 0", last3): "differ in size",
		"#v=2&board=x":         "later release",
	} {
		t.open(fragment).mentions("#message", why)
		t.counts(3, 1, 4)
	}
}
