package spec

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// decoration matches what programs and spreadsheets put around pieces: brackets,
// quotes, the lines of a box, NumPy's words, and the fraction of a whole number.
var decoration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:np\.)?(?:array|tensor)\(|dtype=[\w.]+|\.0+\b|\.\B|[\[\](){}"'|│┃║]`)
})

// Cut cuts the text of a state, or of a part of one, as people save it.
// A label may hold any character, so decoration is dropped only if that brings out more of the labels.
func (s *Spec) Cut(text string) []string {
	plain := s.Split(text)
	if known := s.known(plain); known < len(plain) {
		if bare := s.Split(decoration().ReplaceAllString(text, " ")); s.known(bare) > known {
			return bare
		}
	}
	return plain
}

// IsRule reports whether a line holds only delimiters or part of a box, and no piece.
func (s *Spec) IsRule(text string) bool {
	drawn := func(c rune) bool {
		return IsSeparator(c) || strings.ContainsRune(`+-=|"`, c) || c >= '─' && c <= '╿'
	}
	return strings.TrimFunc(text, drawn) == "" && s.known(s.Split(text)) == 0
}

// known counts the pieces whose labels the puzzle has, among as many as a state holds.
func (s *Spec) known(pieces []string) (count int) {
	for _, piece := range pieces[:min(len(pieces), len(s.Cells))] {
		label, _, _ := strings.Cut(piece, ":")
		if slices.ContainsFunc(s.sorts, func(x sort) bool { return x.label == label }) {
			count++
		}
	}
	return count
}
