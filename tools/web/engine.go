package main

import (
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

const (
	module  = "github.com/taquin/taquin"
	program = module + "/internal/app/wasm"

	noticesFile    = "THIRD-PARTY-LICENSES.txt"
	noticesHeading = "The engine of taquin includes the following software.\n"
)

// notInlined are packages that no search spends its time in. Compiling them without inlining makes the download smaller.
// The runtime is among them, since the searches' inner loops do not allocate.
var notInlined = []string{
	"bufio", "bytes", "encoding/csv", "encoding/json", "fmt", "internal/strconv", "math/big", "os", "reflect", "regexp/...", "strconv",
	"log/...", "runtime", "strings", "syscall", "time", "github.com/dustin/...", "golang.org/x/...",
	module + "/notation", module + "/internal/format/...", module + "/internal/app/...", module + "/internal/teach/compare", module + "/internal/teach/explain",
	module + "/internal/general/format", module + "/internal/general/spec", module + "/puzzle",
	module + "/internal/play/...", module + "/verify", module + "/internal/search/checkpoint", module + "/internal/resource/tablecache",
	module + "/render", module + "/internal/convert", module + "/improve", "compress/...", "encoding/xml", "image/...", "github.com/rivo/...",
	module + "/solve", module + "/internal/slide/engine", module + "/internal/general/engine", module + "/internal/teach/textbook",
	module + "/blocks", module + "/kind", module + "/scramble", module + "/internal/deal", module + "/internal/search/anytime",
	module + "/internal/resource/tablefile", module + "/internal/resource/memo", "crypto/...", "context", "text/...",
}

// compileProgram returns a program's WebAssembly, optimised.
func compileProgram(path, tags string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "taquin-web")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	output := filepath.Join(scratch, "engine.wasm")
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-tags=" + tags, "-o", output}
	for _, pattern := range notInlined {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	if _, err := goCommand(append(args, path)...); err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(output)
	if err != nil {
		return nil, err
	}
	return optimise(wasm)
}

// optimise makes the linker's module smaller and faster.
func optimise(module []byte) ([]byte, error) {
	optimised := slices.Clone(module[:headerBytes])
	for id, body := range sections(module) {
		switch id {
		case codeSection:
			body = shortenAllJumps(body)
		case dataSection:
			memory := readMemory(body)
			if version.Lang(runtime.Version()) == strippedRelease {
				if err := stripSymbols(memory); err != nil {
					return nil, err
				}
			}
			body = writeMemory(memory)
		}
		optimised = append(append(optimised, id), sized(body)...)
	}
	return optimised, nil
}

// compile adds the programs and Go's loader to the engine's files, and gathers the licences of all that is linked.
func (s *sources) compile() error {
	for name, tag := range map[string]string{"engine": "", "sliding": "slidingonly", "puzzles": "puzzlesonly"} {
		wasm, err := compileProgram(program, "svgonly,"+tag)
		if err != nil {
			return err
		}
		// Many hosts do not compress WebAssembly, and some unpack a file whose name ends in .gz.
		s.engine[name+".bin"] = pack(wasm)
		if name == "sliding" {
			s.engine["sliding.wasm"] = wasm
		}
	}
	goroot, err := goCommand("env", "GOROOT")
	if err != nil {
		return err
	}
	if s.engine["wasm_exec.js"], err = os.ReadFile(filepath.Join(goroot, "lib/wasm/wasm_exec.js")); err != nil {
		return err
	}
	delete(s.engine, "wasm_exec.d.ts")
	s.notices, err = notices(goroot)
	return err
}

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

// notices returns the licences of Go and of each module in the program.
func notices(goroot string) ([]byte, error) {
	list, err := goCommand("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.SplitSeq("Go\t"+goroot+"\n"+list, "\n")))
	text := []byte(noticesHeading)
	for _, line := range modules {
		name, dir, _ := strings.Cut(line, "\t")
		entries, err := os.ReadDir(dir)
		entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return e.IsDir() || !licenceFile.MatchString(e.Name()) })
		if len(entries) == 0 {
			return nil, errors.Join(fmt.Errorf("%s has no licence in %s", name, dir), err)
		}
		for _, entry := range entries {
			licence, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n==== %s: %s ====\n\n%s", name, entry.Name(), licence)
		}
	}
	return text, nil
}
