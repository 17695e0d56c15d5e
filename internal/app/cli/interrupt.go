package cli

import (
	"context"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
)

// windUp is how long results may still be written after an interrupt, which ends their searches but should not lose them.
const windUp = time.Second

// afterWindUp returns a context that ends some time after ctx has. The caller must cancel it.
func afterWindUp(ctx context.Context) (context.Context, context.CancelFunc) {
	late, cancel := context.WithCancel(context.WithoutCancel(ctx))
	unhook := context.AfterFunc(ctx, func() { time.AfterFunc(windUp, cancel) })
	return late, func() {
		unhook()
		cancel()
	}
}

// until runs work that watches no clock, and has no effect but its result.
// If ctx ends first, the work is left behind for the process's end.
func until[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	budget.Go(func() (err error) {
		result, err = work()
		return err
	}, func(err error) { done <- err })
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
