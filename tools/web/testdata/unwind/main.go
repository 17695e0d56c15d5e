// Command unwind does what needs the symbol table: it grows its stack, collects garbage, and recovers from panics.
package main

import (
	"encoding/json"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

type link struct {
	value *int
	above *link
}

// descend keeps the only pointers to its numbers in objects on the stack, which moves as it grows.
func descend(depth int, above *link) (sum int) {
	here := link{box(depth), above}
	if depth > 0 {
		return descend(depth-1, &here)
	}
	for range 3 {
		runtime.GC()
		for range 100_000 {
			box(-1) // takes the place of any number that was wrongly freed
		}
	}
	for l := &here; l != nil; l = l.above {
		sum += *l.value
	}
	return sum
}

//go:noinline
func box(n int) *int { return &n }

//go:noinline
func pick[T any](list []T, i int) T { return list[i] }

func try(work func()) {
	defer func() { fmt.Println(recover(), strings.Contains(string(debug.Stack()), "main.pick[...]")) }()
	work()
}

func main() {
	fmt.Println(descend(1000, nil))
	try(func() { pick([]string{"a"}, 7) })
	try(func() { _ = *pick([]*int{nil}, 0) })
	text, err := json.Marshal(struct{ Moves []int }{[]int{1, 2}})
	fmt.Println(string(text), err)
}
