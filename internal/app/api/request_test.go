package api

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/task"
)

func TestTheUsualFormIsReadAsAnyOther(t *testing.T) {
	random, usual := rand.New(rand.NewPCG(1, 2)), 0
	shuffled := func() Written {
		size, _ := board.NewSize(1+random.IntN(4), 2+random.IntN(3))
		b, _ := board.New(size, random.Perm(size.Cells()))
		return Written(b.String())
	}
	for range 5000 {
		goals := []Written{"", "last", "first", "snail", shuffled(), shuffled(), "1 2/? ?", "A B/C _", "1 2/3 4", "[1,2,3,0]", "0 1 2 3 4 5", "1 1/2 0"}
		p := Puzzle{Board: shuffled(), Target: Target{Goal: goals[random.IntN(len(goals))]}}
		options, _ := p.options()
		got, ok := p.usual(options)
		if !ok {
			continue
		}
		usual++
		read, err := p.anyForm(t.Context(), options)
		want, _ := read.Position.(task.Board)
		if err != nil || !reflect.DeepEqual(got, want.Entry) {
			t.Fatalf("%+v gives %+v, want %+v, %v", p, got, want.Entry, err)
		}
	}
	if usual < 1000 {
		t.Errorf("only %d boards have the usual form", usual)
	}
}
