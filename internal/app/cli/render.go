package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/picture"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/render"
	"github.com/taquin/taquin/search"
)

// pictureFlags holds the flags of both render commands.
type pictureFlags struct {
	picture.Order
	path string
}

// renderRun is one run of the render command.
type renderRun struct {
	*app
	pictureFlags
	flags  boardFlags
	limits searchFlags
	metric search.Metric
}

func (a *app) renderCommand() *cobra.Command {
	r := &renderRun{app: a}
	cmd := &cobra.Command{
		Use:   "render [BOARD [MOVES]]",
		Short: "Draw a board as SVG or PNG, or a solution as an animated GIF or SVG",
		Long: `Draw a board as SVG or PNG, or a solution as an animated GIF or SVG.

The format is --format, else the ending of --output, else SVG. Moves are played
in an SVG or GIF; they follow the board, or come from its field "moves". With
--solve, and in a GIF that has no moves, a solution is found and played.
--strip draws the board before and after each move instead, for a handout.`,
		Example: `  taquin render "1 2 3/4 0 6/7 5 8" -o board.png
  taquin render "1 2 3/4 0 6/7 5 8" UL -o solution.svg
  taquin render "8 6 7/2 5 4/3 0 1" -o solution.gif --step 200ms
  taquin render "4 1 3/7 2 6/5 8 0" --strip -o handout.png
  taquin render "4 1 3/7 2 6/5 8 0" --picture cat.jpg -o puzzle.gif`,
		RunE: func(cmd *cobra.Command, args []string) error {
			_, moves := r.flags.cutMoves(args)
			if err := r.chooseOutput(a, cmd, args, len(moves) > 0); err != nil {
				return err
			}
			return r.run(cmd.Context(), args)
		},
	}
	r.addPicture(cmd)
	r.flags.addAll(cmd)
	r.flags.addBatch(cmd)
	r.flags.addPieces(cmd)
	addMetricFlag(cmd, &r.metric)
	addFlag(cmd, "picture", "FILE", &r.Picture, readPicture, "cut up this PNG, JPEG, GIF or WebP among the tiles")
	r.limits.addLimits(cmd)
	return cmd
}

func (f *pictureFlags) addPicture(cmd *cobra.Command) {
	addOneOf(cmd, "format", &f.Format, "the kind of picture: ", picture.Formats...)
	flags := cmd.Flags()
	flags.StringVarP(&f.path, "output", "o", "", "the file to write (default standard output)")
	flags.BoolVar(&f.Solve, "solve", false, "find a solution, and play it")
	flags.BoolVar(&f.Strip, "strip", false, "draw a still picture after each move, side by side; with no moves, those of a solution")
	flags.IntVar(&f.Columns, "columns", 0, "the pictures in a row of a strip (default 6)")
	flags.IntVar(&f.TileSize, "tile-size", 0, "the side of a cell in pixels (default up to 80)")
	addFlag(cmd, "step", "DURATION", &f.Step, parseTime, "the time of a move (default up to 300ms)")
	completeWith(cmd, "tile-size")
	completeWith(cmd, "columns")
}

// chooseOutput settles the picture's format, and checks that its file is no input.
func (f *pictureFlags) chooseOutput(a *app, cmd *cobra.Command, args []string, hasMoves bool) error {
	if f.path == "-" {
		f.path = ""
	}
	f.Format = cmp.Or(f.Format, strings.ToLower(strings.TrimPrefix(filepath.Ext(f.path), ".")))
	f.Memory = budget.Memory(a.memory) / 2
	err := f.Settle(hasMoves)
	switch {
	case !slices.Contains(picture.Formats, f.Format):
		return fmt.Errorf("cannot draw a .%s file: end its name in .svg, .png or .gif", f.Format)
	case a.json:
		return errors.New("render draws a picture, and cannot be used with --json")
	case err != nil:
		return err
	case f.Format != "svg" && f.path == "" && a.out.terminal:
		return fmt.Errorf("name a file, such as --output board.%s", f.Format)
	}
	return a.inputFiles(cmd, args, "output").protect(f.path)
}

func (r *renderRun) run(ctx context.Context, args []string) error {
	jobs, err := r.boardsOrAttempts(ctx, args, &r.flags)
	if err != nil {
		return err
	}
	var only *job
	for j := range jobs {
		if j.err != nil {
			return r.showFailure(j)
		} else if only != nil {
			return errors.New("the input holds several boards, and a picture takes one")
		}
		only = &j
	}
	if only == nil {
		return ctx.Err()
	}
	s := r.startSearches(r.limits)
	defer s.finish()
	attempt, ok, err := r.moves(ctx, s, *only)
	s.bar.stop()
	if !ok || ctx.Err() != nil {
		return err
	}
	draw, _, err := only.position().Drawing(s.Solvers, task.Manner{Metric: r.metric}, attempt)
	if err != nil {
		return err
	}
	return r.writePicture(ctx, r.path, func() ([]byte, error) { return draw(r.Order) })
}

// writePicture draws in memory first, since a picture that fails must not spoil the file that it was to replace.
func (a *app) writePicture(ctx context.Context, path string, draw func() ([]byte, error)) error {
	file, err := until(ctx, draw)
	switch {
	case errors.Is(err, render.ErrMemory):
		return limitError{fmt.Errorf("%w; --memory sets the cap", err)}
	case err != nil:
		return err
	case path != "":
		return os.WriteFile(path, file, 0o666)
	}
	return a.out.writeBinary(file)
}

// moves returns what is to be played, and whether there is anything to draw.
func (r *renderRun) moves(ctx context.Context, s *searches, j job) (_ task.Attempt, ok bool, err error) {
	given := strings.TrimSpace(j.Moves) != ""
	if r.Searches(given) {
		answer, attempt, err := s.findMoves(ctx, j, r.metric, func() int { return 0 })
		s.bar.stop()
		return attempt, err == nil && s.conclude(j, &answer.Found), err
	}
	if !given || r.Still() {
		return task.Attempt{}, true, nil
	}
	attempt, err := j.attempt(r.flags.moves)
	return attempt, err == nil, err
}
