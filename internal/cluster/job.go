package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/taquin/taquin/internal/search/checkpoint"
)

const (
	// A task with no answer is looked after at growing intervals.
	firstLook, lastLook = 2 * time.Second, 30 * time.Second

	// queuedAlready is what the queue says to a task that it has. A full disk has the same code.
	queuedAlready = "maximum messages per subject exceeded"
)

// ask has a task done, however long that takes. It is safe to ask again, in
// this process or in a later one: the task is then waited for, or its answer read.
func (l *link) ask(ctx context.Context, job string, t task) (a answer, err error) {
	t.Protocol = protocol
	data, err := json.Marshal(t)
	if err != nil {
		return a, err
	}
	if len(data) > maxTaskBytes {
		return a, fmt.Errorf("%w: with its puzzle it takes over %d bytes", errUnsendable, maxTaskBytes)
	}
	ctx, cancel := l.bind(ctx)
	defer cancel()
	if data, err = l.await(ctx, job+"."+digest(data), data); err != nil {
		return a, err
	}
	if err := json.Unmarshal(data, &a); err != nil {
		return a, fmt.Errorf("a worker's answer is unreadable: %w", err)
	} else if a.Error != "" {
		return a, fmt.Errorf("a task keeps failing, so the job ends with no proof: %q", a.Error)
	} else if len(t.Units) > 0 && a.Units == nil || len(t.Units) == 0 && a.Whole == nil {
		return a, errors.New("a worker's answer is empty")
	}
	return a, nil
}

// await returns a task's answer. The hub's notice of it is the quick way, but
// may be missed, and the hub may even lose the task. So both are looked for again.
func (l *link) await(ctx context.Context, name string, data []byte) ([]byte, error) {
	notices := make(chan *nats.Msg, 4)
	sub, err := l.nc.ChanSubscribe(noticePrefix+name, notices)
	if err != nil {
		return nil, l.refusal(err)
	}
	defer func() { _ = sub.Unsubscribe() }()
	for wait := firstLook; ctx.Err() == nil; {
		back := l.nextReconnection()
		stored, err := l.submit(ctx, name, data)
		if errors.Is(err, nats.ErrMaxPayload) {
			return nil, fmt.Errorf("a task of %d bytes is over the hub's max_payload", len(data))
		} else if err != nil {
			l.recover(ctx, err)
			continue
		} else if stored != nil {
			return stored.Value(), nil
		}
		select {
		case notice := <-notices:
			return notice.Data, nil
		case <-time.After(wait):
			wait = min(2*wait, lastLook)
		case <-back:
		case <-ctx.Done():
		}
	}
	return nil, context.Cause(ctx)
}

// submit returns a task's answer, or else sees that the task is in the queue.
func (l *link) submit(ctx context.Context, name string, data []byte) (jetstream.KeyValueEntry, error) {
	if !l.nc.IsConnected() {
		return nil, nats.ErrDisconnected
	}
	ctx, cancel := context.WithTimeout(ctx, requestWait)
	defer cancel()
	if stored, err := l.bucket.Get(ctx, answerPrefix+name); !errors.Is(err, jetstream.ErrKeyNotFound) {
		return stored, err
	}
	ack, err := l.js.Publish(ctx, taskPrefix+name, data)
	if err == nil {
		l.firstTask.CompareAndSwap(0, ack.Sequence)
	} else if api, ok := errors.AsType[*jetstream.APIError](err); ok && api.Description == queuedAlready {
		return nil, nil
	}
	return nil, err
}

// hubStore is a job's checkpoints on the hub, where any machine can take them up.
type hubStore struct {
	*link
	ctx context.Context
	job string
}

func (s hubStore) name(key checkpoint.Key) string { return savedPrefix + s.job + "." + key.String() }

func (s hubStore) Load(key checkpoint.Key) (checkpoint.State, error) {
	ctx, cancel := context.WithTimeout(s.ctx, requestWait)
	defer cancel()
	stored, err := s.bucket.Get(ctx, s.name(key))
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return checkpoint.State{}, fs.ErrNotExist
	}
	var state checkpoint.State
	if err == nil {
		state, err = checkpoint.Decode(key, stored.Value())
	}
	if err != nil {
		return state, fmt.Errorf("on the hub: %w", err)
	}
	return state, nil
}

// Save leaves out a hub that is away, of which the user has been told, and a job that has ended.
func (s hubStore) Save(key checkpoint.Key, state checkpoint.State) error {
	ctx, cancel := context.WithTimeout(s.ctx, requestWait)
	defer cancel()
	if s.nc.IsConnected() && ctx.Err() == nil {
		if _, err := s.bucket.Put(ctx, s.name(key), checkpoint.Encode(key, state)); err != nil {
			return fmt.Errorf("on the hub: %w", err)
		}
	}
	return nil
}
