package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTablesFromBuildToRemove(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TAQUIN_CACHE", dir)
	build := []string{"tables", "build", "--size", "4x4", "--memory", "16MiB", "--json"}
	built := run(t, "", build...).exits(0).records()
	if len(built) != 2 || built[0]["size"] != "4x4" || built[0]["status"] != "stored" {
		t.Fatalf("built %v", built)
	}
	run(t, "", "tables", "verify").exits(0).prints("sound", ": 2, ")

	path := filepath.Join(dir, built[0]["name"].(string)+".table")
	if err := os.Truncate(path, 5000); err != nil {
		t.Fatal(err)
	}
	run(t, "", "tables", "list").exits(0).prints("damaged")
	run(t, "", "tables", "verify", "--json").exits(1).prints(`"status":"damaged"`, `"status":"sound"`)
	run(t, "", build...).exits(0).says("warning", "damaged")
	run(t, "", "tables", "verify").exits(0)

	run(t, "", "tables", "remove", "--size", "5x5").exits(0).prints(": 0, ")
	run(t, "", "tables", "remove", "--size", "4x4").exits(0).prints("removed", ": 2, ")
	run(t, "", "tables", "list").exits(0).prints(": 0, ")
}

func TestTablesThatCannotBeBuilt(t *testing.T) {
	run(t, "", "tables", "build").exits(2).says("--size")
	run(t, "", "tables", "build", "--size", "5x5", "--memory", "10MiB").exits(3).says("need")
	run(t, "", "tables", "build", "--size", "9x9").exits(0).says("Nothing is stored")
	t.Setenv("TAQUIN_CACHE", filepath.Join(os.Args[0], "below-a-file"))
	run(t, "", "tables", "build", "--size", "4x4", "--memory", "16MiB").exits(2).says("cannot be stored")
}

func TestTablesKeepToTheCacheSize(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TAQUIN_CACHE", dir)
	t.Setenv("TAQUIN_CACHE_SIZE", "1MiB")
	foreign := filepath.Join(dir, "prices.table")
	if err := os.WriteFile(foreign, []byte("tea 3"), 0o600); err != nil {
		t.Fatal(err)
	}
	build := []string{"tables", "build", "--size", "4x4", "--memory", "16MiB"}
	run(t, "", build...).exits(2).says("capped at 1.0 MiB", "--cache-size")
	run(t, "", "tables", "list").exits(0).prints(": 0, 0 B (the cap is 1.0 MiB)")
	run(t, "", append(build, "--cache-size", "20MiB")...).exits(0).prints(": 2, ", "the cap is 20 MiB")
	run(t, "", "tables", "remove").exits(0).prints(": 2, ")
	if _, err := os.Stat(foreign); err != nil {
		t.Error(err)
	}
	t.Setenv("TAQUIN_CACHE_SIZE", "lots")
	run(t, "", "tables", "list").exits(2).says(`TAQUIN_CACHE_SIZE is "lots"`)
}
