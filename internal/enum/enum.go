// Package enum writes and reads small enumerations by name. Their values run from 0 to a last one.
package enum

import "fmt"

// Value is a member of an enumeration.
type Value interface {
	~uint8
	fmt.Stringer
}

// Text returns a value's name.
func Text[T Value](value, last T) ([]byte, error) {
	if value > last {
		return nil, fmt.Errorf("%d is no %T", uint8(value), value)
	}
	return []byte(value.String()), nil
}

// Parse reads a name.
func Parse[T Value](value *T, last T, text []byte) error {
	for candidate := T(0); candidate <= last; candidate++ {
		if candidate.String() == string(text) {
			*value = candidate
			return nil
		}
	}
	return fmt.Errorf("%.20q is no %T, such as %q", text, last, last)
}
