package stress

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
)

// oddTokens are what readers give a meaning to, and what they must refuse.
var oddTokens = append(strings.Fields(`0 1 -1 2 99 256 65536 4294967296 99999999999999999999 1e9 1.5 NaN null x _ = ? # // / | , ; : . - ^ ' " * +
	[ ] ( ) { } [] () {} [[]] 0x0 1x1 2x2 3x 1000x1000 U R999 ^-1 goal board move cells End é □ ↑ <answer>`),
	"", " ", "\t", "\n", "\n\n", "\r", "\x00", "\xff", "\x1b[2J", "\ufeff", "\u00a0")

// parts cut text into pieces of several sizes: characters, words, numbers, punctuation, lines,
// innermost brackets, and what those brackets hold.
var parts = each([]string{`(?s).`, `\w+`, `\d+`, `[^\w\s]`, `\s+`, `.*\n?`, `[\[({][^][(){}]*[\])}]`, `\w+(, ?\w+)+`}, regexp.MustCompile)

// mutateFields spoils one or two fields. Texts are chosen more often than options.
func (c *trial) mutateFields() {
	var choices []*field
	for i, f := range c.fields {
		_, isSwitch := f.value.(bool)
		switch {
		case f.fixed || isSwitch:
		case f.via == asFlag:
			choices = append(choices, &c.fields[i])
		default:
			choices = append(choices, slices.Repeat([]*field{&c.fields[i]}, 4)...)
		}
	}
	if len(choices) == 0 {
		return
	}
	for range pick(c, 1, 1, 2) {
		c.mutateField(pick(c, choices...))
	}
}

func (c *trial) mutateField(f *field) {
	text, isText := f.value.(string)
	switch {
	case !isText || c.oneIn(20):
		f.value = pick[any](c, 0, -1, 1, 1001, 1<<31, 1<<62, 0.5, "", nil, []any{}, [][]int{{}, {}}, map[string]any{})
	case f.via == asFlag || f.via == asArgument:
		text = c.mutateText(text)
		if isSafeArgument(text) {
			f.value = text
		}
	case !c.isRoute() && c.oneIn(20):
		f.value = toUTF16(c.mutateText(text))
	default:
		f.value = c.mutateText(text)
	}
}

// addMutants adds files that each hold another mutation of a field's text.
func (c *trial) addMutants(f field, count int) {
	for i := range count {
		c.add(asFile, fmt.Sprint(f.name, "-", i), c.mutateText(fmt.Sprint(f.value)))
	}
}

// isSafeArgument says whether the system can pass text on, and whether it stays within the
// case's folder if the product takes it for a file's name.
func isSafeArgument(text string) bool {
	return len(text) <= longestArgument && !strings.Contains(text, "\x00") && (text == "" || filepath.IsLocal(text))
}

// mutateText cuts text short, or makes one edit to one part of it or to all parts of a kind.
func (c *trial) mutateText(text string) string {
	const longest = 4 << 20 // keeps the edits that multiply text from filling the test's own memory
	if len(text) > longest/40 || c.oneIn(10) {
		at := c.IntN(len(text) + 1)
		return text[:at] + pick(c, "", pick(c, oddTokens...)+text[at:])
	}
	part, token := pick(c, parts...), pick(c, oddTokens...)
	found := part.FindAllStringIndex(text, -1)
	if len(found) == 0 {
		return token + text
	}
	other := pick(c, found...)
	depth := pick(c, 1, 1, 1, 2, 2, 40, 40, 3000)
	edit := pick(c,
		func(string) string { return "" },
		func(string) string { return "" },
		func(string) string { return token },
		func(string) string { return text[other[0]:other[1]] },
		func(old string) string { return old + token },
		func(old string) string { return strings.Repeat(old, min(depth+1, 1+longest/(len(old)+1))) },
		func(old string) string { return strings.Repeat("[", depth) + old + strings.Repeat("]", depth) },
		func(old string) string { return fmt.Sprintf("(%s)%d", old, depth) },
	)
	if c.oneIn(2) && len(text)*(depth+other[1]-other[0]) < longest/8 {
		return part.ReplaceAllStringFunc(text, edit)
	}
	at := pick(c, found...)
	return text[:at[0]] + edit(text[at[0]:at[1]]) + text[at[1]:]
}

func toUTF16(text string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}
