package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/cluster"
)

const (
	tokenVariable = "TAQUIN_CLUSTER_TOKEN"
	maxTokenBytes = 2048
)

// tokenFlag is a file that holds a token. No flag takes the token itself, since others can see a command line.
type tokenFlag struct{ file string }

func (f *tokenFlag) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.file, "token-file", "", "a `FILE` that holds the hub's token (default $"+tokenVariable+")")
}

func (f *tokenFlag) read() (string, error) {
	if f.file == "" {
		return strings.TrimSpace(os.Getenv(tokenVariable)), nil
	}
	file, err := os.Open(f.file)
	if err != nil {
		// The name is left out, in case the token was typed in its place.
		return "", fmt.Errorf("--token-file: %w", errors.Unwrap(err))
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxTokenBytes+1))
	token := strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
	if err == nil && (token == "" || len(data) > maxTokenBytes || strings.ContainsAny(token, "\r\n\x00")) {
		err = fmt.Errorf("%s must hold a token of one line, in UTF-8 and within %d bytes", f.file, maxTokenBytes)
	}
	return token, err
}

// accessFlags holds the flags that say how to reach a hub.
type accessFlags struct {
	access cluster.Access
	token  tokenFlag
}

func (f *accessFlags) add(cmd *cobra.Command, usage string) {
	flags := cmd.Flags()
	flags.StringVar(&f.access.URL, "cluster", "", usage)
	f.token.add(cmd)
	flags.StringVar(&f.access.Creds, "creds", "", "a NATS credentials `FILE` for the hub")
	flags.StringVar(&f.access.CA, "tls-ca", "", "a `FILE` with the authority that signed the hub's certificate")
	flags.StringVar(&f.access.Cert, "tls-cert", "", "a `FILE` with a certificate to show the hub")
	flags.StringVar(&f.access.Key, "tls-key", "", "a `FILE` with that certificate's key")
	completeWith(cmd, "cluster", "nats://"+cluster.DefaultListen)
}

func (f *accessFlags) read() (access cluster.Access, err error) {
	if access = f.access; access.URL == "" {
		return access, errors.New("give the hub's address, such as --cluster nats://" + cluster.DefaultListen)
	}
	access.Token, err = f.token.read()
	return access, err
}

func (a *app) workerCommand() *cobra.Command {
	var flags accessFlags
	cmd := &cobra.Command{
		Use:   "worker --cluster URL",
		Short: "Lend this machine to the proofs of a hub",
		Long: `Lend this machine to the proofs of a hub.

A worker may join or leave at any time, and waits for a hub that is away. It
builds or loads its own tables. Ctrl-C hands its tasks back.`,
		Example: `  taquin worker --cluster nats://127.0.0.1:4222
  taquin worker --cluster tls://hub.example:4222 --token-file token.txt --threads 8`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			access, err := flags.read()
			if err != nil {
				return err
			}
			engine, free := cluster.NewEngine(a.solverConfig())
			defer free()
			return cluster.Worker{Access: access, Engine: engine, Threads: a.tasks, Pace: a.pace, Note: a.note}.Run(cmd.Context())
		},
	}
	flags.add(cmd, "the hub's `URL`")
	return cmd
}

func (a *app) hubCommand() *cobra.Command {
	hub := cluster.Hub{Note: a.note}
	var token tokenFlag
	cmd := &cobra.Command{
		Use:   "hub",
		Short: "Run the server that connects solve --cluster with its workers",
		Long: `Run the server that connects solve --cluster with its workers.

It is a NATS server with JetStream, and any other works in its place. On an
address other than loopback it requires credentials.`,
		Example: `  taquin hub
  taquin hub --listen 0.0.0.0:4222 --token-file token.txt --tls-cert hub.pem --tls-key hub.key`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if hub.Token, err = token.read(); err == nil && hub.Store == "" {
				hub.Store, err = cacheFolder("hub")
			}
			if err != nil {
				return err
			}
			return hub.Run(cmd.Context(), func(url string) {
				_ = a.report(map[string]string{"url": url, "store": hub.Store}, // Run reports a failed write
					"The hub listens on %s, and keeps its jobs in %s\n", url, hub.Store)
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&hub.Listen, "listen", "", "the `HOST:PORT` to listen on (default "+cluster.DefaultListen+")")
	flags.StringVar(&hub.Store, "store", "", "the `FOLDER` for its jobs (default hub, in the cache)")
	token.add(cmd)
	flags.StringVar(&hub.Cert, "tls-cert", "", "a `FILE` with the hub's certificate; clients must then use TLS")
	flags.StringVar(&hub.Key, "tls-key", "", "a `FILE` with that certificate's key")
	flags.StringVar(&hub.Config, "config", "", "a NATS server configuration `FILE`, for users, operators or client certificates")
	completeWith(cmd, "listen", cluster.DefaultListen)
	return cmd
}
