package text

import (
	"context"
	"fmt"
	"io"
	"io/fs"
)

// Until returns a reader whose reads fail once ctx is done. A panic in r is an error
// of that read, so the reader is safe on a goroutine of its own.
func Until(ctx context.Context, r io.Reader) io.Reader {
	return until{ctx, r}
}

type until struct {
	ctx    context.Context
	source io.Reader
}

func (u until) Read(p []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	return safeRead(u.source, p)
}

// MayWait reports whether a read could wait on a person or another program. It cannot for a regular file, or for text in memory.
func MayWait(r io.Reader) bool {
	switch r := r.(type) {
	case until:
		return MayWait(r.source)
	case interface{ Len() int }:
		return false
	case interface{ Stat() (fs.FileInfo, error) }:
		info, err := r.Stat()
		return err != nil || !info.Mode().IsRegular()
	}
	return true
}

func safeRead(r io.Reader, p []byte) (n int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			n, err = 0, fmt.Errorf("the input's reader panicked: %v", cause)
		}
	}()
	return r.Read(p)
}
