package cluster

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// MaxCells is the size of the largest board that is sent to workers. Its
// solution fits the default limit of a NATS message, 1 MiB, whatever its shape.
const MaxCells = 400

// maxTaskBytes is more than any task takes.
const maxTaskBytes = 1 << 20

// task is some units of one iteration or, if it has none, a whole board.
type task struct {
	Protocol string `json:"protocol"`
	Board    string `json:"board"`
	Goal     string `json:"goal"`

	Units    [][]byte           `json:"units,omitempty"`
	Pruning  checkpoint.Pruning `json:"pruning,omitempty"`
	Bound    int                `json:"bound,omitempty"`
	Forecast float64            `json:"forecast,omitempty"`

	Time time.Duration `json:"time,omitempty"` // for a whole board; 0 means no limit
}

// answer is a task's outcome, in the field that suits it.
type answer struct {
	Units *unitsOutcome `json:"units,omitempty"`
	Whole *wholeOutcome `json:"whole,omitempty"`
	Error string        `json:"error,omitempty"`
}

// unitsOutcome is a [proof.Outcome]. As in a task, a move is one byte.
type unitsOutcome struct {
	Refuted  int    `json:"refuted"`
	Solution []byte `json:"solution,omitempty"`
	Nodes    int64  `json:"nodes"`
}

type wholeOutcome struct {
	Moves      []byte        `json:"moves"`
	LowerBound int           `json:"lower_bound"`
	Stopped    search.Stop   `json:"stopped"`
	Nodes      int64         `json:"nodes"`
	Elapsed    time.Duration `json:"elapsed"`
	ProofTime  time.Duration `json:"proof_time,omitempty"`
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// readTask returns a task, and its boards.
func readTask(data []byte) (t task, s engine.Problem, err error) {
	if len(data) > maxTaskBytes {
		return t, s, errors.New("the task is too large")
	}
	// Another protocol may give the other fields other types.
	if err = json.Unmarshal(data, &t); t.Protocol != protocol && t.Protocol != "" {
		return t, s, mismatch("a job", t.Protocol)
	} else if err != nil || t.Protocol == "" {
		return t, s, errors.New("the task is unreadable")
	}
	if s.Board, err = board.Parse(t.Board); err == nil {
		s.Goal, err = board.Parse(t.Goal)
	}
	if err != nil {
		return t, s, fmt.Errorf("the task's boards: %w", err)
	}
	if s.Board.Size().Cells() > MaxCells {
		return t, s, fmt.Errorf("the task's board has over %d cells", MaxCells)
	}
	for _, path := range t.Units {
		if len(path) > t.Bound || len(path) > 0 && slices.Max(path) > byte(board.Down) {
			return t, s, errors.New("a unit of the task is no path")
		}
	}
	return t, s, nil
}

// result checks a worker's word on a whole board, as far as that can be done.
func (w *wholeOutcome) result(b, goal board.Board) (solve.Result, error) {
	r := solve.Result{Solvable: true, Found: len(w.Moves) > 0, Moves: proof.Convert[board.Move](w.Moves), LowerBound: w.LowerBound, Nodes: w.Nodes, Elapsed: w.Elapsed}
	if r.Optimal = r.Found && len(w.Moves) == w.LowerBound; !r.Optimal {
		r.Stopped, r.ProofTime = w.Stopped, max(0, w.ProofTime)
	}
	var err error
	if r.Found && w.LowerBound > len(w.Moves) || w.LowerBound < board.Manhattan(b, goal) {
		err = errors.New("its lower bound is impossible")
	} else if r.Found {
		err = board.Replay(b, goal, r.Moves)
	}
	if err != nil {
		return solve.Result{}, wrongAnswer(err)
	}
	return r, nil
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
	out.Refuted, out.Nodes = u.Refuted, u.Nodes
	return out, nil
}

func wrongAnswer(err error) error { return fmt.Errorf("a worker's answer is wrong: %w", err) }
