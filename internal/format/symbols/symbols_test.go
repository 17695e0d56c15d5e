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
		set, err := (Options{}).Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := set.Format(slices.Sorted(slices.Values(set.Symbols))); got != want {
			t.Errorf("%q sorts to %q, want %q", text, got, want)
		}
	}
}

func TestListsAndCycles(t *testing.T) {
	for text, want := range map[string]string{
		"[10, 2, 7]": "10, 2, 7", "(3,0,2)": "3,0,2", "{b, a}": "b, a", "[2 0\n 1]": "2 0 1", "[2. 0. 1.]": "2. 0. 1.", "[[2, 1]]": "2, 1",
		"p = np.array([2, 1], dtype=int8);": "2, 1", "[np.int64(2), np.int64(1)]": "2, 1", "['b c', \"a\"]": "b c, a", "'b' 'a'": "b a",
		"[10]": "10", "(312)": "312", `"CAB"`: "CAB", "(1,)": "1", "c(2,1)": "2,1", "[2;1;10]": "2 1 10", "['(', ')']": "(, )",
		"(1,2)(3,4,5)": "2,1,4,5,3", "(2 4) (5)": "1 4 3 2 5", "(12)(345)": "21453", "(0 2)()": "2 1 0", "(a c)(x b)": "c x a b",
		"4;1;3;2": "4;1;3;2", "10; 2; 7;": "10;2;7", "b | a": "b|a", "10-2-7": "10-2-7", "2;1\r\n4;3": "2;1;4;3",
		"(())": "(())", "()()": "()()", "( ) ( )": "( ) ( )", "it's": "it's", "R' U2": "R' U2", "(a": "(a",
	} {
		if set, err := (Options{}).Parse(text); err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := set.Format(set.Symbols); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}

func TestMarksPartSymbols(t *testing.T) {
	for text, want := range map[string]int{"4;1;3;2": 4, "a|b|c": 3, "10/2/7": 3, "3，1，2": 3, "x-ray": 5, "-1 -2": 2, "+ | &": 3, "a;": 2, ";;|": 3} {
		if set, err := (Options{}).Parse(text); err != nil || len(set.Symbols) != want {
			t.Errorf("%q has not %d symbols: %v, %v", text, want, set, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, text := range []string{"[1, 2", "[[1,2],[3,4]]", "(1,2),(3,4)", "(1,2)(2,3)", "(1,2)(3,999999)", "[0 1 ... 9]", "", " , ", "\xff", "a\x1bb", strings.Repeat("a", MaxSymbols+1), strings.Repeat("a ", MaxSymbols+1), "a " + strings.Repeat("a", MaxBytes)} {
		if _, err := (Options{}).Parse(text); err == nil {
			t.Errorf("%.20q was read", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("10, 2, -7.5")
	f.Add("BOOKKEEPER")
	f.Add("(1,2)(3 4)")
	f.Add("p = array(['a', 'b'])")
	f.Fuzz(func(t *testing.T, text string) {
		options := Options{Characters: len(text)%3 == 0, KeepOrder: len(text)%2 == 0}
		if set, err := options.Parse(text); err == nil {
			if again, err := set.Pick(text); err != nil || !slices.Equal(again, set.Symbols) {
				t.Errorf("%q is %v, and then %v (%v)", text, set.Symbols, again, err)
			}
		}
	})
}
