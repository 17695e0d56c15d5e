package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/phases"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/proof"
)

const (
	// phasesVersion rises whenever package phases would find another chain, or store it otherwise.
	phasesVersion = 3
	// findWork is about the work of finding a chain and building its tables, as measured on the cube.
	findWork = 2e9
	// firstPhaseWidth gives the cube about 23 moves in a few milliseconds. A next width is at most phaseWidening times the last.
	firstPhaseWidth, phaseWidening = 32, 16
	// A search is given up after phaseOverrun times its work, at about phaseNodeNanos a node, as on the cube. A chain may have weak tables.
	phaseOverrun, phaseNodeNanos = 4, 350
)

// phasing is an engine's chain of subgroups. It is found once, in the background, and then stored like a table.
type phasing struct {
	sought  bool            // in the store
	finding *tablecache.Set // whose value is the encoded chain
	chain   *tablecache.Set // whose value is a *phases.Chain
	solver  *phases.Solver  // nil unless that has phases
}

func (p *phasing) releasePhases() {
	p.finding.Release()
	p.chain.Release()
	*p = phasing{}
}

func (e *Engine) phasesName() string {
	return fmt.Sprintf("puzzle-phases-%x", xxh3.HashString128(fmt.Sprint(e.Moves)).Bytes())
}

func (e *Engine) suitsPhases() bool {
	return !e.off.NoPhases && e.memory() >= 2*phases.Memory && phases.Suits(e.Model, e.Reducer())
}

// encodedChain finds the chain, and returns it as it is stored.
func (e *Engine) encodedChain(ctx context.Context, cores *budget.Cores) ([]byte, error) {
	chain, err := phases.Find(ctx, cores, e.Model, e.reducerMade)
	if err != nil {
		return nil, err
	}
	return chain.Encode()
}

// loadChain has the cache read a chain of so many bytes, or else store what encode returns.
func (j *Job) loadChain(size int, encode func(context.Context, *budget.Cores) ([]byte, error)) {
	j.chain = j.Tables.Load(tablecache.Plan{Key: j.phasesName(), Extra: int64(size), Tables: []tablecache.Recipe{{
		Spec: tablefile.Spec{Name: j.phasesName(), Version: phasesVersion, Size: size}, Stored: true,
		Fill: func(ctx context.Context, cores *budget.Cores, table []byte, _ func(float64)) error {
			encoded, err := encode(ctx, cores)
			copy(table, encoded)
			if err == nil && len(encoded) != len(table) {
				return errors.New("the stored phases are damaged: remove them with the other tables")
			}
			return err
		},
	}}, Assemble: func(tables [][]byte) any {
		chain, err := phases.Decode(tables[0])
		if err != nil {
			return new(phases.Chain) // its hash has been checked, so this is not damage, but another use of the name
		}
		return chain
	}})
	if _, err := j.Await(j.chain); anytime.UnlessStopped(err) != nil && !errors.Is(err, tablecache.ErrMemory) {
		j.Warn(err)
	}
}

// findStoredPhases takes up the chain if an earlier search has found it.
func (j *Job) findStoredPhases() {
	if !j.sought && j.Store != nil && j.suitsPhases() {
		entries, _ := j.Store.List() // a store that cannot be read holds nothing
		for _, entry := range entries {
			if entry.Err == nil && entry.Name == j.phasesName() && entry.Spec.Version == phasesVersion {
				j.loadChain(entry.Spec.Size, j.encodedChain)
			}
		}
	}
	j.sought = true
	if j.chain == nil && j.finding != nil && j.finding.Ready() {
		encoded := j.finding.Value.(*[]byte)
		j.loadChain(len(*encoded), func(context.Context, *budget.Cores) ([]byte, error) { return *encoded, nil })
	}
	if j.solver == nil && j.chain != nil && j.chain.Ready() {
		if chain := j.chain.Value.(*phases.Chain); len(chain.Phases) > 0 {
			j.solver = phases.NewSolver(chain, j.Reducer())
		}
	}
}

// watchPhases starts to find the chain, if there is time for that. It reports whether there are phases to search.
func (j *Job) watchPhases() bool {
	j.findStoredPhases()
	if j.chain == nil && j.finding == nil && j.member != nil && j.TableWork() >= findWork && j.suitsPhases() {
		encoded := new([]byte)
		j.finding = j.Tables.Load(tablecache.Plan{Key: j.phasesName() + " to find", Tables: []tablecache.Recipe{{
			Spec: tablefile.Spec{Name: j.phasesName() + " to find"}, Scratch: phases.Memory, Work: findWork,
			Fill: func(ctx context.Context, cores *budget.Cores, _ []byte, _ func(float64)) (err error) {
				*encoded, err = j.encodedChain(ctx, cores)
				return err
			},
		}}, Assemble: func([][]byte) any { return encoded }})
	}
	return j.solver != nil
}

// phasesTurn solves the state and its inverse, whose solutions are as long and fall otherwise.
func (j *Job) phasesTurn(work float64) (best []int, ran bool, err error) {
	if j.solver == nil || j.member == nil {
		return nil, false, nil
	}
	members, width := []group.Perm{j.member, j.member.Inverse()}, firstPhaseWidth
	if j.phaseWidth > 0 {
		widest := float64(j.memory() / memoryParts / j.solver.PartialBytes())
		width = int(min(widest, paceShare*work/j.phasePace, phaseWidening*float64(j.phaseWidth)))
	}
	if width <= j.phaseWidth {
		width = j.phaseWidth + j.phaseWidth/2 // too late, if the pace was right; but there is nothing better to try
	}
	if int64(width)*j.solver.PartialBytes() > 2*j.memory()/memoryParts {
		return nil, false, nil
	}
	below := math.MaxInt32
	if j.Best.Found {
		below = j.Best.Length
	}
	var mu sync.Mutex
	var took time.Duration
	err = j.Cores.Each(j.Context(), len(members), func(i int) bool {
		began := time.Now()
		left := phaseOverrun * max(work, anytime.FirstTurn) / phaseNodeNanos
		moves := j.solver.Solve(members[i], width, below, func(nodes int64) error {
			j.Work(nodes, 0)
			if left -= float64(nodes); left < 0 {
				return proof.ErrNodes
			}
			return j.poll()
		})
		if i == 1 && moves != nil {
			moves = j.Reducer().Reduce(j.Reducer().AppendInverse(nil, moves))
		}
		mu.Lock()
		defer mu.Unlock()
		took += time.Since(began)
		if moves != nil && (best == nil || len(moves) < len(best)) {
			best = moves
		}
		return true
	})
	j.phaseWidth, j.phasePace = width, float64(took+1)/float64(width)
	return best, true, err
}
