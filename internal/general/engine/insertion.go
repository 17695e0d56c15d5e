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
	firstSamples, maxSamples, libraryShare, sampleNanos = 4000, 400_000, 0.2, 10_000
	// maxStartSamples are tried for a first solution, before a puzzle is taken to have no 3-cycles.
	maxStartSamples = 64_000
	// finishWork is the tries for all the 3-cycles of a first solution together: a few tenths of a second at most.
	finishWork = 1000
)

// insertion is what an engine has learnt for package insert.
type insertion struct {
	sampler  *insert.Sampler
	library  *insert.Library
	annealed float64 // work, on all states
	seeds    uint64
}

// growLibrary makes a library of so many samples, unless the last has over half as many.
func (j *Job) growLibrary(samples int) {
	if j.sampler == nil && j.Reducer().Invertible() {
		j.sampler = insert.NewSampler(insert.NewPieces(j.Model, j.Reducer()))
	}
	if j.sampler == nil || j.library != nil && samples < 2*j.sampler.Samples() {
		return
	}
	j.sampler.Sample(samples-j.sampler.Samples(), j.memory()/memoryParts, j.poll)
	if library, err := j.sampler.Library(j.memory()/memoryParts, j.poll); err == nil {
		j.library = library
	}
}

// draft starts a draft from some moves, or returns nil if 3-cycles cannot finish one.
func (j *Job) draft(moves []int) *insert.Draft {
	var goal []group.Point
	if g := &j.Goals[j.goal]; g.Free == nil {
		goal = g.Colours
	} else if j.member != nil {
		goal = j.root
	}
	j.seeds++
	if j.library == nil || goal == nil {
		return nil
	}
	return j.library.NewDraft(j.state, goal, moves, j.Problem.Wrong, j.seeds)
}

// finishByCycles returns a solution that is made from some moves, or nil.
func (j *Job) finishByCycles(moves []int) []int {
	for samples := firstSamples; samples <= maxStartSamples && j.poll() == nil; samples *= 4 {
		j.growLibrary(samples)
		if j.library != nil && j.sampler.Samples() > samples && samples < maxStartSamples {
			continue
		} else if draft := j.draft(moves); draft != nil {
			return draft.Finish(finishWork, j.poll)
		}
	}
	return nil
}

// annealingTurn anneals a draft on each thread.
func (j *Job) annealingTurn(work float64) (best []int, ran bool, err error) {
	threads := j.Cores.Available()
	end, timed := time.Now().Add(time.Duration(work/float64(threads))), !j.After(1).IsZero()
	j.annealed += work
	j.growLibrary(int(min(max(firstSamples, j.annealed*libraryShare/sampleNanos/float64(threads)), maxSamples)))
	drafts := make([]*insert.Draft, threads)
	for i := range drafts {
		if drafts[i] = j.draft(nil); drafts[i] == nil {
			return nil, false, nil
		}
	}
	var mu sync.Mutex
	err = j.Cores.Each(j.Context(), threads, func(i int) bool {
		began, visited := time.Now(), 0.0
		moves := drafts[i].Anneal(func(visits int64) float64 {
			j.Work(visits, 0)
			visited += float64(visits)
			if timed {
				return float64(time.Since(began)) / float64(max(1, end.Sub(began)))
			}
			return visited * insert.VisitNanos * float64(threads) / work
		}, j.poll)
		mu.Lock()
		defer mu.Unlock()
		if moves != nil && (best == nil || len(moves) < len(best)) {
			best = slices.Clip(moves)
		}
		return true
	})
	return best, true, err
}
