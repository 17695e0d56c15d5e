//go:build unix

package cluster_test

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
)

// nodes is a NATS cluster on loopback, with a hub that has the addresses of all.
type nodes struct {
	*hub
	servers []*server.Server
}

func startNodes(t *testing.T) nodes {
	var routes []*url.URL
	var held []net.Listener
	for range 3 {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		held, routes = append(held, l), append(routes, &url.URL{Scheme: "nats", Host: l.Addr().String()})
	}
	var n nodes
	var urls []string
	for i, l := range held {
		must(t, l.Close())
		s, err := server.NewServer(&server.Options{
			ServerName: fmt.Sprint("node", i), Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true,
			Cluster: server.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: l.Addr().(*net.TCPAddr).Port}, Routes: routes,
		})
		must(t, err)
		s.Start()
		t.Cleanup(s.Shutdown)
		eventually(t, "a node listens", func() bool { return s.ReadyForConnections(time.Second) })
		n.servers, urls = append(n.servers, s), append(urls, s.ClientURL())
	}
	eventually(t, "the nodes have a leader", func() bool {
		return slices.ContainsFunc(n.servers, func(s *server.Server) bool { return len(s.JetStreamClusterPeers()) == len(held) })
	})
	n.hub = &hub{process: &process{t: t}, url: strings.Join(urls, ",")}
	return n
}

// ask repeats a request for a stream, since nodes that are choosing a leader leave some unanswered.
func (n nodes) ask(request func() (jetstream.Stream, error)) (stream jetstream.Stream) {
	n.t.Helper()
	eventually(n.t, "the nodes answer", func() bool {
		var err error
		if stream, err = request(); err != nil {
			n.t.Log(err)
		}
		return err == nil && stream.CachedInfo().Cluster.Leader != ""
	})
	return stream
}

// lose stops the node that leads the queue.
func (n nodes) lose() {
	stream := n.ask(func() (jetstream.Stream, error) { return n.client().Stream(n.t.Context(), "TAQUIN_TASKS") })
	for _, s := range n.servers {
		if s.Name() == stream.CachedInfo().Cluster.Leader {
			s.Shutdown()
			return
		}
	}
	n.t.Fatal("the queue has no leader")
}

func TestAProofOutlastsTheLossOfANode(t *testing.T) {
	t.Parallel()
	n := startNodes(t)
	worker := n.worker("waits").says("working for")
	job := n.solve(hard)
	worker.says("in a unit")
	n.lose()
	fmt.Fprintln(worker.stdin)
	job.proves(hardLength)
}

func TestALostQueueIsNamed(t *testing.T) {
	t.Parallel()
	n := startNodes(t)
	oneReplica := jetstream.StreamConfig{
		Name: "TAQUIN_TASKS", Description: "taquin cluster protocol 2", Subjects: []string{"taquin.task.>"}, Retention: jetstream.WorkQueuePolicy,
	}
	n.ask(func() (jetstream.Stream, error) { return n.client().CreateStream(t.Context(), oneReplica) })
	worker := n.worker("hangs").says("fewer than 3 replicas")
	job := n.solve(hard)
	worker.says("in a unit")
	n.lose()
	late := n.worker("")
	job.says("the queue does not answer")
	late.says("the queue does not answer").signal(syscall.SIGTERM).exits(130)
}

func TestAJobBehindAnotherSaysSo(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	h.solve(hard)
	h.worker("hangs").says("in a unit")
	h.solve(other).says("busy with the tasks of other jobs")
}

func TestAWorkerWaitsBehindAProxyWithNoHub(t *testing.T) {
	for name, treat := range map[string]func(context.Context, *net.TCPConn){
		"closes":  func(context.Context, *net.TCPConn) {},
		"resets":  func(_ context.Context, c *net.TCPConn) { _ = c.SetLinger(0) },
		"is mute": func(ctx context.Context, _ *net.TCPConn) { <-ctx.Done() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			proxy, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
			must(t, err)
			defer proxy.Close()
			ctx, giveWay := context.WithCancel(t.Context())
			defer giveWay()
			go func() {
				for c, err := proxy.AcceptTCP(); err == nil; c, err = proxy.AcceptTCP() {
					treat(ctx, c)
					c.Close()
				}
			}()
			worker := start(t, "", nil, "worker", "--cluster", proxy.Addr().String()).says("waiting for it")
			giveWay()
			must(t, proxy.Close())
			(&hub{store: t.TempDir()}).listen(t, proxy.Addr().String())
			worker.says("working for")
		})
	}
}

func TestAnAccountThatRequiresLimits(t *testing.T) {
	t.Parallel()
	h := startHub(t, "--config", writeFile(t, "hub.conf",
		[]byte("accounts { A: { jetstream: { max_file: 64MB, max_bytes_required: true }, users: [{user: a, password: b}] } }")))
	h.url = strings.Replace(h.url, "//", "//a:b@", 1)
	h.worker("")
	h.solve(hard).proves(hardLength)

	records, err := h.client().Stream(t.Context(), "KV_TAQUIN_JOBS")
	must(t, err)
	config := records.CachedInfo().Config
	config.MaxBytes = 100
	_, err = h.client().UpdateStream(t.Context(), config)
	must(t, err)
	h.solve(hard).says("is full")
}
