package verify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// AnswerOptions says how to read an answer in prose. The zero value suits most.
type AnswerOptions struct {
	// Style is the convention for a direction that does not say what moves. If it is empty, it is chosen as by [Play].
	Style notation.Style
	// Labels is what the answer calls the tiles.
	Labels notation.Labels
	// Metric is how the answer counts, if it says how many moves it has.
	Metric search.Metric
}

// PlayAnswer finds the final answer in prose, such as a language model's reply, and replays it.
// It also returns the moves that it found, in the replay's style.
//
// The answer solves the board only if all that it says of its moves is true: each tile, direction,
// cell and count, and each board that it draws. docs/researchers.md has the rules.
func PlayAnswer(b, goal board.Board, prose string, options AnswerOptions) (best Replay, moves string, err error) {
	if _, err := Play(b, goal, "", options.Style); err != nil {
		return Replay{}, "", err
	}
	a, err := findAnswer(prose, options.Style, options.Labels)
	if err != nil {
		return Replay{}, "", err
	}
	if options.Style == notation.Numbers && !a.namesTiles() {
		a = new(answer)
	}
	for i, how := range a.readings(options.Style) {
		r := replayer{AnswerOptions: options, reading: how, size: b.Size(), tiles: b.Tiles(), blank: b.Blank()}
		replay, err := r.replay(a, b, goal)
		if err != nil {
			return Replay{}, "", err
		}
		if i == 0 || replay.Solves || len(replay.Moves) > len(best.Moves) {
			best = replay
		}
		if best.Solves {
			break
		}
	}
	onlyTiles := len(a.steps) > 0 && !slices.ContainsFunc(a.steps, func(s step) bool { return s.tile == "" }) &&
		slices.ContainsFunc(a.steps, func(s step) bool { return !s.hasDirection })
	if options.Style == notation.Numbers || options.Style == "" && onlyTiles {
		best.Style = notation.Numbers
	}
	moves = a.written(best.Style)
	if moves == "" {
		moves, _ = best.Style.Format(b, best.Moves) // identical tiles have no list of numbers
	}
	return best, moves, nil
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

// replayer follows an answer across a board, under one reading.
type replayer struct {
	AnswerOptions
	reading
	size   board.Size
	tiles  []int
	blank  int
	slides []slide
}

func (r *replayer) replay(a *answer, b, goal board.Board) (replay Replay, err error) {
	replay = Replay{Board: b, Goal: goal, Style: r.convention}
	asides := a.asides
	for _, s := range a.steps {
		for n := 0; n < s.times && replay.Illegal == nil; n++ {
			if fault := r.play(s.repeat(n)); fault != "" {
				replay.Illegal = &notation.MoveError{Index: len(r.slides), Length: a.length, Reason: fault}
			}
		}
		for ; len(asides) > 0 && asides[0].at <= len(r.slides); asides = asides[1:] {
			if drawn := asides[0].drawing; drawn != nil && !r.shows(drawn, r.tiles) && replay.Untrue == "" {
				replay.Untrue = fmt.Sprintf("the board is not as drawn after move %d", len(r.slides))
			}
		}
	}
	for _, made := range r.slides {
		replay.Moves = append(replay.Moves, made.move)
	}
	if replay.Illegal == nil {
		replay.Untrue = cmp.Or(replay.Untrue, r.falseTelling(a), a.falseTotal(search.Length(r.Metric, replay.Moves)))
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

// play makes the one move that fits a step, or else returns why it cannot.
func (r *replayer) play(s step) (fault string) {
	if s.garbled != "" {
		return fmt.Sprintf("%.60q cannot be read as a move", s.garbled)
	}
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
func (r *replayer) misfit(s step) string {
	name := s.tile
	if tile := slices.Index(r.Labels, s.tile); tile > 0 {
		name = fmt.Sprint(tile) // reasons have numbers, as those of Play do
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
func (r *replayer) fits(s step, made slide, byDefault mover) bool {
	who, way := cmp.Or(s.mover, byDefault), made.move
	if who == theBlank {
		way = way.Reverse()
	}
	if s.garbled != "" || s.hasDirection && s.direction != way || s.side != nil && *s.side != made.move || s.tile != "" && s.tile != r.Labels.Label(made.tile) {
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

func (r *replayer) isAt(p place, cell int) bool {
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
func (r *replayer) shows(drawn []string, tiles []int) bool {
	hasBlank := slices.Contains(drawn, "0")
	for _, tile := range tiles {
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

// falseTelling describes the first telling that is not of the moves that were made, if there is one.
func (r *replayer) falseTelling(a *answer) string {
	for _, t := range a.tellings {
		if fault := t.fault(len(r.slides), func(start int) bool { return r.tells(t, start) }); fault != "" {
			return fault
		}
	}
	return ""
}

// tells reports whether a telling is true of the slides from start on. Its bare directions may be in either convention.
func (r *replayer) tells(t telling, start int) bool {
	if start < 0 || start+t.length > len(r.slides) {
		return false
	}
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
