package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPermAnswers(t *testing.T) {
	for line, want := range map[string]string{
		"rank 246351":                                             "189",
		"rank BOOKKEEPER --json":                                  `{"permutation":"BOOKKEEPER","rank":"10742"}`,
		"rank [1, 2, 3]":                                          "0",
		"rank (3, 0, 2, 1)":                                       "19",
		"rank (2,3)() --of [1,2,3,4]":                             "2",
		"unrank 1 --of ['x','y','z']":                             "x,z,y",
		"info (1,2)(3,4,5) --json":                                `{"permutation":"2,1,4,5,3","parity":"odd","inversions":3,"digits":[1,0,1,1,0],"cycles":["1,2","3,4,5"],"inverse":"2,1,5,3,4"}`,
		"rank DB --of ABCDE --combination --json":                 `{"permutation":"BD","rank":"5"}`,
		"unrank 10 --of ABCDE --take 2 --combination --one-based": "DE",
		"rank BOOKKEEPER --one-based":                             "10743",
		"list --of AB --one-based --count 1 --json":               `{"permutation":"AB","rank":"1"}`,
		"rank 10 2 7":                                             "4",
		"rank 876543210 --even":                                   "181439",
		"rank DB --of ABCDE":                                      "13",
		"rank 10 --of 10,2,7":                                     "2",
		"unrank 4231 --of 12345678":                               "17834265",
		"unrank 4 --of 2,10,7":                                    "10,2,7",
		"unrank 1 --of ABC --even":                                "BCA",
		"unrank 13 --of ABCDE --take 2":                           "DB",
		"count --of MISSISSIPPI --take 4":                         "176",
		"list --of ABA":                                           "AAB\nABA\nBAA",
		"list --of AB --from 1 --json":                            `{"permutation":"BA","rank":"1"}`,
		"list --of ABCD --even --count 2":                         "ABCD\nACDB",
		"info 2314 --json":                                        `{"permutation":"2314","parity":"even","inversions":2,"digits":[1,1,0,0],"cycles":["123"],"inverse":"3124"}`,
		"rank ZYXWVUTSRQPONMLKJIHGFEDCBA":                         "403291461126605635583999999",
	} {
		if got := run(t, "", strings.Fields("perm "+line)...).exits(0).stdout; got != want+"\n" {
			t.Errorf("%s: %q, want %q", line, got, want)
		}
	}
	run(t, "", "perm", "rank", "246351", "--explain").exits(0).prints("weight", "= 189\n")
	run(t, "", "perm", "unrank", "10742", "--of", "BEEEKKOOPR", "--explain").exits(0).prints("skipped", "\nBOOKKEEPER\n")
}

func TestPermFromFiles(t *testing.T) {
	run(t, "\xff\xfeB\x00A\x00\r\x00\n\x00", "perm", "rank", "-").exits(0).prints("1\n")
	path := filepath.Join(t.TempDir(), "symbols")
	if err := os.WriteFile(path, []byte("10\r\n2\r\n7\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, "5\n", "perm", "unrank", "-", "--of-file", path).exits(0).prints("10 7 2\n")
}

func TestPermRefuses(t *testing.T) {
	for line, cause := range map[string]string{
		"rank 21 --even":                "is odd",
		"rank AAB --even":               "A appears more than once",
		"rank AB --of ABC --even":       "all 3 symbols",
		"rank AX --of ABC":              `"X" is not one of the symbols`,
		"rank AA --of ABC":              "A appears more often",
		"unrank 6 --of ABC":             "from 0 to 5",
		"unrank 0 --of ABC --one-based": "from 1 to the count, 6",
		"rank AB --combination":         "--of",
		"unrank 1.5 --of ABC":           "not a whole number",
		"unrank 1":                      "--of",
		"count --of ABC --take 4":       "4 of 3",
		"info AAB":                      "distinct",
		"nonsense":                      "unknown command",
	} {
		run(t, "", strings.Fields("perm "+line)...).exits(2).says(cause)
	}
}

func TestPermSaysWhatItAssumed(t *testing.T) {
	routes := allRoutes(t)
	for _, c := range []struct{ args, request, want, note string }{
		{"rank|4;1;3;2", `"perm":"4;1;3;2"`, "19", ""},
		{"rank|b ab", `"perm":"b ab"`, "1", "characters"},
		{"rank|b ab|--characters", `"perm":"b ab","characters":true`, "6", ""}, // 3 begin with the space, and 3 with a
		{"rank|mid,low,high|--of|low,mid,high", `"perm":"mid,low,high","of":"low,mid,high"`, "5", "keep"},
		{"rank|mid,low,high|--of|low,mid,high|--keep-order", `"perm":"mid,low,high","of":"low,mid,high","keep_order":true`, "2", ""},
		{"unrank|1|--of|CBA", `"rank":1,"of":"CBA"`, "ACB", "keep"},
		{"unrank|1|--of|C A|--keep-order|--characters", `"rank":1,"of":"C A","keep_order":true,"characters":true`, "CA ", ""},
		{"list|--of|BA|--from|1", `"of":"BA","from":1`, "BA", "keep"},
		{"count|--of|to be", `"of":"to be"`, "2", "characters"},
		{"count|--of|to be|--characters", `"of":"to be","characters":true`, "120", ""},
		{"info|AB|--of|BA|--keep-order", `"perm":"AB","of":"BA","keep_order":true`, "odd", ""},
	} {
		args := strings.Split(c.args, "|")
		got := run(t, "", append([]string{"perm"}, args...)...).exits(0).prints(c.want + "\n").says(c.note)
		answer, problem := askRoute(t.Context(), routes["perm/"+args[0]], "{"+c.request+"}")
		notes, _ := answer["notes"].([]any)
		if problem != nil || !strings.Contains(fmt.Sprint(answer), ":"+c.want) || !strings.Contains(fmt.Sprint(notes), c.note) {
			t.Errorf("%s: %v, %v", c.request, answer, problem)
		}
		if c.note == "" && (got.stderr != "" || notes != nil) {
			t.Errorf("%s has the notes %q and %v", c.args, got.stderr, notes)
		}
	}
	run(t, "", "perm", "rank", "BA", "--keep-order").exits(2).says("--of")
	run(t, "", "perm", "info", "BA", "--of", "ABC").exits(2).says("each of the 3")
}
