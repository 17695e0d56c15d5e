package api

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// Puzzles answers the requests about permutation puzzles. It stands apart from [Service] so that
// a WebAssembly program can leave either engine out.
type Puzzles struct {
	engines *engines
	lanes   *Lanes
}

// NewPuzzles returns a service whose solvers share the pool of config, or else one of their own. lanes may be nil.
func NewPuzzles(config solve.Config, lanes *Lanes) *Puzzles {
	return &Puzzles{newEngines(config, lanes), lanes}
}

// Close frees the tables.
func (s *Puzzles) Close() { s.engines.close() }

// Routes lists all that the service answers.
func (s *Puzzles) Routes() []Route {
	return []Route{
		answering[puzzleSolution](s.lanes, "puzzle/solve", "Find a short solution of any permutation puzzle, and prove it shortest where time allows", s.puzzleSolve),
		answering[puzzleReport](s.lanes, "puzzle/verify", "Replay moves of a permutation puzzle, and compare them with the shortest solution", s.puzzleVerify),
		answering[puzzleImprovement](s.lanes, "puzzle/improve", "Shorten a solution of a permutation puzzle, and show where its moves were lost", s.puzzleImprove),
		single(s.lanes, "puzzle/info", "Count a permutation puzzle's states, orbits and symmetries", s.puzzleInfo),
		claiming(s.lanes, "puzzle/scramble", "Deal states of a permutation puzzle, at random or at a proven distance", s.puzzleScramble),
		claiming(s.lanes, "puzzle/census", "Count the states of a permutation puzzle at each distance from its start", s.puzzleCensus),
		claiming(s.lanes, "puzzle/apply", "Make some moves of a permutation puzzle, and give the state, their cycles and their order", s.puzzleApply),
		claiming(s.lanes, "puzzle/render", "Draw a state of a permutation puzzle, or some moves", s.puzzleRender),
		single(s.lanes, "puzzle/list", "List the built-in permutation puzzles", puzzleList),
		single(s.lanes, "puzzle/game/rules", "List the moves and goals of a permutation puzzle for a game", s.puzzleRules),
		single(s.lanes, "puzzle/game/slider", "Tell how far from the goal its games are dealt", s.puzzleSlider),
		single(s.lanes, "puzzle/game/deal", "Begin a game of it at a distance from the goal", s.puzzleDeal),
		claiming(s.lanes, "puzzle/game/review", "Judge each move of a game of it that was won", s.puzzleReview),
		streamed(s.lanes, "puzzle/game/gauge", "Stream the bounds on a state's distance as they narrow", s.puzzleGauge),
	}
}

// Source is a permutation puzzle. A name is never taken for that of a file.
type Source struct {
	Puzzle     string `json:"puzzle,omitempty" maxLength:"100" doc:"A built-in puzzle, such as pancake:10."`
	Definition string `json:"definition,omitempty" maxLength:"65536" doc:"In place of puzzle: the text of a puzzle's file, in any format that the command line reads."`
}

// fault blames the field that gave the puzzle.
func (s Source) fault(err error) error {
	if s.Puzzle != "" {
		return &FieldError{"puzzle", err}
	}
	return &FieldError{"definition", err}
}

func (s Source) read(ctx context.Context, lanes *Lanes, metric search.Metric) (p *puzzle.Puzzle, err error) {
	if (s.Puzzle == "") == (s.Definition == "") {
		return nil, errors.New("give either a puzzle's name or its definition")
	}
	err = lanes.read(ctx, func() (err error) {
		if s.Puzzle != "" {
			p, err = puzzle.Builtin(s.Puzzle, metric)
		} else {
			p, err = puzzle.Read(strings.NewReader(s.Definition), metric)
		}
		return err
	})
	if err != nil {
		return nil, s.fault(err)
	}
	return p, s.within(p, "a request", lanes.most(maxPuzzleCells), lanes.most(maxPuzzleMoves))
}

// within returns an error if a puzzle has more cells or moves than its user may have.
func (s Source) within(p *puzzle.Puzzle, user string, cells, moves int) error {
	if n := len(p.Cells()); n > cells {
		return s.fault(fmt.Errorf("%s may have a puzzle of up to %d cells, not %d", user, cells, n))
	} else if n := len(p.Moves()); n > moves {
		return s.fault(fmt.Errorf("%s may have a puzzle of up to %d moves with their inverses and powers, not %d", user, moves, n))
	}
	return nil
}

// Measured is a puzzle in a metric.
type Measured struct {
	Source
	Quarter bool   `json:"quarter,omitempty" doc:"Count only a move and its inverse as one move, not every power."`
	Using   string `json:"using,omitempty" maxLength:"10000" doc:"Use only these moves, such as R,U2, and their inverses or powers."`
	OneWay  bool   `json:"one_way,omitempty" doc:"Use only the moves themselves, with no inverses or powers."`
	Upright bool   `json:"upright,omitempty" doc:"Accept a goal only as it is written, not with the whole puzzle rotated."`
}

func (m Measured) open(ctx context.Context, s *Puzzles) (*puzzle.Puzzle, engineKey, error) {
	metric := puzzle.Powers
	if m.Quarter || m.OneWay {
		metric = puzzle.Quarter
	}
	key := engineKey{Measured: m}
	if p := s.engines.puzzleOf(key); p != nil {
		return p, key, nil
	}
	p, err := m.read(ctx, s.lanes, metric)
	if err != nil {
		return nil, key, err
	}
	if m.Upright {
		p = p.Upright()
	}
	if m.Using != "" {
		p, err = p.Using(m.Using)
		if err != nil {
			return nil, key, &FieldError{"using", err}
		}
	}
	if m.OneWay {
		p, err = p.OneWay()
	}
	return p, key, err
}

// withEngine runs a search of a puzzle, as [Lanes] admits it.
func (s *Puzzles) withEngine(ctx context.Context, brief time.Duration, key engineKey, p *puzzle.Puzzle, do func(context.Context, *keptEngine) error) error {
	return s.lanes.run(ctx, brief, func(ctx context.Context) error {
		return s.engines.use(ctx, key, p, func(e *keptEngine) error { return do(ctx, e) })
	})
}

func (s *Puzzles) puzzleInfo(ctx context.Context, in *Measured) (out record.PuzzleInfo, err error) {
	p, key, err := in.open(ctx, s)
	if err != nil {
		return out, err
	}
	err = s.withEngine(ctx, briefSearch, key, p, func(ctx context.Context, e *keptEngine) error {
		info, err := e.Solver.Info(ctx)
		if err == nil {
			out = record.NewPuzzleInfo(p, &info)
		}
		return err
	})
	return out, err
}
