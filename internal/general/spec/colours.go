package spec

// This file reads the stickers of a puzzle with rotations in any colours.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/pieces"
)

// scheme is the colours of a puzzle's goal, as it was defined.
type scheme struct {
	*pieces.Layout
	goal   []group.Point
	labels []string        // by colour
	held   map[string]bool // the goal in each rotation
}

// findScheme lets states have other colours, if those can only be read in one way: each renaming
// of the goal's colours that keeps its pieces must give the goal in another rotation.
func (s *Spec) findScheme() {
	if s.Rotations == nil || len(s.Goals) > 1 || s.Targets[0].Open != nil || len(s.Cells) < s.points() {
		return
	}
	s.scheme = sync.OnceValue(func() *scheme {
		var moves []group.Perm
		for _, m := range s.Moves {
			if !m.ScrambleOnly {
				moves = append(moves, m.Perm)
			}
		}
		c := &scheme{Layout: pieces.Find(len(s.Cells), moves), held: map[string]bool{}}
		c.goal, c.labels = colourCodes(s.Goals[0].Pieces)
		for _, rotation := range s.Rotations {
			c.held[group.Key(rotation.Apply(c.goal))] = true
		}
		if !c.Fits(c.goal, c.goal, func(fit pieces.Fit) bool { return c.held[group.Key(fit.Sources.Apply(c.goal))] }) {
			return nil
		}
		return c
	})
}

// colourCodes numbers labels in the order in which they first come.
func colourCodes(stickers []string) (colours []group.Point, labels []string) {
	for _, label := range stickers {
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
		colours = append(colours, group.Point(slices.Index(labels, label)))
	}
	return colours, labels
}

// fit returns what takes the goal to stickers in any colours. own tells that they are the goal's, in some rotation.
func (c *scheme) fit(stickers []string) (sources group.Perm, own bool, err error) {
	colours, labels := colourCodes(stickers)
	if len(labels) != len(c.labels) {
		return nil, false, fmt.Errorf("wrong pieces: the stickers have %d colours, and the puzzle has %d", len(labels), len(c.labels))
	}
	c.Fits(colours, c.goal, func(fit pieces.Fit) bool {
		sources = slices.Clone(fit.Sources)
		solved := make([]group.Point, len(c.goal)) // in the stickers' own labels
		for point, colour := range c.goal {
			solved[point] = group.Point(slices.Index(c.labels, labels[slices.Index(fit.Colours, int(colour))]))
		}
		own = c.held[group.Key(solved)]
		return false
	})
	if sources != nil {
		return sources, own, nil
	}
	for colour, label := range labels {
		count := countOf(colours, colour)
		if !slices.ContainsFunc(c.goal, func(wanted group.Point) bool { return countOf(c.goal, int(wanted)) == count }) {
			return nil, false, fmt.Errorf("wrong pieces: %.40q is on %d stickers, and no colour of the puzzle's is on so many", label, count)
		}
	}
	return nil, false, errors.New("wrong pieces: the stickers do not form the puzzle's pieces, whichever colour stands for which; check their order")
}

func countOf(colours []group.Point, colour int) (count int) {
	for _, c := range colours {
		if int(c) == colour {
			count++
		}
	}
	return count
}

// ReadStickers returns the state that a text gives as stickers in any colours, or else the error in those.
// It returns neither if the puzzle has no such stickers, or the text has not as many, or has them in the puzzle's own colours.
func (s *Spec) ReadStickers(text string) ([]string, error) {
	drawn := s.Notation()
	if drawn.scheme == nil || len(text) < len(drawn.Cells) || strings.Contains(text, ":") { // no sticker is turned
		return nil, nil
	}
	stickers := drawn.Split(undecorated(text))
	if len(stickers) != len(drawn.Cells) || drawn.scheme() == nil {
		return nil, nil
	}
	c := drawn.scheme()
	sources, own, err := c.fit(stickers)
	switch {
	case s.stickers != nil && err == nil:
		return s.stickers.state(sources), nil
	case own, s.stickers == nil && err != nil && s.HasLabels(stickers):
		return nil, nil
	case err != nil:
		return nil, err
	}
	for i, colour := range sources.Apply(c.goal) {
		stickers[i] = c.labels[colour]
	}
	return stickers, nil
}
