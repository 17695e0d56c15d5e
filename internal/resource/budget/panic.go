package budget

// Work leaves its goroutine only through this file, so that a panic fails one piece of work and
// not the process. Within a piece of work a panic stays a panic, which nobody can overlook as they
// could an error: [Group] carries it to the goroutine that waits. At the edge, [Guard] makes it an error.

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Panic is a fault of the program. Its text leaves out the stack, which is for [Report].
type Panic struct {
	Value any
	// Stack is that of the goroutine that panicked first.
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("internal error: %v", p.Value) }

// Recovered adds the stack to a value that the calling deferred function has just recovered.
func Recovered(value any) *Panic {
	if p, ok := value.(*Panic); ok {
		return p
	}
	return &Panic{value, debug.Stack()}
}

// Report returns an error's text, followed by the stack if a panic caused it.
func Report(err error) string {
	if p, ok := errors.AsType[*Panic](err); ok {
		return fmt.Sprintf("%v\nThis is a bug in taquin. Please report it, with the input and these lines:\n%s", err, p.Stack)
	}
	return err.Error()
}

// Guard calls work, and returns its error, or a [*Panic] if it panics.
func Guard(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = Recovered(value)
		}
	}()
	return work()
}

// Go runs work on a goroutine of its own, under [Guard], and then calls done there with its error.
// done only passes the error on: nothing guards it.
func Go(work func() error, done func(error)) {
	go func() { done(Guard(work)) }()
}

// Group is a [sync.WaitGroup] whose Wait panics if one of its goroutines has.
type Group struct {
	running sync.WaitGroup
	failure atomic.Pointer[error]
}

// Go runs work on a goroutine of its own.
func (g *Group) Go(work func()) {
	g.running.Go(func() { g.Do(work) })
}

// Do runs work on the caller's goroutine, and puts its panic off until Wait. The
// caller then frees nothing that the group's goroutines still use.
func (g *Group) Do(work func()) {
	if err := Guard(func() error { work(); return nil }); err != nil {
		g.failure.CompareAndSwap(nil, new(err))
	}
}

// Failed reports whether any of the group's work has panicked.
func (g *Group) Failed() bool { return g.failure.Load() != nil }

// Wait returns when the goroutines have ended, or else panics then with their first [*Panic].
func (g *Group) Wait() {
	g.running.Wait()
	if err := g.failure.Load(); err != nil {
		panic(*err)
	}
}
