package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/pipeline"
	"github.com/taquin/taquin/notation"
)

// nextEntryWait is how long the first result waits to learn whether it is one of a batch. It changes only the layout.
const nextEntryWait = 100 * time.Millisecond

// answerer says how a command answers each board or state of its input.
type answerer[R any] struct {
	// work runs on a.threads goroutines; ahead tells how many jobs wait.
	// Its error or panic is reported like an unreadable entry.
	work func(ctx context.Context, j job, ahead func() int) (R, error)
	// show is called in input order. Its error ends the run, but a panic fails only the entry.
	show func(j job, result R) error
	// oneAtATime runs work on one goroutine, for work that uses every thread itself or is timed.
	oneAtATime bool
	// weigh, if set, gives the bytes that a job's result may hold.
	weigh func(j job) int
	// failed, if set, is told of each entry that has no answer.
	failed func()
}

// answerEach answers the jobs in order, each as soon as it is ready, and reports
// the unreadable ones. After an interrupt it shows what was under way, and ends.
func answerEach[R any](ctx context.Context, a *app, jobs iter.Seq[job], how answerer[R]) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type answer struct {
		job
		result  R
		skipped bool
	}
	work := func(j job, ahead func() int) (out answer) {
		out.job, out.skipped = j, ctx.Err() != nil
		if j.err == nil && !out.skipped {
			out.err = budget.Guard(func() (err error) {
				out.result, err = how.work(ctx, j, ahead)
				return err
			})
		}
		return out
	}
	jobs, several := lookAhead(jobs)
	memory := budget.Memory(a.memory)
	limits := pipeline.Limits[job]{Workers: a.threads, Weigh: func(j job) int { return j.weight(how.weigh, memory) }, Drained: a.out.flushIfAwaited}
	if how.oneAtATime {
		limits.Workers = 1
	}
	shown, typed := 0, isTerminal(a.stdin)
	for out := range pipeline.Ordered(jobs, limits, work) {
		if out.skipped {
			break
		}
		out.batch = out.batch || (shown > 0 || !a.json && several()) && (!typed || out.file != "")
		shown++
		var err error
		a.aboveBar(func() {
			if out.err == nil {
				err = budget.Guard(func() error { return how.show(out.job, out.result) })
			}
			if _, panicked := errors.AsType[*budget.Panic](err); panicked {
				out.err = err
			}
			if out.err != nil {
				err = a.showFailure(out.job)
			}
		})
		if out.err != nil && how.failed != nil {
			how.failed()
		}
		if err != nil {
			cancel()
			return err
		}
	}
	return nil
}

// weight is a job's share of the pipeline's window.
func (j job) weight(result func(job) int, memory int64) int {
	bytes := 8*j.cells() + len(j.Moves)
	if result != nil && j.err == nil {
		bytes += result(j)
	}
	return pipeline.Weight(int64(bytes), memory)
}

// lookAhead returns the jobs, and a function that tells whether there is more
// than one. That waits only briefly, as the input may wait for the first answer.
func lookAhead(jobs iter.Seq[job]) (same iter.Seq[job], several func() bool) {
	known := make(chan bool, 2)
	same = func(yield func(job) bool) {
		count := 0
		for j := range jobs {
			count++
			if count == 2 {
				known <- true
			}
			if !yield(j) {
				break
			}
		}
		known <- false
	}
	return same, func() bool {
		select {
		case more := <-known:
			return more
		case <-time.After(nextEntryWait):
			return false
		}
	}
}

// showFailure reports an entry that has no answer.
func (a *app) showFailure(j job) error {
	line, cause := j.Line, j.err
	if located, ok := errors.AsType[*notation.LineError](j.err); ok {
		line, cause = located.Line, located.Err
	}
	if line == 0 { // the file could not be opened
		a.fail(cause)
		return nil
	}
	place := "line " + strconv.Itoa(line)
	if j.file != "" {
		place = j.file + ", " + place
	}
	a.fail(fmt.Errorf("%s: %w", place, cause))
	if errors.Is(cause, text.ErrNoField) {
		a.hint("field", "--field NAME reads another column or field")
	} else if errors.Is(cause, task.ErrLooksLikeBlocks) {
		a.hint("pieces", piecesHint)
	} else if errors.Is(cause, notation.ErrLabels) {
		a.hint("blank", "if the tiles count from 0, --blank names the blank; a --goal with the same labels settles any")
	}
	if !a.json {
		return nil
	}
	return a.printJSON(struct {
		ID    any    `json:"id,omitempty"`
		Line  int    `json:"line"`
		Error string `json:"error"`
	}{j.ID, line, cause.Error()})
}

// label names a job in a batch's plain output: by its id, or else its place.
func (j job) label() string {
	if j.ID != nil && j.ID != "" {
		return printable(fmt.Sprint(j.ID))
	}
	if j.file != "" {
		return printable(j.file) + ":" + strconv.Itoa(j.Line)
	}
	return "line " + strconv.Itoa(j.Line)
}

// printable keeps a user's text from steering the terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}
