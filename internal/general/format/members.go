package format

// This file reads JSON more strictly than encoding/json, which passes over
// unknown fields, takes the last of two with one name, and reads null as 0.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/lazy"
)

var nullItem = lazy.Regexp(`null\s*(\]|,\s*[-\d])`)

// remarks are the fields that only describe a definition.
var remarks = []string{"$schema", "author", "comment", "description", "id", "license", "note", "notes", "source", "title", "url", "version"}

// member is an item of a JSON list or object.
type member struct {
	name  string
	value json.RawMessage
}

// members returns the items of a list or an object in their order. Those of a list are named a, b, ….
func members(value []byte) (items []member, err error) {
	decoder := json.NewDecoder(bytes.NewReader(value))
	open, err := decoder.Token()
	if err != nil || open != json.Delim('[') && open != json.Delim('{') || !json.Valid(value) {
		return nil, errors.New("the moves must be one list or one object")
	}
	for decoder.More() {
		if len(items) == spec.MaxMoves {
			return nil, fmt.Errorf("%w: a puzzle may have %d moves", text.ErrLimit, spec.MaxMoves)
		}
		item := member{name: letters(len(items))}
		if open == json.Delim('{') {
			key, _ := decoder.Token() // the value is valid
			item.name, _ = key.(string)
		}
		if err := decoder.Decode(&item.value); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// checkValue refuses an object that has a field twice, or null in a list of numbers, also in the objects within it.
func checkValue(value []byte) error {
	if _, deepest := text.Depth(string(value)); deepest > text.MaxDepth {
		return text.ErrDeep
	}
	if !bytes.HasPrefix(bytes.TrimSpace(value), []byte("{")) {
		if nullItem().Match(value) {
			return errors.New("a list holds null in place of a number")
		}
		return nil
	}
	items, err := members(value)
	seen := map[string]bool{}
	for _, item := range items {
		if seen[item.name] {
			return fmt.Errorf("%.40q comes twice", item.name)
		} else if err := checkValue(item.value); err != nil {
			return fmt.Errorf("%.40q: %w", item.name, err)
		}
		seen[item.name] = true
	}
	return err
}

// checkFields refuses an object with a field that is neither known nor a remark, or with two names of one field.
func checkFields(object []byte, known ...[]string) error {
	plain := strings.NewReplacer(" ", "_", "-", "_")
	items, err := members(object)
	given := make([]string, len(known))
	for _, item := range items {
		name := plain.Replace(strings.ToLower(item.name))
		at := slices.IndexFunc(known, func(names []string) bool { return slices.Contains(names, name) })
		switch {
		case string(item.value) == "null" || at < 0 && (slices.Contains(remarks, name) || strings.HasPrefix(name, "_")):
		case at < 0:
			return fmt.Errorf("the field %.40q is not supported; if it is only a remark, begin its name with _", item.name)
		case given[at] != "":
			return fmt.Errorf("the fields %.40q and %.40q mean the same: give one", given[at], item.name)
		default:
			given[at] = item.name
		}
	}
	return err
}

// decodeKnown is like [json.Unmarshal], but refuses a field that has no place in the target.
func decodeKnown(value []byte, target any) error {
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.DisallowUnknownFields()
	return decoder.Decode(target)
}
