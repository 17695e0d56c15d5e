package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/server"
)

func (a *app) serveCommand() *cobra.Command {
	var address string
	var hosts []string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the game to a browser, and the HTTP API",
		Long: `Serve the game to a browser, and the HTTP API under /api/v1, until Ctrl-C.

By default only this machine can connect. The API describes itself at
/api/v1/openapi.json.`,
		Example: `  taquin serve
  taquin serve --listen :8080                     # also for a phone on the same network
  taquin serve --allow-host puzzle.example.org    # behind a proxy`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context(), address, hosts) },
	}
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:8080", "the `HOST:PORT` to listen on; port 0 picks a free one")
	cmd.Flags().StringSliceVar(&hosts, "allow-host", nil, "a further `NAME` under which browsers reach the server; may be repeated")
	completeWith(cmd, "listen", "127.0.0.1:8080\tthis machine only", ":8080\tthe whole network")
	completeWith(cmd, "allow-host")
	return cmd
}

func (a *app) serve(ctx context.Context, address string, hosts []string) error {
	config := server.Config{Solver: a.solverConfig()}
	for _, text := range hosts {
		host, err := server.ParseHost(text)
		if err != nil {
			return fmt.Errorf("--allow-host: %w", err)
		}
		config.Hosts = append(config.Hosts, host)
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		return fmt.Errorf("--listen takes HOST:PORT, such as 127.0.0.1:8080, not %q", address)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w\nChoose another address with --listen, such as 127.0.0.1:0 for any free port", err)
	}
	defer listener.Close()
	bound := listener.Addr().(*net.TCPAddr)
	config.Public = !bound.IP.IsLoopback()
	s := server.New(config)
	defer s.Close()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(server.Procs(a.threads)))

	if err := a.printAddresses(bound); err != nil {
		return err
	}
	return s.Serve(ctx, listener)
}

// printAddresses says where to point a browser, on this machine and on others.
func (a *app) printAddresses(bound *net.TCPAddr) error {
	url := func(ip net.IP) string {
		return "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(bound.Port)) + "/"
	}
	here, network := url(bound.IP), []string{}
	if bound.IP.IsUnspecified() {
		here = url(net.IPv4(127, 0, 0, 1))
		addresses, _ := net.InterfaceAddrs() // the server works without the list
		for _, address := range addresses {
			if own, ok := address.(*net.IPNet); ok && own.IP.To4() != nil && own.IP.IsGlobalUnicast() {
				network = append(network, url(own.IP))
			}
		}
	}
	text := fmt.Sprintf("The game is at %s (Ctrl-C stops it)\n", here)
	for _, other := range network {
		text += "From a phone on the same network: " + other + "\n"
	}
	return cmp.Or(a.report(map[string]any{"url": here, "network_urls": network}, "%s", text), a.out.Flush())
}
