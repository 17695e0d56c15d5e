package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"testing"
)

var sample = State{
	Bound: 3, Solution: []int{0, 1, 3, 2, 0}, Length: 5, Open: []Path{{3, 1, 1}, {}, {2}},
	Done: 0.25, Spent: 1e9, Last: 2e8, Before: 3e7, Width: 4096,
}

// wideSample has steps beyond a sliding board's four, and a length that is not its number of steps.
var wideSample = State{Bound: 3, Solution: []int{0, 0, 300, 7, 7}, Length: 4, Open: []Path{{17, 1, 1}, {}, {2}}, Done: 0.5, Width: 16}

const sampleProblem = "board 1 2 3/4 5 6/7 0 8\ngoal 1 2 3/4 5 6/7 8 0\nmetric single"

func sampleKey(testing.TB) Key { return NewKey(sampleProblem, "automaton 1") }

func seal(data []byte) []byte {
	sum := sha256.Sum256(data)
	return append(slices.Clip(data), sum[:]...)
}

// The fixtures must never be written again: they pin the format, the key and the file's name.
func TestFormat1StillOpens(t *testing.T) {
	got, err := NewFolder("testdata").Load(sampleKey(t))
	if err != nil || !reflect.DeepEqual(got, sample) {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestFormat2StillOpens(t *testing.T) {
	key := NewKey("a puzzle", "first shortest 1")
	got, err := NewFolder("testdata").Load(key)
	if err != nil || !reflect.DeepEqual(got, wideSample) {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestSingleTileProofsAreWrittenInFormat1(t *testing.T) {
	if stored, err := os.ReadFile(NewFolder("testdata").Path(sampleKey(t))); err != nil || !bytes.Equal(stored, Encode(sampleKey(t), sample)) {
		t.Errorf("the bytes differ: %v", err)
	}
}

// A reader of format 1 would take reversed units for forward ones, so it must be unable to read them.
func TestReversedUnitsAreWrittenInFormat2(t *testing.T) {
	reversed := sample
	reversed.Reversed = true
	data := Encode(sampleKey(t), reversed)
	if got, err := Decode(sampleKey(t), data); err != nil || !reflect.DeepEqual(got, reversed) || data[len(magic)] != 2 {
		t.Errorf("%+v in format %d, %v", got, data[len(magic)], err)
	}
}

func TestOnlyWholeCheckpointsOfTheSameProofAreTrusted(t *testing.T) {
	key := sampleKey(t)
	data := Encode(key, sample)
	for i := range data {
		changed := slices.Clone(data)
		changed[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{changed, data[:i], append(slices.Clip(data), byte(i))} {
			if _, err := Decode(key, damaged); !errors.Is(err, ErrDamaged) {
				t.Fatalf("byte %d: %v", i, err)
			}
		}
	}
	for _, other := range []Key{NewKey(sampleProblem+" ", "automaton 1"), NewKey(sampleProblem, "no undo 1")} {
		if _, err := Decode(other, data); !errors.Is(err, ErrOther) {
			t.Error(err)
		}
	}
}

func TestFolder(t *testing.T) {
	f, key, finished := NewFolder(t.TempDir()+"/new"), sampleKey(t), Key{1}
	if err := errors.Join(f.Save(key, sample), f.Save(finished, State{Bound: 5, Solution: sample.Solution, Length: 5}), f.RemoveFinished()); err != nil {
		t.Fatal(err)
	}
	if _, err := f.Load(finished); !errors.Is(err, fs.ErrNotExist) || f.Unfinished() != 1 {
		t.Errorf("%v, %d unfinished", err, f.Unfinished())
	}
	if got, err := f.Load(key); err != nil || !reflect.DeepEqual(got, sample) {
		t.Errorf("%+v, %v", got, err)
	}

	if err := os.WriteFile(f.Path(key), seal([]byte(magic+"\x03\x00\x00\x00anything")), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := f.Load(key)
	if _, kept := os.Stat(f.Path(key) + ".newer"); !errors.Is(err, ErrNewer) || kept != nil {
		t.Errorf("a later format: %v, %v", err, kept)
	}
}

// The input is sealed first, or else the hash would turn everything away.
func FuzzDecode(f *testing.F) {
	key := sampleKey(f)
	data := Encode(key, sample)
	f.Add(data[:len(data)-sha256.Size])
	data = Encode(key, wideSample)
	f.Add(data[:len(data)-sha256.Size])
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := Decode(key, seal(data)); err == nil {
			if again, err := Decode(key, Encode(key, s)); err != nil || !reflect.DeepEqual(again, s) {
				t.Errorf("%+v became %+v, %v", s, again, err)
			}
		}
	})
}
