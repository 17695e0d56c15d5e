//go:build js && puzzles

package main

import (
	"github.com/taquin/taquin/internal/app/api"
	"github.com/taquin/taquin/solve"
)

// memoryCap is for tables and working memory. A phone's browser gives a page a few hundred MiB, for both programs.
const memoryCap = 96 << 20

func routes(config solve.Config) []api.Route { return api.NewPuzzles(config, nil).Routes() }
