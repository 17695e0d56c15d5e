package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// replicas is the fewest copies of a stream that outlast the loss of a node.
	replicas = 3
	// On an account that requires a limit, each of the two streams may take
	// 1/accountShare of its storage, and at most maxStreamBytes: some millions of answers.
	accountShare, maxStreamBytes = 4, 1 << 30
)

// JetStream's errors that its client has no names for.
const (
	codeNoPeers          jetstream.ErrorCode = 10005
	codeNotAvailable     jetstream.ErrorCode = 10008
	codeNoResources      jetstream.ErrorCode = 10023
	codeNotClustered     jetstream.ErrorCode = 10074
	codeMaxBytesRequired jetstream.ErrorCode = 10113
	codeStreamOffline    jetstream.ErrorCode = 10118
	codeConsumerOffline  jetstream.ErrorCode = 10119
	codeNoLimits         jetstream.ErrorCode = 10120 // the account has none for this number of replicas
)

func hasCode(err error, codes ...jetstream.ErrorCode) bool {
	api, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, api.ErrorCode)
}

// place has create make a stream: replicated if the servers can do that, and with a
// limit on its size if the account requires one. To create, a limit of 0 means none.
func (l *link) place(ctx context.Context, create func(copies int, maxBytes int64) error) error {
	try := func(copies int) error {
		if err := create(copies, 0); !hasCode(err, codeMaxBytesRequired) {
			return err
		}
		account, err := l.js.AccountInfo(ctx)
		if err != nil {
			return err
		}
		return create(copies, streamBytes(account, copies))
	}
	if l.nc.ConnectedClusterName() != "" {
		if err := try(replicas); !hasCode(err, codeNoPeers, codeNoResources, codeNotClustered, codeNoLimits) {
			return err
		}
	}
	return try(1)
}

// streamBytes returns the limit for a stream on an account that requires one.
func streamBytes(account *jetstream.AccountInfo, copies int) int64 {
	limits, bytes := account.Limits, int64(maxStreamBytes)
	if tier, ok := account.Tiers[fmt.Sprint("R", copies)]; ok {
		limits = tier.Limits
	}
	for _, most := range []int64{limits.StoreMaxStreamBytes, limits.MaxStore / int64(accountShare*copies)} {
		if most > 0 {
			bytes = min(bytes, most)
		}
	}
	return bytes
}

// warnUnreplicated tells of a stream that would go down with one node of a cluster.
func (l *link) warnUnreplicated(stream jetstream.Stream) {
	if info := stream.CachedInfo(); l.nc.ConnectedClusterName() != "" && info.Config.Replicas < replicas {
		l.warn(fmt.Errorf("%s has fewer than %d replicas, so work waits whenever its node is down", info.Config.Name, replicas))
	}
}
