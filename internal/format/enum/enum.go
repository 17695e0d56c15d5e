// Package enum gives text forms to small enumerations, whose values run from 0 to a last one.
// They are written as names, and read as names or as the numbers that the first release wrote.
package enum

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// Value is a member of an enumeration.
type Value interface {
	~uint8
	fmt.Stringer
}

// Text returns a value's name, or its number if it has none.
func Text[T Value](value, last T) ([]byte, error) {
	if value > last {
		return strconv.AppendInt(nil, int64(value), 10), nil
	}
	return []byte(value.String()), nil
}

// Parse reads a name or a number.
func Parse[T Value](value *T, last T, text []byte) error {
	for candidate := T(0); candidate <= last; candidate++ {
		if candidate.String() == string(text) {
			*value = candidate
			return nil
		}
	}
	number, err := strconv.ParseUint(string(text), 10, 8)
	if err != nil {
		return fmt.Errorf("%.20q is no %T, such as %q", text, last, last)
	}
	*value = T(number)
	return nil
}

// ParseJSON reads a string or a number. Null changes nothing, as is usual.
func ParseJSON[T Value](value *T, last T, data []byte) error {
	text := string(data)
	if text == "null" {
		return nil
	}
	_ = json.Unmarshal(data, &text) // what is no string stays as it is written
	return Parse(value, last, []byte(text))
}
