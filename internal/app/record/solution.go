// Package record turns a search's result into what the front ends report:
// the JSON record of a solution, and advice on the goal.
package record

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/teach/compare"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// Solution is the JSON record of one solved board. Nil stands for not known.
type Solution struct {
	ID         any            `json:"id,omitempty"`
	Board      string         `json:"board"`
	Goal       string         `json:"goal"`
	Solvable   bool           `json:"solvable"`
	Length     *int           `json:"length"`
	LowerBound *int           `json:"lower_bound"`
	Optimal    bool           `json:"optimal"`
	Moves      string         `json:"moves"`
	MoveStyle  notation.Style `json:"move_style"`
	Metric     string         `json:"metric"`
	Stopped    *search.Stop   `json:"stopped"`
	Nodes      int64          `json:"nodes"`
	Seconds    float64        `json:"seconds"`
	Reason     string         `json:"reason,omitempty"` // why the board is unsolvable
	// ProofSeconds estimates the time that the proof would still take. It is there only if the time limit stopped it.
	ProofSeconds float64 `json:"proof_seconds,omitempty"`
	// Solutions and AllListed are there only if every shortest solution was asked for.
	Solutions []string `json:"solutions,omitzero"`
	AllListed *bool    `json:"all_listed,omitempty"`
	// NextMoves is there only if it was asked for, and then null unless it is proven.
	NextMoves *[]string `json:"next_moves,omitempty"`
}

// Search is a board with what was found for it.
type Search struct {
	ID          any
	Board, Goal board.Board
	Labels      notation.Labels // for plain output; JSON has numbers
	Style       notation.Style
	Result      solve.Result
	// Lists and Next tell whether every shortest solution was asked for, and every best first move.
	Lists, Next bool
	// Statistics and Losses, if set, add their fields to the JSON record.
	Statistics *compare.Statistics
	Losses     *Losses
	// Trace, unless it is nil, adds the first expansions of a textbook search.
	Trace []Expansion
}

// Record returns the search's record.
func (s *Search) Record() (Solution, error) {
	record, err := s.withoutMoves()
	if err == nil {
		record.Moves, err = s.Style.Format(s.Board, s.Result.Moves)
	}
	return record, err
}

func (s *Search) withoutMoves() (Solution, error) {
	r := &s.Result
	record := Solution{
		ID: s.ID, Board: s.Board.String(), Goal: s.Goal.String(), Solvable: r.Solvable, Optimal: r.Optimal,
		MoveStyle: s.Style, Metric: string(r.Metric), Nodes: r.Nodes, Seconds: float64(r.Elapsed/time.Microsecond) / 1e6,
	}
	var err error
	if s.Lists {
		record.AllListed = new(r.AllListed)
		if record.Solutions, err = s.FormatEach(r.Solutions); err != nil {
			return record, err
		}
	}
	if s.Next {
		if record.NextMoves = new([]string); r.NextMoves != nil {
			if *record.NextMoves, err = s.FormatEach(r.NextMoves); err != nil {
				return record, err
			}
		}
	}
	if !r.Solvable {
		verdict, err := board.Check(s.Board, s.Goal)
		record.Reason = verdict.Reason
		return record, err
	}
	record.LowerBound = new(r.LowerBound)
	if r.Found {
		record.Length = new(r.Length())
	}
	if r.Stopped != search.NotStopped {
		record.Stopped, record.ProofSeconds = new(r.Stopped), math.Ceil(r.ProofTime.Seconds()*1e3)/1e3
	}
	return record, nil
}

// FormatEach writes sequences of moves that all start from the board.
func (s *Search) FormatEach(sequences [][]board.Move) (texts []string, err error) {
	texts = make([]string, len(sequences))
	for i := 0; i < len(texts) && err == nil; i++ {
		texts[i], err = s.Style.Format(s.Board, sequences[i])
	}
	return texts, err
}

// WriteJSON writes the record as a line of JSON. The moves, which may be
// hundreds of millions, go straight to w; they hold nothing that needs escaping.
func (s *Search) WriteJSON(w io.Writer) error {
	record, err := s.withoutMoves()
	if err != nil {
		return err
	}
	record.Moves = "\x00" // marks their place; only the id, which comes earlier, can hold the same
	text, err := json.Marshal(struct {
		*Solution
		*compare.Statistics
		*Losses
		Trace []Expansion `json:"trace,omitzero"`
	}{&record, s.Statistics, s.Losses, s.Trace})
	if err != nil {
		return err
	}
	mark := []byte(`\u0000`)
	gap := bytes.LastIndex(text, mark)
	if _, err := w.Write(text[:gap]); err != nil {
		return err
	}
	if err := s.Style.Write(w, s.Board, s.Result.Moves); err != nil {
		return err
	}
	_, err = w.Write(append(text[gap+len(mark):], '\n'))
	return err
}
