package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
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
	phasesVersion = 5
	// findWork is about the work of finding a chain and building its tables, as measured on the cube.
	findWork = 2e9
	// firstPhaseNodes give the cube about 21 moves in two milliseconds. A next search has at most phaseWidening times the last one's nodes.
	firstPhaseNodes, phaseWidening = 3e4, 100
	// phaseSides are the state and its inverse.
	phaseSides = 2
	// nodesPerMember is the nodes that a search has for each of its starts, which then take about a twentieth of its time.
	nodesPerMember = 500
	// A search is given up after phaseOverrun times its nodes. A wider beam makes the last phase
	// easier, so a first search is tried again with that many, up to maxFirstNodes.
	phaseOverrun, maxFirstNodes = 4, 3e7
	// firstPhaseShare is the part of the time left for a search with no solution in hand. The rest is for a quicker method.
	firstPhaseShare = 0.6
)

// phasing is an engine's chain of subgroups. It is found once, in the background, and then stored like a table.
type phasing struct {
	sought  bool            // in the store
	finding *tablecache.Set // whose value is a *phases.Chain without its balls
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
	return !e.off.NoPhases && e.memory() >= phases.Memory+e.memory()/memoryParts && phases.Suits(e.Model, e.Reducer())
}

// loadChain has the cache read a chain of so many bytes, or else build it. A nil chain is found again.
func (j *Job) loadChain(size int, chain *phases.Chain) {
	m, reducer := j.Model, j.Reducer()
	j.chain = j.Tables.Load(tablecache.Plan{Key: j.phasesName(), Tables: []tablecache.Recipe{{
		Spec: tablefile.Spec{Name: j.phasesName(), Version: phasesVersion, Size: size}, Stored: true, Scratch: phases.FillBytes, Work: findWork,
		Fill: func(ctx context.Context, cores *budget.Cores, table []byte, _ func(float64)) (err error) {
			if chain == nil {
				chain, err = phases.Find(ctx, cores, m, reducer)
			}
			if err != nil {
				return err
			}
			return chain.Fill(ctx, cores, table)
		},
	}}, Assemble: func(tables [][]byte) any {
		chain, err := phases.Read(tables[0])
		if err != nil {
			return new(phases.Chain) // its hash has been checked, so this is not damage, but another use of the name
		}
		return chain
	}})
}

// awaitChain waits for the chain that is being loaded.
func (j *Job) awaitChain() {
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
				j.loadChain(entry.Spec.Size, nil)
				j.awaitChain()
			}
		}
	}
	j.sought = true
	if j.chain == nil && j.finding != nil && j.finding.Ready() {
		chain := j.finding.Value.(*phases.Chain)
		j.loadChain(chain.Size(), chain)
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
		var chain *phases.Chain
		m, reducer := j.Model, j.Reducer()
		j.finding = j.Tables.Load(tablecache.Plan{Key: j.phasesName() + " to find", Tables: []tablecache.Recipe{{
			Spec: tablefile.Spec{Name: j.phasesName() + " to find"}, Scratch: phases.FindBytes, Work: findWork,
			Fill: func(ctx context.Context, cores *budget.Cores, _ []byte, _ func(float64)) (err error) {
				chain, err = phases.Find(ctx, cores, m, reducer)
				return err
			},
		}}, Assemble: func([][]byte) any { return chain }})
	}
	return j.solver != nil
}

// seekingPhases reports whether a chain is being found or built.
func (j *Job) seekingPhases() bool {
	set := cmp.Or(j.chain, j.finding)
	if set == nil {
		return false
	}
	select {
	case <-set.Done:
		return j.chain == nil && set.Ready()
	default:
		return true
	}
}

// members returns up to so many members that take the state to its goal. Identical pieces make more than one.
func (j *Job) members(most int) []group.Perm {
	const seeds = 6 // random members that nearly always generate all those that keep the goal
	rng := rand.New(rand.NewPCG(uint64(most), 1))
	var keepers []group.Perm
	for try := 0; try < seeds && most > 1; try++ {
		moves := make([]int, 4*j.Points+try)
		for i := range moves {
			moves[i] = rng.IntN(len(j.Moves))
		}
		scramble := group.Perm(j.Play(group.Identity(j.Points), moves))
		back, _ := j.match(j.Context(), scramble.Apply(j.root), j.goal)
		if back != nil && slices.Equal(scramble.Then(back).Apply(j.root), j.root) {
			keepers = append(keepers, scramble.Then(back))
		}
	}
	members, seen := []group.Perm{j.member}, map[string]bool{group.Key(j.member): true}
	for try := 0; try < 2*len(members)+seeds && len(members) < most && keepers != nil; try++ {
		member := members[rng.IntN(len(members))].Then(keepers[rng.IntN(len(keepers))])
		if !seen[group.Key(member)] {
			members, seen[group.Key(member)] = append(members, member), true
		}
	}
	return members
}

// phasesTurn searches with about so much work. The first search is as narrow as the chain allows.
func (j *Job) phasesTurn(work float64) (moves []int, ran bool, err error) {
	if j.solver == nil || j.member == nil {
		return nil, false, nil
	}
	width := int(j.memory() / memoryParts / phaseSides / j.solver.PartialBytes())
	if j.phaseNodes > j.solver.MostNodes(width) {
		return nil, false, nil
	}
	ctx := j.Context()
	if end := j.After(firstPhaseShare); !j.Best.Found && !end.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, end)
		defer cancel()
	}
	if j.phaseNodes > 0 {
		nodes := min(paceShare*work/phaseSides/j.phasePace, phaseWidening*j.phaseNodes)
		nodes = max(nodes, 1.5*j.phaseNodes) // too late, if the pace was right; but there is nothing better to try
		moves, _, err = j.searchPhases(ctx, nodes, width)
		return moves, true, err
	}
	for nodes, overran := firstPhaseNodes, true; moves == nil && overran && nodes <= maxFirstNodes; nodes *= phaseOverrun {
		moves, overran, err = j.searchPhases(ctx, nodes, width)
	}
	return moves, true, err
}

// searchPhases solves the state and its inverse, whose solutions are as long and fall otherwise.
func (j *Job) searchPhases(ctx context.Context, nodes float64, width int) (best []int, overran bool, err error) {
	below := math.MaxInt32
	if j.Best.Found && j.phaseNodes > 0 {
		below = j.Best.Length
	}
	// A state can be a hundred times slower than most in some phase. Seen through a symmetry, it has other luck.
	starts := min(width/phaseSides, int(nodes/nodesPerMember))
	views := j.solver.Views(j.symmetries())
	views = views[:max(1, min(len(views), starts))]
	var members [phaseSides][]group.Perm
	for _, member := range j.members(starts / len(views)) {
		for _, view := range views {
			image := view.Points.Inverse().Then(member).Then(view.Points)
			members[0] = append(members[0], image)
			members[1] = append(members[1], image.Inverse())
		}
	}
	var mu sync.Mutex
	var took time.Duration
	var visited int64
	err = j.Cores.Each(j.Context(), phaseSides, func(side int) bool {
		began, count := time.Now(), int64(0)
		moves, start := j.solver.Solve(members[side], nodes, width, below, func(more int64) error {
			j.Work(more, 0)
			count += more
			if float64(count) > phaseOverrun*nodes {
				return proof.ErrNodes
			}
			return j.Cores.Poll(ctx)
		})
		for i, move := range moves {
			moves[i] = slices.Index(views[start%len(views)].Moves, move)
		}
		if side == 1 && moves != nil {
			moves = j.Reducer().Reduce(j.Reducer().AppendInverse(nil, moves))
		}
		mu.Lock()
		defer mu.Unlock()
		took, visited = took+time.Since(began), visited+count
		overran = overran || float64(count) > phaseOverrun*nodes
		if moves != nil && (best == nil || len(moves) < len(best)) {
			best = moves
		}
		return true
	})
	j.phaseNodes, j.phasePace = nodes, float64(took+1)/float64(visited+1)
	return best, overran, err
}
