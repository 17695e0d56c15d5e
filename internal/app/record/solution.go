// Package record holds what the front ends report: the JSON records, and the text for a person that several commands share.
// A record is often several structs, one after the other: see [Join]. Nil stands for not known or not proven.
package record

import (
	"bytes"
	"encoding/json"
	"math"
	"time"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// BoardHead begins the record of a sliding board, or of blocks.
type BoardHead struct {
	ID        any             `json:"id,omitempty"`
	Board     string          `json:"board"`
	Goal      string          `json:"goal"`
	Pieces    blocks.Pieces   `json:"pieces,omitempty" enum:"tiles,blocks,cars" doc:"Only for blocks, cars and several blanks."`
	Labels    notation.Labels `json:"labels,omitempty" doc:"What the input called each tile, by its number, if it had labels of its own."`
	MoveStyle notation.Style  `json:"move_style,omitempty" doc:"Blocks have none."`
	Metric    string          `json:"metric"`
	Solvable  *bool           `json:"solvable" doc:"null if a search of blocks ended before it could tell."`
}

// Outcome is the part of a record that tells what a search found.
type Outcome struct {
	Length      *int         `json:"length"`
	LowerBound  *int         `json:"lower_bound"`
	Optimal     bool         `json:"optimal"`
	Moves       string       `json:"moves"`
	Stopped     *search.Stop `json:"stopped"`
	Nodes       int64        `json:"nodes"`
	Seconds     float64      `json:"seconds"`
	Reason      string       `json:"reason,omitempty" doc:"Why there is no solution."`
	ErrorChance float64      `json:"error_chance,omitempty" doc:"Only if unsolvable rests on a random test: the chance that it is wrong."`

	ProofSeconds float64 `json:"proof_seconds,omitempty" doc:"About the time that the proof would still take, if the time limit stopped it."`

	Solutions []string  `json:"solutions,omitzero" doc:"Only with all."`
	AllListed *bool     `json:"all_listed,omitempty"`
	NextMoves *[]string `json:"next_moves,omitempty" doc:"Only with next, and then null unless it is proven."`
}

// NewOutcome returns the outcome of a search, without any moves.
func NewOutcome[M comparable](r *search.Result[M]) Outcome {
	o := Outcome{Optimal: r.Optimal, Nodes: r.Nodes, Seconds: float64(r.Elapsed/time.Microsecond) / 1e6, Reason: r.Reason, ErrorChance: r.ErrorChance}
	if r.Solvable || !r.Decided {
		o.LowerBound = &r.LowerBound
	}
	if r.Found {
		o.Length = new(r.Length())
	}
	if r.Stopped != search.NotStopped {
		o.Stopped, o.ProofSeconds = &r.Stopped, math.Ceil(r.ProofTime.Seconds()*1e3)/1e3
	}
	return o
}

// Losses is what improve adds to the record of a solution. Moves count from 1, in the metric.
type Losses struct {
	Solves         bool   `json:"solves"`
	OriginalLength int    `json:"original_length"`
	Saved          int    `json:"saved"`
	SavedLocally   int    `json:"saved_locally"`
	Stretches      []Loss `json:"stretches"`
	Wasted         []int  `json:"wasted"`
}

// Loss is a stretch of a solution with a shorter way.
type Loss struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Saved  int    `json:"saved"`
	Moves  string `json:"moves"`
	Better string `json:"better"`
}

// Score is the part of a record that judges someone's moves.
type Score struct {
	Solves        bool         `json:"solves"`
	Length        *int         `json:"length"`
	LowerBound    *int         `json:"lower_bound"`
	OptimalLength *int         `json:"optimal_length"`
	Excess        *int         `json:"excess"`
	Optimal       bool         `json:"optimal" doc:"The moves are proven to be a shortest solution."`
	Remaining     *int         `json:"remaining" doc:"The distance after the last legal move."`
	IllegalAt     *int         `json:"illegal_at" doc:"From 1; on a sliding board, in slides of one tile."`
	Stopped       *search.Stop `json:"stopped"`
	ErrorChance   float64      `json:"error_chance,omitempty"`
	Reason        string       `json:"reason,omitempty" doc:"Why the moves are no solution."`
	Extracted     *string      `json:"extracted,omitempty" doc:"With extract, the moves that were found."`
}

// Splits is what verify adds to its record for the stages of a solve. Moves count from 1, in the metric.
type Splits struct {
	Splits []Split `json:"splits,omitzero" doc:"Only with splits: the stages that the moves finish."`
}

// Split is one stage of a solve.
type Split struct {
	Name       string `json:"name"`
	From       int    `json:"from"`
	To         int    `json:"to" doc:"It is below from if the stage took no move."`
	Length     int    `json:"length"`
	Best       int    `json:"best" doc:"The fewest moves that were found for the stage, from the same board."`
	LowerBound int    `json:"lower_bound"`
	Moves      string `json:"moves"`
	Better     string `json:"better" doc:"The way in best moves."`
}

// Join returns one JSON object with the fields of all the structs. It passes over nil pointers.
func Join(parts ...any) ([]byte, error) {
	const usualBytes = 192
	var text bytes.Buffer
	text.Grow(usualBytes)
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, part := range parts {
		start := text.Len()
		if err := encoder.Encode(part); err != nil {
			return nil, err
		}
		if text.Bytes()[start+1] != '"' { // null, or no fields
			text.Truncate(start)
			continue
		}
		text.Bytes()[start] = ','
		text.Truncate(text.Len() - len("}\n"))
	}
	text.WriteByte('}')
	text.Bytes()[0] = '{'
	return text.Bytes(), nil
}
