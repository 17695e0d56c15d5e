package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/search"
)

// dealPatience is how long a deal at a distance may go without a state, unless --time is given.
const dealPatience = 2 * time.Minute

// dealFlags holds the flags of every scramble command.
type dealFlags struct {
	record.Order
	noun  string // what a state is called
	each  int
	limit time.Duration
}

const seedUsage = "a number, or any text such as a date, that makes the deals repeat (default random)"

func addDealFlags(cmd *cobra.Command, noun string) *dealFlags {
	f := &dealFlags{noun: noun}
	f.Seed = record.RandomSeed()
	addFlag(cmd, "distance", "N[-M]", &f.Span, record.ParseRange, "the length of a shortest solution, such as 10, or a range, such as 5-10")
	cmd.Flags().IntVar(&f.Count, "count", 1, "how many to deal")
	cmd.Flags().IntVar(&f.each, "each", 0, "deal `N` at each distance of the range, or all that it has")
	cmd.MarkFlagsMutuallyExclusive("count", "each")
	addFlag(cmd, "seed", "SEED", &f.Seed, record.ParseSeed, seedUsage)
	addTimeFlag(cmd, &f.limit, "stop the whole deal after this long (default, with --distance, when 2m pass without a result)")
	cmd.Flags().BoolVar(&f.AsMoves, "as-moves", false, "add the moves that make each position, as --scramble reads them")
	completeWith(cmd, "count")
	completeWith(cmd, "each")
	return f
}

// order returns what the flags ask for.
func (f *dealFlags) order(cmd *cobra.Command) (record.Order, error) {
	o := f.Order
	if cmd.Flags().Changed("each") {
		o.Each, o.Count = true, f.each
	}
	if o.Each && o.Span == nil {
		return o, errors.New("--each needs a --distance, such as 1-30")
	}
	if o.Count < 1 {
		return o, errors.New("--count and --each must be 1 or more")
	}
	return o, nil
}

// runDeal prints the rows of a deal as JSON, or else has show write them.
func runDeal[Row any](a *app, cmd *cobra.Command, f *dealFlags, deal func(context.Context, record.Order) iter.Seq2[Row, error], show func(row Row, first bool) error) error {
	order, err := f.order(cmd)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	limit := cmp.Or(f.limit, dealPatience)
	timer := time.AfterFunc(limit, stop)
	defer timer.Stop()
	if f.limit == 0 && order.Span == nil { // only a distance can be out of reach
		timer.Stop()
	}
	bar := a.startProgress()
	defer bar.stop()
	var dealt atomic.Int64
	order.Threads, order.Memory = a.threads, a.memory
	order.Progress = func(tried int64) {
		bar.update(fmt.Sprintf("%s dealt, %s tried", humanize.Comma(dealt.Load()), humanize.Comma(tried)), float64(dealt.Load())/order.Wanted(), 0)
	}
	if a.json {
		show = func(row Row, _ bool) error { return a.printJSON(row) }
	}
	for row, err := range deal(ctx, order) {
		if err == nil {
			a.aboveBar(func() { err = show(row, dealt.Load() == 0) })
		}
		switch {
		case errors.Is(err, context.Canceled) && cmd.Context().Err() == nil:
			return limitError{fmt.Errorf("stopped after %v with %d of %.0f %ss; --time allows longer", limit, dealt.Load(), order.Wanted(), f.noun)}
		case errors.Is(err, search.ErrMemory):
			return limitError{fmt.Errorf("%w; --memory sets the cap", err)}
		case err != nil:
			return err
		}
		dealt.Add(1)
		if f.limit == 0 && order.Span != nil {
			timer.Reset(limit)
		}
	}
	if float64(dealt.Load()) < order.Wanted() {
		a.notef("note: %s, not %.0f: some distances have fewer than %d, or are out of reach", counted(int(dealt.Load()), f.noun), order.Wanted(), f.each)
	}
	return nil
}
