package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/resource/memo"
	"github.com/taquin/taquin/notation"
)

var (
	errNotJSON  = errors.New("the request's body is not JSON")
	errTooLarge = fmt.Errorf("the request is too large: the limit is %d bytes", MaxBody)
)

// decode fills a request's struct, and holds each field to the tags that the OpenAPI document
// is made from. A field without omitempty is required, and null stands for a field left out.
// Libraries that check such tags bring in net/http, which the WebAssembly build has no room for.
func (l *Lanes) decode(data []byte, request any) error {
	if len(data) > l.most(MaxBody) {
		return errTooLarge
	}
	var given map[string]json.RawMessage
	if err := json.Unmarshal(data, &given); errors.As(err, new(*json.SyntaxError)) {
		return fmt.Errorf("%w: %w", errNotJSON, err)
	} else if err != nil {
		return errors.New("the request must be an object")
	}
	target := reflect.ValueOf(request).Elem()
	form := forms.Get(target.Type(), func() form { return newForm(target.Type()) })
	values := map[string]json.RawMessage{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(form.names, strings.ToLower(name)) {
			return &FieldError{name, fmt.Errorf("there is no field %q; the fields are %s", name, strings.Join(form.names, ", "))}
		}
		values[strings.ToLower(name)] = given[name]
	}
	for i, name := range form.names {
		field, value := &form.fields[i], values[name]
		if value == nil || string(value) == "null" {
			if field.required {
				return &FieldError{name, fmt.Errorf("the field %q is missing", name)}
			}
			value = field.preset
		}
		if len(value) == 0 {
			continue
		}
		if err := l.decodeField(name, value, target.FieldByIndex(field.index), field.tag); err != nil {
			return &FieldError{name, err}
		}
	}
	if r, ok := request.(interface{ admitBy(*Lanes) }); ok {
		r.admitBy(l)
	}
	if r, ok := request.(completer); ok {
		return r.complete(values)
	}
	return nil
}

// A form is the fields of a type of request, in the order of their names.
type form struct {
	names  []string
	fields []formField
}

type formField struct {
	index    []int
	tag      reflect.StructTag
	required bool
	preset   []byte
}

// forms spares each request the reflection, which takes longer than solving a small board.
var forms memo.Map[reflect.Type, form]

func newForm(request reflect.Type) form {
	byName := map[string]formField{}
	for _, field := range reflect.VisibleFields(request) {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "" {
			byName[name] = formField{field.Index, field.Tag, option != "omitempty", []byte(field.Tag.Get("default"))}
		}
	}
	f := form{names: slices.Sorted(maps.Keys(byName))}
	for _, name := range f.names {
		f.fields = append(f.fields, byName[name])
	}
	return f
}

// A completer is a request with fields that depend on each other.
type completer interface {
	complete(given map[string]json.RawMessage) error
}

// wanted says what a field of a type takes.
var wanted = map[reflect.Type]string{
	reflect.TypeFor[int](): "a whole number", reflect.TypeFor[*int](): "a whole number",
	reflect.TypeFor[float64](): "a number", reflect.TypeFor[bool](): "true or false",
	reflect.TypeFor[[]string](): "a list of names", reflect.TypeFor[[]float64](): "a list of numbers",
	reflect.TypeFor[Pieces]():  "text or a KPattern",
	reflect.TypeFor[Written](): "text or a list", reflect.TypeFor[Scalar](): "text or a whole number",
}

func (l *Lanes) decodeField(name string, data []byte, value reflect.Value, tag reflect.StructTag) error {
	into := value.Addr().Interface()
	if pieces, ok := into.(*blocks.Pieces); ok {
		into = (*string)(pieces) // checkText words its fault
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s must be %s, not %.40s", name, cmp.Or(wanted[value.Type()], "text"), data)
	}
	value = reflect.Indirect(value)
	if value.Kind() == reflect.String {
		return l.checkText(name, value.String(), tag)
	}
	if number, err := strconv.ParseFloat(string(data), 64); err == nil {
		return l.checkNumber(name, number, tag)
	}
	return nil
}

// limit returns the number in a tag, or NaN, which no comparison holds for.
func limit(tag reflect.StructTag, key string) float64 {
	if n, err := strconv.ParseFloat(tag.Get(key), 64); err == nil {
		return n
	}
	return math.NaN()
}

// upperLimit is limit for a key that a private service lifts.
func (l *Lanes) upperLimit(tag reflect.StructTag, key string) float64 {
	most := limit(tag, key)
	if l.isPrivate() {
		return max(most, privateMost) // NaN stays
	}
	return most
}

func (l *Lanes) checkNumber(name string, n float64, tag reflect.StructTag) error {
	switch least, above, most := limit(tag, "minimum"), limit(tag, "exclusiveMinimum"), l.upperLimit(tag, "maximum"); {
	case n < least:
		return fmt.Errorf("%s must be %g or more", name, least)
	case n <= above:
		return fmt.Errorf("%s must be above %g", name, above)
	case n > most:
		return fmt.Errorf("%s must be %g or less", name, most)
	}
	return nil
}

func (l *Lanes) checkText(name, text string, tag reflect.StructTag) error {
	if most := l.upperLimit(tag, "maxLength"); float64(utf8.RuneCountInString(text)) > most {
		return fmt.Errorf("%s must have at most %g characters", name, most)
	}
	choices := tag.Get("enum")
	if choices == "" || slices.Contains(strings.Split(choices, ","), text) {
		return nil
	}
	var worded error // as the command line says it
	switch name {
	case "move_style":
		_, worded = notation.ParseStyle(text)
	case "pieces":
		_, worded = task.ParsePieces(text)
	case "metric":
		_, worded = task.ParseMetric(text)
	}
	return cmp.Or(worded, fmt.Errorf("%s must be one of %s, not %.40q", name, strings.ReplaceAll(choices, ",", ", "), text))
}
