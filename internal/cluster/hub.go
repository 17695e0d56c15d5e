package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
)

// DefaultListen is loopback, at the usual port of NATS.
const DefaultListen = "127.0.0.1:4222"

// Hub is a NATS server with JetStream. It knows nothing of puzzles: its clients make the queue.
type Hub struct {
	// Listen is HOST:PORT; port 0 picks a free one. Empty means what Config says, or else DefaultListen.
	Listen string
	// Store is the folder for its files.
	Store string
	Token string
	// Config, Cert and Key name files, and are optional. Config is a NATS server's own.
	Config, Cert, Key string
	// Note is given sentences for a person.
	Note func(string)
}

// Run serves until ctx ends. It calls ready with the hub's URL.
func (h Hub) Run(ctx context.Context, ready func(url string)) error {
	options, err := h.options()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(h.Store, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(h.Store, "hub.lock"))
	if locked, err := lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return fmt.Errorf("another hub is using the store %s", h.Store)
	}
	defer func() { _ = lock.Unlock() }()

	nats, err := server.NewServer(options)
	if err != nil {
		return err
	}
	log := hubLog{h.Note, make(chan error, 1)}
	nats.SetLogger(log, false, false)
	nats.Start()
	defer nats.WaitForShutdown()
	defer nats.Shutdown()
	for ctx.Err() == nil && len(log.fatal) == 0 && !nats.ReadyForConnections(100*time.Millisecond) {
	}
	if address, ok := nats.Addr().(*net.TCPAddr); ok && len(log.fatal) == 0 {
		scheme := "nats://"
		if options.TLSConfig != nil {
			scheme = "tls://"
		}
		ready(scheme + net.JoinHostPort(options.Host, strconv.Itoa(address.Port)))
	}
	select {
	case err := <-log.fatal:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// options returns the server's settings, if they are safe. It opens no socket.
func (h Hub) options() (o *server.Options, err error) {
	if o = new(server.Options); h.Config != "" {
		if o, err = server.ProcessConfigFile(h.Config); err != nil {
			return nil, configError(h.Config, err)
		}
	}
	if h.Listen != "" || o.Host == "" && o.Port == 0 {
		host, port, err := net.SplitHostPort(cmp.Or(h.Listen, DefaultListen))
		number, badPort := strconv.ParseUint(port, 10, 16)
		if err != nil || badPort != nil {
			return nil, fmt.Errorf("write the address to listen on as HOST:PORT, such as %s", DefaultListen)
		}
		o.Host, o.Port = cmp.Or(host, "0.0.0.0"), cmp.Or(int(number), server.RANDOM_PORT)
	}
	if o.Host == "" || o.Host == "localhost" {
		o.Host = "127.0.0.1"
	}
	o.JetStream, o.StoreDir, o.NoSigs = true, h.Store, true
	o.Debug, o.Trace, o.TraceVerbose = false, false, false // a trace would show secrets
	if h.Token != "" {
		if len(o.Users)+len(o.Nkeys) > 0 || hasCredentials(o) {
			return nil, errors.New("a token cannot be added to the credentials that the configuration file sets")
		}
		o.Authorization = h.Token
	}
	if h.Cert != "" || h.Key != "" {
		pair, err := tls.LoadX509KeyPair(h.Cert, h.Key)
		if err != nil {
			return nil, fmt.Errorf("the TLS certificate and its key: %w", err)
		}
		o.TLS, o.TLSTimeout = true, requestWait.Seconds()
		o.TLSConfig = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	}
	return o, h.guard(o)
}

// guard refuses a hub that anyone on the network could use.
func (h Hub) guard(o *server.Options) error {
	if o.HTTPPort != 0 || o.HTTPSPort != 0 || o.ProfPort != 0 || o.Cluster.Port != 0 || o.Gateway.Port != 0 ||
		o.LeafNode.Port != 0 || o.Websocket.Port != 0 || o.MQTT.Port != 0 {
		return errors.New("the hub opens one port, for clients; for monitoring, routes, leaf nodes, WebSocket or MQTT run nats-server itself")
	}
	if address, err := netip.ParseAddr(o.Host); err == nil && address.IsLoopback() {
		return nil
	}
	if !hasCredentials(o) || o.NoAuthUser != "" || o.DefaultSentinel != "" {
		return fmt.Errorf("%s is not a loopback address, so the hub requires credentials of every client: give --token-file, or --config with users", o.Host)
	}
	if o.TLSConfig == nil {
		h.Note("warning: without --tls-cert, credentials and boards cross the network unencrypted")
	}
	return nil
}

// hasCredentials reports whether every way in takes a secret.
func hasCredentials(o *server.Options) bool {
	outsideSystem := len(o.Nkeys) > 0
	for _, user := range o.Users {
		if user.Password == "" && !o.TLSMap {
			return false
		}
		// If only the system account has users, the server lets strangers into the global one.
		outsideSystem = outsideSystem || user.Account == nil || user.Account.Name != cmp.Or(o.SystemAccount, server.DEFAULT_SYSTEM_ACCOUNT)
	}
	return outsideSystem || len(o.Users) == 0 && (o.Authorization != "" || o.Password != "" || len(o.TrustedOperators) > 0)
}

// configError keeps the places of a file's faults. The parser's own words may quote a secret.
func configError(file string, err error) error {
	if _, unread := os.ReadFile(file); unread != nil {
		return unread
	}
	if place := configPlace.FindStringSubmatch(err.Error()); place != nil {
		return fmt.Errorf("%s, line %s: not a valid NATS configuration (nats-server -t -c FILE says why)", file, place[1]+place[2])
	}
	return fmt.Errorf("%s: not a valid NATS configuration (nats-server -t -c FILE says why)", file)
}

var configPlace = regexp.MustCompile(`:(\d+):\d+: |line (\d+)`)

// hubLog passes on what an operator needs of the server's log.
type hubLog struct {
	note  func(string)
	fatal chan error
}

func (hubLog) Noticef(string, ...any) {}
func (hubLog) Debugf(string, ...any)  {}
func (hubLog) Tracef(string, ...any)  {}

// userName matches what a client gave as its name. That may be a secret in the wrong place, as in nats://TOKEN:@host.
var userName = regexp.MustCompile(`(User |user:).*`)

func (l hubLog) Warnf(format string, args ...any) {
	l.note("warning: " + userName.ReplaceAllString(fmt.Sprintf(format, args...), "$1[hidden]"))
}

func (l hubLog) Errorf(format string, args ...any) { l.Warnf(format, args...) }

func (l hubLog) Fatalf(format string, args ...any) {
	select {
	case l.fatal <- fmt.Errorf(format, args...):
	default:
	}
}
