package cli

import "testing"

func TestSolveListsAll(t *testing.T) {
	const hardest = "8 6 7/2 5 4/3 0 1"
	run(t, "", "solve", hardest, "--all").exits(0).prints("40 shortest solutions in all")
	run(t, "", "solve", hardest, "--all", "--limit", "2").exits(0).prints("2 shortest solutions, cut by --limit")
	run(t, "", "solve", hardest, "--all", "--limit", "2", "--json").exits(0).prints(`"all_listed":false`, `"stopped":null`)
	run(t, "0 3/2 1\n1 2/3 0\n2 1/3 0\n", "solve", "--all", "--json", "--moves", "blank").exits(1).
		prints(`"solutions":["DRULDR","RDLURD"],"all_listed":true`, `"solutions":[""]`, `"solutions":[]`)
	run(t, "0 3/2 1\n1 2/0 3\n", "solve", "--all").exits(0).prints("2 shortest solutions in all, tile moves:\nULDRUL\nLURDLU\n")
	far := run(t, "", "scramble", "--size", "8x8", "--seed", "1", "--json").stdout
	run(t, far, "solve", "--all", "--time", "20ms", "--json").exits(3).prints(`"solutions":[],"all_listed":false`)
}

func TestSolveRefusesFlagsThatClash(t *testing.T) {
	run(t, "", "solve", "123405786", "--limit", "2").exits(2).says("--limit needs --all")
	run(t, "", "solve", "123405786", "--all", "--limit", "0").exits(2).says("--limit must be")
	run(t, "", "solve", "123405786", "--all", "--steps").exits(2).says("--all cannot be used with --steps")
	run(t, "", "solve", "123405786", "--metric", "multi", "--algorithm", "bfs").exits(2).says("--metric", "--algorithm")
	run(t, "", "solve", "123405786", "--metric", "single", "--algorithm", "bfs").exits(0)
	run(t, "", "solve", "123405786", "--metric", "quarter").exits(2).says("single and multi")
}

func TestMultiTileMetric(t *testing.T) {
	const b = "0 2 3/1 5 6/4 7 8"
	run(t, "", "solve", b, "--metric", "multi", "--steps").exits(0).prints("2 multi-tile moves, proven", "U2 L2\n", "2. LL (2 tiles slide left)")
	solved := run(t, "", "solve", b, "--metric", "multi", "--json").exits(0).prints(`"length":2,"lower_bound":2`, `"moves":"UULL"`, `"metric":"multi"`)
	run(t, solved.stdout, "verify", "--metric", "multi", "--json").exits(0).prints(`"length":2`, `"excess":0`, `"metric":"multi"`)
	run(t, "", "verify", b, "U2 L2 R L", "--metric", "multi").exits(0).prints("Solved in 4 multi-tile moves, 2 more", "U2 L2\n")
	run(t, "", "verify", b, "U3", "--metric", "multi", "--json").exits(1).prints(`"length":null`, `"illegal_at":3`, `"optimal_length":2`)
	run(t, "", "census", "--size", "3x3", "--metric", "multi", "--json").exits(0).prints(`"states":"181440","max_depth":24`)
}

func TestMultiTileTables(t *testing.T) {
	t.Setenv("TAQUIN_CACHE", t.TempDir())
	run(t, "", "tables", "build", "--size", "4x4", "--metric", "multi", "--memory", "4MiB").exits(0).prints("multi-4x4-row0-")
	run(t, "", "tables", "verify", "--size", "4x4", "--json").exits(0).prints(`"size":"4x4"`, "sound")
	run(t, "", "tables", "build", "--size", "4x4", "--metric", "multi", "--memory", "1KiB").exits(3)
	run(t, "", "tables", "build", "--size", "5x5", "--metric", "multi").exits(0).says("Nothing is stored")
}
