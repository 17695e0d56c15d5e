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

	"github.com/taquin/taquin/internal/cluster"
	"github.com/taquin/taquin/internal/resource/budget"
)

// version is set in releases, with -ldflags "-X ….version=v1.2.3".
var version string

// app is the state of one run.
type app struct {
	stdin  io.Reader
	out    *output // standard output
	stderr io.Writer

	json    bool
	threads int   // at least 1 once a command runs, and no more than the cores and the memory allow
	tasks   int   // a worker's, at once: as many as --threads and the memory allow, since some wait for the network
	memory  int64 // 0 for the default

	cacheSize int64        // 0 for the default
	pace      cluster.Pace // zero for the default

	late      context.Context   // ends when the time to wind up after an interrupt is over
	limitHeap func(bytes int64) // nil unless the process is this run's alone

	hinted sync.Map // the topics of the hints so far

	mu     sync.Mutex // guards stderr and what follows
	status status
	bar    *progress
}

// Main runs the process's command line, and returns its exit status.
func Main() int { return MainAtPace(cluster.Pace{}) }

// MainAtPace is [Main] with another grain for long proofs, so that a test of the whole process needs only short ones.
func MainAtPace(pace cluster.Pace) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	a := &app{stdin: os.Stdin, stderr: os.Stderr, limitHeap: limitHeap, pace: pace}
	return a.run(ctx, os.Args[1:], os.Stdout)
}

// limitHeap has garbage collected before it takes the process past a memory cap. $GOMEMLIMIT, if lower, wins.
func limitHeap(memory int64) {
	const programBytes = 16 << 20 // what Go counts of a process that does nothing, with room to spare
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1)-programBytes, memory) + programBytes)
}

// Run runs one command line, and returns its exit status.
// Cancelling ctx is an interrupt.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return (&app{stdin: stdin, stderr: stderr}).run(ctx, args, stdout)
}

func (a *app) run(ctx context.Context, args []string, stdout io.Writer) int {
	work, cancel := context.WithCancel(ctx)
	defer cancel()
	late, release := afterWindUp(ctx)
	defer release()
	a.out, a.late = newOutput(stdout, cancel), late
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	err := budget.Guard(func() error { return root.ExecuteContext(work) })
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
		Version:           buildVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		RunE:              func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		PersistentPreRunE: func(*cobra.Command, []string) error { return a.applyLimits() },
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

// applyLimits settles what --threads, --memory and --cache-size allow.
func (a *app) applyLimits() error {
	if a.threads < 0 || a.threads > maxThreads {
		return fmt.Errorf("--threads must be from 1 to %d, or 0 for all cores", maxThreads)
	}
	if _, err := a.tableStore().Cap(); err != nil {
		return err
	}
	memory := budget.Memory(a.memory)
	a.tasks, _ = budget.Threads(a.threads, memory)
	// More threads than cores would do no more work, and each would see its clock and an interrupt late.
	a.threads = min(a.tasks, max(runtime.NumCPU(), runtime.GOMAXPROCS(0)))
	if a.limitHeap != nil {
		a.limitHeap(memory)
	}
	return nil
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
