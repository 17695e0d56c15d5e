package text

import (
	"context"
	"fmt"
	"io"
)

// Until returns a reader whose reads fail once ctx is done. A panic in r is an error
// of that read, so the reader is safe on a goroutine of its own.
func Until(ctx context.Context, r io.Reader) io.Reader {
	return readFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return safeRead(r, p)
	})
}

type readFunc func([]byte) (int, error)

func (f readFunc) Read(p []byte) (int, error) { return f(p) }

func safeRead(r io.Reader, p []byte) (n int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			n, err = 0, fmt.Errorf("the input's reader panicked: %v", cause)
		}
	}()
	return r.Read(p)
}
