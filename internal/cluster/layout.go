// Package cluster spreads proofs and batches over machines, on NATS JetStream.
//
// A submitter puts each task in a work queue, under a subject made of its job's
// name and a hash of the task. A worker takes it, creates the answer under the
// same name in a key-value bucket, and only then acknowledges it. So a task may
// be delivered and run any number of times, but it has one answer.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// protocol changes with the meaning of any message, and with any rule of pruning.
const protocol = "taquin cluster protocol 2"

const (
	streamName   = "TAQUIN_TASKS"
	consumerName = "workers"
	bucketName   = "TAQUIN_JOBS"

	// A task's name is JOB.HASH.
	taskPrefix   = "taquin.task."   // + name: the queue's subjects
	answerPrefix = "answer."        // + name: the bucket's keys
	noticePrefix = "taquin.answer." // + name: where the hub repeats each new answer
	savedPrefix  = "saved."         // + JOB.KEY: the bucket's keys for checkpoints
	tallyPrefix  = "tally."         // + name: the bucket's keys for tasks that came back
	blobPrefix   = "blob."          // + JOB.HASH.PART: the bucket's keys for the parts of blobs
	rollSubject  = "taquin.workers" // has a subscriber while there is a worker

	bucketSubjects = "$KV." + bucketName + "."

	// defaultAckWait is how long a dead worker keeps its task.
	defaultAckWait = 15 * time.Second
	// maxThreads replaces the server's limit of 512 waiting pulls. Its limit of
	// 1,000 unacknowledged messages is lifted, as each thread holds only one.
	maxThreads = 1 << 16
	// keepFor is how long the records of a job whose submitter was killed are kept.
	keepFor = 30 * 24 * time.Hour

	requestWait = 10 * time.Second
)

var errProtocol = errors.New("incompatible versions")

func mismatch(who, theirs string) error {
	return fmt.Errorf("%w: %s uses %q, and this taquin uses %q; run the same release on every machine, and after an upgrade start the hub with an empty store",
		errProtocol, who, theirs, protocol)
}

// layout is what taquin keeps on a hub.
type layout struct {
	tasks, records jetstream.Stream
	queue          jetstream.Consumer
	bucket         jetstream.KeyValue
}

// open makes the layout, and takes its handles.
func (l *link) open(ctx context.Context) error {
	made, err := l.lay(ctx)
	switch {
	case errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) ||
		errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return fmt.Errorf("the server at %s has no JetStream for this account; start it with -js, or use taquin hub", l.address)
	case errors.Is(err, errProtocol):
		return err
	case unavailable(err):
		return fmt.Errorf("%w at %s: %w", errUnreachable, l.address, silentQueue(err))
	case err != nil:
		return fmt.Errorf("cannot set up the queue at %s: %w", l.address, err)
	}
	l.warnUnreplicated(made.tasks)
	l.warnUnreplicated(made.records)
	l.layout, l.ackWait = made, made.queue.CachedInfo().Config.AckWait
	return nil
}

// unavailable reports whether JetStream failed to serve a request that it may serve later.
func unavailable(err error) bool {
	return hasCode(err, codeNotAvailable, codeStreamOffline, codeConsumerOffline) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, nats.ErrTimeout) ||
		errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrNoStreamResponse)
}

func silentQueue(err error) error {
	return fmt.Errorf("the queue does not answer, as when the node that holds it is down or the cluster has no majority (%w)", err)
}

// lay makes what is missing. What is there stays as it is, so an operator may tune it.
func (l *link) lay(ctx context.Context) (made layout, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestWait)
	defer cancel()
	if made.tasks, err = l.js.Stream(ctx, streamName); errors.Is(err, jetstream.ErrStreamNotFound) {
		// One message a subject keeps a task from being queued twice, for as long
		// as it is there. The server's window for duplicates would forget it.
		err = l.place(ctx, func(copies int, maxBytes int64) (err error) {
			made.tasks, err = l.js.CreateStream(ctx, jetstream.StreamConfig{
				Name: streamName, Description: protocol, Subjects: []string{taskPrefix + ">"},
				Retention: jetstream.WorkQueuePolicy, Storage: jetstream.FileStorage, Replicas: copies, MaxBytes: maxBytes,
				MaxMsgsPerSubject: 1, Discard: jetstream.DiscardNew, DiscardNewPerSubject: true,
			})
			return err
		})
	}
	if err != nil {
		return made, err
	}
	if theirs := made.tasks.CachedInfo().Config.Description; theirs != protocol {
		return made, mismatch("the hub at "+l.address, theirs)
	}
	if made.queue, err = l.js.Consumer(ctx, streamName, consumerName); errors.Is(err, jetstream.ErrConsumerNotFound) {
		// With a limit on deliveries the server would drop a task in silence, so the workers count them.
		made.queue, err = l.js.CreateOrUpdateConsumer(ctx, streamName, jetstream.ConsumerConfig{
			Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: defaultAckWait,
			MaxDeliver: -1, MaxAckPending: -1, MaxWaiting: maxThreads,
		})
	}
	if err != nil {
		return made, err
	}
	if made.bucket, err = l.js.KeyValue(ctx, bucketName); errors.Is(err, jetstream.ErrBucketNotFound) {
		err = l.place(ctx, func(copies int, maxBytes int64) (err error) {
			made.bucket, err = l.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{
				Bucket: bucketName, TTL: keepFor, Storage: jetstream.FileStorage, Replicas: copies, MaxBytes: maxBytes,
				RePublish: &jetstream.RePublish{Source: bucketSubjects + answerPrefix + ">", Destination: noticePrefix + ">"},
			})
			return err
		})
	}
	if err != nil {
		return made, err
	}
	made.records, err = l.js.Stream(ctx, "KV_"+bucketName)
	return made, err
}

// forget removes the bucket's keys that match a pattern, and leaves no marker behind.
func (l *link) forget(ctx context.Context, keys string) error {
	return l.records.Purge(ctx, jetstream.WithPurgeSubject(bucketSubjects+keys))
}

// withdraw removes a job's tasks. The workers that have one notice, and stop.
func (l *link) withdraw(ctx context.Context, job string) error {
	return l.tasks.Purge(ctx, jetstream.WithPurgeSubject(taskPrefix+job+".>"))
}

// remove frees a job's workers and storage, even after ctx has ended.
func (l *link) remove(ctx context.Context, job string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestWait)
	defer cancel()
	err := nats.ErrDisconnected
	if l.nc.IsConnected() {
		err = errors.Join(l.withdraw(ctx, job), l.forget(ctx, "*."+job+".>"))
	}
	if err != nil {
		l.warn(fmt.Errorf("a job's records stay until they expire: %w", err))
	}
}
