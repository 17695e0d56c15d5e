package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/taquin/taquin/internal/app/server"
	"github.com/taquin/taquin/solve"
)

type object = map[string]any

// driven is a browser behind a WebDriver server, for those that do not speak Chromium's protocol.
type driven struct {
	*testing.T
	url string // of the session
}

func drive(t *testing.T, driver string, capabilities object) driven {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	free.Close()
	cmd := exec.Command(driver, fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	d := driven{t, "http://" + free.Addr().String()}
	d.await(driver+" to start", func() (any, error) { _, err := d.try(http.MethodGet, "/status", nil); return true, err }, true)
	session := d.post("/session", object{"capabilities": object{"alwaysMatch": capabilities}})
	d.url += "/session/" + session.(object)["sessionId"].(string)
	t.Cleanup(func() { _, _ = d.try(http.MethodDelete, "", nil) })
	return d
}

func (d driven) try(method, path string, body object) (any, error) {
	var text []byte
	if body != nil {
		text, _ = json.Marshal(body)
	}
	request, _ := http.NewRequest(method, d.url+path, bytes.NewReader(text))
	response, err := (&http.Client{Timeout: 2 * patience}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var answer struct{ Value any }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil || response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %v %w", path, answer.Value, err)
	}
	return answer.Value, nil
}

func (d driven) post(path string, body object) any {
	d.Helper()
	value, err := d.try(http.MethodPost, path, body)
	if err != nil {
		d.Fatal(err)
	}
	return value
}

func (d driven) await(what string, get func() (any, error), want any) {
	d.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		got, err := get()
		if err == nil && fmt.Sprint(got) == fmt.Sprint(want) {
			return
		} else if time.Now().After(deadline) {
			d.Fatalf("%s is %v (error: %v), want %v", what, got, err, want)
		}
	}
}

func (d driven) until(expression string, want any) {
	d.Helper()
	script := shorthands + " return (async () => String(" + expression + "))()"
	d.await(expression, func() (any, error) {
		return d.try(http.MethodPost, "/execute/sync", object{"script": script, "args": []any{}})
	}, want)
}

// clickAt presses the mouse at an offset from the centre of an element.
func (d driven) clickAt(selector string, x int) {
	d.Helper()
	d.until(fmt.Sprintf("$(%q)?.checkVisibility()", selector), true)
	element := d.post("/element", object{"using": "css selector", "value": selector})
	d.post("/actions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "origin": element, "x": x, "y": 0}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}}})
}

func (d driven) press(key string) {
	d.Helper()
	d.post("/actions", object{"actions": []object{{"type": "key", "id": "keys", "actions": []object{
		{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key},
	}}}})
}

// TestOtherBrowsers runs where .ci/22-browsers.sh has set it up.
func TestOtherBrowsers(t *testing.T) {
	for _, c := range []struct {
		variable, driver string
		capabilities     object
	}{
		{"TAQUIN_FIREFOX", "geckodriver", object{"moz:firefoxOptions": object{"binary": os.Getenv("TAQUIN_FIREFOX"), "args": []string{"-headless"}}}},
		{"TAQUIN_WEBKIT", "WebKitWebDriver", object{}},
	} {
		t.Run(c.driver, func(t *testing.T) {
			if os.Getenv(c.variable) == "" {
				t.Skip(c.variable + " is not set")
			}
			game := server.New(server.Config{Solver: solve.Config{NoCache: true, Memory: 16 << 20}})
			t.Cleanup(func() { game.Close() })
			site := httptest.NewServer(game)
			t.Cleanup(site.Close)
			drive(t, c.driver, c.capabilities).playShortGame(site.URL + "/")
		})
	}
}

func (d driven) playShortGame(site string) {
	const left, up = "\ue012", "\ue013" // WebDriver's codes for the arrow keys
	sign := textOf("#top-sign")
	d.post("/window/rect", object{"width": 1000, "height": 740})
	d.post("/url", object{"url": site + link(fourAway, last3)})
	d.until(sign, "4:0")
	d.until(`$$("#play .tools use").filter((icon) => icon.getBBox().width > 0).length`, 6)
	d.until(`((style) => style.userSelect ?? style.webkitUserSelect)(getComputedStyle($("#board")))`, "none")
	d.press(up)
	d.until(sign, "5:1")
	d.press("z")
	d.clickAt(cell("board", 1), 0)
	d.until(sign, "3:1")
	d.post("/refresh", object{})
	d.until(sign, "3:1")
	d.until("(() => { "+watchFaults+" })()", "undefined")

	// More changes of address than WebKit allows in 10 s.
	d.until(`Array.from({length: 151}, () => $("#partition").click()).length`, 151)
	d.until("location.hash", link("0 2 3/4 1 5/7 8 6", "2 1 3/4 5 6/7 8 0"))
	for _, key := range []string{up, left, up} {
		d.press(key)
	}
	d.until(textOf("#review[open] h2"), "Perfect!")
	d.until(textOf("#review-text"), "Every step led towards the goal.")
	d.clickAt("#review", 400) // outside it
	d.until(`$("#review").open`, false)
	d.until(waitingRuns, "undefined") // the run is in the database
	d.until(runs("3x3", "run.steps"), 4)
	d.until(`/\d/.test($("#bests dd").textContent)`, true)
	d.until(`sessionStorage.fault ?? ""`, "")
}
