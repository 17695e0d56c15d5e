package cli

import "testing"

func TestImprove(t *testing.T) {
	const b = "1 2 3/4 0 6/7 5 8"
	run(t, "", "improve", b, "ULRL").exits(0).prints("2 moves, proven", "4 moves given; 2 saved", "(no move)", "no nearer to the goal: 3")
	run(t, "", "improve", b, "4 4 5 8", "--local", "--json").exits(0).
		prints(`"moves":"5 8"`, `"optimal":true`, `"stretches":[{"from":1,"to":2,"saved":2,"moves":"4 4","better":""}],"wasted":[1]`)
	run(t, "", "improve", b, "U", "--json").exits(1).prints(`"solves":false`).says("do not end at the goal")
	run(t, "", "improve", "1 2 3/4 5 6/0 7 8", "L2 R2 L R L2", "--metric", "multi", "--local", "--json").exits(0).
		prints(`"length":1`, `"metric":"multi"`, `"original_length":5,"saved":4`, `"wasted":null`)
	run(t, "", "improve", b).exits(2).says("no moves")
	const saved = "SAVEFILE:1:x\nPARAMS  :3:2x2\nDESC    :7:1,2,0,3\nNSTATES :1:2\nSTATEPOS:1:2\nMOVE    :4:M1,1\n"
	run(t, saved, "improve", "--json").exits(0).prints(`"board":"1 2/0 3"`, `"saved":0`)
	run(t, saved, "solve", "--json").exits(0).prints(`"board":"1 2/3 0"`)
}
