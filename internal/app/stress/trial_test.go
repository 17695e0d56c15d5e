package stress

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

// A trial is one command line or request, and what its answer must be.
// A flag and the JSON field of its name mean the same, so one generator can fill both.
type trial struct {
	*rand.Rand
	name    string // of the command or route
	large   bool   // whether the input may be as large as the limits allow
	mutated bool

	fields []field
	global []string // --threads and --memory
	body   string   // of a request

	before   [][]string    // commands that run first, with the same cache
	cluster  bool          // whether the command gets a hub and a worker
	keys     []string      // typed into a terminal
	requests []*trial      // sent to one server, all at once
	patience time.Duration // if not 0, the client leaves after this long

	mayAnswerNo bool   // whether exit status 1 is right
	refusal     string // a regular expression for the stated limits that valid input may meet
	check       func(record) error
}

// A field is one part of the input.
type field struct {
	name  string
	value any
	via   channel
	fixed bool // never mutated, since it names a path or bounds the work
}

// A channel is the way by which a field reaches a command. In a request, every field is in the body.
type channel int

const (
	asFlag channel = iota
	asArgument
	asFile     // whose name is an argument
	asFlagFile // whose name is the flag's value
	asStdin
	asOnlyInput // standard input, which no argument names
)

// longestArgument is within every system's limit on a command line.
const longestArgument = 8000

func newTrial(caseName string, g generator, large, mutated bool) *trial {
	random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(caseName))))
	c := &trial{Rand: random, name: g.name, large: large, mutated: mutated}
	c.global = []string{"--threads=" + pick(c, "1", "2", "3"), "--memory=" + pick(c, "128MiB", "128MiB", "32MiB")}
	g.fill(c)
	if mutated {
		c.mutateFields()
	}
	if c.isRoute() {
		c.body = c.encodeBody()
	}
	return c
}

func pick[T any](c *trial, choices ...T) T { return choices[c.IntN(len(choices))] }

func (c *trial) oneIn(n int) bool { return c.IntN(n) == 0 }

// between returns a number from low to high, both included.
func (c *trial) between(low, high int) int { return low + c.IntN(high-low+1) }

func (c *trial) isRoute() bool { return strings.HasPrefix(c.name, "/") }

func (c *trial) has(name string) bool {
	return slices.ContainsFunc(c.fields, func(f field) bool { return f.name == name })
}

// set gives a flag, or a field of a request.
func (c *trial) set(name string, value any) {
	c.fields = append(c.fields, field{name: name, value: value})
}

// fix is set for a value that must not be mutated.
func (c *trial) fix(name string, value any) {
	c.fields = append(c.fields, field{name: name, value: value, fixed: true})
}

// maybe sets a value one time in three, and says whether it did.
func (c *trial) maybe(name string, value any) bool {
	if !c.oneIn(3) {
		return false
	}
	c.set(name, value)
	return true
}

// maybeFlag is maybe for a flag that the routes lack.
func (c *trial) maybeFlag(name string, value any) bool { return !c.isRoute() && c.maybe(name, value) }

func (c *trial) add(via channel, name string, value any) {
	c.fields = append(c.fields, field{name: name, value: value, via: via})
}

// input gives text that a command takes as an argument, a file or standard input.
func (c *trial) input(name, text string) {
	via := pick(c, asArgument, asFile, asStdin)
	stdinTaken := slices.ContainsFunc(c.fields, func(f field) bool { return f.via == asStdin })
	if (via == asStdin && stdinTaken) || (via == asArgument && (len(text) > longestArgument || strings.Contains(text, "\n"))) {
		via = asFile
	}
	c.add(via, name, text)
}

// limitTime gives a time limit, from 1 ms.
func (c *trial) limitTime() {
	limit := pick[time.Duration](c, 1, 1, 2, 5, 10, 30) * time.Millisecond
	if c.large && c.oneIn(8) {
		limit *= 30
	}
	if c.isRoute() {
		c.fix("time", limit.Seconds())
	} else {
		c.fix("time", limit)
	}
}

// expect asks for JSON in most cases, and then checks each record. The others try the plain output.
func (c *trial) expect(check func(record) error) {
	c.check = check
	if !c.isRoute() && !c.oneIn(4) {
		c.fix("json", true)
	}
}

// commandLine returns the arguments, and the files that they name. Standard input is the file "-".
func (c *trial) commandLine() (args []string, files map[string]string) {
	args = slices.Concat(strings.Fields(c.name), c.global)
	files = map[string]string{}
	operands := []string{"--"}
	for _, f := range c.fields {
		text, file := fmt.Sprint(f.value), f.name+".txt"
		switch f.via {
		case asFlag:
			args = append(args, "--"+f.name+"="+text)
		case asArgument:
			operands = append(operands, text)
		case asFile:
			operands = append(operands, file)
			files[file] = text
		case asFlagFile:
			args = append(args, "--"+f.name+"="+file)
			files[file] = text
		case asStdin:
			operands = append(operands, "-")
			files["-"] = text
		case asOnlyInput:
			files["-"] = text
		}
	}
	return append(args, operands...), files
}

func (c *trial) encodeBody() string {
	body := map[string]any{}
	for _, f := range c.fields {
		body[strings.ReplaceAll(f.name, "-", "_")] = f.value
	}
	text := toJSON(body)
	if c.mutated && c.oneIn(8) {
		return c.mutateText(text)
	}
	return text
}

func toJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// each returns what a function makes of each item.
func each[T, U any](items []T, f func(T) U) []U {
	made := make([]U, len(items))
	for i, item := range items {
		made[i] = f(item)
	}
	return made
}
