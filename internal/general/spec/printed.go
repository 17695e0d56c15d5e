package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/lazy"
)

// numpyWords matches NumPy's words, and the fraction of a whole number. Each match holds a point, a ( or an =.
var numpyWords = lazy.Regexp(`(?:np\.)?(?:array|tensor)\(|dtype=[\w.]+|\.0+\b|\.\B`)

// unbracketed returns a space for a bracket, a quote or a line of a box, and any other character as it is.
func unbracketed(c rune) rune {
	if strings.ContainsRune(`[](){}"'|│┃║`, c) {
		return ' '
	}
	return c
}

// undecorated drops what programs and spreadsheets put around pieces.
// If a text's first ' follows a label, that is no quote but a prime, and means something.
func undecorated(text string) string {
	before, _, quoted := strings.Cut(text, "'")
	if last, _ := utf8.DecodeLastRuneInString(before); quoted && (unicode.IsLetter(last) || unicode.IsDigit(last)) {
		return text
	}
	if strings.ContainsAny(text, ".(=") {
		text = numpyWords().ReplaceAllString(text, " ")
	}
	return strings.Map(unbracketed, text)
}

// Cut cuts the text of a state, or of one of its rows, as people save it. A label may hold
// any character, so another reading is taken only if that brings out more of the labels.
func (s *Spec) Cut(text string) []string {
	best := s.Split(text)
	known := s.known(best)
	if known == len(best) {
		return best
	}
	bare := s.Split(undecorated(text))
	if len(bare) == 1 && utf8.RuneCountInString(bare[0]) == s.Width && s.known(bare) == 0 {
		bare = strings.Split(bare[0], "")
	}
	for _, reading := range [][]string{bare, s.numbered(bare)} {
		if count := s.known(reading); count > known {
			best, known = reading, count
		}
	}
	return best
}

// numbered returns letters as the numbers of pieces, with A for the first. It returns nil for other pieces.
func (s *Spec) numbered(letters []string) (pieces []string) {
	if s.find(0, Any) >= 0 { // any label is then a piece
		return nil
	}
	first := 1 - s.known([]string{"0"})
	for _, letter := range letters {
		place := strings.Index("abcdefghijklmnopqrstuvwxyz", strings.ToLower(letter))
		if len(letter) != 1 || place < 0 {
			return nil
		}
		pieces = append(pieces, strconv.Itoa(first+place))
	}
	return pieces
}

// Parse reads a state: each cell's piece, stickers in any colours, or cycles of cells that take the origin to it.
// A single (…) that holds all the pieces lists them, and any other is a cycle.
func (s *Spec) Parse(text string) ([]string, error) {
	recoloured, colourErr := s.ReadStickers(text)
	if recoloured != nil {
		_, colourErr = s.Encode(recoloured, s.Full)
	}
	if recoloured != nil && colourErr == nil {
		return recoloured, nil
	}
	pieces, err := s.parseOwn(text)
	if err != nil && colourErr != nil {
		err = colourErr
	}
	return pieces, err
}

// parseOwn is Parse for the puzzle's own labels.
func (s *Spec) parseOwn(text string) ([]string, error) {
	pieces := s.Cut(text)
	_, err := s.Encode(pieces, s.Full)
	text = strings.TrimRight(strings.TrimSpace(text), ";")
	if !strings.HasPrefix(text, "(") || err == nil && !strings.Contains(text, ")(") {
		return pieces, err
	}
	p, cycleErr := s.ParseCycles(text)
	switch {
	case cycleErr == nil && (len(pieces) != len(s.Cells) || strings.Count(text, "(") > 1):
		return s.Permute(s.Origin, p), nil
	case err != nil && len(pieces) != len(s.Cells):
		return pieces, fmt.Errorf("%w; and as cycles: %w", err, cycleErr)
	}
	return pieces, err
}

// ParseCycles reads (a b c)(d e+1): each piece goes to the next cell of its cycle, and +1 turns the one that arrives.
func (s *Spec) ParseCycles(text string) (_ group.Perm, err error) {
	cells := s.cellNumbers()
	var cycles [][]int
	twist := make([]int, len(s.Cells))
	for text != "" {
		inside, rest, closed := strings.Cut(text[1:], ")")
		if text[0] != '(' || !closed || strings.Contains(inside, "(") {
			return nil, fmt.Errorf("each cycle goes in brackets, and %.40q does not", text)
		}
		var cycle []int
		for word := range strings.FieldsFuncSeq(inside, IsSeparator) {
			name, turn, turned := strings.Cut(word, "+")
			cell, ok := cells[name]
			if !ok {
				return nil, fmt.Errorf("there is no cell %.40q", name)
			} else if turned {
				if twist[cell], err = strconv.Atoi(turn); err != nil {
					return nil, fmt.Errorf("a number must follow the + in %.40q", word)
				}
			}
			cycle = append(cycle, cell)
		}
		cycles, text = append(cycles, cycle), strings.TrimSpace(rest)
	}
	return s.FromCycles(cycles, twist)
}

// CutGoal is like Cut for a goal, whose labels may be new.
func (s *Spec) CutGoal(text string) []string {
	parse := s.parseOwn
	if s.stickers != nil {
		parse = s.Parse
	}
	if s.Origin != nil { // else the puzzle is still being read
		if pieces, err := parse(text); err == nil {
			return pieces
		}
	}
	return s.Split(undecorated(text))
}

// WithStates returns the puzzle with another start, which may be nil, and other goals.
func (s *Spec) WithStates(start []string, goals ...[]string) (*Spec, error) {
	other := *s
	other.Goals, other.Start = nil, Text{Pieces: slices.Clone(start)}
	for _, goal := range goals {
		other.Goals = append(other.Goals, Text{Pieces: slices.Clone(goal)})
	}
	return &other, other.takeStock()
}

// WithGoal returns the puzzle with another goal. It keeps its start, if that has the goal's pieces.
func (s *Spec) WithGoal(goal []string) (*Spec, error) {
	other, err := s.WithStates(s.Start.Pieces, goal)
	if err != nil {
		other, err = s.WithStates(nil, goal)
	}
	if err != nil {
		return nil, fmt.Errorf("in the goal: %w", err)
	}
	return other, nil
}

// IsRule reports whether a line holds only delimiters or part of a box, and no piece.
func (s *Spec) IsRule(text string) bool {
	drawn := func(c rune) bool {
		return IsSeparator(c) || strings.ContainsRune(`+-=|":`, c) || c >= '─' && c <= '╿'
	}
	return strings.TrimFunc(text, drawn) == "" && s.known(s.Split(text)) == 0
}

// HasLabels reports whether all the pieces have labels of the puzzle's.
func (s *Spec) HasLabels(pieces []string) bool { return s.known(pieces) == len(pieces) }

// known counts the pieces whose labels the puzzle has, among as many as a state holds.
func (s *Spec) known(pieces []string) (count int) {
	for _, piece := range pieces[:min(len(pieces), len(s.Cells))] {
		label, _, _ := strings.Cut(piece, ":")
		if s.labels[label] {
			count++
		}
	}
	return count
}
