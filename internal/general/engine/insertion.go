package engine

import (
	"slices"
	"sync"
	"time"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/insert"
)

const (
	// The first library is made of firstSamples words. It grows while it has cost less than libraryShare of
	// the annealing so far and to come, to at most maxSamples. A sample takes about sampleNanos, its part in the library included.
	firstSamples, maxSamples, libraryShare, sampleNanos = 4000, 400_000, 0.1, 3000
	// maxStartSamples are tried for a first solution, before a puzzle is taken to have no 3-cycles.
	maxStartSamples = 64_000
	// finishWork is the tries for all the 3-cycles of a first solution together: a few tenths of a second at most.
	finishWork = 1000
)

// insertion is what an engine has learnt for package insert.
type insertion struct {
	whole    learner
	stages   []*learner // nil until they are sought; only whole, if there are none that work
	staged   bool       // the stages have given a solution
	annealed float64    // work, on all states
	seeds    uint64
}

// learner has the words of one stage, or of the whole puzzle.
type learner struct {
	sampler *insert.Sampler
	library *insert.Library
}

// grow makes a library of so many samples, unless the last has over half as many.
func (l *learner) grow(samples int, memory int64, poll func() error) {
	if l.library != nil && samples < 2*l.sampler.Samples() {
		return
	}
	l.sampler.Sample(samples-l.sampler.Samples(), memory, poll)
	if library, err := l.sampler.Library(memory, poll); err == nil {
		l.library = library
	}
}

// wholeLearner returns the learner of the whole puzzle, whose moves must be invertible.
func (e *Engine) wholeLearner() *learner {
	if e.whole.sampler == nil {
		e.whole.sampler = insert.NewSampler(insert.NewPieces(e.Model, e.Reducer()))
	}
	return &e.whole
}

// draft starts a draft from some moves, or returns nil if 3-cycles cannot finish one. It may leave so many points wrong.
func (j *Job) draft(l *learner, moves []int, wrong int) *insert.Draft {
	var goal []group.Point
	if g := &j.Goals[j.goal]; g.Free == nil {
		goal = g.Colours
	} else if j.member != nil {
		goal = j.root
	}
	j.seeds++
	if l.library == nil || goal == nil {
		return nil
	}
	return l.library.NewDraft(j.state, goal, moves, wrong, j.seeds)
}

// firstDraft is draft with a library that grows until it has the 3-cycles.
func (j *Job) firstDraft(l *learner, moves []int, wrong int, memory int64) *insert.Draft {
	for samples := firstSamples; samples <= maxStartSamples && j.poll() == nil; samples *= 4 {
		l.grow(samples, memory, j.poll)
		if l.library != nil && l.sampler.Samples() > samples && samples < maxStartSamples {
			continue
		} else if draft := j.draft(l, moves, wrong); draft != nil {
			return draft
		}
	}
	return nil
}

// finishByCycles returns a solution that is made from some moves, or nil.
func (j *Job) finishByCycles(moves []int) []int {
	if !j.Reducer().Invertible() {
		return nil
	}
	draft := j.firstDraft(j.wholeLearner(), moves, j.Problem.Wrong, j.memory()/memoryParts)
	if draft == nil {
		return nil
	}
	return draft.Finish(finishWork, j.poll)
}

// annealingTurn anneals stage after stage. If the stages fail before they have ever worked, the puzzle is annealed whole.
func (j *Job) annealingTurn(work float64) (moves []int, ran bool, err error) {
	if !j.Reducer().Invertible() {
		return nil, false, nil
	}
	if j.stages == nil {
		for _, stage := range insert.Stages(j.Model, j.Reducer()) {
			j.stages = append(j.stages, &learner{sampler: insert.NewSampler(stage)})
		}
	}
	j.annealed += work
	if len(j.stages) > 1 {
		moves, err = j.annealStages(work)
		j.staged = j.staged || moves != nil
		if j.staged || j.poll() != nil {
			return moves, true, err
		}
	}
	j.stages = []*learner{j.wholeLearner()}
	moves, err = j.annealStages(work)
	return moves, moves != nil || err != nil, err
}

// annealStages shares some work among the stages, by their pieces. It returns nil if one fails.
func (j *Job) annealStages(work float64) (moves []int, err error) {
	threads, memory := j.Cores.Available(), j.memory()/memoryParts/int64(len(j.stages))
	end := time.Now().Add(time.Duration(work / float64(threads)))
	samples := j.annealed * libraryShare / sampleNanos / float64(len(j.stages))
	_ = j.Cores.Each(j.Context(), len(j.stages), func(i int) bool { // the drafts notice the end of the time
		j.stages[i].grow(int(min(max(firstSamples, samples), maxSamples)), memory, j.poll)
		return true
	})
	places := 0
	for _, stage := range j.stages {
		places += stage.sampler.Places()
	}
	left := places
	for _, stage := range j.stages {
		own, wrong := stage.sampler.Places(), 0
		if own == left {
			wrong = j.Problem.Wrong
		}
		drafts := []*insert.Draft{j.firstDraft(stage, moves, wrong, memory)}
		for len(drafts) < threads {
			drafts = append(drafts, j.draft(stage, moves, wrong))
		}
		if slices.Contains(drafts, nil) {
			return nil, nil
		}
		span := time.Until(end) * time.Duration(own) / time.Duration(left)
		moves, err = j.anneal(drafts, work*float64(own)/float64(places), span)
		if moves == nil || err != nil && own < left {
			return nil, err
		}
		left -= own
	}
	return moves, err
}

// anneal anneals each draft on a thread, and returns the shortest result.
// That takes a span of time, or so much work if the search has no time limit.
func (j *Job) anneal(drafts []*insert.Draft, work float64, span time.Duration) (best []int, err error) {
	timed := !j.After(1).IsZero()
	end := time.Now().Add(span)
	var mu sync.Mutex
	err = j.Cores.Each(j.Context(), len(drafts), func(i int) bool {
		began, visited := time.Now(), 0.0
		moves := drafts[i].Anneal(func(visits int64) float64 {
			j.Work(visits, 0)
			visited += float64(visits)
			if timed {
				return float64(time.Since(began)) / float64(max(1, end.Sub(began)))
			}
			return visited * insert.VisitNanos * float64(len(drafts)) / work
		}, j.poll)
		mu.Lock()
		defer mu.Unlock()
		if moves != nil && (best == nil || len(moves) < len(best)) {
			best = slices.Clip(moves)
		}
		return true
	})
	return best, err
}
