package api

import (
	"context"
	"slices"
	"sync"

	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/solve"
)

// There are as many solvers as get puzzleMemory each, but from fewestEngines to mostEngines.
const (
	puzzleMemory               = 256 << 20
	fewestEngines, mostEngines = 2, 8
)

// engineKey is all that a request says of its puzzle.
type engineKey struct {
	Measured
	switched bool
	goal     string
}

// keptEngine is the solver of one puzzle, with its game.
type keptEngine struct {
	Puzzle *puzzle.Puzzle
	Solver *puzzle.Solver
	game   *game.Puzzle
	key    engineKey
	users  int
}

// engines keeps the solvers of the puzzles that were asked for last, with their tables.
type engines struct {
	config    solve.Config // of each
	most      int
	closePool func()

	mu    sync.Mutex
	kept  []*keptEngine // the last used is last
	freed chan struct{} // is closed and replaced when an engine loses a user
}

func newEngines(config solve.Config, lanes *Lanes) *engines {
	closePool := ensurePool(&config)
	memory := budget.Memory(config.Memory)
	most := int(min(max(fewestEngines, memory/puzzleMemory), mostEngines))
	config.Memory = lanes.memory(max(1, memory/int64(most)), config)
	return &engines{config: config, most: most, closePool: closePool, freed: make(chan struct{})}
}

// use calls do with the engine of p, which key names. It waits while all the engines are in use for other puzzles.
func (e *engines) use(ctx context.Context, key engineKey, p *puzzle.Puzzle, do func(*keptEngine) error) error {
	for {
		engine, freed, err := e.take(key, p)
		if err != nil {
			return err
		} else if engine != nil {
			defer e.release(engine)
			return do(engine)
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// puzzleOf returns the puzzle of an engine that is kept, or nil. Reading it again would take longer than most answers.
func (e *engines) puzzleOf(key engineKey) *puzzle.Puzzle {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, k := range e.kept {
		if k.key == key {
			return k.Puzzle
		}
	}
	return nil
}

// take returns the engine, or else what to wait for.
func (e *engines) take(key engineKey, p *puzzle.Puzzle) (*keptEngine, <-chan struct{}, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	at := slices.IndexFunc(e.kept, func(k *keptEngine) bool { return k.key == key })
	if at < 0 {
		if len(e.kept) == e.most {
			idle := slices.IndexFunc(e.kept, func(k *keptEngine) bool { return k.users == 0 })
			if idle < 0 {
				return nil, e.freed, nil
			}
			_ = e.kept[idle].Solver.Close() // it only frees tables
			e.kept = slices.Delete(e.kept, idle, idle+1)
		}
		solver, err := puzzle.NewSolver(p, e.config)
		if err != nil {
			return nil, nil, err
		}
		at, e.kept = len(e.kept), append(e.kept, &keptEngine{Puzzle: p, Solver: solver, game: game.NewPuzzle(p, solver), key: key})
	}
	engine := e.kept[at]
	e.kept = append(slices.Delete(e.kept, at, at+1), engine)
	engine.users++
	return engine, nil, nil
}

func (e *engines) release(engine *keptEngine) {
	e.mu.Lock()
	defer e.mu.Unlock()
	engine.users--
	close(e.freed)
	e.freed = make(chan struct{})
}

func (e *engines) close() {
	e.mu.Lock()
	kept := e.kept
	e.kept = nil
	e.mu.Unlock()
	for _, engine := range kept {
		_ = engine.Solver.Close() // it only frees tables
	}
	e.closePool()
}
