package main

import (
	"bytes"
	"encoding"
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

func (s *sources) buildPackage(version string) tree {
	files := maps.Clone(s.engine)
	delete(files, "engine.bin")
	files["package.json"] = bytes.Replace(files["package.json"], []byte(`"0.0.0"`), []byte(strconv.Quote(version)), 1)
	code, types := functions(routes())
	files["index.js"], files["index.d.ts"] = []byte(code), append(slices.Clone(files["index.d.ts"]), types...)
	files["LICENSE"], files[noticesFile] = s.licence, s.notices
	return files
}

func routes() []api.Route {
	config := solve.Config{NoCache: true}
	service, puzzles := api.New(config, nil), api.NewPuzzles(config, nil)
	defer service.Close()
	defer puzzles.Close()
	return append(service.Routes(), puzzles.Routes()...)
}

// functions returns a function for each route, in JavaScript, and their declarations in TypeScript. That of puzzle/solve
// is puzzleSolve. The types are written from the routes' own structs, as the OpenAPI document is, so that they cannot drift.
func functions(routes []api.Route) (code, types string) {
	code = "import { caller } from \"./caller.js\";\n\nexport { TaquinError } from \"./client.js\";\n\n"
	for _, route := range routes {
		title := ""
		for part := range strings.SplitSeq(route.Name, "/") {
			title += strings.ToUpper(part[:1]) + part[1:]
		}
		name, request, options := route.Name[:1]+title[1:], "request", "Options"
		if route.Request.NumField() == 0 {
			request += "?"
		}
		if route.Streams {
			options = "StreamOptions<" + title + "Result>"
		}
		code += fmt.Sprintf("export const %s = caller(%q);\n", name, route.Name)
		types += fmt.Sprintf("\n/** %s. */\nexport function %s(%s: %sRequest, options?: %s | AbortSignal): Promise<%[4]sResult>;\n", route.Summary, name, request, title, options)
		types += fmt.Sprintf("\nexport interface %sRequest %s\n", title, typeScript(route.Request))
		types += fmt.Sprintf("\nexport interface %sResult %s\n", title, typeScript(route.Answer))
	}
	return code, types
}

// named are the types whose JSON does not follow from their kind.
var named = map[reflect.Type]string{
	reflect.TypeFor[api.Written]():     "Board",
	reflect.TypeFor[api.Pieces]():      "string | object",
	reflect.TypeFor[api.Scalar]():      "string | number | bigint",
	reflect.TypeFor[notation.Style]():  "MoveStyle",
	reflect.TypeFor[json.RawMessage](): "unknown",
	reflect.TypeFor[any]():             "unknown",
}

func typeScript(t reflect.Type) string {
	if name, ok := named[t]; ok {
		return name
	}
	if t.Kind() != reflect.Pointer && t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return "string"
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
	case reflect.Map:
		return "Record<string, " + typeScript(t.Elem()) + ">"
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
