package text

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/internal/lazy"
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
	StartFields = []string{"start", "start_state", "initial", "initial_state", "startstate", "initialstate"}
	GoalFields  = []string{"goal", "goal_state", "target_state", "solution_state"}
)

// IsEmpty reports whether the record has no fields.
func (r Record) IsEmpty() bool { return len(r.names) == 0 }

// Field returns the text of the first of the named fields that the record has, if it has one.
// "meta.tiles" names the field "tiles" of the object in the field "meta".
func (r Record) Field(names ...string) (string, bool) {
	if r.IsEmpty() {
		return "", false
	}
	for _, name := range names {
		if i := slices.Index(r.names, fieldName(name)); i >= len(r.values) {
			return "", true
		} else if i >= 0 {
			return r.values[i], true
		} else if outer, inner, dotted := strings.Cut(name, "."); dotted {
			value, _ := r.Field(outer)
			if object, err := ParseObject(value); err == nil {
				return object.Field(inner)
			}
		}
	}
	return "", false
}

// All yields the name and the text of each field.
func (r Record) All(yield func(name, value string) bool) {
	for i, name := range r.names[:min(len(r.names), len(r.values))] {
		if !yield(name, r.values[i]) {
			return
		}
	}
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
	for i := range len(name) {
		if c := name[i]; (c < 'a' || c > 'z') && c != '_' {
			return underscores.Replace(strings.ToLower(strings.Trim(name, " \t\"'\u00a0\ufeff")))
		}
	}
	return name
}

// ParseObject reads a JSON object, a dict as Python prints it, or an object of JavaScript.
func ParseObject(text string) (r Record, err error) {
	text = strings.TrimSpace(FromPython(text))
	data := []byte(text)
	valid := json.Valid(data)
	if !valid && len(text) < longestPython {
		text = bareKey().ReplaceAllString(text, `$1"$2":`)
		valid = json.Valid([]byte(text))
	}
	if !valid || text[0] != '{' {
		return r, fmt.Errorf("bad JSON: %w", cmp.Or(json.Unmarshal(data, new(map[string]json.RawMessage)), errors.New("this is no object")))
	}
	const usualFields = 4
	both := make([]string, 2*usualFields)
	r.names, r.values = both[:0:usualFields], both[usualFields:usualFields]
	var n nesting
	var key string
	start := 1
	for i := range len(text) {
		n.step(text[i])
		switch {
		case n.quoted || n.depth > 1:
		case text[i] == ':':
			key, start = Unquote(strings.TrimSpace(text[start:i])), i+1
		case (text[i] == ',' || n.depth == 0) && start > 1:
			r.set(key, strings.TrimSpace(text[start:i]))
			start = i + 1
		}
	}
	return r, nil
}

// set adds a field of an object. Of two keys with one name, the last that is spelt as that name wins.
func (r *Record) set(key, value string) {
	const mostCompared = 64 // so that the time stays linear
	name := fieldName(key)
	at := slices.Index(r.names[:min(len(r.names), mostCompared)], name)
	if at < 0 {
		r.names, r.values = append(r.names, name), append(r.values, Unquote(value))
	} else if name == key {
		r.values[at] = Unquote(value)
	} else {
		return
	}
	switch {
	case name != "id":
	case value[0] >= '0' && value[0] <= '9':
		r.ID = json.Number(strings.Clone(value))
	default:
		var id any
		decoder := json.NewDecoder(strings.NewReader(value))
		decoder.UseNumber()
		_ = decoder.Decode(&id) // it was checked with the whole object
		r.ID = id
	}
}

var (
	pythonWords = strings.NewReplacer("None", "null", "True", "true", "False", "false", "(", "[", ")", "]")
	// trailingComma matches a comma at the end of a list.
	trailingComma = lazy.Regexp(`,(\s*[\]}])`)
	// bareKey matches a key as JavaScript writes it.
	bareKey = lazy.Regexp(`([{,]\s*)([A-Za-z_]\w*)\s*:`)
)

// longestPython is the most bytes of a value that is not JSON, since that is copied several times.
const longestPython = 8 << 20

// FromPython turns a Python value, whose strings hold no quotes, into JSON. It leaves JSON as it is.
func FromPython(text string) string {
	if len(text) > longestPython || strings.ContainsAny(text, `"\`) {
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
func Unquote(value string) string {
	if len(value) > 1 && value[0] == '"' {
		if !strings.Contains(value, `\`) {
			return value[1 : len(value)-1]
		}
		var text string
		if json.Unmarshal([]byte(value), &text) == nil {
			return text
		}
	}
	if text := strings.TrimSpace(value); text != "null" {
		return text
	}
	return ""
}
