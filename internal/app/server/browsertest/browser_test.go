package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"github.com/taquin/taquin/internal/app/server"
	"github.com/taquin/taquin/solve"
)

// patience is how long a condition may take to come true on a busy machine.
const patience = 60 * time.Second

var (
	chromium *launcher.Launcher
	browser  = sync.OnceValues(launch)
	// The memory cap keeps the tables small, and quick to build.
	handler = server.New(server.Config{Solver: solve.Config{NoCache: true, Memory: 48 << 20}})
)

// chromiumName is the browser's command or path. The tests take minutes, so they run only if it is given.
var chromiumName = os.Getenv("TAQUIN_CHROMIUM")

// staticSite is the folder of a built site, if the tests are to run on that and not on the server.
var staticSite = os.Getenv("TAQUIN_SITE")

const sitePath = "/some/path/"

// fileHost serves a folder as any plain host would.
func fileHost(dir string) http.Handler {
	return http.StripPrefix(sitePath, http.FileServer(http.Dir(dir)))
}

// versionFolder is where a built site has the page's files.
func versionFolder(dir string) string {
	folders, _ := filepath.Glob(filepath.Join(dir, "v-*"))
	return filepath.Base(strings.Join(folders, ""))
}

func TestMain(m *testing.M) {
	code := m.Run()
	if chromium != nil {
		if b, err := browser(); err == nil && b.Close() == nil {
			chromium.Cleanup()
		}
	}
	os.Exit(code)
}

func launch() (*rod.Browser, error) {
	path, err := exec.LookPath(chromiumName)
	if err != nil {
		return nil, fmt.Errorf("TAQUIN_CHROMIUM: %w", err)
	}
	chromium = launcher.New().Bin(path).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("no-first-run").Set("disable-sync").
		Set("disable-background-networking").Set("disable-component-update")
	address, err := chromium.Launch()
	if err != nil {
		return nil, err
	}
	b := rod.New().ControlURL(address).NoDefaultDevice()
	return b, b.Connect()
}

// A tab is a visitor with empty storage, and a server's address of its own.
type tab struct {
	testing.TB
	page *rod.Page
	site string
	// before, if set, sees each request first, and reports whether it has answered.
	before atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
}

// Anything thrown, or blocked by the content security policy, fails the test.
const watchFaults = `for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
	addEventListener(kind, (e) => { sessionStorage.fault = kind + ": " + (e.message ?? e.reason?.stack ?? e.violatedDirective) })`

func newTab(t testing.TB) *tab {
	t.Helper()
	if chromiumName == "" || testing.Short() {
		t.Skip("this test runs only with a browser in TAQUIN_CHROMIUM, and without -short")
	}
	b, err := browser()
	if err != nil {
		t.Fatal(err)
	}
	tab, serve, path := &tab{TB: t}, http.Handler(handler), "/"
	if staticSite != "" {
		serve, path = fileHost(staticSite), sitePath
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if before := tab.before.Load(); before == nil || !(*before)(w, r) {
			serve.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(site.Close)
	fail := func(v any) { t.Fatal(v) }
	visitor := b.WithPanic(fail).MustIncognito()
	t.Cleanup(visitor.MustClose)
	tab.site, tab.page = site.URL+path, visitor.MustPage().WithPanic(fail).Timeout(3*patience)
	tab.page.MustEvalOnNewDocument(watchFaults)
	t.Cleanup(func() {
		if t.Skipped() {
			return
		} else if fault := tab.eval(`sessionStorage.fault ?? ""`); fault != "" {
			t.Error(fault)
		}
	})
	tab.page.MustSetViewport(1280, 720, 1, false)
	tab.prefer("light", "reduce")
	return tab
}

func (t *tab) prefer(scheme, motion string) {
	t.must(proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: motion},
	}}.Call(t.page))
}

func (t *tab) must(err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

// open loads the page afresh, and waits for the game.
func (t *tab) open(fragment string) *tab {
	t.Helper()
	t.page.MustNavigate("about:blank").MustNavigate(t.site + fragment)
	t.until(`$("#play")?.hidden`, false)
	return t
}

// eval returns the value of an expression as text. In it $ and $$ find elements, and load imports a module of the page.
func (t *tab) eval(expression string) string {
	t.Helper()
	value, err := t.try(expression)
	t.must(err)
	return value
}

// address returns the query and the fragment, once they are up to date. After many quick
// changes the page holds a write back for up to a second and an eighth: see address.js.
func (t *tab) address() string {
	t.Helper()
	return t.eval(`new Promise((done) => setTimeout(done, 1250)).then(() => location.search + location.hash)`)
}

// shorthands are what a test's expressions may use.
const shorthands = `const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
	const load = (path) => import(new URL(path, $("script[src$='main.js']").src));`

func (t *tab) try(expression string) (string, error) {
	result, err := t.page.Eval("async () => { " + shorthands + " return String(await (" + expression + ")) }")
	if err != nil {
		return "", err
	}
	return result.Value.Str(), nil
}

// until waits for an expression to have a value.
func (t *tab) until(expression string, want any) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		got, err := t.try(expression) // fails for a moment while a page loads
		if err == nil && got == fmt.Sprint(want) {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("%s is %q (error: %v), want %q", expression, got, err, fmt.Sprint(want))
		}
	}
}

func textOf(selector string) string { return fmt.Sprintf("$(%q).textContent", selector) }

func (t *tab) reads(selector string, want any) {
	t.Helper()
	t.until(textOf(selector), want)
}

func (t *tab) mentions(selector, part string) {
	t.Helper()
	t.until(fmt.Sprintf("%[1]s.includes(%[2]q) || %[1]s", textOf(selector), part), true)
}

// centre waits for an element to be seen, and returns where.
func (t *tab) centre(selector string) (p proto.Point) {
	t.Helper()
	t.until(fmt.Sprintf("$(%q)?.checkVisibility()", selector), true)
	_, err := fmt.Sscan(t.eval(fmt.Sprintf(`((e) => {
		e.scrollIntoView({block: "nearest"});
		const r = e.getBoundingClientRect();
		return (r.x + r.width / 2) + " " + (r.y + r.height / 2) })($(%q))`, selector)), &p.X, &p.Y)
	t.must(err)
	return p
}

// guardPress keeps the next press from the page if it lands beside an element, and notes in window.missed what it hit.
// A button acts when it is released, so it has to be there then too.
const guardPress = `((selector) => {
	const guard = new AbortController();
	window.missed = "";
	for (const kind of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) addEventListener(kind, (e) => {
		const aim = $(selector);
		const decides = kind === "pointerdown" || kind === "click" && aim?.matches("button");
		if (decides && !aim?.contains(e.target)) window.missed ||= e.target.cloneNode().outerHTML;
		if (window.missed) { e.preventDefault(); e.stopImmediatePropagation() }
		if (kind === "click") guard.abort();
	}, {capture: true, signal: guard.signal});
	window.unguard = () => (guard.abort(), window.missed);
})(%q)`

// click presses an element with the mouse. An answer that arrives meanwhile may move it, and then click aims again.
func (t *tab) click(selector string) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; {
		p := t.centre(selector)
		t.page.Mouse.MustMoveTo(p.X, p.Y)
		t.eval(fmt.Sprintf(guardPress, selector))
		t.page.Mouse.MustClick(proto.InputMouseButtonLeft)
		hit, _ := t.try(`window.unguard?.() ?? ""`) // fails if the press leaves the page
		if hit == "" {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("a press on %s lands on %s", selector, hit)
		}
	}
}

func (t *tab) keys(keys ...input.Key) { t.page.Keyboard.MustType(keys...) }

func (t *tab) fill(selector, text string) {
	t.eval(fmt.Sprintf("$(%q).select()", selector))
	t.page.MustInsertText(text)
}

// intercept has before see the requests whose path ends so; nil undoes it.
func (t *tab) intercept(route string, before func(http.ResponseWriter, *http.Request) (answered bool)) {
	if staticSite != "" {
		t.Skip("the static site sends no requests to intercept")
	}
	t.before.Store(new(func(w http.ResponseWriter, r *http.Request) bool {
		return before != nil && strings.HasSuffix(r.URL.Path, route) && before(w, r)
	}))
}
