package pddl_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// This file is a STRIPS plan validator that knows nothing of sliding tiles.

// expr is a word or a list.
type expr struct {
	word  string
	items []expr
}

func parse(text string) expr {
	stack := []expr{{}}
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, ";")
		for _, word := range strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(line)) {
			item := expr{word: word}
			if word == "(" {
				stack = append(stack, expr{})
				continue
			} else if word == ")" {
				item, stack = stack[len(stack)-1], stack[:len(stack)-1]
			}
			stack[len(stack)-1].items = append(stack[len(stack)-1].items, item)
		}
	}
	return stack[0]
}

// find returns the rest of the list that starts with the given words.
func (e expr) find(words ...string) []expr {
	for _, item := range e.items {
		if len(item.items) >= len(words) && slices.EqualFunc(item.items[:len(words)], words, func(e expr, w string) bool { return e.word == w }) {
			return item.items[len(words):]
		}
	}
	return nil
}

// ground spells a fact, with its variables bound.
func (e expr) ground(bound map[string]string) (fact string) {
	for _, item := range e.items {
		if value, ok := bound[item.word]; ok {
			item.word = value
		}
		fact += item.word + " "
	}
	return fact
}

// typed returns the names of a list such as "a b - t c", and their types.
func typed(list []expr) (names []string, types map[string]string) {
	types = map[string]string{}
	for i, start := 0, 0; i < len(list); i++ {
		if list[i].word != "-" {
			names, types[list[i].word] = append(names, list[i].word), "object"
			continue
		}
		for i++; start < len(names); start++ {
			types[names[start]] = list[i].word
		}
	}
	return names, types
}

func validate(domainText, problemText, planText string) error {
	domain, problem := parse(domainText).items[0], parse(problemText).items[0]
	if name := problem.find(":domain")[0].word; domain.find("domain")[0].word != name {
		return fmt.Errorf("the domain is not %s", name)
	}
	_, objects := typed(problem.find(":objects"))
	state := map[string]bool{}
	for _, fact := range problem.find(":init") {
		state[fact.ground(nil)] = true
	}
	holds := func(conjunction expr, bound map[string]string) error {
		for _, fact := range conjunction.items[1:] {
			if !state[fact.ground(bound)] {
				return fmt.Errorf("%sdoes not hold", fact.ground(bound))
			}
		}
		return nil
	}
	for _, step := range parse(planText).items {
		action := domain.find(":action", step.items[0].word) // :parameters P :precondition C :effect E
		names, types := typed(action[1].items)
		if len(names) != len(step.items)-1 {
			return fmt.Errorf("%shas the wrong count of arguments", step.ground(nil))
		}
		bound, added := map[string]string{}, map[string]bool{}
		for i, name := range names {
			if bound[name] = step.items[i+1].word; objects[bound[name]] != types[name] {
				return fmt.Errorf("%s is no %s", bound[name], types[name])
			}
		}
		if err := holds(action[3], bound); err != nil {
			return fmt.Errorf("%s: %w", step.ground(nil), err)
		}
		for _, effect := range action[5].items[1:] {
			if effect.items[0].word == "not" {
				delete(state, effect.items[1].ground(bound))
			} else {
				added[effect.ground(bound)] = true
			}
		}
		maps.Copy(state, added)
	}
	return holds(problem.find(":goal")[0], nil)
}
