package puzzle_test

import (
	"slices"
	"strings"
	"testing"
)

func TestStatesAsPeopleSaveThem(t *testing.T) {
	p := read(example("magic-square.puzzle"))
	for _, text := range []string{
		`"2","1","3"` + "\n" + `"5","4","6"` + "\n" + `"7","8","9"`, "[[2 1 3]\n [5 4 6]\n [7 8 9]]", "2,1,3,\n,,,\n5,4,6,\n7,8,9,",
		"array([[2., 1., 3.],\n [5., 4., 6.],\n [7., 8., 9.]], dtype=float32)", "2.0 1.0 3.0 5.0 4.0 6.0 7.0 8.0 9.00",
		"+-+-+-+\n|2|1|3|\n+-+-+-+\n|5|4|6|\n|7|8|9|\n+-+-+-+", `{"State":[[2,1,3],[5,4,6],[7,8,9]]}`,
		"ID\tState\na\t2 1 3/5 4 6/7 8 9\n\t", "state,id\n\"2,1,3,5,4,6,7,8,9\",a", "state\n2,1,3,5,4,6,7,8,9",
	} {
		if got := scrambles(p, text); !slices.Equal(got, []string{"2 1 3/5 4 6/7 8 9"}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
	for text, want := range map[string]string{
		"2.5 1 3 5 4 6 7 8 9":           "line 1: wrong pieces",
		"id,state\na,2,1,3,5,4,6,7,8,9": "line 2: the row has more cells",
	} {
		if got := scrambles(p, text); len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestLabelsKeepTheirBrackets(t *testing.T) {
	p := read("puzzle 1\ncells a b c\nmove M (a b c)\ngoal [1] 1 1.0\n")
	if state, err := p.ParseState("1.0 [1] 1"); err != nil || p.FormatState(state) != "1.0 [1] 1" {
		t.Errorf("%q, %v", state, err)
	}
}
