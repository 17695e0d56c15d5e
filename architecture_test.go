package taquin

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/taquin/taquin/"

// layers lists the groups of docs/architecture.md from the bottom up. A package
// imports only from its own group and from lower layers. A group is one or more folders.
var layers = [][]string{
	{"perm board internal/cellgraph internal/enum internal/lazy internal/opaque", "internal/resource"},
	{"internal/search search", "internal/format notation", "render"},
	{"internal/slide", "internal/general", "kind internal/deal"},
	{"solve scramble census", "puzzle", "blocks internal/convert", "internal/inventory", "internal/testkit"},
	{"internal/play verify improve", "internal/teach textbook", "internal/cluster"},
	{"internal/app"},
	{"cmd", "tools", "examples"},
}

func within(name, folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }

// groupOf returns the group and layer of the deepest folder that holds a package. The layer is −1 if there is none.
func groupOf(name string) (group string, layer int) {
	deepest, layer := "", -1
	for at, groups := range layers {
		for _, folders := range groups {
			for folder := range strings.FieldsSeq(folders) {
				if within(name, folder) && len(folder) > len(deepest) {
					deepest, group, layer = folder, folders, at
				}
			}
		}
	}
	return group, layer
}

// listed returns what go list gives for a field of each package below the root.
func listed(t *testing.T, field string) map[string][]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		if name, ok := strings.CutPrefix(fields[0], module); ok && !strings.Contains(name, "node_modules") {
			packages[name] = fields[1:]
		}
	}
	return packages
}

func TestImportsPointDown(t *testing.T) {
	for name, imports := range listed(t, "Imports") {
		group, layer := groupOf(name)
		if layer < 0 {
			t.Errorf("%s is in no group", name)
		}
		for _, path := range imports {
			other, ours := strings.CutPrefix(path, module)
			if theirGroup, theirLayer := groupOf(other); ours && theirGroup != group && theirLayer >= layer {
				t.Errorf("%s imports %s, which is not below it", name, other)
			}
		}
	}
}

func TestPublicPackagesBringNoServerOrTerminalLibrary(t *testing.T) {
	private, heavy := regexp.MustCompile(`(^|/)(internal|cmd|tools)/`), regexp.MustCompile(`^net/http$|^testing$|nats|charm\.land|charmbracelet|huma/|cobra|progressbar`)
	for name, dependencies := range listed(t, "Deps") {
		for _, path := range dependencies {
			if !private.MatchString(name) && heavy.MatchString(path) {
				t.Errorf("%s depends on %s", name, path)
			}
		}
	}
}

func TestPuzzleBringsNoSlidingEngine(t *testing.T) {
	for _, path := range listed(t, "Deps")["puzzle"] {
		if group, _ := groupOf(strings.TrimPrefix(path, module)); group == "internal/slide" {
			t.Errorf("puzzle depends on %s", path)
		}
	}
}

func TestFrontEndsImportNoEngineInternals(t *testing.T) {
	internals := regexp.MustCompile(`/internal/(search|general|slide)/`)
	for name, imports := range listed(t, "Imports") {
		for _, path := range imports {
			if within(name, "internal/app") && internals.MatchString(path) {
				t.Errorf("%s imports %s", name, path)
			}
		}
	}
}

func TestPublicDeclarationsShowNoInternalType(t *testing.T) {
	private := regexp.MustCompile(`(^|/)(internal|cmd|tools|examples)/`)
	for name, files := range listed(t, "GoFiles") {
		if private.MatchString(name) {
			continue
		}
		for _, file := range files {
			positions := token.NewFileSet()
			parsed, err := parser.ParseFile(positions, filepath.Join(name, file), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for _, use := range internalTypes(parsed) {
				t.Errorf("%v: go doc shows %v.%v", positions.Position(use.Pos()), use.X, use.Sel)
			}
		}
	}
}

// internalTypes returns the names from internal packages in a file's exported declarations.
// The value of a variable or constant, such as an error that internal packages share, is not a type.
func internalTypes(file *ast.File) (uses []*ast.SelectorExpr) {
	var internal []string
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		if !strings.HasPrefix(imported, module+"internal/") {
			continue
		}
		if spec.Name != nil {
			imported = spec.Name.Name
		}
		internal = append(internal, filepath.Base(imported))
	}
	ast.FileExports(file)
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			node.Body = nil
			return node.Recv == nil || isExportedType(node.Recv.List[0].Type)
		case *ast.ValueSpec:
			node.Values = slices.DeleteFunc(node.Values, func(value ast.Expr) bool {
				_, hasType := value.(*ast.CompositeLit)
				return !hasType
			})
		case *ast.SelectorExpr:
			if from, ok := node.X.(*ast.Ident); ok && slices.Contains(internal, from.Name) {
				uses = append(uses, node)
			}
		}
		return true
	})
	return uses
}

func isExportedType(receiver ast.Expr) bool {
	return token.IsExported(strings.TrimPrefix(types.ExprString(receiver), "*"))
}

func TestInternalTypesAreFound(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "", `package p
		import "`+module+`internal/x"
		type A = x.Alias
		type B struct { x.Embedded; Field []x.Field; hidden x.No }
		func (B) Method(x.Parameter) { x.No() }
		func (*b) Method(x.No)
		var ErrShared, V = x.ErrNo, x.Literal{}`, 0)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, use := range internalTypes(file) {
		names = append(names, use.Sel.Name)
	}
	if got := strings.Join(names, " "); got != "Alias Embedded Field Parameter Literal" {
		t.Error(got)
	}
}
