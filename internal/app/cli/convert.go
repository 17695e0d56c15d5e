package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/convert"
	"github.com/taquin/taquin/internal/format/pddl"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

// convertRun is one run of the convert command.
type convertRun struct {
	*app
	flags   boardFlags
	limits  searchFlags
	format  *convert.Format
	toGoal  notation.Goal
	toMoves notation.Style
	dir     string
	force   bool
	inputs  inputFiles
	count   int             // puzzles so far
	held    strings.Builder // until the count is known
}

func (a *app) convertCommand() *cobra.Command {
	r := &convertRun{app: a}
	var to, domain string
	cmd := &cobra.Command{
		Use:   "convert [INPUT [MOVES]]",
		Short: "Write boards in another program's format, or for another goal",
		Long: `Write boards in another program's format, or for another goal.

--to-goal turns the board and renames its tiles, so that its distance stays the
same. Nothing else changes a board. "--to plan" writes the moves, or else a
solution that it finds, as a plan for the PDDL problem that it is given.`,
		Example: `  taquin convert "1 2 3/4 0 6/7 5 8" --to tatham
  taquin convert korf100.txt --goal first --to-goal last --to tsv
  taquin convert "1 2 3/4 0 6/7 5 8" --to pddl > problem.pddl
  taquin convert problem.pddl --to plan
  taquin convert --domain pddl`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case a.json && (to != "" || domain != "" || r.dir != ""):
				return errors.New("--json is a format of its own: leave out --to, --domain and --dir")
			case domain != "" && (len(args) > 0 || to != ""):
				return errors.New("--domain takes no board and no --to")
			case domain != "":
				a.printf("%s", pddl.Encoding(domain).Domain())
				return nil
			}
			r.format = &convert.Formats[max(0, slices.IndexFunc(convert.Formats, func(f convert.Format) bool { return f.Name == to }))]
			r.inputs = a.inputFiles(cmd, args, "dir")
			return r.run(cmd.Context(), args)
		},
	}
	var names []string
	for _, format := range convert.Formats {
		names = append(names, format.Name)
	}
	addOneOf(cmd, "to", &to, "the format: ", names...)
	addChoice(cmd, "to-goal", &r.toGoal, new(boardFlags).parseGoal, []string{"last", "first", "snail"}, "pose the board for another goal: a board, ")
	addChoice(cmd, "to-moves", &r.toMoves, notation.ParseStyle, []string{"tile", "blank", "numbers"}, "how to write moves (default as read): ")
	addOneOf(cmd, "domain", &domain, "write the PDDL domain of an encoding: ", string(pddl.IPC), string(pddl.Korf))
	cmd.Flags().StringVar(&r.dir, "dir", "", "write each board to a numbered file in this folder")
	cmd.Flags().BoolVar(&r.force, "force", false, "with --dir, write over existing files")
	r.flags.addAll(cmd)
	r.flags.addBatch(cmd)
	r.limits.addLimits(cmd)
	return cmd
}

func (r *convertRun) run(ctx context.Context, args []string) error {
	if len(args) > 1 && !r.writesMoves() {
		return fmt.Errorf("the format %s has no place for moves: add --to tsv or --to plan, or give one INPUT", r.format.Name)
	}
	jobs, err := r.boardsOrAttempts(ctx, args, &r.flags)
	if err != nil {
		return err
	}
	s := r.startSearches(r.limits)
	defer s.finish()
	type converted struct {
		convert.Puzzle
		found *solve.Result // if a plan needed a search
	}
	err = answerEach(ctx, r.app, jobs, answerer[converted]{
		work: func(ctx context.Context, j job, ahead func() int) (c converted, err error) {
			if c.Puzzle, err = r.puzzle(j); err == nil && r.format.IsPlan && len(c.Moves) == 0 {
				c.found = new(solve.Result)
				*c.found, err = s.Solve(ctx, c.Board, c.Goal, s.options(ahead))
				c.Moves = c.found.Moves
			}
			return c, err
		},
		show: func(j job, c converted) error {
			if c.found != nil {
				if s.conclude(j, c.found); !r.hasSolution(j, c.found) {
					r.count++ // so that a plan keeps the number of its problem
					return nil
				}
			} else if j.first || !board.Solvable(j.Board, j.Goal) {
				r.hintGoal(j)
			}
			return r.write(j, c.Puzzle)
		},
	})
	if r.held.Len() > 0 {
		r.printf("%s%s", r.format.Header(r.count), &r.held)
	}
	return err
}

func (r *convertRun) writesMoves() bool { return r.json || r.format.IsPlan || r.format.Name == "tsv" }

// puzzle returns what is to be written for an entry.
func (r *convertRun) puzzle(j job) (p convert.Puzzle, err error) {
	p = convert.Puzzle{Board: j.Board, Goal: j.Goal, Encoding: pddl.Encoding(j.Format), Objects: j.Objects, Style: cmp.Or(r.toMoves, r.flags.style())}
	if j.ID != nil {
		p.Name = fmt.Sprint(j.ID)
	}
	if j.HasMoves && r.writesMoves() {
		replay, err := legalReplay(j, r.flags.moves)
		if err != nil {
			return p, err
		}
		if p.Moves, p.Style = replay.Moves, cmp.Or(r.toMoves, replay.Style); r.format.IsPlan && len(p.Moves) > 0 && !replay.Solves {
			return p, errors.New("the moves do not reach the goal, so they are no plan")
		}
	}
	if r.toGoal != (notation.Goal{}) {
		goal, err := r.toGoal.Board(j.Board.Size())
		if err == nil {
			p, err = p.ToGoal(goal)
		}
		if err != nil {
			return p, err
		}
	}
	if assumed := r.format.Goal; assumed != "" {
		if goal, _ := notation.ParseGoal(assumed); !sameGoal(goal, p.Goal) {
			return p, fmt.Errorf("the format %s stands for the goal %s, not %.60s: add --to-goal %[2]s to pose the board for it, "+
				"or --goal %[2]s if it is meant for it", r.format.Name, assumed, goalText(p.Goal))
		}
	}
	return p, nil
}

func sameGoal(named notation.Goal, goal board.Board) bool {
	b, err := named.Board(goal.Size())
	return err == nil && b.Equal(goal)
}

func (r *convertRun) write(j job, p convert.Puzzle) error {
	p.Number = r.count + 1
	if r.json {
		return r.writeJSON(j, p)
	}
	const planStepBytes = 100 // a line of text, and its copies
	if need := uint64(len(p.Moves)) * planStepBytes; r.format.IsPlan && need > uint64(budget.Memory(r.memory)) {
		j.err = limitError{fmt.Errorf("a plan of %d moves needs %s of memory; --memory sets the cap", len(p.Moves), humanize.IBytes(need))}
		return r.showFailure(j)
	}
	text, err := until(r.late, func() (string, error) { return r.format.Text(p) })
	if errors.Is(err, context.Canceled) {
		return err
	} else if err != nil {
		j.err = err
		return r.showFailure(j)
	}
	if f := r.format; !f.HoldsGoal && !f.IsPlan && f.Goal == "" && !p.Goal.Equal(board.Last(p.Goal.Size())) {
		r.hint("lost goal", fmt.Sprintf("this format does not hold the goal, which is %.60s; --to tsv does", goalText(p.Goal)))
	}
	r.count++
	switch {
	case r.dir != "":
		if r.format.Header != nil {
			text = r.format.Header(1) + text
		}
		return r.writeFile(p.Number, text)
	case r.format.Counted:
		r.held.WriteString(text)
		return nil
	case r.count == 1 && r.format.Header != nil:
		r.printf("%s", r.format.Header(0))
	}
	r.printf("%s", text)
	return nil
}

func (r *convertRun) writeFile(number int, text string) error {
	if err := os.MkdirAll(r.dir, 0o777); err != nil {
		return err
	}
	ending := cmp.Or(map[string]string{"pddl": "pddl", "pddl-korf": "pddl", "plan": "plan", "tsv": "tsv"}[r.format.Name], "txt")
	path, content := filepath.Join(r.dir, fmt.Sprintf("%04d.%s", number, ending)), []byte(text)
	if err := writeNewFile(path, content); !errors.Is(err, fs.ErrExist) {
		return err
	}
	if holds(path, content) {
		return nil
	}
	if err := r.inputs.protect(path); err != nil {
		return err
	}
	if !r.force {
		return fmt.Errorf("%s exists, with other content; --force writes over it", path)
	}
	return os.WriteFile(path, content, 0o666)
}

func (r *convertRun) writeJSON(j job, p convert.Puzzle) error {
	record := struct {
		ID        any            `json:"id,omitempty"`
		Board     string         `json:"board"`
		Goal      string         `json:"goal"`
		Moves     *string        `json:"moves,omitempty"`
		MoveStyle notation.Style `json:"move_style,omitempty"`
	}{ID: j.ID, Board: p.Board.String(), Goal: p.Goal.String()}
	if j.HasMoves {
		moves, err := p.Style.Format(p.Board, p.Moves)
		if err != nil {
			return err
		}
		record.Moves, record.MoveStyle = &moves, p.Style
	}
	return r.printJSON(record)
}
