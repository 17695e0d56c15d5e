// Command web builds the static site into DIR/site and the npm package into DIR/npm,
// with the engine compiled to WebAssembly. It needs only Go, and runs inside the repository.
//
//	go run ./tools/web [-version 1.2.3] DIR
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
)

// tree is the files of a folder, by their paths with slashes.
type tree map[string][]byte

func main() {
	version := flag.String("version", "0.0.0", "the npm package's version")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/web [-version 1.2.3] DIR")
		os.Exit(2)
	}
	if err := build(flag.Arg(0), *version); err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func build(dir, version string) error {
	src, err := readSources()
	if err != nil {
		return err
	}
	if err := src.compile(); err != nil {
		return err
	}
	site, err := src.buildSite()
	if err != nil {
		return err
	}
	if err := site.write(filepath.Join(dir, "site")); err != nil {
		return err
	}
	if err := src.buildPackage(version).write(filepath.Join(dir, "npm")); err != nil {
		return err
	}
	_, err = fmt.Printf("The site is in %s (%.2f MB), and the package in %s\n", filepath.Join(dir, "site"), float64(site.size())/1e6, filepath.Join(dir, "npm"))
	return err
}

// sources is what the site and the package are made of.
type sources struct {
	page, site, engine tree
	licence, notices   []byte
}

func readSources() (*sources, error) {
	root, err := goCommand("list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return nil, err
	}
	s := new(sources)
	var faults [4]error
	s.page, faults[0] = readTree(filepath.Join(root, "internal/app/server/web"))
	s.site, faults[1] = readTree(filepath.Join(root, "internal/app/wasm/site"))
	s.engine, faults[2] = readTree(filepath.Join(root, "internal/app/wasm/engine"))
	s.licence, faults[3] = os.ReadFile(filepath.Join(root, "LICENSE"))
	return s, errors.Join(faults[:]...)
}

// goCommand runs the go command for WebAssembly, and returns its output.
func goCommand(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

func readTree(dir string) (tree, error) {
	files, folder := tree{}, os.DirFS(dir)
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
}

func (t tree) size() (bytes int) {
	for _, content := range t {
		bytes += len(content)
	}
	return bytes
}

// write replaces an earlier build, which it knows by its notices, and no other folder.
func (t tree) write(dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		if old, _ := os.ReadFile(filepath.Join(dir, noticesFile)); !strings.HasPrefix(string(old), noticesHeading) {
			return fmt.Errorf("%s is not empty, and is no earlier build", dir)
		} else if err := os.RemoveAll(dir); err != nil {
			return err
		}
	}
	files := fstest.MapFS{}
	for name, content := range t {
		files[name] = &fstest.MapFile{Data: content}
	}
	return os.CopyFS(dir, files)
}
