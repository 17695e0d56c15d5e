package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Record is a row of a table, or a JSON object.
type Record struct {
	Line int // of a row
	// ID is the field "id": nil if there is none, a string from a table, or a
	// JSON value with its numbers as [json.Number].
	ID            any
	names, values []string
}

// ErrNoField is the kind of error for a record that lacks the field with the board or state.
var ErrNoField = errors.New("no field")

// The names that people give to the field that holds a start, and to that of its goal.
var (
	StartFields = []string{"start", "start_state", "initial", "initial_state"}
	GoalFields  = []string{"goal", "goal_state", "target_state", "solution_state"}
)

// Field returns the text of the first of the named fields that the record has, if it has one.
func (r Record) Field(names ...string) (string, bool) {
	for _, name := range names {
		if i := slices.Index(r.names, fieldName(name)); i >= len(r.values) {
			return "", true
		} else if i >= 0 {
			return r.values[i], true
		}
	}
	return "", false
}

// Need is like Field, but its error lists the fields that there are.
func (r Record) Need(names ...string) (string, error) {
	if value, ok := r.Field(names...); ok {
		return value, nil
	}
	const mostListed = 20
	listed := slices.Sorted(slices.Values(r.names))[:min(len(r.names), mostListed)]
	return "", fmt.Errorf("there is %w %.40q; the fields are %.40q", ErrNoField, names[0], listed)
}

var underscores = strings.NewReplacer(" ", "_", "-", "_")

// fieldName turns "Move Style" into "move_style".
func fieldName(name string) string {
	if !strings.ContainsFunc(name, func(c rune) bool { return (c < 'a' || c > 'z') && c != '_' }) {
		return name
	}
	return underscores.Replace(strings.ToLower(strings.Trim(name, " \t\"'\u00a0\ufeff")))
}

// ParseObject reads a JSON object, or a dict as Python prints it.
func ParseObject(text string) (r Record, err error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(FromPython(text)), &fields); err != nil {
		return r, fmt.Errorf("bad JSON: %w", err)
	}
	for key, value := range fields {
		name := fieldName(key)
		if name != key && fields[name] != nil {
			continue // the exact spelling wins
		} else if name == "id" {
			decoder := json.NewDecoder(bytes.NewReader(value))
			decoder.UseNumber()
			_ = decoder.Decode(&r.ID) // it was checked with the whole object
		}
		r.names, r.values = append(r.names, name), append(r.values, Unquote(value))
	}
	return r, nil
}

var (
	pythonWords = strings.NewReplacer("None", "null", "True", "true", "False", "false", "(", "[", ")", "]")
	// trailingComma matches a comma at the end of a list.
	trailingComma = lazy(`,(\s*[\]}])`)
)

// FromPython turns a Python value, whose strings hold no quotes, into JSON. It leaves JSON as it is.
func FromPython(text string) string {
	const longest = 8 << 20 // bytes; the text is copied several times
	if len(text) > longest || strings.ContainsAny(text, `"\`) {
		return text
	}
	parts := strings.Split(text, "'")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = trailingComma().ReplaceAllString(pythonWords.Replace(parts[i]), "$1")
	}
	return strings.Join(parts, `"`)
}

// Unquote returns a JSON string's content, nothing for null, and any other
// value as it is written, which the readers of boards and moves understand.
func Unquote(value []byte) string {
	if len(value) > 1 && value[0] == '"' {
		if !bytes.Contains(value, []byte{'\\'}) {
			return string(value[1 : len(value)-1])
		}
		var text string
		if json.Unmarshal(value, &text) == nil {
			return text
		}
	}
	if text := strings.TrimSpace(string(value)); text != "null" {
		return text
	}
	return ""
}
