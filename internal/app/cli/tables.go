package cli

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/inventory"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// tableRecord is one stored table in the output.
type tableRecord struct {
	Name   string  `json:"name"`
	Size   *string `json:"size"` // null for a table that is not a sliding board's
	Bytes  int64   `json:"bytes"`
	Status string  `json:"status"`
	Reason *string `json:"reason"`
}

// tableStore returns the folder of tables, under the cap that the flags give it.
func (a *app) tableStore() *tablefile.Store {
	store := tablefile.NewStore("", a.warn)
	store.SetCap(a.cacheSize, a.memory)
	return store
}

func (a *app) tablesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tables",
		Short: "List, build, verify or remove the stored tables",
		Long: `List, build, verify or remove the stored tables.

Searches build the tables that they need, so none of this is required. Tables
are kept in $TAQUIN_CACHE, or else under your cache folder, and can be removed
at any time. Beyond --cache-size, those that were used longest ago are dropped.`,
		Example: `  taquin tables build --size 5x5
  taquin tables build --size 4x4 --goal snail --memory 100MiB
  taquin tables list
  taquin tables remove --size 5x5`,
	}
	return group(cmd,
		a.eachTableCommand("list", "List the stored tables", "stored", statusDone,
			func(_ context.Context, t inventory.Table) error { return t.Err }),
		a.buildTablesCommand(),
		a.eachTableCommand("verify", "Check the stored tables against their hashes, and for sense", "sound", statusNo,
			func(ctx context.Context, t inventory.Table) error { return t.Verify(ctx, budget.Memory(a.memory)) }),
		a.eachTableCommand("remove", "Remove the stored tables, or those of one size", "removed", statusBadInput,
			func(ctx context.Context, t inventory.Table) error { return t.Remove(ctx) }),
	)
}

// eachTableCommand makes a command that acts on each table, and reports it with
// the word done, or with what action finds wrong, which sets the exit status to failed.
func (a *app) eachTableCommand(name, short, done string, failed status, action func(context.Context, inventory.Table) error) *cobra.Command {
	var flags boardFlags
	cmd := &cobra.Command{
		Use: name, Short: short, Args: cobra.NoArgs,
		Example: "  taquin tables " + name + "\n  taquin tables " + name + " --size 4x4",
		RunE: func(cmd *cobra.Command, _ []string) error {
			store := a.tableStore()
			entries, err := inventory.List(store, flags.size)
			for _, e := range entries {
				if err = errors.Join(err, cmd.Context().Err()); err == nil {
					fault := action(cmd.Context(), e)
					if fault != nil && cmd.Context().Err() != nil {
						return cmd.Context().Err()
					} else if errors.Is(fault, tablecache.ErrMemory) {
						a.exitWith(statusLimit)
					} else if fault != nil {
						a.exitWith(failed)
					}
					err = a.printTable(e, done, fault)
				}
			}
			if err == nil {
				a.printTablesTotal(store, entries)
			}
			return err
		},
	}
	flags.addSize(cmd)
	return cmd
}

func (a *app) printTable(e inventory.Table, status string, fault error) error {
	r := tableRecord{Name: e.Name, Bytes: e.Bytes, Status: status}
	if e.Size.Cells() > 0 {
		r.Size = new(e.Size.String())
	}
	if fault != nil {
		r.Status, r.Reason, status = "inaccessible", new(fault.Error()), fault.Error()
		for kind, name := range map[error]string{
			tablefile.ErrDamaged: "damaged", tablefile.ErrOutdated: "outdated", tablefile.ErrUnfinished: "unfinished", tablecache.ErrMemory: "unchecked",
		} {
			if errors.Is(fault, kind) {
				r.Status = name
			}
		}
	}
	return a.report(r, "%-28s %9s  %s\n", e.Name, humanize.IBytes(uint64(e.Bytes)), status)
}

func (a *app) printTablesTotal(store *tablefile.Store, entries []inventory.Table) {
	var total uint64
	for _, e := range entries {
		total += uint64(e.Bytes)
	}
	dir, _ := store.Dir()   // it has been listed
	limit, _ := store.Cap() // applyLimits has checked it
	if !a.json {
		a.printf("Tables in %s: %d, %s (the cap is %s)\n", dir, len(entries), humanize.IBytes(total), humanize.IBytes(uint64(limit)))
	}
}

func (a *app) buildTablesCommand() *cobra.Command {
	var flags boardFlags
	var metric search.Metric
	cmd := &cobra.Command{
		Use:   "build --size WxH",
		Short: "Build the best tables for a size that fit --memory",
		Long: `Build the best tables for a size that fit --memory.

They serve every goal whose blank is in the same kind of cell as --goal's, so
those for the goal last serve the goal first too.`,
		Example: "  taquin tables build --size 4x4\n  taquin tables build --size 5x5 --goal snail --memory 2GiB\n  taquin tables build --size 4x4 --metric multi",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.buildTables(cmd.Context(), &flags, metric) },
	}
	flags.addBoard(cmd)
	metric = solve.SingleTile
	addFlag(cmd, "metric", "METRIC", &metric, solve.ParseMetric, "single (the default: each tile's slide is a move) or multi (a slide of several tiles is one)", "single", "multi")
	return cmd
}

func (a *app) buildTables(ctx context.Context, flags *boardFlags, metric search.Metric) error {
	goal, err := flags.goalBoard()
	if err != nil {
		return err
	}
	config := a.solverConfig()
	var unkept atomic.Bool
	config.Warn = func(err error) {
		a.warn(err)
		unkept.CompareAndSwap(false, errors.Is(err, tablefile.ErrUnkept))
	}
	solver, bar := solve.New(config), a.startProgress()
	defer solver.Close()
	err = solver.Prepare(ctx, goal, metric, func(p solve.Progress) { bar.update("building tables", p.Done, p.Left) })
	bar.stop()
	switch {
	case err != nil:
		return err
	case unkept.Load():
		return errors.New("the tables were built but not all stored; raise --cache-size, or set TAQUIN_CACHE to a folder with room")
	}
	store := a.tableStore()
	entries, err := inventory.List(store, goal.Size())
	entries = slices.DeleteFunc(entries, func(t inventory.Table) bool { return t.MultiTile != (metric == solve.MultiTile) })
	if err == nil && len(entries) == 0 {
		a.notef("Nothing is stored for %v: tables serve boards of 10 to %d cells, and small ones are quicker to build than to read.", goal.Size(), inventory.MaxCells(metric == solve.MultiTile))
		return nil
	}
	for _, e := range entries {
		err = errors.Join(err, a.printTable(e, "stored", e.Err))
	}
	a.printTablesTotal(store, entries)
	return err
}
