package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/taquin/taquin/internal/resource/budget"
)

// retryWait is the pause before something that failed is tried again.
const retryWait = 250 * time.Millisecond

// Access says how to reach a hub. All but URL are optional.
type Access struct {
	// URL is one address, or several of one NATS cluster with commas between.
	URL   string
	Token string
	// Creds, CA, Cert and Key name files.
	Creds, CA, Cert, Key string
}

// addresses returns the URL without its secrets, for messages.
func (a Access) addresses() (string, error) {
	var shown []string
	for address := range strings.SplitSeq(a.URL, ",") {
		if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		// The parser's own error would quote the secret, and so would a
		// host that a stray / ? or # has cut out of it.
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") ||
			!strings.Contains(" nats tls ws wss ", " "+u.Scheme+" ") {
			return "", errors.New("write the hub's address as nats://HOST:PORT or tls://HOST:PORT")
		}
		shown = append(shown, u.Scheme+"://"+u.Host)
	}
	return strings.Join(shown, ","), nil
}

func (a Access) options() (options []nats.Option, err error) {
	if (a.Cert == "") != (a.Key == "") {
		return nil, errors.New("a TLS certificate and its key go together")
	}
	if a.Token != "" && !strings.Contains(a.URL, "@") {
		options = append(options, nats.Token(a.Token))
	}
	if a.Creds != "" {
		if _, err := os.Stat(a.Creds); err != nil {
			return nil, err
		}
		options = append(options, nats.UserCredentials(a.Creds))
	}
	if a.CA != "" {
		options = append(options, nats.RootCAs(a.CA))
	}
	if a.Cert != "" {
		options = append(options, nats.ClientCert(a.Cert, a.Key))
	}
	return options, nil
}

// errUnreachable marks a hub that may yet come up.
var errUnreachable = errors.New("cannot reach the hub")

// link is a connection to a hub, which outlasts the hub's restarts.
type link struct {
	nc      *nats.Conn
	js      jetstream.JetStream
	address string
	note    func(string)
	// ctx ends, with the cause, when the hub is lost for good.
	ctx  context.Context
	lose context.CancelCauseFunc

	// The handles are only names, so they stay good if the layout has to be made again.
	layout
	ackWait time.Duration

	firstTask atomic.Uint64 // the place in the queue of the first that was sent from here, or 0

	mu       sync.Mutex
	back     chan struct{} // closed and replaced at each reconnection
	repaired time.Time
	said     map[string]bool
}

func connect(ctx context.Context, access Access, role string, note func(string)) (_ *link, err error) {
	l := &link{note: note, back: make(chan struct{}), said: map[string]bool{}}
	if l.address, err = access.addresses(); err != nil {
		return nil, err
	}
	options, err := access.options()
	if err != nil {
		return nil, err
	}
	l.ctx, l.lose = context.WithCancelCause(context.WithoutCancel(ctx))
	l.nc, err = dial(ctx, access.URL, append(options,
		nats.Name("taquin "+role), nats.MaxReconnects(-1), nats.ReconnectWait(2*retryWait),
		nats.Timeout(5*time.Second), nats.PingInterval(10*time.Second), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { note("lost the hub at " + l.address + "; waiting for it") }),
		nats.ReconnectHandler(func(*nats.Conn) { l.reconnected() }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.warn(err) }),
		nats.ClosedHandler(func(nc *nats.Conn) { l.lose(l.refusal(cmp.Or(nc.LastError(), nats.ErrConnectionClosed))) }),
	))
	if err != nil {
		return nil, l.refusal(err)
	}
	if l.js, err = jetstream.New(l.nc); err == nil {
		err = l.open(ctx)
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

// dial is [nats.Connect], which watches no context, until ctx ends.
func dial(ctx context.Context, url string, options []nats.Option) (*nats.Conn, error) {
	var nc *nats.Conn
	done := make(chan error)
	go func() {
		var err error
		nc, err = nats.Connect(url, options...)
		select {
		case done <- err:
		case <-ctx.Done():
			nc.Close()
		}
	}()
	select {
	case err := <-done:
		return nc, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// away reports whether a failure to connect says only that no hub is there now. A proxy
// with none behind it accepts the connection, and then closes it or says nothing.
func away(err error) bool {
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return true
	} else if errors.Is(err, nats.ErrTLS) {
		return false
	}
	op, isNet := errors.AsType[*net.OpError](err)
	return isNet && (op.Op == "dial" || op.Op == "read" || op.Op == "write") || errors.Is(err, nats.ErrNoServers) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || err.Error() == "invalid websocket connection"
}

// refusal explains why there is no connection.
func (l *link) refusal(err error) error {
	switch {
	case away(err):
		return fmt.Errorf("%w at %s: %w", errUnreachable, l.address, err)
	case strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR):
		return fmt.Errorf("the hub at %s wants other credentials: %w", l.address, err)
	}
	return fmt.Errorf("cannot connect to the hub at %s: %w", l.address, err)
}

func (l *link) close() {
	l.nc.Close()
	l.lose(context.Canceled)
}

func (l *link) reconnected() {
	l.note("the hub at " + l.address + " is back")
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.back)
	l.back = make(chan struct{})
}

// nextReconnection returns a channel that is closed at the next reconnection.
func (l *link) nextReconnection() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.back
}

// bind returns a context that also ends when the hub is lost for good.
func (l *link) bind(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	unhook := context.AfterFunc(l.ctx, func() { cancel(context.Cause(l.ctx)) })
	return ctx, func() {
		unhook()
		cancel(nil)
	}
}

// warn tells of each kind of trouble once.
func (l *link) warn(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if text := err.Error(); !l.said[text] && len(l.said) < 20 {
		l.said[text] = true
		l.note("warning: the hub: " + text)
	}
}

// reportPanic tells of the error, if any, of work that can fail only by a panic.
func (l *link) reportPanic(err error) {
	if err != nil {
		l.note("warning: " + budget.Report(err))
	}
}

// recover follows a failed request with a pause. The hub may have come back
// empty, or with another protocol, so its layout is looked at again.
func (l *link) recover(ctx context.Context, err error) {
	if ctx.Err() != nil {
		return
	}
	if api, ok := errors.AsType[*jetstream.APIError](err); ok && api.Code != 404 && !unavailable(err) && l.nc.IsConnected() {
		l.warn(err)
	}
	l.mu.Lock()
	due := time.Since(l.repaired) > time.Second && l.nc.IsConnected()
	if due {
		l.repaired = time.Now()
	}
	l.mu.Unlock()
	if due {
		switch _, err := l.lay(ctx); {
		case errors.Is(err, errProtocol):
			l.lose(err)
		case err == nil || ctx.Err() != nil || !l.nc.IsConnected():
		case unavailable(err):
			l.warn(silentQueue(err))
		default:
			l.warn(fmt.Errorf("the queue cannot be set up again: %w", err))
		}
	}
	sleep(ctx, retryWait)
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
