package cluster

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/internal/search/proof"
)

func startDepot(t *testing.T) depot {
	ctx, stop := context.WithCancel(t.Context())
	urls, ended := make(chan string, 1), make(chan error, 1)
	hub := Hub{Listen: "127.0.0.1:0", Store: t.TempDir(), Note: func(string) {}}
	go func() { ended <- hub.Run(ctx, func(url string) { urls <- url }) }()
	t.Cleanup(func() {
		stop()
		<-ended
	})
	l, err := connect(t.Context(), Access{URL: <-urls}, "test", func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.close)
	return depot{l, "job"}
}

func TestABlobComesBackWholeOrNotAtAll(t *testing.T) {
	d, ctx := startDepot(t), t.Context()
	data := make([]byte, 2*maxPartBytes+1000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	part := d.partBytes()
	put := func(name string, value []byte) func(proof.Blob) error {
		return func(b proof.Blob) error {
			_, err := d.bucket.Put(ctx, d.key(b, name), value)
			return err
		}
	}
	for name, harm := range map[string]func(proof.Blob) error{
		"":                   func(proof.Blob) error { return nil },
		"a lost part":        func(b proof.Blob) error { return d.forget(ctx, d.key(b, "2")) },
		"a lost index":       func(b proof.Blob) error { return d.forget(ctx, d.key(b, indexName)) },
		"a part of zeros":    put("1", make([]byte, part)),
		"a part cut short":   put("0", data[:part-1]),
		"an exchanged part":  put("1", data[:part]),
		"an index cut short": put(indexName, hashOf(data[:part])),
		"a dropped blob":     func(b proof.Blob) error { d.Drop(ctx, b); return nil },
	} {
		blob, err := d.Put(ctx, data) // which mends what the last case did
		if err = errors.Join(err, harm(blob)); err != nil {
			t.Fatal(err)
		}
		var got []byte
		err = d.Get(ctx, blob, func(part []byte) { got = append(got, part...) })
		if name == "" && (err != nil || !bytes.Equal(got, data)) || name != "" && (!errors.Is(err, errBlob) || !bytes.HasPrefix(data, got)) {
			t.Errorf("%q: %d of %d bytes, and the error %v", name, len(got), len(data), err)
		}
	}
	empty, err := d.Put(ctx, nil)
	if err = errors.Join(err, d.Get(ctx, empty, func([]byte) { t.Error("an empty blob has a part") })); err != nil || empty == (proof.Blob{}) {
		t.Errorf("an empty blob is %+v, with the error %v", empty, err)
	}
}
