package notation

// This file parts the numbers of tiles that are written with nothing between them.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/taquin/taquin/board"
)

// mostSplitSteps bounds the search for the ways to part a run, of which there can be exponentially many.
const mostSplitSteps = 1 << 16

// partRuns puts spaces into moves that begin with a run of tiles' numbers. It returns other moves as they are.
func partRuns(text string, b board.Board) (string, error) {
	moves := strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	run := moves[:len(moves)-len(strings.TrimLeft(moves, "0123456789"))]
	if len(run) < 2 || run[0] == '0' {
		return text, nil
	}
	tiles := b.Tiles()
	if tile, err := strconv.Atoi(run); err == nil && slices.Contains(tiles, tile) {
		return text, nil
	}
	highest := slices.Max(tiles)
	if highest <= 9 {
		return partDigits(text, moves, run, highest), nil
	}
	if run != moves {
		return text, nil
	}
	s := splitter{size: b.Size(), tiles: tiles}
	s.split(run, b.Blank())
	switch {
	case len(s.found) > 1:
		return "", fmt.Errorf("the moves %.40s may be the tiles %.80s or the tiles %.80s: put spaces between the tiles", run, s.found[0], s.found[1])
	case s.steps > mostSplitSteps:
		return "", fmt.Errorf("the moves %.40s… are too many to run together: put spaces between the tiles", run)
	case len(s.found) == 1:
		return s.found[0], nil
	case len(run) > len(strconv.Itoa(highest)):
		return "", fmt.Errorf("the moves %.40s are no tile's number, and no legal moves run together: put spaces between the tiles", run)
	}
	return text, nil
}

// partDigits is partRuns for a board on which each tile has one digit. A short run with a digit that is no tile stays one number.
func partDigits(text, moves, run string, highest int) string {
	noTile := func(c rune) bool { return c == '0' || int(c-'0') > highest }
	inList := len(moves) > len(run) && !unicode.IsSpace(rune(moves[len(run)]))
	if inList || len(run) == 2 && strings.ContainsFunc(run, noTile) {
		return text
	}
	var spaced strings.Builder
	for _, c := range moves {
		spaced.WriteRune(c)
		if '0' <= c && c <= '9' {
			spaced.WriteByte(' ')
		}
	}
	return spaced.String()
}

// splitter looks for up to two ways to read a run as legal moves.
type splitter struct {
	size  board.Size
	tiles []int
	slid  []string
	found []string
	steps int
}

func (s *splitter) split(rest string, blank int) {
	s.steps++
	if rest == "" {
		s.found = append(s.found, strings.Join(s.slid, " "))
		return
	}
	for m := range board.Down + 1 {
		cell, ok := s.size.Step(blank, m)
		if !ok || s.tiles[cell] == board.Wall || len(s.found) > 1 || s.steps > mostSplitSteps {
			continue
		}
		tile := strconv.Itoa(s.tiles[cell])
		if after, ok := strings.CutPrefix(rest, tile); ok {
			s.tiles[blank], s.tiles[cell], s.slid = s.tiles[cell], 0, append(s.slid, tile)
			s.split(after, cell)
			s.tiles[cell], s.tiles[blank], s.slid = s.tiles[blank], 0, s.slid[:len(s.slid)-1]
		}
	}
}
