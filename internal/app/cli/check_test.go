package cli

import "testing"

func TestCheck(t *testing.T) {
	run(t, "", "check", "1 2 3/4 0 6/7 5 8").exits(0).prints("Goal (last)", "Solvable. ")
	run(t, "", "check", "123456870").exits(1).prints("Unsolvable. ", "tiles 7 and 8")
	run(t, "", "check", "283164705").exits(1).says("--goal snail")
	run(t, "", "check", "283164705", "--goal", "snail", "--explain").exits(0).prints("Method 1", "11 inversions", "Method 2")
	run(t, "", "check", "2 1/3 0", "--json").exits(1).prints(`"board_partition":"green","goal_partition":"blue","swap":[1,2]}`)
	run(t, "", "check", "2 3 1 0/", "--json").exits(1).prints("2 comes before 1", `"board_partition":null,"goal_partition":null,"swap":null}`)
}

func TestCheckBatch(t *testing.T) {
	const input = "id\tboard\na\t1 2/3 0\nb\t1 1/3 0\nc\t2 1/3 0\n"
	run(t, input, "check").exits(2).prints("c: goal last. Unsolvable.").says("line 3")
	records := run(t, input, "check", "--json").exits(2).records()
	if len(records) != 3 || records[0]["solvable"] != true || records[1]["error"] == nil || records[2]["id"] != "c" {
		t.Errorf("%v", records)
	}
}
