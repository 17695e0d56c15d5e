package taquin

import (
	"syscall/js"
	"time"
)

// afterHostTurn calls f from JavaScript's own timer, as a message to a worker would.
func afterHostTurn(d time.Duration, f func()) {
	js.Global().Call("setTimeout", js.FuncOf(func(js.Value, []js.Value) any { f(); return nil }), d.Milliseconds())
}
