package engine

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/words"
	"github.com/taquin/taquin/search"
)

// Work is in nanoseconds of one thread.
const (
	// No step of more than fallbackFrom, or than a side step, is begun without a solution in hand.
	fallbackFrom = 3e8
	// From largePoints the bounds and their tables are slow to make, so a first solution comes before them.
	largePoints = 48
	// A method's first turn has firstTurn of work, or 1/firstTurnPart of what is left. Each next has turnGrowth times more.
	firstTurn, firstTurnPart, turnGrowth = 1e8, 16, 3
	// A method whose best solution is 10% longer than the incumbent gets 1/1.1^lengthPenalty of the leader's time: about a seventh.
	lengthPenalty = 20
	// lastShare is the part of the time left that a last turn is planned for.
	lastShare = 0.97
	// The stabiliser chain's words are shortened in rounds of chainRound, for at most chainWork or chainShare of the work left.
	chainRound, chainWork, chainShare = 2e6, 1e8, 1.0 / 200
	// shortenNanos is a node of [words.Shorten], beside a nanosecond for each point. It gets shortenShare of
	// a turn whose solution is within shortenWithin times the incumbent: on wreaths it can save a third.
	shortenNanos, shortenShare, shortenWithin = 150, 0.1, 1.6
)

// method is a way to find solutions that proves nothing. The methods take turns, and
// share the time by the lengths that they reach.
type method struct {
	name string
	// turn does about so much work. It reports false if it has nothing to try with that much.
	turn func(work float64) (moves []int, ran bool, err error)

	last, spent float64 // work
	length      int     // of its best solution, or 0
	declined    float64 // the greatest work with which it has had nothing to try
}

// improver is the part of a job that shortens the solution.
type improver struct {
	measure           bound.Measure
	allMoves, basic   beams
	methods           []*method
	phaseWidth        int
	phasePace         float64 // work for each unit of width
	fellBack, retried bool    // a first solution has been forced; solvability has had a second try, with all the time
}

// Small reports whether the puzzle's bounds and first tables take no time to speak of.
func (e *Engine) Small() bool { return e.Points < largePoints }

// startLarge finds a first solution of a large puzzle at once, if that is cheap.
func (j *Job) startLarge() error {
	j.Begin(search.Improving, time.Time{})
	if j.findStoredPhases(); j.solver != nil && j.member != nil {
		moves, _, err := j.phasesTurn(0)
		return j.offer("phases", moves, err)
	}
	return nil
}

// Improve runs a beam beside the proof, or gives the next method its turn.
func (j *Job) Improve(work float64, last bool) (ran bool, err error) {
	j.Begin(search.Improving, time.Time{})
	_, release := j.Tables.Reserve(j.memory() - j.tableMemory()) // its share, which idle tables may have taken
	defer release()
	pressed := !j.Best.Found && j.stepWork > min(j.SideWork(), fallbackFrom)
	switch {
	case pressed && !j.fellBack && j.allMoves.width > 0:
		j.fellBack = true
		return true, j.offer("3-cycles", j.finishStalled(j.allMoves.stalled), nil)
	case pressed && !j.Facts.Decided && !j.retried && (j.fellBack || j.off.NoGreedy):
		j.retried = true
		if err := j.decide(j.Context()); err != nil || j.member == nil || j.off.NoGreedy {
			return true, err
		}
		return true, j.offer("3-cycles", j.finishStalled(j.allMoves.stalled), nil)
	case j.off.NoGreedy:
		return false, nil
	case last:
		return j.takeTurn(work*lastShare, true)
	case j.Best.Found && j.Best.Length > j.Best.LowerBound+closeGap && work >= firstTurn:
		return j.takeTurn(work, false)
	}
	if width := j.widthBesideProof(work); width > 0 && (j.allMoves.stalled == nil || !j.fellBack) {
		moves, err := j.runBeam(&j.allMoves, width)
		return true, j.offer("beams", moves, err)
	}
	return false, nil
}

// takeTurn runs the method that has had the least time for what it achieves, if its turn is
// within the given work. If that is the last work and not enough for more turns, the best method gets it all.
func (j *Job) takeTurn(work float64, last bool) (ran bool, err error) {
	if j.methods == nil {
		j.basic.using = j.basicMoves()
		j.methods = []*method{
			{name: "phases", turn: j.phasesTurn},
			{name: "annealing", turn: j.annealingTurn},
			{name: "beams", turn: func(work float64) ([]int, bool, error) { return j.beamTurn(&j.allMoves, work) }},
			{name: "beams", turn: func(work float64) ([]int, bool, error) { return j.beamTurn(&j.basic, work) }},
		}
	}
	if j.watchPhases() {
		j.methods[0].declined = 0
	} else if j.chain == nil && j.finding != nil && work > findWork { // short turns, until the chain is found
		work, last = findWork, true
	}
	next := func(m *method) float64 { return max(m.last*turnGrowth, min(firstTurn, work/firstTurnPart)) }
	lag := func(m *method) float64 { return max(1, float64(m.length)/float64(max(1, j.Best.Length))) }
	for {
		open := slices.DeleteFunc(slices.Clone(j.methods), func(m *method) bool { return m.declined >= min(work, next(m)) })
		if len(open) == 0 {
			return false, nil
		}
		m := minBy(open, func(m *method) float64 { return (m.spent + m.last*turnGrowth) * math.Pow(lag(m), lengthPenalty) })
		allowed := next(m)
		if !last && allowed > work {
			return false, nil
		} else if last && allowed*(1+turnGrowth) > work {
			m, allowed = minBy(open, lag), work
		}
		began := time.Now()
		moves, ran, err := m.turn(allowed)
		if !ran {
			m.declined, m.last = allowed, allowed
			if allowed*turnGrowth > work || m == j.methods[0] {
				m.declined, m.last = math.Inf(1), 0
			}
			continue
		}
		took := float64(time.Since(began)) * float64(j.Cores.Available())
		m.last, m.spent = allowed, m.spent+max(allowed, took)
		if moves != nil && err == nil && float64(len(moves)) < shortenWithin*float64(j.Best.Length) {
			if err = j.offer(m.name, moves, nil); err == nil {
				moves = j.shorten(moves, min(allowed*shortenShare, j.WorkLeft()/2))
			}
		}
		if moves == nil && m.length == 0 {
			m.length = j.Best.Length + j.Best.Length/10 // it may have been held to the incumbent
		} else if moves != nil && (m.length == 0 || len(moves) < m.length) {
			m.length = len(moves)
		}
		return true, j.offer(m.name, moves, err)
	}
}

func minBy(methods []*method, key func(*method) float64) *method {
	return slices.MinFunc(methods, func(a, b *method) int { return cmp.Compare(key(a), key(b)) })
}

func (j *Job) poll() error { return j.Cores.Poll(j.Context()) }

// shorten solves stretches of a solution again, with about so much work.
func (j *Job) shorten(moves []int, work float64) []int {
	nodes := min(work/float64(j.Cores.Available())/float64(2*(shortenNanos+j.Points)), float64(j.memory()/memoryParts/words.NodeBytes))
	if nodes = min(nodes, float64(j.memory()/memoryParts)/float64(2*j.Points)*float64(len(moves))); int(nodes) < len(moves) {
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
