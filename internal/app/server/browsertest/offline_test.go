package browsertest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod/lib/proto"
)

const (
	hasCopy = "has a copy of the game"
	loading = "Loading the engine…"
)

// playsOffline opens a game with no network, and with nothing in the browser's own cache.
func (t *tab) playsOffline() {
	t.Helper()
	t.host(dropConnection)
	t.must(proto.NetworkClearBrowserCache{}.Call(t.page))
	t.open(link(farthest3, last3)).counts(31, 0, 31)
}

func TestTheOfflineCopyIsMadeAfterADownloadThatFails(test *testing.T) {
	// The page itself needs the engine. Only the copy needs the manifest's icon.
	for _, file := range []string{"engine.bin", "icon.png"} {
		test.Run(file, func(test *testing.T) {
			t := newSiteTab(test)
			var failures atomic.Int32
			t.host(func(w http.ResponseWriter, r *http.Request) {
				if strings.HasSuffix(r.URL.Path, "/"+file) && failures.Add(1) <= 3 {
					http.Error(w, "try later", http.StatusServiceUnavailable)
					return
				}
				fileHost(staticSite).ServeHTTP(w, r)
			})
			t.open("").reads("#site-status", "Ready to play offline")
			t.mentions("#offline", hasCopy)
			t.playsOffline()
		})
	}
}

func TestTheOfflineCopyIsRepaired(test *testing.T) {
	const (
		clearAll = `caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))`
		clearOne = `caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.delete($("script[src$='main.js']").src))`
	)
	t := newSiteTab(test).open("")
	t.mentions("#offline", hasCopy)

	// At the next visit.
	t.eval(clearAll)
	t.open("").reads("#site-status", "Ready to play offline")
	t.playsOffline()

	// On coming back to the tab, and once the network is back too.
	t.until(clearOne, true)
	t.eval(`document.dispatchEvent(new Event("visibilitychange"))`)
	t.mentions("#offline", "no copy")
	t.host(fileHost(staticSite).ServeHTTP)
	t.mentions("#offline", hasCopy)
	t.playsOffline()
}

func TestEveryViewShowsThatTheEngineIsLoading(test *testing.T) {
	t := newSiteTab(test)
	arrive := make(chan struct{})
	t.host(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/engine.bin") {
			select {
			case <-arrive:
			case <-r.Context().Done():
			}
		}
		fileHost(staticSite).ServeHTTP(w, r)
	})
	t.open("")
	for _, view := range []string{"solver", "search", "help", "play"} {
		t.click("[data-view=" + view + "]")
		t.centre("#" + view)
		t.reads("#site-status", loading)
		if p := t.centre("#site-status"); p.Y < 0 || p.Y > 100 {
			t.Errorf("in the view %s the line is at %v, not under the header", view, p)
		}
	}
	close(arrive)
	t.until(textOf("#site-status")+fmt.Sprintf(" == %q", loading), false)
}

func TestTextThatStopsTheEngineIsNotSentAgainAndAgain(test *testing.T) {
	// The worker fails on one board, as it would if its memory ran out, and counts that on the host.
	const (
		fatal = "1 2 3/4 5 6/0 7 8"
		stop  = `addEventListener("message", ({data}) => {
			if (data.route != "check" || !data.body.includes("` + fatal + `")) return;
			const tell = new XMLHttpRequest();
			tell.open("POST", "stopped", false);
			tell.send();
			throw new Error("stopped") })`
	)
	t := newSiteTab(test)
	worker, err := os.ReadFile(filepath.Join(staticSite, versionFolder(staticSite), "engine/browser-worker.js"))
	t.must(err)
	var stops atomic.Int32
	t.host(func(w http.ResponseWriter, r *http.Request) {
		switch filepath.Base(r.URL.Path) {
		case "stopped":
			stops.Add(1)
		case "browser-worker.js":
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = fmt.Fprintf(w, "%s\n%s", worker, stop)
		default:
			fileHost(staticSite).ServeHTTP(w, r)
		}
	})
	t.open(link(farthest3, last3)).counts(31, 0, 31)
	t.click("[data-view=solver]")
	t.fill("#solver-board-text", fatal)
	t.mentions("#solver", "stops the engine")
	if stops.Load() != 2 {
		t.Errorf("the text stopped the engine %d times, want 2", stops.Load())
	}
	t.fill("#solver-board-text", "2 1/3 0")
	t.until(`/unsolvable|cannot be solved|no solution/i.test($("#solver").innerText)`, true)
}
