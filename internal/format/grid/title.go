package grid

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/taquin/taquin/internal/format/text"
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
	// width and height are those of a declared array.
	width, height int
}

const longestName = 200 // bytes

// longestSentence bounds a line that is cut again and again, so that the time stays linear.
const longestSentence = 1 << 12

// cutTitle returns a line's title and the part of a grid that follows it. Without a title, that is the whole line.
// With anyRest, the text after a mark is kept though it does not look like cells.
func cutTitle(line string, anyRest bool) (t title, rest string) {
	s := strings.TrimLeft(line, " \t\ufeff\"*=-,;|")
	comment := strings.HasPrefix(s, "#") || strings.HasPrefix(s, "//")
	s = strings.TrimLeft(s, "#/ *")
	if isSection(s) {
		s = strings.Trim(s, "[] \t")
	}
	if !comment && len(line) < longestSentence {
		if start, goal, ok := cutPair(line); ok {
			return title{named: true, role: Start, more: "goal: " + goal}, start
		} else if arrow := strings.TrimSpace(line); arrow != ">" && isArrowText(arrow) {
			return title{named: true, role: Goal, weak: true}, ""
		} else if t, list, ok := cutList(s, anyRest); ok {
			return t, list
		}
	}
	name, rest, marked := cutName(s)
	if name == "" {
		return t, line
	}
	t = titleOf(name, marked && strings.Contains(s[:len(s)-len(rest)], "="))
	t.comment = comment
	if other := secondRole(rest); t.role != Untitled && other != Untitled && other != t.role {
		t.beside, rest = other, ""
	} else if at := goalAt(rest); at >= 0 && t.role == Start {
		rest, t.more = rest[:at], rest[at:]
	}
	if kept := anyRest && marked && rest != ""; !kept && !holdsCells(rest, t.role != Untitled) {
		t.weak = t.weak || t.role == Goal && hasProse(rest) && strings.HasSuffix(rest, ".") // as in "Goal: order the tiles."
		rest = ""
	} else if rest[0] == '(' && !marked {
		rest = "s" + rest // a term of Prolog
	}
	if comment && (rest != "" || strings.Count(name, " ") > 1) || t.role == Untitled && (!marked || rest == "") {
		return title{}, line
	}
	t.named = true
	return t, rest
}

// tokensOf returns the cells of a short text.
func tokensOf(s string) (l line) {
	new(tokenizer).cut(&l, s)
	return l
}

// cutPair cuts "1 0/3 2 -> 0 1/3 2" at its arrow, if that follows a whole grid and not only a row.
func cutPair(line string) (start, goal string, ok bool) {
	for _, arrow := range []string{"->", "=>", "→"} {
		if start, goal, ok = strings.Cut(line, arrow); ok {
			l := tokensOf(start)
			return strings.TrimSpace(start), goal, len(l.rows) > 1 && !l.isProse() || isList(l.spreadOut().Cells) && l.numbers > 0
		}
	}
	return "", "", false
}

// cutList finds the grid in brackets within a sentence or a declaration. The words before it are its title.
func cutList(s string, anyLabels bool) (t title, list string, ok bool) {
	const fewest = 6 // numbers of a state
	from, to := 0, 0
	for to < len(s) && isNameLetter(rune(s[0])) && !ok {
		from, to = nextBrackets(s, to)
		l := tokensOf(s[from:to])
		ok = l.words == 0 && (l.holdsGrid() || anyLabels && l.numbers >= fewest)
	}
	before, after := s[:from], strings.TrimLeft(s[to:], " .,;?*`")
	isCall := strings.HasPrefix(s[from:], "(") && !strings.HasSuffix(before, " ")
	goesOn := strings.HasPrefix(s[to:], ".") && !strings.HasPrefix(s[to:], ". ") || !hasProse(after) && !strings.Contains(after, "=")
	if !ok || isCall || !isName(before) && !strings.HasSuffix(before, "= ") || after != "" && goesOn {
		return t, "", false
	}
	t = titleOf(before[strings.LastIndex(before, ". ")+1:], strings.Contains(before, "="))
	t.named, t.more = true, after
	if t.role == Untitled && goalAt(" "+after) >= 0 {
		t.role = Start
	}
	return t, s[from:to], true
}

// nextBrackets returns the ends of the first text in brackets from a place on. Without one, both are the end of the text.
func nextBrackets(s string, place int) (from, to int) {
	for depth := 0; place < len(s); place++ {
		switch class, _ := classAt(s, place); {
		case class == opening && depth == 0:
			depth, from = 1, place
		case class == opening:
			depth++
		case class == closing && depth == 1:
			return from, place + 1
		case class == closing && depth > 1:
			depth--
		}
	}
	return len(s), len(s)
}

// secondRole returns that of the text after a title, if it is only another title.
func secondRole(s string) Role {
	const mostWords = 3
	if len(s) > longestName || countDigits(s) > 2 || strings.Contains(s, "/") || len(strings.FieldsFunc(s, isNotLetter)) > mostWords {
		return Untitled
	}
	return titleOf(s, false).role
}

func isNotLetter(c rune) bool { return !unicode.IsLetter(c) }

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
	if equals := strings.IndexByte(head, '='); at >= 0 && equals > at && (countDigits(head[at:equals]) == 0 || strings.HasPrefix(head[at:], "::")) {
		at = equals // past ":=", or the type in "let goal: number[][] ="
	}
	if arrow := strings.Index(head, "->"); arrow >= 0 && at < 0 {
		at = arrow + 1
	}
	const mostDigits = 4 // as in "int goal[10][10]"
	if at > 0 && countDigits(head[:at]) <= mostDigits && !strings.ContainsAny(head[:at], "/{") {
		name, rest = strings.Trim(head[:at], " \t*\":-"), strings.TrimLeft(s[at+1:], " \t*")
		if brace := strings.IndexByte(rest, '{'); brace > 0 && hasProse(rest[:brace]) && !strings.ContainsAny(rest[:brace], `"'(`) {
			rest = rest[brace:] // past "new int[][]"
		}
		rest = strings.TrimPrefix(rest, "new ")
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
	return slices.ContainsFunc(strings.FieldsFunc(s, isNotLetter), func(word string) bool { return hasProse(word) && ValueOf(word) != Blank })
}

// isRow reports whether the mark at a place is a wall in the first of some rows of one length, as in "AA=./BB..".
func isRow(s string, mark int) bool {
	first, rest, slashed := strings.Cut(s, "/")
	second, _, _ := strings.Cut(rest, "/")
	return slashed && s[mark] == '=' && len(first) == len(second)
}

func isNameLetter(c rune) bool { return c == '_' || unicode.IsLetter(c) }

// titleOf gives a name its role. That of a declaration ends with its variable.
func titleOf(name string, declared bool) (t title) {
	const mostWords = 6
	name = strings.ToLower(name)
	if declared {
		_, _ = fmt.Sscanf(name[max(0, strings.IndexByte(name, '[')):], "[%d][%d]", &t.height, &t.width) // most have no sides
	}
	start, goal := indexOfAny(name, "start", "init", "begin", "source"), indexOfAny(name, "goal", "target")
	words := slices.DeleteFunc(strings.FieldsFunc(name, isNotLetter), func(word string) bool { return declared && len(word) == 1 }) // as in [N][N]
	switch {
	case start >= 0 && goal >= 0 && len(words) > 4:
	case start >= 0 && goal > start:
		t.role, t.beside = Start, Goal
	case start >= 0 && goal >= 0:
		t.role, t.beside = Goal, Start
	case goal >= 0:
		t.role, t.weak = Goal, len(words) > mostWords
	case start >= 0 || slices.Equal(words, []string{"from"}):
		t.role = Start
	case len(words) > 0 && (words[0] == "reach" || words[len(words)-1] == "into") || slices.Equal(words, []string{"to"}):
		t.role, t.weak = Goal, true
	default:
		for i, word := range words {
			last := i == len(words)-1
			if namesGoal(word) && last && (i == 0 || declared || words[0] == "the") || !last && namesGoal(word+words[i+1]) {
				t.role, t.weak = Goal, true
			}
		}
	}
	return t
}

// namesGoal reports whether a name in small letters is one that goals have, such as "final", "end_state" or "goalboard".
func namesGoal(name string) bool {
	for _, first := range []string{"goal", "target", "final", "end", "desired", "solved"} {
		if rest, ok := strings.CutPrefix(name, first); ok {
			return rest == "" || indexOfAny(strings.TrimPrefix(rest, "_"), "state", "board", "config", "position", "puzzle", "grid") == 0
		}
	}
	return false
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

// isListOfMoves reports whether a text is like ["up", "down"]: a short flat list with no number and no blank.
func isListOfMoves(s string) bool {
	const longest = 60
	open, deepest := text.Depth(s[:min(len(s), longest)])
	return len(s) < longest && open == 0 && deepest == 1 && strings.Count(s, ",") < 8 && strings.Contains(s, ",") && !strings.ContainsAny(s, "0123456789._*:")
}

// holdsCells reports whether the text after a name is part of a grid, and not a remark. One row is enough only after a title with a role.
func holdsCells(s string, hasRole bool) bool {
	const fewest = 6 // cells of a flat list, unless it has the blank
	if !hasRole && isListOfMoves(s) {
		return false
	} else if opensValue(s) && (countDigits(s) > 0 || !hasProse(s) || strings.ContainsAny(s, `"'`) || strings.Contains(s, "array(")) {
		return true
	}
	l := tokensOf(s[:min(len(s), longestName)])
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
