package cluster

// This file keeps blobs in the bucket. A blob is cut into parts, and has an index with the hash of each.
// The hash of that index names the blob, so no part can be lost, changed or exchanged unseen.

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/taquin/taquin/internal/search/proof"
)

const (
	// maxPartBytes is half of NATS's default limit on a message, and partHeadroom is left for its headers under a lower one.
	maxPartBytes, partHeadroom = 512 << 10, 1 << 10
	// hashBytes is the size of a part's entry in the index.
	hashBytes = 16
	indexName = "index"
)

var errBlob = errors.New("the hub has lost or damaged it")

// depot is the blobs of one job.
type depot struct {
	*link
	job string
}

func (d depot) key(blob proof.Blob, part string) string {
	return blobPrefix + d.job + "." + blob.Hash + "." + part
}

func (l *link) partBytes() int {
	return int(max(1, min(maxPartBytes, l.nc.MaxPayload()-partHeadroom)/proof.BlobGrain)) * proof.BlobGrain
}

// nameOf hashes an index. A blob may hold words as they lie in memory, so to a machine of the other byte order it looks damaged.
func nameOf(index []byte) string {
	return digest(binary.NativeEndian.AppendUint16(slices.Clip(index), 1))
}

func hashOf(part []byte) []byte {
	sum := sha256.Sum256(part)
	return sum[:hashBytes]
}

func (d depot) Put(ctx context.Context, data []byte) (proof.Blob, error) {
	parts := slices.Collect(slices.Chunk(data, d.partBytes()))
	var index []byte
	for _, part := range parts {
		index = append(index, hashOf(part)...)
	}
	blob := proof.Blob{Hash: nameOf(index), Size: int64(len(data))}
	put := func(name string, value []byte) error {
		return d.persist(ctx, func(ctx context.Context) error {
			_, err := d.bucket.Put(ctx, d.key(blob, name), value)
			return err
		})
	}
	err := put(indexName, index)
	for i := 0; i < len(parts) && err == nil; i++ {
		err = put(strconv.Itoa(i), parts[i])
	}
	if err != nil {
		d.Drop(ctx, blob)
		return proof.Blob{}, fmt.Errorf("the hub does not take %d bytes: %w", len(data), err)
	}
	return blob, nil
}

func (d depot) Get(ctx context.Context, blob proof.Blob, take func(part []byte)) error {
	get := func(name string) (value []byte, err error) {
		err = d.persist(ctx, func(ctx context.Context) error {
			entry, err := d.bucket.Get(ctx, d.key(blob, name))
			if err == nil {
				value = entry.Value()
			}
			return err
		})
		return value, err
	}
	index, err := get(indexName)
	if err != nil {
		return err
	} else if nameOf(index) != blob.Hash {
		return errBlob
	}
	var size int64
	for i, hash := range slices.Collect(slices.Chunk(index, hashBytes)) {
		part, err := get(strconv.Itoa(i))
		if err != nil {
			return err
		} else if !bytes.Equal(hashOf(part), hash) {
			return errBlob
		}
		take(part)
		size += int64(len(part))
	}
	if size != blob.Size {
		return errBlob
	}
	return nil
}

// Drop works even after ctx has ended. What it leaves goes with the job.
func (d depot) Drop(ctx context.Context, blob proof.Blob) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellWait)
	defer cancel()
	if d.nc.IsConnected() && isDigest(blob.Hash) {
		_ = d.forget(ctx, d.key(blob, ">"))
	}
}

// persist repeats a request for as long as the hub is away.
func (l *link) persist(ctx context.Context, request func(context.Context) error) error {
	ctx, cancel := l.bind(ctx)
	defer cancel()
	for ctx.Err() == nil {
		err := nats.ErrDisconnected
		if l.nc.IsConnected() {
			once, cancel := context.WithTimeout(ctx, requestWait)
			err = request(once)
			cancel()
		}
		if errors.Is(err, jetstream.ErrKeyNotFound) {
			return errBlob
		} else if err == nil || l.nc.IsConnected() && !unavailable(err) {
			return err
		}
		l.recover(ctx, err)
	}
	return context.Cause(ctx)
}
