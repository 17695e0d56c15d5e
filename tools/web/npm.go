package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/app/api"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

// exported are the routes that the package has a function for. That of puzzle/solve is puzzleSolve.
var exported = []string{"solve", "check", "verify", "scramble", "puzzle/solve", "puzzle/info", "puzzle/scramble"}

func (s *sources) buildPackage(version string) tree {
	files := maps.Clone(s.engine)
	files["package.json"] = bytes.Replace(files["package.json"], []byte(`"0.0.0"`), []byte(strconv.Quote(version)), 1)
	files["index.d.ts"] = append(slices.Clone(files["index.d.ts"]), declarations()...)
	files["LICENSE"], files[noticesFile] = s.licence, s.notices
	return files
}

// declarations returns the functions and their objects in TypeScript. They are written
// from the routes' own structs, as the OpenAPI document is, so that they cannot drift.
func declarations() (text string) {
	config := solve.Config{NoCache: true}
	service := api.New(config, nil)
	defer service.Close()
	for _, route := range append(service.Routes(), api.NewPuzzles(config, nil).Routes()...) {
		if !slices.Contains(exported, route.Name) {
			continue
		}
		title := ""
		for part := range strings.SplitSeq(route.Name, "/") {
			title += strings.ToUpper(part[:1]) + part[1:]
		}
		text += fmt.Sprintf("\n/** %s. */\nexport function %s(request: %[3]sRequest, options?: Options | AbortSignal): Promise<%[3]sResult>;\n", route.Summary, route.Name[:1]+title[1:], title)
		text += fmt.Sprintf("\nexport interface %sRequest %s\n", title, typeScript(route.Request))
		text += fmt.Sprintf("\nexport interface %sResult %s\n", title, typeScript(route.Answer))
	}
	return text
}

// named are the types whose JSON does not follow from their kind.
var named = map[reflect.Type]string{
	reflect.TypeFor[api.Written]():     "Board",
	reflect.TypeFor[api.Scalar]():      "string | number | bigint",
	reflect.TypeFor[notation.Style]():  "MoveStyle",
	reflect.TypeFor[json.RawMessage](): "unknown",
	reflect.TypeFor[any]():             "unknown",
}

func typeScript(t reflect.Type) string {
	if name, ok := named[t]; ok {
		return name
	}
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	case reflect.Pointer:
		return typeScript(t.Elem()) + " | null"
	case reflect.Slice:
		return "Array<" + typeScript(t.Elem()) + ">"
	case reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{typeScript(t.Elem())}, t.Len()), ", ") + "]"
	case reflect.Struct:
		members := ""
		for _, field := range reflect.VisibleFields(t) {
			members += member(field)
		}
		return "{" + strings.ReplaceAll(members, "\n", "\n  ") + "\n}"
	}
	return "number"
}

func member(field reflect.StructField) (text string) {
	name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
	if name == "" || name == "-" {
		return ""
	}
	if doc := field.Tag.Get("doc"); doc != "" {
		text = "\n/** " + doc + " */"
	}
	if strings.Contains(options, "omit") {
		name += "?"
	}
	kind := typeScript(field.Type)
	if choices := field.Tag.Get("enum"); choices != "" {
		kind = `"` + strings.ReplaceAll(choices, ",", `" | "`) + `"`
	}
	return text + "\n" + name + ": " + kind + ";"
}
