package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/spec"
)

var (
	gapAssignment = regexp.MustCompile(`^(\w+):=(.*)$`)
	gapCycles     = regexp.MustCompile(`^(\([\d,]*\))+$`)
	gapCycle      = regexp.MustCompile(`\([\d,]*\)`)
	gapGroup      = regexp.MustCompile(`^(?:Group|GroupWithGenerators|GroupByGenerators)\((.*)\)$`)
	gapFunction   = regexp.MustCompile(`^\w+\(`)
	gapSpace      = regexp.MustCompile(`gap>|(?m:^>)|\\\n`)
	spacedNumbers = regexp.MustCompile(`(\d)\s+(\d)`)
	cycleLine     = regexp.MustCompile(`\)[ \t]*\n\s*\(`)
	wholeNumber   = regexp.MustCompile(`\d+`)
)

// gapReader reads the statements of a GAP program that define a permutation group.
type gapReader struct {
	*spec.Spec
	lists      map[string][]string
	generators []string // the items of the group, or else of the last list
	hasGroup   bool
	identical  [][]int
}

// readGAP reads generators in cycle notation. With no group or list, each permutation is one.
func readGAP(l *lines, s *spec.Spec) error {
	program, cells := gapSpace.ReplaceAllString(l.all(), ""), 0
	if !strings.ContainsAny(program, ";[G") { // a permutation on each line
		program = cycleLine.ReplaceAllStringFunc(program, func(gap string) string { return ");" + gap[1:] })
	}
	statements := strings.Split(program, ";")
	for _, cycle := range gapCycle.FindAllString(squeeze(program), -1) {
		for _, word := range wholeNumber.FindAllString(cycle, -1) {
			n, _ := strconv.Atoi(word) // what overflows is too large too
			cells = max(cells, n)
		}
	}
	r := &gapReader{Spec: s, lists: map[string][]string{}}
	if err := s.AddSet("", max(1, cells), 1); err != nil {
		return err
	}
	line := 1
	for _, statement := range statements {
		l.Number = line + strings.Count(strings.TrimSuffix(statement, strings.TrimLeft(statement, " \t\n")), "\n")
		if err := r.statement(squeeze(statement), l.Number); err != nil {
			return err
		}
		line += strings.Count(statement, "\n")
	}
	return r.finish(l.Number)
}

// squeeze drops the spaces of a text, but puts a comma between two numbers.
func squeeze(text string) string {
	for range 2 { // matches cannot overlap
		text = spacedNumbers.ReplaceAllString(text, "$1,$2")
	}
	return strings.Join(strings.Fields(text), "")
}

func (r *gapReader) statement(value string, line int) error {
	name := ""
	if match := gapAssignment.FindStringSubmatch(value); match != nil {
		name, value = match[1], match[2]
	}
	switch call := gapGroup.FindStringSubmatch(value); {
	case call != nil && r.hasGroup:
		return errors.New("a second Group is not supported: a file defines one puzzle")
	case call != nil:
		if r.generators = r.lists[call[1]]; r.generators == nil {
			r.generators = gapItems(call[1])
		}
		r.hasGroup, r.Name = true, name
	case name == "ip" && json.Unmarshal([]byte(value), &r.identical) == nil: // as twsearch and cubing.js write identical pieces
	case strings.HasPrefix(value, "["):
		if r.lists[name] = gapItems(value); !r.hasGroup {
			r.generators = r.lists[name]
		}
	case value == "" || name == "" && (r.generators != nil || r.Moves != nil) && gapFunction.MatchString(value): // Size(G) defines nothing
	case name == "":
		r.generators = append(r.generators, value)
	default:
		return r.add(spec.Move{Name: name, Line: line}, value)
	}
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

// add declares a move that is cycles, or a product of earlier moves.
func (r *gapReader) add(m spec.Move, value string) (err error) {
	if function := gapFunction.FindString(value); function != "" {
		return fmt.Errorf("the GAP function %.40s is not supported: write the generators as cycles", strings.TrimSuffix(function, "("))
	} else if gapCycles.MatchString(value) {
		m.Perm, err = r.ParseCycles(value)
	} else if m.Perm, err = r.product(value); err != nil {
		err = fmt.Errorf("%.40q is not cycles, nor a product of powers of earlier permutations", value)
	}
	if err != nil {
		return err
	}
	return r.AddMove(m)
}

var gapProduct = regexp.MustCompile(`^(\w+)(\^-?\d+)?$`)

func (r *gapReader) product(value string) (group.Perm, error) {
	factors := strings.Split(value, "*")
	for i, factor := range factors {
		match := gapProduct.FindStringSubmatch(factor)
		if match == nil || r.find(match[1]) < 0 {
			return nil, errors.ErrUnsupported
		}
		factors[i] = "(" + match[1] + ")" + match[2]
	}
	return r.Product(factors)
}

func (r *gapReader) find(name string) int {
	return slices.IndexFunc(r.Moves, func(m spec.Move) bool { return m.Name == name })
}

// finish declares the generators that have no names, and leaves to scrambles the moves that are no generators.
func (r *gapReader) finish(line int) error {
	for i := range r.Moves {
		r.Moves[i].ScrambleOnly = r.generators != nil && !slices.Contains(r.generators, r.Moves[i].Name)
	}
	unused := 0
	for _, item := range r.generators {
		if r.find(item) < 0 {
			for r.find(letters(unused)) >= 0 {
				unused++
			}
			if err := r.add(spec.Move{Name: letters(unused), Line: line}, item); err != nil {
				return err
			}
		}
	}
	if r.identical == nil {
		return nil
	}
	goal := make([]string, len(r.Cells))
	for cell := range goal {
		goal[cell] = r.CellName(cell)
	}
	for _, alike := range r.identical {
		for _, cell := range alike {
			if cell >= 1 && cell <= len(goal) { // no move touches the others
				goal[cell-1] = strconv.Itoa(alike[0])
			}
		}
	}
	r.Goals = []spec.Text{{Pieces: goal}}
	return nil
}
