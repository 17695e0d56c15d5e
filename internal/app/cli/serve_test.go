package cli

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"
)

func TestServeAnswersAsTheCommandsDo(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		defer stdout.Close()
		exited <- Run(ctx, []string{"serve", "--listen", "127.0.0.1:0", "--json"}, strings.NewReader(""), stdout, io.Discard)
	}()
	var site struct{ URL string }
	if err := json.NewDecoder(printed).Decode(&site); err != nil {
		t.Fatal(err)
	}

	const b = "8 6 7/2 5 4/3 0 1"
	for request, args := range map[string][]string{
		`{"board": "` + b + `", "move_style": "blank"}`: {"solve", b, "--moves", "blank"},
		`{"board": "` + b + `", "goal": "snail"}`:       {"solve", b, "--goal", "snail"},
		`{"board": "` + b + `", "explain": true}`:       {"check", b, "--explain"},
		`{"board": "` + b + `", "moves": "DD"}`:         {"verify", b, "DD"},
		`{"size": "3x3", "distance": 20, "seed": "x"}`:  {"scramble", "--size", "3x3", "--distance", "20", "--seed", "x"},
	} {
		// The type is the one that curl -d sends.
		response, err := http.Post(site.URL+"api/v1/"+args[0], "application/x-www-form-urlencoded", strings.NewReader(request))
		if err != nil {
			t.Fatal(err)
		}
		var got map[string]any
		if err := json.NewDecoder(response.Body).Decode(&got); err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if boards, ok := got["boards"].([]any); ok {
			got = boards[0].(map[string]any)
		}
		want := run(t, "", append(args, "--json")...).records()[0]
		if got["seconds"], want["seconds"] = 0, 0; !reflect.DeepEqual(got, want) {
			t.Errorf("%v:\n got %v\nwant %v", args, got, want)
		}
	}

	run(t, "", "serve", "--listen", strings.Trim(site.URL, "htp:/")).exits(2).says("--listen")
	interrupt()
	if code := <-exited; code != 130 {
		t.Errorf("exit status %d", code)
	}
}

func TestServeUsage(t *testing.T) {
	run(t, "", "serve", "--listen", "8080").exits(2).says("HOST:PORT")
	run(t, "", "serve", "--allow-host", "*").exits(2).says("--allow-host", "not a host name")
}
