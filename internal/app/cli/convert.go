package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/convert"
	"github.com/taquin/taquin/internal/format/pddl"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/verify"
)

// convertRun is one run of the convert command.
type convertRun struct {
	*app
	convert.Options
	flags  boardFlags
	limits searchFlags
	metric search.Metric
	header string // that has been written
	dir    string
	force  bool
	inputs inputFiles
	count  int             // puzzles so far
	held   strings.Builder // until the count is known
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
				a.print(pddl.Encoding(domain).Domain())
				return nil
			}
			r.Format = convert.Named(to)
			r.inputs = a.inputFiles(cmd, args, "dir")
			return r.run(cmd.Context(), args)
		},
	}
	var names []string
	for _, format := range convert.Formats {
		names = append(names, format.Name)
	}
	addOneOf(cmd, "to", &to, "the format: ", append(names, convert.Fogleman.Name)...)
	addChoice(cmd, "to-goal", &r.Goal, new(boardFlags).parseGoal, []string{"last", "first", "snail"}, "pose the board for another goal: a board, ")
	addChoice(cmd, "to-moves", &r.Style, notation.ParseStyle, []string{"tile", "blank", "numbers"}, "how to write moves (default as read): ")
	addOneOf(cmd, "domain", &domain, "write the PDDL domain of an encoding: ", string(pddl.IPC), string(pddl.Korf))
	cmd.Flags().StringVar(&r.dir, "dir", "", "write each board to a numbered file in this folder")
	cmd.Flags().BoolVar(&r.force, "force", false, "with --dir, write over existing files")
	cmd.Flags().BoolVar(&r.Numbers, "numbers", false, "write the tiles' numbers in place of the input's labels")
	r.flags.addAll(cmd)
	r.flags.addPieces(cmd)
	addMetricFlag(cmd, &r.metric)
	r.flags.addBatch(cmd)
	r.limits.addLimits(cmd)
	return cmd
}

func (r *convertRun) run(ctx context.Context, args []string) error {
	if _, moves := r.flags.cutMoves(args); len(moves) > 0 && !r.writesMoves() {
		return fmt.Errorf("the format %s has no place for moves: add --to tsv or --to plan, or give one INPUT", r.Format.Name)
	}
	jobs, err := r.boardsOrAttempts(ctx, args, &r.flags)
	if err != nil {
		return err
	}
	s := r.startSearches(r.limits)
	defer s.finish()
	type converted struct {
		convert.Puzzle
		found *task.Answer // if a plan needed a search
	}
	err = answerEach(ctx, r.app, jobs, answerer[converted]{
		work: func(ctx context.Context, j job, ahead func() int) (c converted, err error) {
			if _, isBlocks := j.subject.(task.Blocks); isBlocks {
				return c, nil
			}
			if r.metric != "" {
				return c, errors.New("--metric cuts the moves of blocks; with one blank, each slide is written")
			}
			c.Puzzle, err = r.puzzle(j)
			if err != nil || !r.Format.IsPlan || len(c.Moves) > 0 {
				return c, err
			}
			posed := task.Board{Entry: notation.Entry{Board: c.Board, Goal: c.Goal}}
			j.subject = posed
			answer, attempt, err := s.findMoves(ctx, j, "", ahead)
			if err != nil {
				return c, err
			}
			replay, err := posed.PlayLegal(attempt)
			c.found, c.Moves = answer, replay.Moves
			return c, err
		},
		show: func(j job, c converted) error {
			if b, isBlocks := j.subject.(task.Blocks); isBlocks {
				return r.writeBlocks(j, b, s.Solvers)
			}
			if c.found != nil {
				if !s.conclude(j, &c.found.Found) {
					r.count++ // so that a plan keeps the number of its problem
					return nil
				}
			} else if e := j.entry(); j.first || !board.Solvable(e.Board, e.Goal) {
				r.hintGoal(j)
			}
			return r.write(j, c.Puzzle)
		},
	})
	if r.held.Len() > 0 {
		r.printf("%s%s", r.Format.Header(r.count), &r.held)
	}
	return err
}

func (r *convertRun) writesMoves() bool { return r.json || r.Format.HoldsMoves() }

// puzzle returns what is to be written for an entry.
func (r *convertRun) puzzle(j job) (p convert.Puzzle, err error) {
	replay := verify.Replay{Style: r.flags.moves}
	if j.HasMoves && r.writesMoves() {
		if replay, err = legalReplay(j, r.flags.moves); err != nil {
			return p, err
		}
	}
	entry := j.entry()
	entry.HasMoves = j.HasMoves
	p, err = r.Puzzle(entry, replay.Moves, replay.Style)
	if errors.As(err, new(*convert.GoalError)) {
		err = fmt.Errorf("%w: add --to-goal %s to pose the board for it, or --goal %[2]s if it is meant for it", err, r.Format.Goal)
	}
	return p, err
}

func (r *convertRun) write(j job, p convert.Puzzle) error {
	p.Number = r.count + 1
	if r.json {
		record, err := p.Record()
		if err != nil {
			j.err = err
			return r.showFailure(j)
		}
		return r.printJSON(record)
	}
	const planStepBytes = 100 // a line of text, and its copies
	if need := uint64(len(p.Moves)) * planStepBytes; r.Format.IsPlan && need > uint64(budget.Memory(r.memory)) {
		j.err = limitError{fmt.Errorf("a plan of %d moves needs %s of memory; --memory sets the cap", len(p.Moves), humanize.IBytes(need))}
		return r.showFailure(j)
	}
	write := r.Format.Text
	if r.dir != "" {
		write = r.Format.File
	}
	text, err := r.spell(p, write)
	if errors.Is(err, context.Canceled) {
		return err
	} else if err != nil {
		j.err = err
		return r.showFailure(j)
	}
	for _, loss := range r.Format.Losses(p) {
		r.hint(loss.What, loss.Sentence)
	}
	r.count++
	switch {
	case r.dir != "":
		return r.writeFile(p.Number, text)
	case r.Format.Counted:
		r.held.WriteString(text)
		return nil
	case r.count == 1 && r.Format.Header != nil:
		r.header = r.Format.Header(0)
		r.print(r.header)
	}
	r.print(text)
	return nil
}

// spell returns a puzzle's text. An interrupt does not wait for a long one.
func (r *convertRun) spell(p convert.Puzzle, write func(convert.Puzzle) (string, error)) (string, error) {
	const quick = 10_000 // cells and moves that take at most some milliseconds
	if p.Board.Size().Cells()+len(p.Moves) < quick {
		return write(p)
	}
	return until(r.late, func() (string, error) { return write(p) })
}

func (r *convertRun) writeBlocks(j job, b task.Blocks, s task.Solvers) error {
	var attempt *task.Attempt
	if j.HasMoves && r.writesMoves() {
		attempt = &task.Attempt{Moves: j.Moves, Style: r.flags.moves}
	}
	converted, _, err := b.Convert(s, task.Manner{Metric: r.metric}, attempt, r.Options)
	var text, header string
	if err == nil {
		text, err = converted.Text(r.Format, r.count+1)
	}
	if err == nil && r.header != "" && r.header != convert.BlocksHeader {
		err = errors.New("this table began with tiles, and has no column for pieces: convert the blocks apart")
	}
	if err != nil {
		j.err = err
		return r.showFailure(j)
	}
	if r.json {
		return r.printJSON(converted.Converted)
	}
	if r.Format.Header != nil && r.header == "" {
		header = convert.BlocksHeader
	}
	if !r.Format.HoldsGoal {
		r.hint("lost goal", "this format holds neither the goal nor the kind of pieces; tsv does")
	}
	r.count++
	if r.dir != "" {
		return r.writeFile(r.count, header+text)
	}
	r.header += header
	r.printf("%s%s", header, text)
	return nil
}

func (r *convertRun) writeFile(number int, text string) error {
	if err := os.MkdirAll(r.dir, 0o777); err != nil {
		return err
	}
	ending := cmp.Or(map[string]string{"pddl": "pddl", "pddl-korf": "pddl", "plan": "plan", "tsv": "tsv"}[r.Format.Name], "txt")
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
