package stress

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// An outcome is what a command or a request gave.
type outcome struct {
	status   int    // the exit status, or HTTP's
	output   string // standard output, or the reply's body
	messages string // standard error
}

// A record is one JSON object of an answer.
type record map[string]any

func (r record) text(name string) string {
	text, _ := r[name].(string)
	return text
}

// number returns a field's value, and whether it is known.
func (r record) number(name string) (int, bool) {
	value, known := r[name].(float64)
	return int(value), known
}

func (r record) list(name string) []any {
	list, _ := r[name].([]any)
	return list
}

// want returns a check that a field has a value.
func want(name string, value any) func(record) error {
	return func(r record) error {
		if toJSON(r[name]) != toJSON(value) {
			return fmt.Errorf("%s is %.200s, want %.200s", name, toJSON(r[name]), toJSON(value))
		}
		return nil
	}
}

// anyRecord is the check of an answer that only has to be JSON.
func anyRecord(record) error { return nil }

// The exit statuses of docs/cli.md.
const (
	statusDone = iota
	statusNo
	statusBadInput
	statusLimit
)

func (c *trial) judgeCommand(got outcome) error {
	var err error
	switch {
	case got.status < statusDone || got.status > statusLimit:
		err = errors.New("the manual has no such exit status")
	case got.status != statusDone && got.output+got.messages == "" && c.keys == nil:
		err = errors.New("it fails in silence")
	case got.status == statusBadInput && !c.mayRefuse(got.messages+got.output):
		err = errors.New("valid input is refused")
	case got.status == statusNo && !c.mutated && !c.mayAnswerNo:
		err = errors.New("the answer should not be no")
	case c.has("json"):
		err = c.judgeRecords(got.output, got.status == statusDone)
	}
	return got.explain(err)
}

func (c *trial) judgeReply(got outcome) error {
	var problem struct{ Detail string }
	var err error
	switch {
	case got.status == http.StatusOK:
		err = c.judgeRecords(got.output, true)
	case json.Unmarshal([]byte(got.output), &problem) != nil || problem.Detail == "":
		err = errors.New("the error does not give its cause")
	case got.status == http.StatusTooManyRequests || got.status == http.StatusServiceUnavailable:
	case got.status >= http.StatusInternalServerError:
		err = errors.New("the server failed")
	case !c.mayRefuse(got.output):
		err = errors.New("valid input is refused")
	}
	return got.explain(err)
}

func (c *trial) mayRefuse(message string) bool {
	return c.mutated || (c.refusal != "" && regexp.MustCompile(c.refusal).MatchString(message))
}

// judgeRecords checks that each line is a JSON object, and a right one if the input was valid.
func (c *trial) judgeRecords(output string, done bool) error {
	if output == "" && done && !c.mutated && c.check != nil {
		return errors.New("there is no answer")
	}
	for line := range strings.Lines(output) {
		var r record
		err := json.Unmarshal([]byte(line), &r)
		if c.mutated && json.Valid([]byte(line)) { // a mutated id comes back as it was, and may be too large for a float
			continue
		}
		if err == nil && !c.mutated && c.check != nil && r["error"] == nil {
			err = c.check(r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// explain adds the outcome to what was found wrong with it. A Go stack in the output is wrong in any case.
func (o outcome) explain(err error) error {
	if goStack.MatchString(o.output[max(0, len(o.output)-1<<16):]) {
		err = errors.New("it panics")
	}
	if err != nil {
		return fmt.Errorf("%w: status %d\noutput: %.600q\nmessages: %.600q", err, o.status, o.output, o.messages)
	}
	return nil
}

// checkBounds checks a record's length and lower bound against each other, and against a known solution's length.
func checkBounds(r record, known int) error {
	length, solved := r.number("length")
	bound, _ := r.number("lower_bound")
	switch {
	case r["solvable"] == false:
		return errors.New("a solvable state is called unsolvable")
	case bound > known:
		return fmt.Errorf("the lower bound is %d, but %d moves solve it", bound, known)
	case solved && (bound > length || (r["optimal"] == true && bound != length)):
		return fmt.Errorf("the lower bound %d does not suit the length %d", bound, length)
	}
	return nil
}

func TestWrongOutcomesAreCaught(t *testing.T) {
	b := board{width: 2, height: 2, cells: []int{1, 2, 0, 3}, goal: []int{1, 2, 3, 0}, solution: "L"}
	valid := &trial{check: b.checkSolution, fields: []field{{name: "json"}}}
	mutated := &trial{mutated: true}
	for _, test := range []struct {
		name  string
		judge func(outcome) error
		got   outcome
		right bool
	}{
		{"a solution", valid.judgeCommand, outcome{output: `{"length":1,"lower_bound":1,"moves":"L"}`}, true},
		{"moves that do not solve", valid.judgeCommand, outcome{output: `{"length":1,"moves":"D"}`}, false},
		{"an illegal move", valid.judgeCommand, outcome{output: `{"length":1,"moves":"R"}`}, false},
		{"a wrong length", valid.judgeCommand, outcome{output: `{"length":3,"moves":"L"}`}, false},
		{"a false proof", valid.judgeCommand, outcome{output: `{"length":3,"lower_bound":3,"moves":"LRL"}`}, false},
		{"unsolvable", valid.judgeReply, outcome{status: 200, output: `{"solvable":false}`}, false},
		{"broken JSON", valid.judgeCommand, outcome{output: `{"length":`}, false},
		{"no answer", valid.judgeCommand, outcome{}, false},
		{"a refusal of valid input", valid.judgeCommand, outcome{status: 2, messages: "no"}, false},
		{"a refusal of mutated input", mutated.judgeCommand, outcome{status: 2, messages: "no"}, true},
		{"a silent refusal", mutated.judgeCommand, outcome{status: 2}, false},
		{"death by a signal", mutated.judgeCommand, outcome{status: -1, messages: "no"}, false},
		{"a contained panic", mutated.judgeCommand, outcome{status: 2, output: `{"error":"goroutine 7 [running]:"}`}, false},
		{"a server's failure", mutated.judgeReply, outcome{status: 500, output: `{"detail":"no"}`}, false},
	} {
		err := test.judge(test.got)
		if (err == nil) != test.right {
			t.Errorf("%s: the verdict is %v", test.name, err)
		}
	}
}
