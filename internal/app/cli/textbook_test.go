package cli

import (
	"encoding/csv"
	"encoding/xml"
	"strings"
	"testing"
)

const hardBoard = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"

func TestSolveWithATextbookSearch(t *testing.T) {
	got := run(t, "", "solve", "1,2,5,3,4,0,6,7,8", "--goal", "first", "--moves", "blank", "--algorithm", "bfs", "--json").exits(0).records()[0]
	for field, want := range map[string]any{"moves": "ULL", "expanded": 10.0, "nodes": 10.0, "optimal": true, "heuristic": nil, "move_order": "UDLR"} {
		if got[field] != want {
			t.Errorf("%s is %v, want %v", field, got[field], want)
		}
	}
	run(t, "", "solve", "724506831", "--heuristic", "pdb").exits(0).prints("20 moves, proven", "astar:pdb: ", "peak frontier")
	run(t, "", "solve", "724506831", "--algorithm", "greedy", "--json").exits(0).prints(`"optimal":false`, `"stopped":null`)
	run(t, "", "solve", "724506813", "--algorithm", "iddfs").exits(1).prints("Unsolvable")
	run(t, "", "solve", hardBoard, "--algorithm", "bfs", "--memory", "1MiB", "--json").exits(3).prints(`"stopped":"memory"`, `"length":null`)
	run(t, "", "solve", hardBoard, "--algorithm", "ida*", "--time", "10ms").exits(3).prints("out of time")
	run(t, "", "solve", "1230", "--algorithm", "bfs", "--heuristic", "pdb").exits(2).says("blind")
	run(t, "", "solve", "1230", "--algorithm", "dfs", "--optimal").exits(2).says("--optimal")
	run(t, "", "solve", "1230", "--algorithm", "magic").exits(2).says("bidirectional")
}

func TestMoveOrderIsReadAsTheMovesAre(t *testing.T) {
	// Six moves either way round.
	const b = "0 3/2 1"
	for _, style := range []string{"tile", "blank"} {
		for _, order := range []string{"UDLR", "LRUD"} {
			got := run(t, "", "solve", b, "--move-order", order, "--moves", style, "--algorithm", "bfs", "--json").exits(0).records()[0]
			if first := got["moves"].(string)[:1]; !strings.Contains(order[:2], first) || got["move_order"] != order {
				t.Errorf("%s %s: %v", style, order, got)
			}
		}
	}
}

func TestCompare(t *testing.T) {
	const boards = "id\tboard\n=1+1\t1 0 3/7 2 5/8 4 6\nb\t1 2 3/4 0 6/7 5 8\n"
	few := []string{"compare", "--algorithm", "bfs,astar", "--heuristic", "misplaced", "--heuristic", "walking"}
	run(t, "", "compare", "1 2/0 3").exits(0).prints("bidirectional", "astar:linear-conflict", "proven")
	run(t, boards, few...).exits(0).prints("2/2", "astar:walking", "by the length")
	if got := run(t, boards, append(few, "--json")...).exits(0).records(); len(got) != 6 || got[3]["expanded"] != 8.0 || got[0]["optimal_length"] != 7.0 {
		t.Errorf("%v", got)
	}
	rows, err := csv.NewReader(strings.NewReader(run(t, boards, append(few, "--format", "csv")...).exits(0).stdout)).ReadAll()
	if err != nil || len(rows) != 7 || rows[1][0] != "'=1+1" || rows[0][12] != "expanded" || rows[4][12] != "8" {
		t.Errorf("%v, %v", rows, err)
	}
	var plot struct {
		Lines []struct {
			Points []string `xml:"circle>title"`
		} `xml:"g"`
	}
	err = xml.Unmarshal([]byte(run(t, boards, append(few, "--format", "svg")...).exits(0).stdout), &plot)
	if err != nil || len(plot.Lines) != 3 || plot.Lines[0].Points[0] != "bfs at 2: 8" {
		t.Errorf("%v, %v", plot, err)
	}
	// The distance comes from the solver when no search proves it.
	run(t, "", "compare", "724506831", "--algorithm", "greedy", "--json").exits(0).prints(`"optimal":false,"optimal_length":20`)
	run(t, "", "compare", "724506813").exits(1).says("not searched")
	run(t, "", "compare", "724506831", "--algorithm", "bfs", "--memory", "100KiB").exits(3).prints("stopped: memory")
	run(t, "", "compare", "1230", "--algorithm", "bfs", "--heuristic", "pdb").exits(2).says("heuristic")
}

func TestTrace(t *testing.T) {
	run(t, "", "solve", twoAway, "--trace").exits(0).prints("1    0    2      2  1 2 3/4 0 6/7 5 8\n      2    1    1      2  1 2 3/4 5 6/7 0 8\n")
	run(t, "", "solve", "724506831", "--algorithm", "idastar", "--trace", "--limit", "5").exits(0).prints("Bound 14", "more, which --limit")
	for _, algorithm := range []string{"bfs", "iddfs", "bidirectional", "weighted-astar"} {
		got := run(t, "", "solve", "103725846", "--algorithm", algorithm, "--trace", "--json").exits(0).records()[0]
		if trace := got["trace"].([]any); float64(len(trace)) != got["expanded"] || trace[0].(map[string]any)["board"] != got["board"] {
			t.Errorf("%s: %v", algorithm, got)
		}
	}
}

func TestCompareGivesHAndTheBranchingFactor(t *testing.T) {
	// 6 nodes to the depth 2 are 2 + 2².
	hasFields(t, run(t, "", "compare", twoAway, "--heuristic", "manhattan", "--json").exits(0).records()[0], map[string]any{"start_h": 2.0, "branching_factor": 2.0})
	run(t, "", "compare", twoAway).exits(0).prints("Start h", "effective branching factor")
	hasFields(t, run(t, "", "solve", hardBoard, "--heuristic", "pdb", "--memory", "1MiB", "--json").exits(3).says("Manhattan").records()[0], map[string]any{"start_h": nil})
}

func TestEstimate(t *testing.T) {
	hasFields(t, run(t, "", "estimate", "087654321", "--json").exits(0).records()[0], map[string]any{"misplaced": 7.0, "manhattan": 20.0, "linear_conflict": 28.0})
	hasFields(t, run(t, "", "estimate", twoAway, "--json").exits(0).records()[0], map[string]any{"walking": 2.0, "pdb": 2.0})
	large := run(t, "", "scramble", "--size", "20x20", "--distance", "3").exits(0).stdout
	hasFields(t, run(t, large, "estimate", "--json").exits(0).records()[0], map[string]any{"linear_conflict": 3.0, "walking": nil, "pdb": nil})
	run(t, "", "estimate", twoAway, "--heuristic", "walking").exits(0).prints("\nwalking  2\n")
	run(t, "", "estimate", hardBoard, "--memory", "1MiB", "--json").exits(3).prints(`"pdb":null`)
}
