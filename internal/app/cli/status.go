package cli

import (
	"errors"
	"fmt"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/search"
)

// status is the outcome of a run. Of several, the greatest is reported.
type status int

const (
	statusDone        status = iota
	statusNo                 // unsolvable, or the moves do not solve
	statusLimit              // a limit came before the answer
	statusBadInput           // or bad usage, or any other error
	statusInterrupted        // Ctrl-C
)

func (s status) code() int { return [...]int{0, 1, 3, 2, 130}[s] }

// exitWith makes the exit status at least s.
func (a *app) exitWith(s status) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.status = max(a.status, s)
}

// limitError marks an error as a limit of time or memory, for exit status 3.
type limitError struct{ error }

func (e limitError) Unwrap() error { return e.error }

// fail reports an error, and sets the exit status for it.
func (a *app) fail(err error) {
	a.notef("taquin: %s", budget.Report(err))
	if errors.As(err, &limitError{}) || errors.Is(err, search.ErrMemory) {
		a.exitWith(statusLimit)
	} else {
		a.exitWith(statusBadInput)
	}
}

// notef writes a line to standard error, after the results so far.
// Any goroutine may call it.
func (a *app) notef(format string, args ...any) {
	_ = a.out.Flush() // the error is kept, and Run reports it
	a.mu.Lock()
	defer a.mu.Unlock()
	a.bar.erase()
	fmt.Fprintf(a.stderr, "%s\n", text.Escape(fmt.Appendf(nil, format, args...)))
}

func (a *app) note(text string) { a.notef("%s", text) }
func (a *app) warn(err error)   { a.notef("warning: %s", budget.Report(err)) }

// hint gives advice, unless advice on the same topic has been given.
func (a *app) hint(topic, advice string) { a.noteOnce(topic, "hint: "+advice) }

func (a *app) noteOnce(topic, note string) {
	if _, given := a.hinted.LoadOrStore(topic, true); !given {
		a.note(note)
	}
}
