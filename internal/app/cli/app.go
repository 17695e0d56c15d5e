// Package cli is the command line. It holds no puzzle logic.
//
// A command is a method of app in a file of its own, listed in commands.go.
// It writes results to a.out, and returns an error for bad input or usage.
// One that answers boards does so through [answerEach].
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"sync"
	"syscall"

	"github.com/spf13/cobra"
)

// version is set in releases, with -ldflags "-X ….version=v1.2.3".
var version string

// app is the state of one run.
type app struct {
	stdin  io.Reader
	out    *output // standard output
	stderr io.Writer

	json    bool
	threads int   // at least 1 once a command runs
	memory  int64 // 0 for the default

	hinted sync.Map // the topics of the hints so far

	mu     sync.Mutex // guards stderr and what follows
	status status
	bar    *progress
}

// Main runs the process's command line, and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	return Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run runs one command line, and returns its exit status.
// Cancelling ctx is an interrupt.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	work, cancel := context.WithCancel(ctx)
	defer cancel()
	a := &app{stdin: stdin, out: newOutput(stdout, cancel), stderr: stderr}
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	err := root.ExecuteContext(work)
	switch writeErr := a.out.Flush(); {
	case isClosedPipe(writeErr):
	case writeErr != nil:
		a.fail(fmt.Errorf("cannot write the results: %w", writeErr))
	case ctx.Err() != nil && (err == nil || errors.Is(err, context.Canceled)):
		a.exitWith(statusInterrupted)
	case err != nil:
		a.fail(err)
	}
	return a.status.code()
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "taquin",
		Short: "Solve, check and study sliding-tile puzzles",
		Long: `Solve, check and study sliding-tile puzzles.

A board is written row by row, with 0 for the blank: "1 2 3/4 0 6/7 5 8".

Exit status: 0 done, 1 the answer is no, 2 bad input or usage,
3 a limit came before the answer, 130 interrupted.`,
		Example: `  taquin solve "8 6 7/2 5 4/3 0 1"
  taquin solve boards.tsv --goal first --json
  taquin verify "1 2 3/4 0 6/7 5 8" UL`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		PersistentPreRunE: func(*cobra.Command, []string) error {
			if a.threads < 0 || a.threads > maxThreads {
				return fmt.Errorf("--threads must be from 1 to %d, or 0 for all cores", maxThreads)
			}
			if a.threads == 0 {
				a.threads = runtime.GOMAXPROCS(0)
			}
			return nil
		},
	}
	root.SetIn(a.stdin)
	root.SetOut(a.out)
	root.SetErr(a.stderr)
	root.SetVersionTemplate("taquin {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())
	})
	a.addGlobalFlags(root)
	root.AddCommand(a.commands()...)
	return root
}

func init() {
	cobra.EnableCommandSorting = false
	cobra.EnableTraverseRunHooks = true
}

func buildVersion() string {
	v := version
	if info, ok := debug.ReadBuildInfo(); ok && v == "" {
		v = info.Main.Version
	}
	if v == "" {
		v = "(devel)"
	}
	return fmt.Sprintf("%s (%s, %s/%s)", v, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
