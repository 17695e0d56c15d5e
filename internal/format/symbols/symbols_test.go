package symbols

import (
	"slices"
	"strings"
	"testing"
)

func TestOrderAndStyle(t *testing.T) {
	for text, want := range map[string]string{
		"BOOK": "BKOO", "10 2 7": "2 7 10", "10,2,-7.5": "-7.5,2,10", "b, 10, 2": "10, 2, b", "010 9": "9 010",
		"\ufeff3\r\n1\r\n": "1 3", "312\n": "123", "ze\u0301a": "ae\u0301z",
		"100000000000000000000 99999999999999999999": "99999999999999999999 100000000000000000000",
	} {
		set, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := set.Format(slices.Sorted(slices.Values(set.Symbols))); got != want {
			t.Errorf("%q sorts to %q, want %q", text, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, text := range []string{"", " , ", "\xff", "a\x1bb", strings.Repeat("a", MaxSymbols+1), strings.Repeat("a ", MaxSymbols+1), "a " + strings.Repeat("a", MaxBytes)} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%.20q was read", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("10, 2, -7.5")
	f.Add("BOOKKEEPER")
	f.Fuzz(func(t *testing.T, text string) {
		if set, err := Parse(text); err == nil {
			if again, err := set.Pick(text); err != nil || !slices.Equal(again, set.Symbols) {
				t.Errorf("%q is %v, and then %v (%v)", text, set.Symbols, again, err)
			}
		}
	})
}
