package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/taquin/taquin/notation"
)

const maxMovesFile = 128 << 20

// readMoves returns the text of a MOVES argument. Moves win over a file of the same name.
func (a *app) readMoves(ctx context.Context, arg string) (string, error) {
	source := a.stdin
	if arg != "-" {
		if _, err := os.Stat(arg); err != nil || strings.Trim(arg, "UDLRudlr0123456789") == "" {
			return arg, nil
		}
		file, err := openInput(arg)
		if err != nil {
			return "", err
		}
		defer file.Close()
		source = file
	}
	source, release := interruptible(ctx, source)
	defer release()
	return readText(transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
}

// readText reads in parts, so that a file which is refused takes no more memory than the limit.
func readText(source io.Reader) (string, error) {
	var parts []string
	buffer := make([]byte, 64<<10)
	for length := 0; ; {
		n, err := source.Read(buffer)
		parts, length = append(parts, string(buffer[:n])), length+n
		switch {
		case slices.Contains(buffer[:n], 0):
			return "", errors.New("the moves are not text: they hold zero bytes (save them as UTF-8)")
		case length > maxMovesFile:
			return "", fmt.Errorf("%w: moves may have %d MiB", notation.ErrLimit, maxMovesFile>>20)
		case errors.Is(err, io.EOF):
			return strings.Join(parts, ""), nil
		case err != nil:
			return "", err
		}
	}
}
