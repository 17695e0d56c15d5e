package notation

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/taquin/taquin/board"
	plain "github.com/taquin/taquin/internal/format/text"
)

// role is what a title says of the board below it.
type role int

const (
	noRole role = iota
	startRole
	goalRole
)

// pairing joins starts to their goals.
type pairing struct {
	role     role      // of the next board
	starts   []pending // that wait for their goal
	standing *pending  // a goal that came before its starts
	paired   bool      // a goal has been used
	untitled bool      // the input is records, whose lines are no titles
	// titles counts those that were cut from the line titleLine.
	titleLine, titles int
}

// pending is an entry as it was read, with the goal that its format gives, or its error.
type pending struct {
	entry Entry
	goal  Goal
	err   error
}

// size returns that of the board, if it is known.
func (p pending) size() board.Size {
	if n := wordsIn(p.err); n != nil {
		return n.size
	}
	return p.entry.Board.Size()
}

var (
	// titlePattern cuts "Goal 2: …", "int goal[3][3] = …", "goal(…)" and "Goal state …" after the name.
	titlePattern = lazy(`^[\s"*=-]*(?:([\pL_][\pL_ .'()-]*(?:\d+|(?:\[\d*\])+)?)[\s*"]*(?::=|[:=]|->)|([\pL_]{2,}(?: [\pL_]{2,})*))(.*)$`)
	goalWord     = lazy(`(?i)\s(?:goal|target)`)
	startWords   = lazy(`start|init|begin|source`)
	// weakGoalWords name a goal only after a start.
	weakGoalWords = lazy(`^(?:the )?(?:final|end|desired|solved)$|^(?:the )?(?:final|end|desired|solved)[ _]?(?:state|board|config|position|puzzle)`)
)

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// namesGoal reports whether a line says that the board below is a goal.
func namesGoal(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "goal") || strings.Contains(text, "target")
}

// cutTitle returns the role that a line's title gives, and the part of a board that follows it.
// A comment is a title only if it holds nothing else, and names a start or the goal of one.
func cutTitle(line string, afterStart bool) (_ role, rest string) {
	const longestTitle = 80
	line = strings.TrimLeft(line, " \t\ufeff")
	if line == "" || line[0] >= '0' && line[0] <= '9' || line[0] == '{' {
		return noRole, ""
	} else if line[0] == '[' {
		if section := strings.TrimSpace(line); len(section) > longestTitle || strings.ContainsAny(section, `,"'`) || !prose().MatchString(section) {
			return noRole, ""
		}
		line = strings.Trim(line, "[] \t")
	}
	comment := strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
	line = strings.TrimLeft(line, "#/")
	head := line[:min(len(line), longestTitle)]
	at := titlePattern().FindStringSubmatchIndex(head)
	if at == nil {
		return noRole, ""
	}
	name, rest := strings.TrimSpace(strings.ToLower(head[max(at[2], at[4]):max(at[3], at[5])])), line[at[6]:]
	marked := at[2] >= 0
	if cells := scanRow(uncomment(rest)); strings.Trim(rest, " \t*=-\",;:") == "" || !marked && cells.numbers < 2 && cells.letters < 2 {
		rest = ""
	} else if _, isRun, _ := (Options{}).lineOfRuns(rest); !isRun && !namesGoal(name) && isTitle(rest, cells) && isText(rest, cells) {
		rest = "" // a remark
	} else if rest[0] == '(' {
		rest = strings.TrimPrefix(plain.Unwrap("s"+rest), "s")
	}
	start, goal := startWords().MatchString(name), namesGoal(name) || afterStart && weakGoalWords().MatchString(name)
	switch {
	case comment && (rest != "" || strings.Count(name, " ") > 1 || goal && !afterStart), start && goal:
	case goal:
		return goalRole, rest
	case start, marked && rest != "" && strings.Contains("puzzle board state current input", name) && len(name) > 4:
		return startRole, rest
	}
	return noRole, ""
}

// roleTitle takes the title of a start or a goal, which may stand on the board's first line.
func (r *reader) roleTitle() bool {
	line := r.Ahead[0].Text
	role, rest := cutTitle(line, len(r.starts) > 0)
	if role == noRole && r.paired && !isFiller(line) && isTitle(line, scanRow(uncomment(line))) {
		role = startRole // among pairs, whatever has no goal's title is a start
	}
	if role == noRole || r.untitled {
		return false
	}
	if role == goalRole && rest == "" && !namesGoal(line) && len(r.rowAhead(1).cells) == 0 {
		return false // "End" may be only the end
	}
	const mostTitles = 4 // on one line, since each has the rest of the line scanned again
	if r.titleLine != r.Ahead[0].Number {
		r.titleLine, r.titles = r.Ahead[0].Number, 0
	}
	r.titles++
	if r.titles > mostTitles {
		return false
	}
	if at := goalWord().FindStringIndex(rest); at != nil && role == startRole { // the goal is on the same line
		r.Ahead = slices.Insert(r.Ahead, 1, plain.Line{Number: r.Ahead[0].Number, Text: rest[at[0]+1:]})
		rest = rest[:at[0]]
	}
	r.role, r.Ahead[0].Text = role, rest
	return true
}

// titleAhead returns the role of the title that comes next, if one does. It waits for nothing, so that a lone board is answered at once.
func (r *reader) titleAhead() role {
	for i := 0; i < plain.MaxTitleLines && !r.untitled && r.HasNow(i); i++ {
		if line := r.Ahead[i].Text; !isFiller(line) {
			role, _ := cutTitle(line, true)
			return role
		}
	}
	return noRole
}

// emit takes a board that has been read, with the goal that its format gives, or its error.
func (r *reader) emit(entry Entry, goal Goal, err error) {
	const mostHeld = 1 << 16 // cells
	if want := r.options.Size; err == nil && want.Cells() > 0 && entry.Board.Size() != want {
		err = fmt.Errorf("%w: the board is %v, not %v", board.ErrSize, entry.Board.Size(), want)
	}
	next, role := pending{entry, cmp.Or(goal, r.commentGoal), err}, r.role
	r.commentGoal, r.role = Goal{}, noRole
	r.boards++
	switch {
	case role != noRole:
	case r.options.Pairs && len(r.starts) > 0:
		role = goalRole
	case r.options.Pairs || r.paired || len(r.starts) > 0 || r.boards == 1 && r.titleAhead() == goalRole:
		role = startRole
	}
	switch {
	case r.alone:
		r.send(entry, locate(entry, err))
	case role == goalRole && len(r.starts) > 0:
		for _, start := range r.starts {
			r.finish(start.toward(next, r.options.Variants))
		}
		r.starts, r.paired = nil, true
	case role == goalRole && (r.boards == 1 || r.standing != nil && r.paired):
		r.standing, r.paired = new(next), false
	case role == goalRole:
		r.fail(entry, errors.New("this goal has no start: put a title such as Start above each board that it is for"))
	case r.standing != nil:
		r.finish(next.toward(*r.standing, r.options.Variants))
		r.paired = true
	case role == startRole:
		if r.starts = append(r.starts, next); len(r.starts) > 1 && len(r.starts)*max(64, entry.Board.Size().Cells()) > mostHeld {
			r.release()
		}
	default:
		r.finish(next)
	}
}

// toward returns a start with its goal, or with the goal's error.
func (p pending) toward(goal pending, variants bool) pending {
	if n := wordsIn(goal.err); variants && n != nil && n.isVariantGoal() {
		p.goal = Goal{tiles: n.String(), variantSize: n.size}
		return p
	} else if goal.err != nil && !errors.Is(goal.err, ErrLabels) {
		p.err = locate(goal.entry, goal.err)
		return p
	}
	p.goal = Goal{tiles: goal.entry.Labels.Format(goal.entry.Board)}
	if goal.entry.Labels != nil {
		p.goal.blank = goal.entry.Labels[0]
	}
	return p
}

// release yields the starts for which no goal came. They get the usual one, unless the input is of pairs.
func (r *reader) release() {
	for _, start := range r.starts {
		if start.err == nil && (r.paired || r.options.Pairs || r.role == goalRole) {
			start.err = errors.New("no goal follows this start")
		}
		r.finish(start)
	}
	if r.starts = nil; r.standing != nil && !r.paired {
		r.fail(r.standing.entry, errors.New("no start goes with this goal"))
	}
}
