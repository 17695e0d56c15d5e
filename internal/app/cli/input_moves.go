package cli

import (
	"context"
	"os"
	"strings"

	"github.com/taquin/taquin/internal/format/text"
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
	return text.ReadAll(source, maxMovesFile)
}
