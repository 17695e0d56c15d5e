package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// A task ends its job when it has failed so often, or when so many workers
	// have fallen silent over it, as they do if it kills them.
	maxFailures, maxDeaths = 3, 20
	// farewellWait is the longest that a worker who leaves waits for the hub.
	farewellWait = 2 * time.Second
)

// tally is what workers have said of a task's deliveries. NATS counts only the
// deliveries themselves, so those that no worker has accounted for ended in silence.
type tally struct {
	// Sequence is the task's place in the queue. One that is queued again starts afresh.
	Sequence  uint64 `json:"sequence"`
	HandBacks int    `json:"hand_backs"`
	Failures  int    `json:"failures"`
}

// loadTally reads the account of the deliveries before this one, even after ctx has ended: a hand-back adds to it.
func (s *delivery) loadTally(ctx context.Context) error {
	s.tally = tally{Sequence: s.meta.Sequence.Stream}
	if s.meta.NumDelivered == 1 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellWait)
	defer cancel()
	stored, err := s.bucket.Get(ctx, tallyPrefix+s.name)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	var t tally
	if json.Unmarshal(stored.Value(), &t) == nil && t.Sequence == s.tally.Sequence {
		s.tally = t
	}
	return nil
}

func (s *delivery) deaths() int {
	return int(s.meta.NumDelivered) - 1 - s.tally.HandBacks - s.tally.Failures
}

// handBack returns the task to the queue, and does not hold that against it.
func (s *delivery) handBack(ctx context.Context) {
	s.tally.HandBacks++
	s.requeue(ctx, 0)
}

// requeue stores the tally, even after ctx has ended, and has the task delivered
// again. If the hub is away, this delivery counts as one that ended in silence.
func (s *delivery) requeue(ctx context.Context, delay time.Duration) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellWait)
	defer cancel()
	if data, err := json.Marshal(s.tally); err == nil && s.nc.IsConnected() {
		if _, err = s.bucket.Put(ctx, tallyPrefix+s.name, data); err == nil && s.withdrawn(ctx, farewellWait) {
			_ = s.forget(ctx, tallyPrefix+s.name) // the job's own clearing up may have come first
		}
	}
	_ = s.msg.NakWithDelay(delay)
}
