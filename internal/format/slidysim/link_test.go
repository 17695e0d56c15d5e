package slidysim

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"net/url"
	"strings"
	"testing"
)

func pack(text string) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write([]byte(text)) // a buffer cannot fail
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func linkTo(list string) string {
	return "https://slidysim.github.io/replay?r=" + url.QueryEscape(pack(list))
}

func leaderboard(size, solve string) string { return `[{` + size + `},"` + pack(solve) + `",{},1]` }

func TestBothFormsAreRead(t *testing.T) {
	long := linkTo(leaderboard(`"width":3,"height":2`, "UL2;0.5;3;6.000"))
	unescaped, _ := url.PathUnescape(long)
	for _, line := range []string{long, unescaped, "<" + long + ">\r", `"` + long + `&x=1"`, long[len("https://"):], linkTo(`["UL2",6000,"0 2 3/1 4 5",[0,1,2]]`)} {
		r, err := Decode(line)
		if !IsLink(line) || err != nil || r.Size.String() != "3x2" || r.Moves != "UL2" {
			t.Errorf("%s: %v, %v", line, r, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	const size = `"width":3,"height":3`
	whole := linkTo(leaderboard(size, "UL;1"))
	for line, cause := range map[string]string{
		whole[:len(whole)-12]:                                 "cut short",
		linkTo(`[]`):                                          "lacks",
		linkTo(`["U",1,"1 1/2 0"]`):                           "in the replay link",
		linkTo(leaderboard(size, "U,L;1")):                    "several solves",
		linkTo(leaderboard(size, "-1;1")):                     "in place of moves",
		linkTo(leaderboard(`"width":101,"height":2`, "U")):    "100x100",
		linkTo(strings.Repeat(" ", MaxBytes+1)):               "4 MiB",
		linkTo(leaderboard(size, strings.Repeat("U", 5<<20))): "4 MiB",
	} {
		if _, err := Decode(line); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60s: %v, want %q", line, err, cause)
		}
	}
}

// FuzzDecode packs its input too, since a checksum stops nearly every changed link.
func FuzzDecode(f *testing.F) {
	f.Add(`["UL2",6000,"0 2 3/1 4 5"]`, "")
	f.Add(`"width":3,"height":2`, "UL2;0.5")
	f.Add(linkTo("[]"), "")
	f.Fuzz(func(t *testing.T, text, solve string) {
		for _, line := range []string{text, linkTo(text), linkTo(leaderboard(text, solve))} {
			r, err := Decode(line)
			if err == nil && (!IsLink(line) || r.Size.Cells() < 1 || r.Size.Cells() > MaxSide*MaxSide) {
				t.Errorf("%q gives %v", line, r)
			}
		}
	})
}
