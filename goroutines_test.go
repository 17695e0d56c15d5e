package taquin

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// bareGoroutines lists the files that start a goroutine themselves, with the reason. Each starts one, which runs no puzzle's code.
var bareGoroutines = map[string]string{
	"internal/app/cli/input.go":     "copies standard input",
	"internal/app/server/listen.go": "runs net/http's server",
	"internal/app/tui/tui.go":       "sends the clock's ticks",
	"internal/cluster/connect.go":   "dials the hub",
}

// A panic in a bare goroutine ends the process, with every other request or batch entry in it.
func TestGoroutinesStartInPackageBudget(t *testing.T) {
	found := map[string]int{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		path = filepath.ToSlash(path)
		if entry.Name() == "node_modules" || entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if entry.IsDir() || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || path == "internal/resource/budget/panic.go" {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			found[path] = countBareGoroutines(file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for path, reason := range bareGoroutines {
		if found[path] != 1 {
			t.Errorf("%s has %d bare goroutines, and is listed with one that %s", path, found[path], reason)
		}
		delete(found, path)
	}
	for path, count := range found {
		if count > 0 {
			t.Errorf("%s starts a goroutine: use Cores.Each, budget.Group or budget.Go", path)
		}
	}
}

// countBareGoroutines counts go statements, and calls of Go in a file that names another group than budget's.
func countBareGoroutines(file *ast.File) (count int) {
	calls, otherGroup := 0, false
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.GoStmt:
			count++
		case *ast.SelectorExpr:
			owner := ""
			if name, ok := node.X.(*ast.Ident); ok {
				owner = name.Name
			}
			otherGroup = otherGroup || node.Sel.Name == "WaitGroup" || owner == "errgroup"
			if node.Sel.Name == "Go" && owner != "budget" {
				calls++
			}
		}
	}
	if otherGroup {
		count += calls
	}
	return count
}
