package cluster

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/search"
)

// MaxCells is the size of the largest board that is sent to workers. Its
// solution fits the default limit of a NATS message, 1 MiB, whatever its shape.
const MaxCells = 400

// maxTaskBytes is the most that a task may take: the default limit of a NATS message.
const maxTaskBytes = 1 << 20

// task is some units of one iteration or, if it has none, a whole state.
type task struct {
	Protocol string `json:"protocol"`
	problem
	State string `json:"state"`
	limits

	Units    [][]byte           `json:"units,omitempty"`
	Pruning  checkpoint.Pruning `json:"pruning,omitempty"`
	Bound    int                `json:"bound,omitempty"`
	Forecast float64            `json:"forecast,omitempty"`
	Route    *proof.Route       `json:"route,omitempty"`
}

// limits are the [search.Options] of a whole state.
type limits struct {
	Time       time.Duration `json:"time,omitempty"` // 0 means no limit
	Known      string        `json:"known,omitempty"`
	LowerBound int           `json:"lower_bound,omitempty"`
	MaxLength  int           `json:"max_length,omitempty"`
	Fix        []string      `json:"fix,omitempty"`
	Explain    bool          `json:"explain,omitempty"`
}

// answer is a task's outcome, in the field that suits it.
type answer struct {
	Units *unitsOutcome `json:"units,omitempty"`
	Whole *wholeOutcome `json:"whole,omitempty"`
	Error string        `json:"error,omitempty"`
}

// unitsOutcome is a [proof.Outcome]. As in a task, a move is one byte.
type unitsOutcome struct {
	Refuted  int        `json:"refuted"`
	Solution []byte     `json:"solution,omitempty"`
	Nodes    int64      `json:"nodes"`
	Marks    proof.Blob `json:"marks,omitzero"`
	Lack     proof.Lack `json:"lack,omitempty"`
}

// wholeOutcome is a [search.Result], with its moves as the kind writes them.
type wholeOutcome struct {
	Solvable    bool            `json:"solvable"`
	Reason      string          `json:"reason,omitempty"`
	ErrorChance float64         `json:"error_chance,omitempty"`
	Moves       *string         `json:"moves"`
	Restricted  *string         `json:"restricted,omitempty"`
	LowerBound  int             `json:"lower_bound"`
	Savings     []search.Saving `json:"savings,omitempty"`
	Stopped     search.Stop     `json:"stopped"`
	Nodes       int64           `json:"nodes"`
	Elapsed     time.Duration   `json:"elapsed"`
	ProofTime   time.Duration   `json:"proof_time,omitempty"`
}

func digest(data []byte) string {
	return hex.EncodeToString(hashOf(data))
}

// isDigest reports whether a name from the network is safe as a part of a key.
func isDigest(name string) bool {
	sum, err := hex.DecodeString(name)
	return err == nil && len(sum) == hashBytes
}

func readTask(data []byte) (t task, err error) {
	if len(data) > maxTaskBytes {
		return t, errors.New("the task is too large")
	}
	err = json.Unmarshal(data, &t)
	if t.Protocol != protocol && t.Protocol != "" { // another protocol may give the other fields other types
		return t, mismatch("a job", t.Protocol)
	}
	if err != nil || t.Protocol == "" {
		return t, errors.New("the task is unreadable")
	}
	for _, path := range t.Units {
		if len(path) > t.Bound || len(path) > 0 && slices.Max(path) > byte(board.Down) {
			return t, errors.New("a unit of the task is no path")
		}
	}
	return t, nil
}

// outcome checks a worker's word on the units of a task, as far as that can be done.
func (u *unitsOutcome) outcome(b, goal board.Board, t task) (out proof.Outcome, err error) {
	switch {
	case u.Refuted < 0 || u.Refuted > len(t.Units) || u.Nodes < 0:
		err = errors.New("its counts are impossible")
	case len(u.Solution) == 0:
	case len(u.Solution) != t.Bound:
		err = fmt.Errorf("its solution has %d moves, not %d", len(u.Solution), t.Bound)
	default:
		out.Solution, err = proof.Convert[int](u.Solution), board.Replay(b, goal, proof.Convert[board.Move](u.Solution))
	}
	if err != nil {
		return proof.Outcome{}, wrongAnswer(err)
	}
	out.Refuted, out.Nodes, out.Marks, out.Lack = u.Refuted, u.Nodes, u.Marks, u.Lack
	return out, nil
}

func wrongAnswer(err error) error { return fmt.Errorf("a worker's answer is wrong: %w", err) }
