// Package lazy puts work off from a program's start to its first use.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles a pattern once. Compiling all of the
// engine's patterns at its start took half the time to WebAssembly's first answer.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
