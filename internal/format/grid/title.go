package grid

import (
	"slices"
	"strings"
	"unicode"
)

// title is the name that a line gives to a grid: "Goal state", "Start: …", "int goal[3][3] = …" or "b = …".
type title struct {
	named bool
	role  Role
	// weak marks a goal's title that may be none: "End", a comment, or a sentence that speaks of the goal.
	weak, comment bool
	// beside is the role of a second title on a line that has only two, as in "Start   Goal".
	beside Role
	// more is the rest of the line from a goal's title on, as in "Start: 1 0/3 2, goal: 0 1/3 2".
	more string
}

const longestName = 200 // bytes

// cutTitle returns a line's title and the part of a grid that follows it. Without a title, that is the whole line.
// With anyRest, the text after a mark is kept though it does not look like cells.
func cutTitle(line string, anyRest bool) (t title, rest string) {
	s := strings.TrimLeft(line, " \t\ufeff\"*=-,;|")
	comment := strings.HasPrefix(s, "#") || strings.HasPrefix(s, "//")
	s = strings.TrimLeft(s, "#/ *")
	if isSection(s) {
		s = strings.Trim(s, "[] \t")
	}
	name, rest, marked := cutName(s)
	if name == "" {
		return t, line
	}
	t = titleOf(strings.ToLower(name))
	t.comment = comment
	if at := goalAt(rest); at >= 0 && t.role == Start {
		rest, t.more = rest[:at], rest[at:]
	}
	if kept := anyRest && marked && rest != ""; !kept && !holdsCells(rest, t.role != Untitled) {
		rest = ""
		if t.more != "" && countDigits(t.more) < 3 {
			t.beside, t.more = Goal, ""
		}
	} else if rest[0] == '(' && !marked {
		rest = "s" + rest // a term of Prolog
	}
	if comment && (rest != "" || strings.Count(name, " ") > 1) || t.role == Untitled && (!marked || rest == "") {
		return title{}, line
	}
	t.named = true
	return t, rest
}

func isSection(s string) bool {
	return len(s) < longestName && strings.HasPrefix(s, "[") && !strings.ContainsAny(s[1:], `,"'[({`) && hasProse(s)
}

// cutName cuts a text after a name: at a mark such as "=", or else after its first words.
func cutName(s string) (name, rest string, marked bool) {
	head := s[:min(len(s), longestName)]
	if strings.IndexFunc(head, isNameLetter) != 0 {
		return "", "", false
	}
	at := strings.IndexAny(head, ":=")
	if equals := strings.IndexByte(head, '='); at >= 0 && equals > at && countDigits(head[at:equals]) == 0 {
		at = equals // past ":=", or the type in "let goal: number[][] ="
	}
	if arrow := strings.Index(head, "->"); arrow >= 0 && at < 0 {
		at = arrow + 1
	}
	const mostDigits = 4 // as in "int goal[10][10]"
	if at > 0 && countDigits(head[:at]) <= mostDigits && !strings.ContainsAny(head[:at], "/{") {
		name, rest = strings.Trim(head[:at], " \t*\":-"), strings.TrimLeft(s[at+1:], " \t*")
		if brace := strings.IndexByte(rest, '{'); brace > 0 && strings.HasPrefix(rest, "new ") {
			rest = rest[brace:]
		}
		if isName(name) && !isRow(s, at) || rest != "" && strings.ContainsAny(rest[:1], "[({") || opensValue(rest) {
			return name, rest, true
		}
	}
	end := 0
	for word := range strings.SplitSeq(head, " ") {
		letters := len(word) - len(strings.TrimLeftFunc(word, isNameLetter))
		if letters < 2 && (end == 0 || word != "a") {
			break
		}
		name, end = head[:end+letters], end+len(word)+1
		if letters < len(word) {
			break
		}
	}
	return name, s[len(name):], false
}

// isName reports whether a text has a word that is no usual one for the blank. In "None = 1 2/3 4 5", the = is a wall.
func isName(s string) bool {
	words := strings.FieldsFunc(s, func(c rune) bool { return !unicode.IsLetter(c) })
	return slices.ContainsFunc(words, func(word string) bool { return hasProse(word) && ValueOf(word) != Blank })
}

// isRow reports whether the mark at a place is a wall in the first of some rows of one length, as in "AA=./BB..".
func isRow(s string, mark int) bool {
	first, rest, slashed := strings.Cut(s, "/")
	second, _, _ := strings.Cut(rest, "/")
	return slashed && s[mark] == '=' && len(first) == len(second)
}

func isNameLetter(c rune) bool { return c == '_' || unicode.IsLetter(c) }

// titleOf gives a name, in small letters, its role.
func titleOf(name string) (t title) {
	const mostWords = 6
	start, goal := indexOfAny(name, "start", "init", "begin", "source"), indexOfAny(name, "goal", "target")
	words := strings.FieldsFunc(name, func(c rune) bool { return !unicode.IsLetter(c) })
	switch {
	case start >= 0 && goal >= 0 && len(words) > 4:
	case start >= 0 && goal > start:
		t.role, t.beside = Start, Goal
	case start >= 0 && goal >= 0:
		t.role, t.beside = Goal, Start
	case goal >= 0:
		t.role, t.weak = Goal, len(words) > mostWords
	case start >= 0:
		t.role = Start
	default:
		for i, word := range words {
			last := i == len(words)-1 && (i == 0 || words[0] == "the" || words[0] == "int")
			ends := word == "final" || word == "end" || word == "desired" || word == "solved"
			if ends && (last || i+1 < len(words) && indexOfAny(words[i+1], "state", "board", "config", "position", "puzzle") == 0) {
				t.role, t.weak = Goal, true
			}
		}
	}
	return t
}

func indexOfAny(s string, words ...string) int {
	for _, word := range words {
		if at := strings.Index(s, word); at >= 0 {
			return at
		}
	}
	return -1
}

// goalAt returns the place of a goal's title in a text, or -1.
func goalAt(s string) int {
	for i := 1; i < len(s); i++ {
		if first := s[i] | ' '; first != 'g' && first != 't' || strings.IndexByte(" \t,;|", s[i-1]) < 0 {
			continue
		}
		if indexOfAny(strings.ToLower(s[i:min(len(s), i+len("target"))]), "goal", "target") == 0 {
			return i
		}
	}
	return -1
}

// holdsCells reports whether the text after a name is part of a grid, and not a remark. One row is enough only after a title with a role.
func holdsCells(s string, hasRole bool) bool {
	const fewest = 6 // cells of a flat list, unless it has the blank
	if opensValue(s) && (countDigits(s) > 0 || !hasProse(s) || strings.ContainsAny(s, `"'`) || strings.Contains(s, "array(")) {
		return true
	}
	var l line
	new(tokenizer).cut(&l, s[:min(len(s), longestName)])
	switch {
	case len(l.Cells) == 1:
		word := l.Cells[0].Text
		return len(word) >= 4 && (countDigits(word) > 2 || strings.ContainsAny(word, "0._") && strings.ToUpper(word) == word && hasProse(word))
	case l.slashed && len(l.rows) > 1 && (len(l.rows[0].Cells) == len(l.rows[1].Cells) || l.words == 0):
		return hasRole || l.words == 0 || !isWord(s)
	case l.words > 1 || l.words > 0 && l.numbers < 2:
		return false
	}
	return len(l.Cells) > 1 && hasRole || len(l.Cells) >= fewest || len(l.Cells) >= 4 && slices.ContainsFunc(l.Cells, Cell.IsBlank)
}
