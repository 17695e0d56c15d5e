package server

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

const (
	players   = 50
	movesEach = 40
	pace      = 200 * time.Millisecond
)

// BenchmarkFiftyPlayers times the needle for 50 players of fully shuffled 4×4
// boards, on loopback. Run it with -benchtime 1x. Its parts share one server:
// the first begins with no tables, and the last has hard boards fill the long lane.
func BenchmarkFiftyPlayers(b *testing.B) {
	threads := runtime.GOMAXPROCS(0)
	s := New(Config{Solver: solve.Config{Threads: threads, CacheDir: b.TempDir()}})
	defer s.Close()
	site := httptest.NewServer(s)
	defer site.Close()
	goal := board.Last(boardtest.Size(b, "4x4"))

	measure := func(b *testing.B, hardBoards int) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(Procs(threads)))
		ctx, leave := context.WithCancel(b.Context())
		defer leave()
		for range hardBoards {
			go dial(ctx, b, site.Client(), site.URL, "solve", endless)
		}
		var everyone sync.WaitGroup
		waits := make([][]time.Duration, players)
		for i := range players {
			everyone.Go(func() { waits[i] = play(b, site.URL, goal, rand.New(rand.NewPCG(uint64(i), 1))) })
		}
		everyone.Wait()
		all := slices.Concat(waits...)
		slices.Sort(all)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(len(all)), "requests")
		b.ReportMetric(all[len(all)/2].Seconds()*1000, "median-ms")
		b.ReportMetric(all[len(all)*99/100].Seconds()*1000, "p99-ms")
		reportMemory(b)
	}
	b.Run("cold", func(b *testing.B) { measure(b, 0) })
	if err := s.service.Prepare(goal); err != nil {
		b.Fatal(err)
	}
	b.Run("warm", func(b *testing.B) { measure(b, 0) })
	b.Run("hard-boards", func(b *testing.B) { measure(b, longSearches(threads)) })
}

// play makes moves as the page does, half of them at random, and returns how long
// the needle took each time that it had to ask, from the request to the proof.
func play(b *testing.B, site string, goal board.Board, rng *rand.Rand) (waits []time.Duration) {
	client := &http.Client{Transport: &http.Transport{}}
	defer client.CloseIdleConnections()
	time.Sleep(time.Duration(rng.Int64N(int64(pace))))
	now, reading := boardtest.Shuffled(b, rng, goal), game.Reading[board.Move]{}
	dial(b.Context(), b, client, site, "game/open", object{"board": now.String()}).has(200)
	for range movesEach {
		began := time.Now()
		if !reading.Exact() {
			known, _ := notation.Tile.Format(now, reading.Solution)
			request := object{"board": now.String(), "lower_bound": reading.Lower, "known": known}
			r := dial(b.Context(), b, client, site, "game/gauge", request).has(200)
			for r.status == 200 && r.object["done"] == false {
				time.Sleep(time.Second)
				r = dial(b.Context(), b, client, site, "game/gauge", request).has(200)
			}
			waits = append(waits, time.Since(began))
			moves, _ := r.object["moves"].(string)
			solution, err := notation.Tile.Parse(moves, now)
			if reading = (game.Reading[board.Move]{Lower: r.number("lower_bound"), Found: true, Solution: solution}); err != nil || !reading.Exact() {
				b.Errorf("no proof for %v: %s", now, r.text)
			}
		}
		time.Sleep(pace - time.Since(began))
		move, _ := reading.Hint()
		if rng.IntN(2) == 0 {
			move = board.Move(rng.IntN(4))
		}
		if next, err := now.Apply(move); err == nil {
			now, reading = next, game.After(new(solve.Solver).Kind(goal, ""), move, reading)
		}
	}
	return waits
}

// reportMemory gives the resident memory of the whole process, where Linux tells it.
func reportMemory(b *testing.B) {
	status, _ := os.ReadFile("/proc/self/status")
	for field, unit := range map[string]string{"VmRSS": "resident-MiB", "VmHWM": "peak-MiB"} {
		if match := regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status); match != nil {
			kib, _ := strconv.ParseFloat(string(match[1]), 64)
			b.ReportMetric(kib/1024, unit)
		}
	}
}
