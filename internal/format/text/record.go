package text

import (
	"bytes"
	"encoding/json"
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

// Field returns a field's text, and whether there is a field of that name.
func (r Record) Field(name string) (string, bool) {
	i := slices.Index(r.names, name)
	if i < 0 || i >= len(r.values) {
		return "", i >= 0
	}
	return r.values[i], true
}

var underscores = strings.NewReplacer(" ", "_", "-", "_")

// fieldName turns "Move Style" into "move_style".
func fieldName(name string) string {
	return underscores.Replace(strings.ToLower(strings.Trim(name, " \t\"'\u00a0\ufeff")))
}

// ParseObject reads a JSON object, or a dict as Python prints it.
func ParseObject(text string) (r Record, err error) {
	const maxDict = 8 << 20 // bytes; a dict is copied several times
	if strings.HasPrefix(text, "{'") && len(text) <= maxDict && !strings.ContainsAny(text, `"\`) {
		text = fromPython(text)
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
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

// fromPython turns a printed dict, whose strings hold no quotes, into JSON.
func fromPython(text string) string {
	words := strings.NewReplacer("None", "null", "True", "true", "False", "false", "(", "[", ")", "]")
	parts := strings.Split(text, "'")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = words.Replace(parts[i])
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
