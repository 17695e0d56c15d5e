package browsertest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

type run struct {
	ID     string `json:"id"`
	Date   int64  `json:"date"`
	MS     int    `json:"ms"`
	Steps  int    `json:"steps"`
	Level  int    `json:"level"`
	Fair   bool   `json:"fair"`
	Puzzle string `json:"puzzle"`
	Replay string `json:"replay"`
}

// manyRuns returns runs of 3×3 boards at 4 steps, oldest first. Their replays are as long as those of a 4×4.
func manyRuns(n int) []run {
	rng := rand.New(rand.NewPCG(5, 5))
	all := make([]run, n)
	for i := range all {
		all[i] = run{
			ID: fmt.Sprint("r", rng.Uint64()), Date: 1.7e12 + 60000*int64(i), MS: 1000 + 10*rng.IntN(5000), Steps: 4, Level: 4,
			Fair: rng.IntN(3) == 0, Puzzle: fmt.Sprint(rng.Uint64()), Replay: strings.Repeat(fmt.Sprint(rng.Uint64()), 30),
		}
	}
	return all
}

func (t *tab) recordsOf(all []run) string {
	text, err := json.Marshal(map[string]any{"version": 2, "sizes": map[string]any{"3x3": all}})
	t.must(err)
	return string(text)
}

// importText imports a file, in the open dialog of records.
func (t *tab) importText(text string) {
	path := filepath.Join(t.TempDir(), "runs.json")
	t.must(os.WriteFile(path, []byte(text), 0o600))
	t.page.MustElement("#records-file").MustSetFiles(path)
}

// plainFigures works out the best, the averages and the count.
func plainFigures(all []run) []string {
	var times []int
	for _, r := range all {
		times = append(times, r.MS)
	}
	seconds := func(ms int) string { return fmt.Sprintf("%d.%02d", ms/1000, ms%1000/10) }
	figures := []string{seconds(slices.Min(times))}
	for _, n := range []int{5, 12} {
		sum := 0
		for _, ms := range slices.Sorted(slices.Values(times[len(times)-n:]))[1 : n-1] {
			sum += ms
		}
		figures = append(figures, seconds(sum/(n-2)))
	}
	return append(figures, fmt.Sprint(len(all)))
}

func (t *tab) hasFiguresOf(all []run) {
	t.Helper()
	fair := plainFigures(slices.DeleteFunc(slices.Clone(all), func(r run) bool { return !r.Fair }))
	var want []string
	for i, figure := range plainFigures(all) {
		want = append(want, figure, fair[i])
	}
	t.figures("3×3 at 4 steps", strings.Join(want, " "))
}

const (
	waitingRuns = `localStorage["taquin.records"]`
	listedTimes = `$$("#runs b").map((e) => e.textContent)`
)

// deleteArchive sends messages meanwhile, as archive.js does, in case a frozen page holds the database.
func (t *tab) deleteArchive() {
	t.eval(`((nudging) => new Promise((onsuccess) => Object.assign(indexedDB.deleteDatabase("taquin.runs"), {onsuccess}))
		.then(() => clearInterval(nudging)))(setInterval(() => new BroadcastChannel("taquin.runs").postMessage(null), 100))`)
}

func TestReleasedRecordsMoveWholeAndInOrder(test *testing.T) {
	t := newTab(test)
	for name, fields := range map[string]string{
		"records-v1.json": "[run.ms, run.steps, run.level ?? 'shuffled', run.fair]", "records-v2.json": "run", "puzzle-records-v2.json": "run",
	} {
		listed := func(sizes string) string {
			return fmt.Sprintf(`JSON.stringify(Object.entries(%s).sort().map(([size, runs]) => [size, runs.map((run) => %s)]))`, sizes, fields)
		}
		t.store(map[string]string{"records": t.sample(name)})
		t.open("").until(waitingRuns, "undefined")
		want := t.eval(listed("(" + t.sample(name) + ").sizes"))
		t.open("").until(listed(runsBySize), want)

		// A tab of the earlier release writes them again.
		t.eval(fmt.Sprintf("%s = %q", waitingRuns, t.sample(name)))
		t.open("").until(waitingRuns, "undefined")
		t.until(listed(runsBySize), want)
	}
}

func TestArchiveOfVersion1Opens(test *testing.T) {
	t := newTab(test)
	t.store(nil)
	t.eval(`new Promise((settle) => Object.assign(indexedDB.open("taquin.runs", 1), {
		onupgradeneeded({target}) {
			const {indexes, entries} = ` + t.sample("archive-v1.json") + `, store = target.result.createObjectStore("runs");
			for (const [name, path] of Object.entries(indexes)) store.createIndex(name, path);
			for (const {key, value} of entries) store.add(value, key) },
		onsuccess: ({target}) => settle(target.result.close()) }))`)
	t.open(link(fourAway, last3)).figures("3×3 at 4 steps", "1.50 1.50 – – – – 1 1")
	t.click("#open-records")
	t.importText(t.sample("records-v2.json"))
	t.mentions("#records-status", "Added 0 of")
	t.click("#runs [title=Replay]")
	t.mentions("#replay-figures", "time1.50steps4")
}

func TestAllRunsAreKept(test *testing.T) {
	t, all := newTab(test), manyRuns(700)
	t.page.MustEvalOnNewDocument(`navigator.storage.persist = async () => window.askedToPersist = true`)
	t.open(link(fourAway, last3)).click("#open-records")
	t.until("window.askedToPersist", "undefined")
	t.importText(t.recordsOf(all))
	t.mentions("#records-status", "Added 700 of")
	t.click("#more-runs")
	t.until(listedTimes+".length", 100)
	t.eval(`Object.assign($("#records-order"), {value: "fastest"}).dispatchEvent(new Event("change"))`)
	t.until(listedTimes+"[0]", plainFigures(all)[0])

	t.stopTime().open("").slide("LUL")
	t.pass(50)
	t.slide("U")
	t.until("window.askedToPersist", true)
	t.until(`$("#review").open`, true)
	t.keys(input.Escape)
	t.hasFiguresOf(append(all, run{MS: 50000}))
	t.until(runs("3x3", "run.replay")+".filter(Boolean).length", 701)
}

func TestRunsWaitWhileTheDatabaseIsOff(test *testing.T) {
	t, all := newTab(test), manyRuns(60)
	t.store(map[string]string{"records": t.recordsOf(all)})
	const off = `if (!localStorage.on) indexedDB.open = () => { throw new DOMException("off", "SecurityError") }`
	t.page.MustEvalOnNewDocument(off)
	t.open(link(fourAway, last3)).hasFiguresOf(all)
	t.click("#open-records")
	t.mentions("#records-status", "cannot be read")
	t.click("#runs [title=Delete]")
	t.until(runs("3x3", "0")+".length", 59)

	t.eval("localStorage.on = 1")
	t.open("").until(waitingRuns, "undefined")
	t.hasFiguresOf(all[:59])
}

func TestImportIntoFullStorageAddsNothingAndSaysSo(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	origin := t.eval("location.origin")
	t.page.MustNavigate("about:blank")
	t.must(proto.StorageOverrideQuotaForOrigin{Origin: origin, QuotaSize: new(100e3)}.Call(t.page))
	t.open("").click("#open-records")
	t.importText(t.recordsOf(manyRuns(500)))
	t.mentions("#records-status", "Nothing was imported from runs.json: the browser's storage is full")
	t.until(runs("3x3", "0")+".length", 0)
}

// The browser freezes the page that is left, for Back, while that page is to create the database.
func TestAFrozenPageDoesNotHoldUpTheDatabase(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.reads("#bests dd", "–")
	t.deleteArchive()
	t.eval(`addEventListener("pagehide", (await load("model/records.js")).exportRecords)`)
	t.open("").reads("#bests dd", "–")
}

func TestEachDeletedRunHasItsOwnUndo(test *testing.T) {
	t, all := newTab(test), manyRuns(60)
	t.store(map[string]string{"records": t.recordsOf(all)})
	t.open(link(fourAway, last3)).click("#open-records")
	t.doubleTap("#runs tr:nth-child(1) [title=Delete]")
	t.until(runs("3x3", "0")+".length", 59)
	t.click("#runs tr:nth-child(2) [title=Delete]")
	t.click("#runs tr:nth-child(1) .link")
	t.until(runs("3x3", "run.id")+".slice(-2)", all[57].ID+","+all[59].ID)
	t.keys(input.Escape)
	t.hasFiguresOf(slices.Delete(all, 58, 59))
}

func TestAnOldRunMakesABoardNoFirstTryAndCanBeBeaten(test *testing.T) {
	t := newTab(test).stopTime().open(link(fourAway, last3))
	t.slide("L")
	t.pass(2)
	t.slide("ULU")
	t.until(runs("3x3", "run.ms"), 2000)
	t.store(map[string]string{"records": t.eval("JSON.stringify({version: 2, sizes: " + runsBySize + "})")})

	t.open(link(fourAway, last3)).keys(input.KeyF)
	t.mentions("#message", "Deal anew for a fair run")
	t.slide("LULU")
	t.mentions("#review[open] dl", "new best time")
	t.until(runs("3x3", "run.fair"), "false,false")
}

// BenchmarkManyRuns times the page with few runs and with many, all in the group that is played. Run it with -benchtime 1x.
func BenchmarkManyRuns(b *testing.B) {
	const (
		rounds = 15
		// timed gives the milliseconds from an action until a condition holds.
		timed = `new Promise((settle) => { const began = performance.now(), done = () => (%s) && !settle(performance.now() - began);
			%s; done() || new MutationObserver(done).observe(document.body, {subtree: true, childList: true}) })`
		noteBests = `new MutationObserver(() => { if (/\d/.test(document.querySelector("#bests dd")?.textContent)) window.bestsAt ??= performance.now() })
			.observe(document, {subtree: true, childList: true})`
		win = `for (const way of ["Left", "Up", "Left", "Up"]) dispatchEvent(new KeyboardEvent("keydown", {key: "Arrow" + way}))`
	)
	tabs, times := map[int]*tab{}, map[string][]float64{}
	for _, n := range []int{100, 100000} {
		t := newTab(b)
		t.page = t.page.CancelTimeout()
		t.page.MustEvalOnNewDocument(noteBests)
		t.open(link(fourAway, last3)).click("#open-records")
		t.importText(t.recordsOf(manyRuns(n)))
		took := t.number(fmt.Sprintf(timed, `/Added|Nothing/.test($("#records-status").textContent)`, ""))
		b.ReportMetric(took, fmt.Sprintf("import-%d-ms", n))
		t.mentions("#records-status", fmt.Sprint("Added ", n))
		tabs[n] = t
	}
	// The two take turns, so that the machine's load weighs on both alike.
	for range rounds {
		for n, t := range tabs {
			measure := func(what, expression string) {
				name := fmt.Sprintf("%s-%d-median-ms", what, n)
				times[name] = append(times[name], t.number(expression))
			}
			t.open("").until("window.bestsAt > 0", true)
			measure("load", "bestsAt")
			t.keys(input.KeyR)
			measure("win", fmt.Sprintf(timed, "true", win))
			t.until(waitingRuns, "undefined")
			t.keys(input.KeyR)
			measure("bests", fmt.Sprintf(timed, `$("#bests dd") != window.old`, `window.old = $("#bests dd");`+win))
			measure("dialog", fmt.Sprintf(timed, `$("#records-table td")`, `$("#open-records").click()`))
		}
	}
	b.ReportMetric(0, "ns/op")
	for name, all := range times {
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2], name)
	}
}
