package format

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/lazy"
)

var (
	gapAssignment = lazy.Regexp(`^(\w+):=(.*)$`)
	gapCycles     = lazy.Regexp(`^(\([\d,]*\))+$`)
	gapCycle      = lazy.Regexp(`\([\d,]*\)`)
	gapGroup      = lazy.Regexp(`^(?:Group|GroupWithGenerators|GroupByGenerators)\((.*)\)$`)
	gapFunction   = lazy.Regexp(`^\w+\(`)
	gapChange     = lazy.Regexp(`^(Add|Append)\((\w+),(.+)\)$`)
	gapCall       = lazy.Regexp(`(\w+)\(`)
	gapString     = lazy.Regexp(`"(\\.|[^"\\\n])*"`)
	// gapQuery matches the functions that only ask or print, and so define nothing.
	gapQuery = lazy.Regexp(`^(Is[A-Z]\w*|Size|Order|Length|Print|Display|View|Factors|FactorsInt|Collected|Factorial|Orbits?|OrbitLengths|` +
		`StructureDescription|GeneratorsOfGroup|Elements|Random|Cent(er|re)|DerivedSubgroup|Stabilizer|Index|Exponent|Transitivity|` +
		`(Nr)?MovedPoints|LargestMovedPoint|SignPerm|CycleStructurePerm|Factorization|GrowthFunctionOfGroup|LoadPackage)$`)
	spacedWords   = lazy.Regexp(`\b\s+\b`)
	gapSpace      = lazy.Regexp(`gap>|(?m:^>)|\\\n`)
	spacedNumbers = lazy.Regexp(`(\d)\s+(\d)`)
	cycleLine     = lazy.Regexp(`\)[ \t]*\n\s*\(`)
	wholeNumber   = lazy.Regexp(`\d+`)
)

// gapReader reads the statements of a GAP program that define a permutation group.
type gapReader struct {
	*spec.Spec
	lists     map[string][]gapItem
	group     []gapItem // nil until there is one
	loose     []gapItem // the permutations that are statements of their own
	appended  []string  // the names of the lists that went into others
	identical [][]int
	items     int // that have been put in lists
}

// gapItem is a permutation as it is written.
type gapItem struct {
	text string
	line int
}

// readGAP reads generators in cycle notation. With no group or list, each permutation is one.
func readGAP(l *lines, s *spec.Spec) error {
	program := gapSpace().ReplaceAllString(l.all(), "")
	program = gapString().ReplaceAllString(program, `""`)
	if !strings.ContainsAny(program, ";[G") { // a permutation on each line
		program = cycleLine().ReplaceAllStringFunc(program, func(gap string) string { return ");" + gap[1:] })
	}
	var statements []gapItem
	cells, line := 1, 1
	for written := range strings.SplitSeq(program, ";") {
		indent := strings.TrimSuffix(written, strings.TrimLeft(written, " \t\n"))
		statement := gapItem{squeeze(written), line + strings.Count(indent, "\n")}
		line += strings.Count(written, "\n")
		if definesNothing(statement.text) {
			continue
		}
		statements = append(statements, statement)
		for _, cycle := range gapCycle().FindAllString(statement.text, -1) {
			for _, word := range wholeNumber().FindAllString(cycle, -1) {
				n, _ := strconv.Atoi(word) // what overflows is too large too
				cells = max(cells, n)
			}
		}
	}
	if err := s.AddSet("", cells, 1); err != nil {
		return err
	}
	r := &gapReader{Spec: s, lists: map[string][]gapItem{}}
	for _, statement := range statements {
		l.Number = statement.line
		if err := r.statement(statement.text, statement.line); err != nil {
			return err
		}
	}
	return r.finish()
}

// squeeze drops the spaces of a text, but puts a comma between two numbers, and keeps two words apart.
func squeeze(text string) string {
	for range 2 { // matches cannot overlap
		text = spacedNumbers().ReplaceAllString(text, "$1,$2")
	}
	const gap = "\x00"
	return strings.ReplaceAll(strings.Join(strings.Fields(spacedWords().ReplaceAllString(text, gap)), ""), gap, " ")
}

// definesNothing reports whether a statement is empty, or only asks or prints, as Size(G) does.
func definesNothing(statement string) bool {
	if statement == "" || statement == "quit" || statement == "QUIT" {
		return true
	} else if !gapFunction().MatchString(statement) || strings.Contains(statement, ":=") {
		return false
	}
	return !slices.ContainsFunc(gapCall().FindAllStringSubmatch(statement, -1), func(call []string) bool { return !gapQuery().MatchString(call[1]) })
}

func (r *gapReader) statement(value string, line int) (err error) {
	name := ""
	if match := gapAssignment().FindStringSubmatch(value); match != nil {
		name, value = match[1], match[2]
	}
	_, isList := r.lists[name]
	call, change, opensList := gapGroup().FindStringSubmatch(value), gapChange().FindStringSubmatch(value), strings.HasPrefix(value, "[")
	switch {
	case call != nil && r.group != nil:
		return errors.New("a second Group is not supported: a file defines one puzzle")
	case call != nil:
		r.Name = name
		r.group, err = r.list(call[1], line)
	case change != nil && name == "":
		return r.change(change[1], change[2], change[3], line)
	case name == "ip" && r.identical != nil, isList && (name == "" && opensList || name != "" && !opensList), opensList && r.HasMove(name):
		return fmt.Errorf("%.40s is defined twice", cmp.Or(name, "the list"))
	case name == "ip" && json.Unmarshal([]byte(value), &r.identical) == nil: // as twsearch and cubing.js write identical pieces
	case opensList:
		r.lists[name], err = r.list(value, line)
	case name == "" && gapCycles().MatchString(value):
		r.loose = append(r.loose, gapItem{value, line})
	case name == "":
		return cmp.Or(unknownFunction(value), fmt.Errorf("the GAP statement %.40q is not supported", value))
	default:
		p, err := r.permutation(value)
		if err != nil {
			return err
		}
		return r.AddMove(spec.Move{Name: name, Line: line, Perm: p})
	}
	return err
}

// list returns the items of a list that is named or written out. It is not nil.
func (r *gapReader) list(value string, line int) ([]gapItem, error) {
	const mostItems = 16 * spec.MaxMoves // in all, since each Append may double a list
	items := []gapItem{}
	if named, ok := r.lists[value]; ok && value != "" {
		items = append(items, named...)
	} else if strings.HasPrefix(value, "[") != strings.HasSuffix(value, "]") {
		return nil, fmt.Errorf("%.40q is not a list in square brackets", value)
	} else {
		for _, item := range gapItems(value) {
			items = append(items, gapItem{item, line})
		}
	}
	if r.items += len(items); r.items > mostItems {
		return nil, fmt.Errorf("%w: the lists may have %d items in all", text.ErrLimit, mostItems)
	}
	return items, nil
}

// change carries out Add(list, permutation) or Append(list, list).
func (r *gapReader) change(function, name, value string, line int) error {
	_, known := r.lists[name]
	_, namesList := r.lists[value]
	takesList := namesList || strings.HasPrefix(value, "[")
	items, err := r.list(value, line)
	switch {
	case err != nil:
		return err
	case !known:
		return fmt.Errorf("%s: there is no list %.40q", function, name)
	case r.group != nil:
		return fmt.Errorf("%s comes after Group, and so would not change it", function)
	case function == "Add" && (takesList || len(items) != 1), function == "Append" && !takesList:
		return errors.New("write Add(LIST, PERMUTATION) or Append(LIST, LIST)")
	}
	if namesList && value != name {
		r.appended = append(r.appended, value)
	}
	r.lists[name] = append(r.lists[name], items...)
	return nil
}

// gapItems cuts a list, with or without its brackets, at the commas between its items.
func gapItems(list string) (items []string) {
	if strings.HasPrefix(list, "[") {
		list = strings.TrimSuffix(list[1:], "]")
	}
	depth, start := 0, 0
	for i, c := range list {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			items, start = append(items, list[start:i]), i+1
		}
	}
	return slices.DeleteFunc(append(items, list[start:]), func(item string) bool { return item == "" })
}

// unknownFunction returns an error that names the first function in a text which does more than ask or print, or else its first.
func unknownFunction(value string) error {
	calls := gapCall().FindAllStringSubmatch(value, -1)
	if calls == nil {
		return nil
	}
	at := max(0, slices.IndexFunc(calls, func(call []string) bool { return !gapQuery().MatchString(call[1]) }))
	return fmt.Errorf("the GAP function %.40s is not supported: write the generators as cycles", calls[at][1])
}

// permutation reads cycles, or a product of earlier moves.
func (r *gapReader) permutation(value string) (group.Perm, error) {
	if gapCycles().MatchString(value) {
		return r.ParseCycles(value)
	}
	p, err := r.product(value)
	if err != nil {
		return nil, cmp.Or(unknownFunction(value), fmt.Errorf("%.40q is not cycles, nor a product of powers of earlier permutations", value))
	}
	return p, nil
}

var gapProduct = lazy.Regexp(`^(\w+)(\^-?\d+)?$`)

func (r *gapReader) product(value string) (group.Perm, error) {
	factors := strings.Split(value, "*")
	for i, factor := range factors {
		match := gapProduct().FindStringSubmatch(factor)
		if match == nil || !r.HasMove(match[1]) {
			return nil, errors.ErrUnsupported
		}
		factors[i] = "(" + match[1] + ")" + match[2]
	}
	product, err := r.ParseSequence(strings.Join(factors, " "))
	if err != nil {
		return nil, err
	}
	return product.Perm(), nil
}

// generators returns the items of the group, or else of the one list, or else all permutations.
func (r *gapReader) generators() ([]gapItem, error) {
	lists := slices.DeleteFunc(slices.Sorted(maps.Keys(r.lists)), func(name string) bool { return slices.Contains(r.appended, name) })
	switch {
	case r.loose != nil && (r.group != nil || len(r.lists) > 0):
		return nil, spec.At(r.loose[0].line, fmt.Errorf("%.40q is in no list or group", r.loose[0].text))
	case r.group != nil:
		return r.group, nil
	case len(lists) == 1:
		return r.lists[lists[0]], nil
	case len(r.lists) > 0:
		return nil, errors.New("there are several lists: say which holds the generators, as in Group(NAME)")
	}
	items := r.loose
	for _, m := range r.Moves {
		items = append(items, gapItem{m.Name, m.Line})
	}
	return items, nil
}

// finish declares the generators that have no names, and leaves to scrambles the moves that are no generators.
func (r *gapReader) finish() error {
	items, err := r.generators()
	if err != nil {
		return err
	}
	named := map[string]bool{}
	var unnamed []spec.Move // no item may mean one of these, so they get their names afterwards
	for _, item := range items {
		if r.HasMove(item.text) {
			named[item.text] = true
		} else if len(unnamed) <= spec.MaxMoves {
			p, err := r.permutation(item.text)
			if err != nil {
				return spec.At(item.line, err)
			}
			unnamed = append(unnamed, spec.Move{Line: item.line, Perm: p})
		}
	}
	for i := range r.Moves {
		r.Moves[i].ScrambleOnly = !named[r.Moves[i].Name]
	}
	unused := 0
	for _, m := range unnamed {
		for r.HasMove(letters(unused)) {
			unused++
		}
		m.Name = letters(unused)
		if err := r.AddMove(m); err != nil {
			return spec.At(m.Line, err)
		}
	}
	return r.setGoal()
}

// setGoal gives identical pieces one label.
func (r *gapReader) setGoal() error {
	if r.identical == nil {
		return nil
	}
	goal, seen := make([]string, len(r.Cells)), map[int]bool{}
	for cell := range goal {
		goal[cell] = r.CellName(cell)
	}
	for _, alike := range r.identical {
		for _, cell := range alike {
			if cell < 1 || seen[cell] {
				return fmt.Errorf("ip: %d comes twice or is not a cell", cell)
			}
			seen[cell] = true
			if cell <= len(goal) { // no move touches the others
				goal[cell-1] = strconv.Itoa(alike[0])
			}
		}
	}
	r.Goals = []spec.Text{{Pieces: goal}}
	return nil
}
