package table

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/general/coord"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/sweep"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

const (
	namePrefix = "puzzle-"
	// checkedPlaces is the size of the sample that Check tests.
	checkedPlaces = 2000
)

// IsName reports whether a stored table's name is that of a [Pattern] or a [Folded].
func IsName(name string) bool {
	matched, _ := regexp.MatchString("^"+namePrefix+"[0-9a-f]{32}$", name) // the expression is sound
	return matched
}

// description is all that a pattern is made from. It is stored after the entries, as JSON and then its length in 4 bytes.
type description struct {
	Cells              []model.Cell
	Moves              []group.Perm
	Palette            model.Palette
	Goals              []model.Goal
	Keep               []int
	Root               []group.Point // already blurred, which blurring again does not change
	NoOrbits, NoParity bool
}

// foldedDescription is the same for a folded table.
type foldedDescription struct {
	Cells   []model.Cell
	Moves   []group.Perm
	Palette model.Palette
	Goals   []model.Goal
	Fold    coord.Pattern
}

func nameOf(description any) string {
	return fmt.Sprintf("%s%x", namePrefix, xxh3.HashString128(fmt.Sprint(description)).Bytes())
}

func (p Pattern) description() description {
	return description{p.plan.Cells, p.plan.Moves, p.problem.Palette, p.problem.Goals, p.keep, p.plan.Root, p.plan.Off.NoOrbits, p.plan.Off.NoParity}
}

func trailerOf(description any) []byte {
	text, _ := json.Marshal(description) // it holds only numbers
	return binary.LittleEndian.AppendUint32(text, uint32(len(text)))
}

var (
	errWrongName = fmt.Errorf("%w: it does not describe the puzzle of its name", tablefile.ErrDamaged)
	errWrongSize = fmt.Errorf("%w: its size is not that of its puzzle", tablefile.ErrDamaged)
)

// open reads a stored table by the description at its end.
func open(ctx context.Context, name string, stored []byte, memory int64) (checker, error) {
	end := len(stored) - 4
	if end < 0 || int64(binary.LittleEndian.Uint32(stored[end:])) > int64(end) {
		return checker{}, errWrongName
	}
	body := stored[:end-int(binary.LittleEndian.Uint32(stored[end:]))]
	describes := func(d any) bool { return json.Unmarshal(stored[len(body):end], d) == nil }
	var plain description
	var folded foldedDescription
	switch {
	case describes(&plain) && nameOf(plain) == name:
		return plain.open(ctx, body, memory)
	case describes(&folded) && nameOf(folded) == name:
		return folded.open(ctx, body, memory)
	}
	return checker{}, errWrongName
}

func (d description) open(ctx context.Context, entries []byte, memory int64) (checker, error) {
	problem := &model.Problem{Model: model.New(d.Cells, d.Moves), Palette: d.Palette, Goals: d.Goals}
	p := NewPattern(problem, d.Keep, d.Root, model.Reductions{NoOrbits: d.NoOrbits, NoParity: d.NoParity})
	space, err := p.plan.Build(ctx, nil, memory)
	if err != nil {
		return checker{}, err
	}
	t := p.table(space)
	if len(entries) != t.entryBytes() {
		return checker{}, errWrongSize
	}
	t.Entries = entries
	isGoal := func(place index.Place) bool {
		state := t.State(place)
		return slices.ContainsFunc(problem.Goals, func(goal model.Goal) bool {
			for point, colour := range goal.Colours {
				if state[point] != t.blur[colour] && !goal.IsFree(point) {
					return false
				}
			}
			return true
		})
	}
	return checker{t, sweep.Goals(space, problem, p.blur, func() error { return budget.Poll(ctx) }), isGoal}, nil
}

// open also lists the classes again, and compares the stored ones.
func (d foldedDescription) open(ctx context.Context, body []byte, memory int64) (checker, error) {
	f := Folded{Problem: &model.Problem{Model: model.New(d.Cells, d.Moves), Palette: d.Palette, Goals: d.Goals}, Choice: coord.Choice{Pattern: d.Fold}}
	poll := func() error { return budget.Poll(ctx) }
	t, err := f.table(poll)
	if err != nil {
		return checker{}, err
	}
	t.Blocks = len(body) / t.blockBytes()
	most := int(float64(memory) / coord.ClassBytes(t.Moves))
	classes, err := f.Outer.Classes(f.Problem, f.Symmetries, min(t.Blocks, most), most, poll)
	if err != nil {
		return checker{}, err
	}
	if len(body) != len(classes.Values)*t.blockBytes() {
		return checker{}, errWrongSize
	}
	t.lay(body)
	same := slices.Equal(t.Folding.outers, classes.Values)
	for i, link := range t.AllLinks {
		same = same && link == t.linkOf(classes, i)
	}
	if !same {
		return checker{}, fmt.Errorf("%w: its links are not those of its puzzle", tablefile.ErrDamaged)
	}
	goals := t.Folding.goals()
	return checker{t, slices.Values(goals), func(place index.Place) bool { return slices.Contains(goals, place) }}, nil
}

// Check tests a stored table's goals, and a sample of its other entries against their neighbours, within so much memory.
func Check(ctx context.Context, name string, stored []byte, memory int64) error {
	c, err := open(ctx, name, stored, memory)
	if errors.Is(err, index.ErrTooBig) {
		return fmt.Errorf("%w: its index is too large", tablecache.ErrMemory)
	} else if err != nil {
		return err
	}
	for goal := range c.goals {
		if c.entry(goal) != 1 {
			return fmt.Errorf("%w: a goal is not at distance 0", tablefile.ErrDamaged)
		}
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for i := 0; i < checkedPlaces && budget.Poll(ctx) == nil; i++ {
		if !c.sound(index.Place{Block: uint32(rng.IntN(c.Blocks)), Inner: uint32(rng.IntN(c.Block))}) {
			return fmt.Errorf("%w: its distances contradict each other", tablefile.ErrDamaged)
		}
	}
	return ctx.Err()
}

// checker reads a table without trusting it.
type checker struct {
	*Table
	goals  iter.Seq[index.Place]
	isGoal func(index.Place) bool
}

func (c checker) neighbours(place index.Place) []index.Place {
	links, places := make([]index.Link, c.Moves), make([]index.Place, c.Moves)
	c.Links(place.Block, links)
	for move, link := range links {
		places[move] = c.Follow(place, link)
	}
	return places
}

// descend follows the entries down from a place, and returns the number of steps, or −1 unless they end at a goal.
func (c checker) descend(place index.Place) int {
	// A wrong table may lead round in a circle. That is noticed when the walk meets the place that it last noted.
	for steps, noted := 0, place; ; steps++ {
		nearer := 1 + (c.entry(place)+1)%3
		if c.Wide {
			nearer = c.entry(place) - 1
		}
		next := c.neighbours(place)
		at := slices.IndexFunc(next, func(next index.Place) bool { return nearer > 0 && c.entry(next) == nearer })
		if at < 0 && c.isGoal(place) {
			return steps
		} else if at < 0 || next[at] == noted {
			return -1
		} else if place = next[at]; steps&(steps+1) == 0 {
			noted = place
		}
	}
}

// sound reports whether a place's entry leads to a goal, and no neighbour is more than one step nearer.
func (c checker) sound(place index.Place) bool {
	entry, next := c.entry(place), c.neighbours(place)
	switch {
	case entry == 0: // moves can be undone by repeating them, so no neighbour reaches a goal either
		return !c.isGoal(place) && !slices.ContainsFunc(next, func(next index.Place) bool { return c.entry(next) != 0 })
	case c.Wide:
		return !slices.ContainsFunc(next, func(next index.Place) bool { return c.entry(next) < max(1, entry-1) }) && (entry > Far || c.descend(place) == entry-1)
	}
	distance := c.descend(place)
	return distance >= 0 && !slices.ContainsFunc(next, func(next index.Place) bool {
		other := c.descend(next)
		return c.entry(next) == 0 || other < max(0, distance-1) || other > distance+1
	})
}
