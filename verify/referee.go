package verify

// This file makes the moves of an answer, and checks all that it says of them.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// referee knows what is true of one kind of puzzle.
type referee interface {
	// play makes the one move that fits a step, or else returns why it cannot.
	play(s step) (fault string)
	// shows reports whether a drawing is of the present state.
	shows(drawn []string) bool
	// tells reports whether a telling is true of the moves that were made, from start on. There are enough of them.
	tells(t telling, start int) bool
}

// follow makes an answer's moves up to the first illegal one, and describes the first drawing or telling that is false.
func (a *answer) follow(r referee) (illegal *notation.MoveError, untrue string) {
	made, asides := 0, a.asides
	for _, s := range a.steps {
		for n := range s.times {
			var fault string
			if s.garbled != "" {
				fault = fmt.Sprintf("%.60q cannot be read as a move", s.garbled)
			} else {
				fault = r.play(s.repeat(n))
			}
			if fault != "" {
				return &notation.MoveError{Index: made, Length: a.length, Reason: fault}, untrue
			}
			made++
		}
		for ; len(asides) > 0 && asides[0].at <= made; asides = asides[1:] {
			if drawn := asides[0].drawing; drawn != nil && untrue == "" && !r.shows(drawn) {
				untrue = fmt.Sprintf("the board is not as drawn after move %d", made)
			}
		}
	}
	return nil, cmp.Or(untrue, a.falseTelling(r))
}

// falseTelling describes the first telling that is not of the answer's moves, if there is one.
func (a *answer) falseTelling(r referee) string {
	for _, t := range a.tellings {
		isFrom := func(start int) bool { return start >= 0 && start+t.length <= a.length && r.tells(t, start) }
		switch {
		case t.whole && (t.length != a.length || !isFrom(0)):
			return "the answer offers other moves as well"
		case !t.whole && !isFrom(t.end-t.length) && (!t.loose || !isFrom(0)):
			return fmt.Sprintf("what is said after move %d is not true of the moves", t.end)
		}
	}
	return ""
}

// falseTotal describes a count of the moves that is not their length, if there is one. A count between moves, or in an item, may be of only some.
func (a *answer) falseTotal(length int) string {
	for _, said := range a.asides {
		if said.total == nil {
			continue
		}
		ofItem := said.has(inItem) && *said.total == a.steps[len(a.steps)-1].times
		ofAll := said.at == 0 || said.at == a.length && !ofItem
		if ofAll && *said.total != length {
			return fmt.Sprintf("the answer counts its moves as %d, not %d", *said.total, length)
		}
	}
	return ""
}

// nameReferee is the referee of a puzzle whose moves have names.
type nameReferee[S any, M comparable] struct {
	kind.Kind[S, M]
	names   []string        // of the moves that were made
	among   map[string]bool // the same, as a set
	state   S               // after the first moves:
	applied int             // so many
}

// replay returns what [ExtractSteps] does.
func (r *nameReferee[S, M]) replay(a *answer) (moves string, err error) {
	start := r.state
	illegal, untrue := a.follow(r)
	moves = strings.Join(r.names, " ")
	if illegal != nil {
		return moves, illegal
	}
	steps, err := r.ParseMoves(start, moves)
	if err != nil {
		return moves, nil //nolint:nilerr // the caller meets this error when it reads the moves
	}
	if a.falseTotal(a.length) != "" { // the moves may be counted as they are written, or as the metric does
		untrue = cmp.Or(untrue, a.falseTotal(search.Length(r.Metric(), steps)))
	}
	if untrue != "" {
		return moves, &notation.MoveError{Index: a.length, Length: a.length, Reason: untrue}
	}
	return moves, nil
}

func (r *nameReferee[S, M]) play(s step) (fault string) {
	r.names = append(r.names, s.name)
	r.among[s.name] = true
	return ""
}

func (r *nameReferee[S, M]) shows(drawn []string) bool {
	steps, err := r.ParseMoves(r.state, strings.Join(r.names[r.applied:], " "))
	if err == nil {
		r.state, err = r.Apply(r.state, steps...)
	}
	r.applied = len(r.names)
	return err == nil && drawn[0] == r.Format(r.state)
}

// tells also lets a loose telling name any one of the moves.
func (r *nameReferee[S, M]) tells(t telling, start int) bool {
	var told []string
	for _, s := range t.steps {
		told = append(told, slices.Repeat([]string{s.name}, s.times)...)
	}
	return slices.Equal(told, r.names[start:start+t.length]) || t.loose && t.length == 1 && r.among[told[0]]
}

// reading settles what an answer leaves open. One reading must hold for the whole answer.
type reading struct {
	convention  notation.Style // Tile or Blank
	origin      int            // the number of the first row, column and cell
	columnFirst bool
}

func (a *answer) readings(style notation.Style) (all []reading) {
	conventions := []notation.Style{a.convention(style)}
	if style != notation.Tile && style != notation.Blank && conventions[0] == notation.Tile {
		conventions = append(conventions, notation.Blank)
	}
	for _, c := range conventions {
		all = append(all, reading{c, 0, false}, reading{c, 1, false}, reading{c, 0, true}, reading{c, 1, true})
	}
	return all
}

// slide is a move that was made, or could be.
type slide struct {
	move           board.Move
	tile, from, to int
}

// boardReferee is the referee of a sliding board, under one reading.
type boardReferee struct {
	AnswerOptions
	reading
	size   board.Size
	tiles  []int
	blank  int
	slides []slide
}

func (r *boardReferee) replay(a *answer, b, goal board.Board) (replay Replay, err error) {
	replay = Replay{Board: b, Goal: goal, Style: r.convention}
	replay.Illegal, replay.Untrue = a.follow(r)
	for _, made := range r.slides {
		replay.Moves = append(replay.Moves, made.move)
	}
	if replay.Illegal == nil {
		replay.Untrue = cmp.Or(replay.Untrue, a.falseTotal(search.Length(r.Metric, replay.Moves)))
	}
	replay.End, err = b.Apply(replay.Moves...)
	replay.Solves = replay.Illegal == nil && replay.Untrue == "" && replay.End.Meets(goal)
	return replay, err
}

// repeat returns what a step says of the nth of its moves: it starts with the first, and ends with the last.
func (s step) repeat(n int) step {
	if s.times > 1 && s.places != nil {
		s.places = slices.DeleteFunc(slices.Clone(s.places), func(p place) bool {
			return p.when == before && n > 0 || p.when != before && n < s.times-1
		})
	}
	return s
}

func (r *boardReferee) play(s step) (fault string) {
	var fitting []slide
	for m := range board.Down + 1 {
		if from, ok := r.size.Step(r.blank, m); ok && r.tiles[from] != board.Wall {
			candidate := slide{move: m, tile: r.tiles[from], from: from, to: r.blank}
			if r.fits(s, candidate, moverOf(r.convention)) {
				fitting = append(fitting, candidate)
			}
		}
	}
	if len(fitting) > 1 {
		return "more than one move fits what is said"
	}
	if len(fitting) == 0 {
		return r.misfit(s)
	}
	made := fitting[0]
	r.tiles[made.to], r.tiles[made.from], r.blank = made.tile, 0, made.from
	r.slides = append(r.slides, made)
	return ""
}

// misfit says why no move fits a step.
func (r *boardReferee) misfit(s step) string {
	name := s.tile
	if at := slices.IndexFunc(r.tiles, func(tile int) bool { return r.Labels.Names(s.tile, tile) }); at >= 0 {
		name = strconv.Itoa(r.tiles[at]) // reasons have numbers, as those of Play do
	} else if s.tile != "" && len(r.Labels) > 1 {
		return fmt.Sprintf("no tile is called %.20q", s.tile)
	}
	byBlank := cmp.Or(s.mover, moverOf(r.convention)) == theBlank
	switch {
	case s.places != nil || s.side != nil:
		return "no move fits the cells that are named"
	case !s.hasDirection:
		return fmt.Sprintf("tile %.20s is not next to the blank", name)
	case byBlank && s.tile != "":
		return fmt.Sprintf("the blank cannot move %v to tile %.20s", s.direction, name)
	case byBlank:
		return fmt.Sprintf("the blank cannot move %v", s.direction)
	case s.tile != "":
		return fmt.Sprintf("tile %.20s cannot slide %v", name, s.direction)
	}
	return fmt.Sprintf("no tile can slide %v", s.direction)
}

// fits reports whether all that a step says is true of a slide. What it says of nothing in particular, it says of byDefault.
func (r *boardReferee) fits(s step, made slide, byDefault mover) bool {
	who, way := cmp.Or(s.mover, byDefault), made.move
	if who == theBlank {
		way = way.Reverse()
	}
	if s.garbled != "" || s.hasDirection && s.direction != way || s.side != nil && *s.side != made.move || s.tile != "" && !r.Labels.Names(s.tile, made.tile) {
		return false
	}
	for _, p := range s.places {
		start, end := made.from, made.to
		if cmp.Or(p.of, who) == theBlank {
			start, end = end, start
		}
		atStart, atEnd := p.when != after && r.isAt(p, start), p.when != before && r.isAt(p, end)
		if !atStart && !atEnd {
			return false
		}
	}
	return true
}

func (r *boardReferee) isAt(p place, cell int) bool {
	if p.isPair && r.columnFirst {
		p.row, p.column = p.column, p.row
	}
	onLine := func(said, line, lines int) bool {
		switch said {
		case unstated:
			return true
		case firstLine:
			return line == 0
		case innerLine:
			return line > 0 && line < lines-1
		case lastLine:
			return line == lines-1
		}
		return said == line+r.origin
	}
	width := r.size.Width()
	return onLine(p.row, cell/width, r.size.Height()) && onLine(p.column, cell%width, width) && onLine(p.index, cell, r.size.Cells())
}

// shows reports whether a drawing has the tiles in their order. It may leave out the blank, and has no walls.
func (r *boardReferee) shows(drawn []string) bool {
	hasBlank := slices.Contains(drawn, "0")
	for _, tile := range r.tiles {
		label := r.Labels.Label(tile)
		if label == "." {
			label = "0"
		}
		if tile == board.Wall || label == "0" && !hasBlank {
			continue
		}
		if len(drawn) == 0 || drawn[0] != label {
			return false
		}
		drawn = drawn[1:]
	}
	return len(drawn) == 0
}

// tells lets the bare directions of a telling be in either convention.
func (r *boardReferee) tells(t telling, start int) bool {
	return slices.ContainsFunc([]mover{theTile, theBlank}, func(byDefault mover) bool {
		slides := r.slides[start:]
		for _, s := range t.steps {
			for n := range s.times {
				if !r.fits(s.repeat(n), slides[n], byDefault) {
					return false
				}
			}
			byDefault, slides = cmp.Or(s.mover, byDefault), slides[s.times:]
		}
		return true
	})
}
