package cli

import "testing"

func TestCensus(t *testing.T) {
	run(t, "", "census", "--size", "3x3").exits(0).prints("goal last: 181,440 boards", "21.97 moves", "24  24,047  █████", "31       2  ▏")
	run(t, "", "census", "--goal", "1 2 3/8 0 4/7 6 5", "--json").exits(0).prints(`"states":"181440","max_depth":30`, ",148]}")
	run(t, "", "census", "--goal", "102345678", "--json").exits(0).prints(`"max_depth":31`)
	run(t, "", "census", "--goal", "1 0 2 3/", "--json").exits(0).prints(`"depths":[1,2,1]`)
}

func TestCensusRefuses(t *testing.T) {
	run(t, "", "census", "--size", "4x3", "--memory", "1MiB").exits(3).says("needs 57 MiB", "--memory")
	run(t, "", "census", "--size", "4x4").exits(3).says("2.4 TiB")
	run(t, "", "census", "--size", "1000").exits(3).says("more than 8.0 EiB")
	run(t, "", "census", "--goal", "snail").exits(2).says("--size")
	run(t, "", "census", "--size", "2x2", "--goal", "123456780").exits(2).says("differ in size")
}

func TestCensusDepthAndHardest(t *testing.T) {
	run(t, "", "census", "--size", "3x3", "--hardest", "5").exits(0).prints("2 of 2 at depth 31:\n", "8 6 7/2 5 4/3 0 1\n")
	run(t, "", "census", "--size", "4x4", "--depth", "4").exits(0).prints("41 boards can be solved in up to 4 moves")
	run(t, "", "census", "--size", "2x2", "--depth", "0", "--hardest", "3", "--json").exits(0).prints(`"depths":[1],"hardest":["1 2/3 0"]`)
	run(t, "", "census", "--size", "5x5", "--depth", "99", "--memory", "1MiB", "--json").exits(3).prints(`"depths":[1,2,4,10,26,`, `"stopped":"memory"`).says("--memory")
	run(t, "", "census", "--size", "3x3", "--depth", "-1").exits(2).says("from 0")
}

func TestCensusSearchesALargeSizeForHardBoards(t *testing.T) {
	plain := run(t, "", "census", "--size", "7x7", "--hardest", "1", "--time", "50ms").exits(0).prints("too many boards to count", "# needs ")
	run(t, plain.stdout, "check").exits(0)
	row := run(t, "", "census", "--size", "7x7", "--hardest", "1", "--time", "50ms", "--json").exits(0).records()[0]
	found := row["found"].([]any)[0].(map[string]any)
	if row["max_depth"] != found["lower_bound"] || row["stopped"] != "time" {
		t.Errorf("the record is %v", row)
	}
	run(t, "", "verify", found["board"].(string), found["moves"].(string), "--time", "1ms").exits(0)
}
