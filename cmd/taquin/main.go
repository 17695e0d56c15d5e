// Command taquin solves, checks and studies sliding-tile puzzles.
package main

import (
	"os"

	"github.com/taquin/taquin/internal/app/cli"
)

func main() { os.Exit(cli.Main()) }
