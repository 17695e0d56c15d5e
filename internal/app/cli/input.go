package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/format/slidysim"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
)

// job is an entry of the input, or the reason why it is unreadable.
type job struct {
	task.Given
	// subject is nil if err is set. The commands of sliding puzzles get a [task.Position].
	subject task.Subject
	file    string // empty for an argument or standard input
	err     error
	// first marks the first entry of a run.
	first bool
	// batch is set, by the time the result is shown, if there are other entries.
	batch bool
}

// cells returns the size of the job's subject, if it has one.
func (j job) cells() int {
	if j.subject == nil {
		return 0
	}
	return j.subject.Cells()
}

func (j job) position() task.Position { return j.subject.(task.Position) }

// entry returns the job's sliding board, or the zero Entry if its subject is of another kind.
func (j job) entry() notation.Entry {
	b, _ := j.subject.(task.Board)
	return b.Entry
}

// jobs yields the entries of the INPUT arguments, until ctx is done.
// Each is a board, a file, or "-"; none means standard input.
func (a *app) jobs(ctx context.Context, args []string, flags *boardFlags) iter.Seq[job] {
	return func(yield func(job) bool) {
		if flags.scramble != nil {
			yield(a.scrambled(ctx, args, flags))
			return
		}
		var seen inputNotes
		marked := func(j job) bool {
			j.first = seen.count == 0
			a.noteInput(&seen, j, flags)
			return yield(j)
		}
		for args := inputs(args, flags); len(args) > 0; {
			own, used := flags.pairOf(args)
			if !a.readInput(ctx, args[0], own, marked) {
				return
			}
			args = args[used:]
		}
		if seen.count > 1 && seen.count%2 == 0 && !seen.noPairs && ctx.Err() == nil {
			a.hint("pairs", "if the second board is the goal of the first, add --pairs")
		}
	}
}

// pairOf returns the flags for the first argument. With --pairs, if it and the next are one board each, the next is its goal.
func (f *boardFlags) pairOf(args []string) (_ *boardFlags, used int) {
	if f.pairs && len(args) > 1 {
		own := *f
		_, errStart := f.parseGoal(args[0])
		goal, err := f.parseGoal(args[1])
		own.goal, own.pairs = goal, false
		if errStart == nil && err == nil {
			return &own, 2
		}
	}
	return f, 1
}

// inputs puts together a board that the shell split for want of quotes.
func inputs(args []string, flags *boardFlags) []string {
	if len(args) == 0 {
		return []string{"-"}
	}
	whole := func(arg string) bool {
		_, err := flags.oneBoard(arg)
		_, _, errAsVariant := notation.Options{Size: flags.size}.ParseVariant(arg)
		return err == nil || errAsVariant == nil || errors.Is(err, notation.ErrLabels) || arg == "-" || isPath(arg) || flags.spellsBlocks(arg)
	}
	if len(args) > 1 && !slices.ContainsFunc(args, whole) {
		return []string{strings.Join(args, " ")}
	}
	return args
}

// isPath reports whether an argument is a file, or seems meant as one.
func isPath(arg string) bool {
	if _, err := os.Stat(arg); err == nil {
		return arg != "." // the blank
	}
	if slidysim.IsLink(arg) {
		return false
	}
	if _, err := notation.ParseBoard(arg, board.Size{}); err == nil || errors.Is(err, notation.ErrLabels) || errors.Is(err, board.ErrTiles) && len(arg) > 8 {
		return false
	}
	// With one character a cell, a board that is not square can be read only with --size.
	row, _ := board.NewSize(len(arg), 1)
	if _, err := notation.ParseBoard(arg, row); err == nil && strings.Contains(arg, "0") {
		return false
	}
	word := func(c rune) bool { return c > '9' && !strings.ContainsRune("xX_|;=?", c) }
	first, _, _ := strings.Cut(strings.TrimSpace(arg), " ")
	return len(arg) > 1 && strings.ContainsFunc(first, word) && !strings.ContainsAny(arg, "\n,[({") && strings.Count(arg, " ") < 3
}

// readInput yields the entries of one argument, and reports whether to go on.
func (a *app) readInput(ctx context.Context, arg string, flags *boardFlags, yield func(job) bool) bool {
	in, err := a.openBoards(ctx, arg, flags)
	if err != nil {
		return yield(job{err: err})
	}
	defer in.close()
	options := notation.Options{
		Size: flags.size, Goal: flags.goal, Blank: flags.blank, Pairs: flags.pairs, Field: flags.field, FromStart: flags.fromStart,
		Variants: true, Typed: arg == "-" && isTerminal(a.stdin),
	}
	for entry, err := range task.Read(in.Reader, task.Input{Options: options, Pieces: flags.pieces, BlocksGoal: flags.goalText}) {
		if err == nil {
			err = flags.refusePosition(entry.Position)
		}
		if ctx.Err() != nil || !yield(job{Given: entry.Given, subject: entry.Position, file: in.file, err: err}) {
			return false
		}
	}
	return true
}

// input is an open argument.
type input struct {
	io.Reader
	file  string // empty for an argument or standard input
	close func()
}

// open returns standard input for "-", a file for a path, and else the argument's own text.
// Reads fail once ctx is done. A person at a terminal is asked for what is wanted.
func (a *app) open(ctx context.Context, arg, wanted string) (input, error) {
	in := input{Reader: strings.NewReader(arg), close: func() {}}
	if arg == "-" {
		in.Reader = a.stdin
		if isTerminal(a.stdin) {
			a.notef("Type or paste %s. %s ends.", wanted, endOfInputKey())
		}
	} else if isPath(arg) {
		file, err := openInput(arg)
		if err != nil {
			return in, err
		}
		in = input{Reader: file, file: arg, close: func() { file.Close() }}
	}
	if text.MayWait(in.Reader) {
		reader, release := interruptible(ctx, in.Reader)
		closeFile := in.close
		in.Reader, in.close = dialogue{reader, a.out}, func() { release(); closeFile() }
	}
	in.Reader = text.Until(ctx, in.Reader)
	return in, nil
}

func endOfInputKey() string {
	if runtime.GOOS == "windows" {
		return "Ctrl-Z and Enter"
	}
	return "Ctrl-D"
}

func openInput(path string) (*os.File, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%.200q is neither a file nor a board", path)
	case err == nil && info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a file", path)
	}
	return os.Open(path)
}

// interruptible returns a reader whose reads fail once ctx is done.
func interruptible(ctx context.Context, source io.Reader) (r io.Reader, release func()) {
	reader, writer := io.Pipe()
	go func() {
		_, err := io.Copy(writer, text.Until(ctx, source))
		writer.CloseWithError(err)
	}()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	return reader, func() { stop(); reader.Close() }
}
