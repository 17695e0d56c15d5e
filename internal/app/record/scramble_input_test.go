package record

import (
	"fmt"
	"testing"
)

func FuzzParseRange(f *testing.F) {
	for _, seed := range []string{"40", "20-30", "1..2", "9999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := ParseRange(text)
		if err != nil {
			return
		}
		if again, err := ParseRange(fmt.Sprint(r.Min, "-", r.Max)); err != nil || *again != *r || r.Min < 0 {
			t.Errorf("%q gives %v, and then %v, %v", text, r, again, err)
		}
	})
}
