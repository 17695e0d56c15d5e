//go:build js

package main

import (
	"io"
	"io/fs"
	"syscall/js"
)

// storage keeps tables in the browser, through engine/tables.js.
type storage struct{ tables js.Value }

func (s storage) Open(name string) (io.ReadCloser, int64, error) {
	blob := s.tables.Call("open", name)
	if !blob.Truthy() {
		return nil, 0, fs.ErrNotExist
	}
	size := int64(blob.Get("size").Int())
	return io.NopCloser(io.NewSectionReader(blobReader{s.tables, blob, name, size}, 0, size)), size, nil
}

func (s storage) Write(name string, parts ...[]byte) error {
	copies := make([]any, len(parts))
	for i, part := range parts {
		bytes := js.Global().Get("Uint8Array").New(len(part))
		js.CopyBytesToJS(bytes, part)
		copies[i] = bytes
	}
	s.tables.Call("write", name, copies)
	return nil
}

func (s storage) Remove(name string) error {
	s.tables.Call("remove", name)
	return nil
}

type blobReader struct {
	tables, blob js.Value
	name         string
	size         int64
}

func (r blobReader) ReadAt(p []byte, offset int64) (int, error) {
	n := js.CopyBytesToGo(p, r.tables.Call("read", r.blob, offset, len(p)))
	if n < len(p) {
		return n, io.ErrUnexpectedEOF
	}
	if offset+int64(n) == r.size { // a look at the header alone is no use of the table
		r.tables.Call("use", r.name)
	}
	return n, nil
}
