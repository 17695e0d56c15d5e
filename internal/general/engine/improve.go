package engine

import (
	"time"

	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/words"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/search"
)

// Work is in nanoseconds of one thread.
const (
	// No step of more than fallbackFrom, or than a side step, is begun without a solution in hand.
	fallbackFrom = 3e8
	// From largePoints the bounds and their tables are slow to make, so a first solution comes before them.
	largePoints = 48
	// The stabiliser chain's words are shortened in rounds of chainRound, for at most chainWork or chainShare of the work left.
	chainRound, chainWork, chainShare = 2e6, 1e8, 1.0 / 200
	// shortenNanos is a node of [words.Shorten], beside a nanosecond for each point. It gets shortenShare of
	// a turn whose solution is within shortenWithin times the incumbent: on wreaths it can save a third.
	shortenNanos, shortenShare, shortenWithin = 150, 0.1, 1.6
)

// improver is the part of a job that shortens the solution.
type improver struct {
	measure           bound.Measure
	allMoves, basic   beams
	rings             beams
	ways              []*anytime.Improver
	phaseNodes        float64 // of the last search in phases
	phasePace         float64 // its work for each node
	fellBack, retried bool    // a first solution has been forced; solvability has had a second try, with all the time
}

// Small reports whether the puzzle's bounds and first tables take no time to speak of.
func (e *Engine) Small() bool { return e.Points < largePoints }

// startLarge finds a first solution of a large puzzle at once, if that is cheap.
func (j *Job) startLarge() error {
	j.Begin(search.Improving, time.Time{})
	j.findStoredPhases()
	if j.solver != nil && j.member != nil {
		moves, _, err := j.phasesTurn(0)
		return j.offer("phases", moves, err)
	}
	return nil
}

// pressed reports whether the next step is too long to begin with no solution in hand.
func (j *Job) pressed() bool { return !j.Best.Found && j.stepWork > min(j.SideWork(), fallbackFrom) }

// mustFallBack reports whether to force a first solution from the beam that has stalled.
func (j *Job) mustFallBack() bool { return j.pressed() && !j.fellBack && j.allMoves.width > 0 }

// mustRetry reports whether to give all the time to deciding if there is a solution.
func (j *Job) mustRetry() bool {
	return j.pressed() && !j.Facts.Decided && !j.retried && (j.fellBack || j.off.NoGreedy)
}

// claimMemory takes the share of the searches that prove nothing, which idle tables may have taken.
func (j *Job) claimMemory() (release func()) {
	_, release = j.Tables.Reserve(j.memory() - j.tableMemory())
	return release
}

// Improve forces a first solution if one is overdue, or else runs a beam beside the proof.
func (j *Job) Improve(work float64, last bool) (ran bool, err error) {
	j.Begin(search.Improving, time.Time{})
	defer j.claimMemory()()
	switch {
	case j.mustFallBack():
		j.fellBack = true
		return true, j.offer("3-cycles", j.finishStalled(j.allMoves.stalled), nil)
	case j.mustRetry():
		j.retried = true
		if err := j.decide(j.Context()); err != nil || j.member == nil || j.off.NoGreedy {
			return true, err
		}
		return true, j.offer("3-cycles", j.finishStalled(j.allMoves.stalled), nil)
	case j.off.NoGreedy || last:
		return false, nil
	}
	if width := j.widthBesideProof(work); width > 0 && (j.allMoves.stalled == nil || !j.fellBack) {
		moves, err := j.runBeam(&j.allMoves, width)
		return true, j.offer("beams", moves, err)
	}
	return false, nil
}

// improvers returns the ways to a shorter solution that may take turns now. Turns are short while a chain of phases is sought.
func (j *Job) improvers() (ways []*anytime.Improver, longestTurn float64) {
	if j.off.NoGreedy || j.mustFallBack() || j.mustRetry() {
		return nil, 0
	}
	if j.ways == nil {
		j.ways = []*anytime.Improver{
			j.way("phases", j.phasesTurn),
			j.way("beams", j.ringsTurn),
			j.way("annealing", j.annealingTurn),
			j.way("beams", func(work float64) ([]int, bool, error) { return j.beamTurn(&j.allMoves, work) }),
			j.way("beams", j.basicTurn),
		}
		j.ways[0].Ready = j.watchPhases
	}
	if j.seekingPhases() {
		longestTurn = findWork
	}
	return j.ways, longestTurn
}

// way makes an improver of a function that finds a solution. One that is near the incumbent is shortened too.
func (j *Job) way(name string, turn func(work float64) (moves []int, ran bool, err error)) *anytime.Improver {
	return &anytime.Improver{Turn: func(work float64) (length int, ran bool, err error) {
		defer j.claimMemory()()
		moves, ran, err := turn(work)
		near := float64(len(moves)) < shortenWithin*float64(j.Best.Length)
		err = j.offer(name, moves, err)
		if moves != nil && near && err == nil {
			moves = j.shorten(moves, min(work*shortenShare, j.WorkLeft()/2))
			err = j.offer(name, moves, nil)
		}
		return len(moves), ran, err
	}}
}

func (j *Job) poll() error { return j.Cores.Poll(j.Context()) }

// shorten solves stretches of a solution again, with about so much work.
func (j *Job) shorten(moves []int, work float64) []int {
	nodes := min(work/float64(j.Cores.Available())/float64(2*(shortenNanos+j.Points)), float64(j.memory()/memoryParts/words.NodeBytes))
	nodes = min(nodes, float64(j.memory()/memoryParts)/float64(2*j.Points)*float64(len(moves)))
	if int(nodes) < len(moves) {
		return moves
	}
	return words.Shorten(j.Problem, j.automaton(), j.state, moves, int(nodes), j.poll)
}

// finishStalled turns the moves of a beam that has stalled into a solution: by 3-cycles, or else
// by the stabiliser chain. It returns nil if neither can.
func (j *Job) finishStalled(stalled []int) []int {
	if moves := j.finishByCycles(stalled); moves != nil || j.poll() != nil {
		return moves
	}
	member, _ := j.match(j.Context(), j.Play(j.state, stalled), j.goal)
	if member == nil {
		return nil
	} else if j.book == nil {
		j.book = words.New(j.Model)
	}
	work := min(j.WorkLeft()*chainShare, chainWork)
	rest, _ := j.book.Write(j.Context(), j.Cores, member, int(work/chainRound), j.memory()/memoryParts) // only the end of the time is an error
	if rest == nil {
		return nil
	}
	return j.shorten(j.Reducer().Reduce(stalled, rest), work)
}

// offer offers what a method has returned, and notes it for the explanation.
func (j *Job) offer(method string, moves []int, err error) error {
	if moves == nil {
		return err
	} else if j.Facts.Greedy == 0 || len(moves) < j.Facts.Greedy {
		j.Facts.Greedy, j.Facts.Method = len(moves), method
	}
	return j.Offer(moves)
}
