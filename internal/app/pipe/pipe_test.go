package pipe

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/api"
	"github.com/taquin/taquin/search"
)

// owner is the other end of a pipe.
type owner struct {
	testing.TB
	in  io.WriteCloser
	out *bufio.Reader
}

func start(t testing.TB, memory int64) owner {
	requests, in := io.Pipe()
	out, replies := io.Pipe()
	ended := make(chan error)
	go func() {
		ended <- Serve(t.Context(), requests, replies, search.Config{Threads: 1, Memory: memory, NoCache: true})
	}()
	t.Cleanup(func() {
		in.Close()
		out.Close()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return owner{t, in, bufio.NewReader(out)}
}

func (o owner) send(id int, route, request string, states ...int16) {
	arrays := ""
	if states != nil {
		arrays = fmt.Sprintf(`{"name":"states","bytes":%d}`, 2*len(states))
	}
	fmt.Fprintf(o.in, `{"id":%d,"route":%q,"request":%s,"arrays":[%s]}`+"\n%s", id, route, request, arrays, bytesOf(states))
}

type received struct {
	ID       int
	Progress []int
	Answer   json.RawMessage
	Problem  *api.Problem
	Arrays   []array
	data     []byte
}

func (o owner) receive() (r received) {
	line, err := o.out.ReadBytes('\n')
	if string(line) == "\n" {
		return o.receive()
	}
	if err != nil || json.Unmarshal(line, &r) != nil {
		o.Fatalf("%q, %v", line, err)
	}
	if r.Progress != nil {
		return o.receive()
	}
	var size int64
	for _, a := range r.Arrays {
		size += a.Bytes
	}
	r.data = make([]byte, size)
	if _, err := io.ReadFull(o.out, r.data); err != nil {
		o.Fatal(err)
	}
	return r
}

func TestALongSearchHoldsNothingUpAndCanBeCancelled(t *testing.T) {
	o := start(t, 64<<20)
	o.send(1, "puzzle/solve", `{"puzzle":"pancake:200","scramble":"(F200 F77 F131 F9 F58 F163)99","optimal":true}`)
	o.send(2, "arrays/ask", `{"space":{"size":"2x2"},"distances":true}`, 1, 2, 0, 3, 2, 1, 3, 0)
	if r := o.receive(); r.ID != 2 || !bytes.Equal(r.data, bytesOf([]int32{1, -1})) {
		t.Errorf("%+v", r)
	}
	o.send(1, "", "null")
	if r := o.receive(); r.ID != 1 || r.Problem == nil && !strings.Contains(string(r.Answer), `"stopped":"interrupt"`) {
		t.Errorf("%s, %+v", r.Answer, r.Problem)
	}
}

func TestRequestsPassTheLimitsOfHTTP(t *testing.T) {
	size, _ := board.NewSize(600, 600)
	o := start(t, 256<<20)
	for route, request := range map[string]string{
		"check":        fmt.Sprintf(`{"board":%q}`, board.Last(size)),
		"solve":        `{"board":"1 2/0 3","time":3600,"all":true,"limit":5000}`,
		"scramble":     `{"size":"3x3","count":1500}`,
		"puzzle/apply": `{"puzzle":"pancake:300","moves":"F2"}`,
		"perm/info":    `{"perm":"(1,2000)(2,3)"}`,
		"render":       `{"board":"1 2/3 0","moves":"` + strings.Repeat("DU", 501) + `"}`,
	} {
		o.send(1, route, request)
		if r := o.receive(); r.Problem != nil {
			t.Errorf("%s: %+v", route, r.Problem)
		}
	}
}

func TestABadRequestLeavesThePipeInStep(t *testing.T) {
	o := start(t, 1<<20)
	for _, c := range []struct {
		route, request string
		states         []int16
		want           string
	}{
		{"nothing", `{}`, nil, `no route "nothing"`},
		{"solve", `{"board":"1 2/0 3","time":1e30}`, nil, "time must be"},
		{"arrays/ask", `{"space":{"size":"2x2"}}`, []int16{1, 2, 3}, "does not divide"},
		{"arrays/ask", `{"space":{"size":"2x2"}}`, []int16{1, 2, 3, 0, 1, 1, 3, 0}, "row 1: "},
		{"arrays/ask", `{"space":{"size":"2x2"}}`, make([]int16, 1<<20), "not enough memory"},
		{"arrays/table", `{"space":{"size":"4x4"}}`, nil, "not enough memory"},
		{"arrays/rank", `{"of":[]}`, nil, "no numbers"},
	} {
		go o.send(1, c.route, c.request, c.states...)
		if r := o.receive(); r.Problem == nil || !strings.Contains(r.Problem.Detail, c.want) {
			t.Errorf("%s %s: %+v, want %q", c.route, c.request, r.Problem, c.want)
		}
	}
}

func FuzzReadRequest(f *testing.F) {
	f.Add(`{"id":1,"route":"arrays/ask","request":{},"arrays":[{"name":"states","bytes":2},{"name":"ranks","bytes":8}]}` + "\n0123456789")
	f.Add(`{"arrays":[{"name":"states","bytes":-2},{"name":"actions","bytes":9000000000000000000}]}` + "\n")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := readRequest(bufio.NewReader(strings.NewReader(text)), 1<<10)
		read := slices.Concat(bytesOf(r.payload.States), bytesOf(r.payload.Actions), bytesOf(r.payload.Ranks))
		if err == nil && len(read) > min(len(text), 1<<10) {
			t.Errorf("%d bytes of arrays", len(read))
		}
	})
}

func BenchmarkSmallSolve(b *testing.B) {
	o := start(b, 64<<20)
	for b.Loop() {
		o.send(1, "solve", `{"board":"7 2 4/5 0 6/8 3 1"}`)
		_, _ = o.out.ReadSlice('\n')
	}
}

func BenchmarkSmallDeal(b *testing.B) {
	o := start(b, 64<<20)
	for b.Loop() {
		o.send(1, "arrays/deal", `{"space":{"size":"3x3"},"distance":20,"each":512}`)
		o.receive()
	}
}
