package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"text/tabwriter"
	"time"

	"golang.org/x/term"

	"github.com/taquin/taquin/internal/format/text"
)

// flushDelay is the longest that a result waits for others to share its write.
const flushDelay = time.Millisecond

// output is standard output. It buffers, and flushes by itself.
//
// The first failed write cancels the command's context and is reported by Run,
// so commands need not check each write.
type output struct {
	terminal bool
	// direct passes the buffer by, for a command that writes nothing else.
	direct io.Writer
	// awaited is set while the input has nothing more, as when another program waits for an answer.
	awaited atomic.Bool

	mu      sync.Mutex
	buffer  *bufio.Writer
	pending bool // a flush is scheduled
	failed  func()
}

func newOutput(w io.Writer, failed func()) *output {
	return &output{terminal: isTerminal(w), direct: w, buffer: bufio.NewWriterSize(w, 64<<10), failed: failed}
}

// Write writes text, in which no character can steer a terminal.
func (o *output) Write(p []byte) (int, error) {
	if err := o.writeBinary(text.Escape(p)); err != nil {
		return 0, err
	}
	return len(p), nil
}

// writeBinary writes bytes as they are.
func (o *output) writeBinary(p []byte) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.add(p)
}

// add buffers bytes. The caller holds the lock.
func (o *output) add(p []byte) error {
	if !o.pending {
		o.pending = true
		time.AfterFunc(flushDelay, o.flushLate)
	}
	_, err := o.buffer.Write(p)
	return err
}

func (o *output) flushLate() {
	o.mu.Lock()
	o.pending = false
	o.mu.Unlock()
	_ = o.Flush()
}

// Flush writes what is buffered, and returns the first error of any write.
func (o *output) Flush() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	err := o.buffer.Flush()
	if err != nil {
		o.failed()
	}
	return err
}

// flushIfAwaited is called when every question so far has been answered.
func (o *output) flushIfAwaited() {
	if o.awaited.Load() {
		_ = o.Flush()
	}
}

// dialogue is input whose writer may wait for the answers before it writes more.
type dialogue struct {
	questions io.Reader
	answers   *output
}

func (d dialogue) Read(p []byte) (int, error) {
	d.answers.awaited.Store(true)
	defer d.answers.awaited.Store(false)
	_ = d.answers.Flush()
	return d.questions.Read(p)
}

// print writes plain results. For the short lines of a batch it is several times as fast as printf.
func (a *app) print(texts ...string) {
	o := a.out
	o.mu.Lock()
	defer o.mu.Unlock()
	line := o.buffer.AvailableBuffer()
	for _, text := range texts {
		line = append(line, text...)
	}
	_ = o.add(text.Escape(line))
}

// printf writes plain results.
func (a *app) printf(format string, args ...any) { fmt.Fprintf(a.out, format, args...) }

// columns returns a writer of plain results that lines up the text between tabs when it is flushed.
func (a *app) columns(gap int) *tabwriter.Writer {
	return tabwriter.NewWriter(a.out, 0, 0, gap, ' ', 0)
}

// printJSON writes a result as one line of JSON.
func (a *app) printJSON(result any) error {
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// report writes a result as JSON if that was asked for, and else the plain text.
func (a *app) report(result any, format string, args ...any) error {
	if a.json {
		return a.printJSON(result)
	}
	a.printf(format, args...)
	return nil
}

// isClosedPipe reports whether the reader of the results has gone, as head does.
func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) || errors.Is(err, io.ErrClosedPipe) ||
		runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData))
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
