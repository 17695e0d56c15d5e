package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/render"
)

var pictureFormats = []string{"svg", "png", "gif"}

// pictureFlags holds the flags of both render commands.
type pictureFlags struct {
	options      render.Options
	format, path string
	solve, strip bool
}

// renderRun is one run of the render command.
type renderRun struct {
	*app
	pictureFlags
	flags  boardFlags
	limits searchFlags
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
			if err := r.chooseOutput(a, cmd, args); err != nil {
				return err
			}
			return r.run(cmd.Context(), args)
		},
	}
	r.addPicture(cmd)
	r.flags.addAll(cmd)
	r.flags.addBatch(cmd)
	r.flags.allowVariants()
	addFlag(cmd, "picture", "FILE", &r.options.Picture, readPicture, "cut up this PNG, JPEG, GIF or WebP among the tiles")
	r.limits.addLimits(cmd)
	return cmd
}

func (f *pictureFlags) addPicture(cmd *cobra.Command) {
	addOneOf(cmd, "format", &f.format, "the kind of picture: ", pictureFormats...)
	flags := cmd.Flags()
	flags.StringVarP(&f.path, "output", "o", "", "the file to write (default standard output)")
	flags.BoolVar(&f.solve, "solve", false, "find a solution, and play it")
	flags.BoolVar(&f.strip, "strip", false, "draw a still picture after each move, side by side; with no moves, those of a solution")
	flags.IntVar(&f.options.Columns, "columns", 0, "the pictures in a row of a strip (default 6)")
	flags.IntVar(&f.options.TileSize, "tile-size", 0, "the side of a cell in pixels (default up to 80)")
	addFlag(cmd, "step", "DURATION", &f.options.Step, parseTime, "the time of a move (default up to 300ms)")
	completeWith(cmd, "tile-size")
	completeWith(cmd, "columns")
}

// chooseOutput settles the picture's format, and checks that its file is no input.
func (f *pictureFlags) chooseOutput(a *app, cmd *cobra.Command, args []string) error {
	hasMoves := len(args) > 1
	if f.path == "-" {
		f.path = ""
	}
	f.format = cmp.Or(f.format, strings.ToLower(strings.TrimPrefix(filepath.Ext(f.path), ".")), "svg")
	f.strip = f.strip || f.options.Columns != 0
	f.options.Memory = budget.Memory(a.memory) / 2
	switch {
	case !slices.Contains(pictureFormats, f.format):
		return fmt.Errorf("cannot draw a .%s file: end its name in .svg, .png or .gif", f.format)
	case a.json:
		return errors.New("render draws a picture, and cannot be used with --json")
	case f.still() && (hasMoves || f.solve):
		return errors.New("a PNG is still: moves need an SVG, a GIF or --strip")
	case f.strip && f.format == "gif":
		return errors.New("a strip is an SVG or a PNG")
	case f.solve && hasMoves:
		return errors.New("give either moves or --solve")
	case f.format != "svg" && f.path == "" && a.out.terminal:
		return fmt.Errorf("name a file, such as --output board.%s", f.format)
	}
	return a.inputFiles(cmd, args, "output").protect(f.path)
}

// still reports whether the picture has no use for moves.
func (f *pictureFlags) still() bool { return f.format == "png" && !f.strip }

// searches reports whether the moves must come from a search.
func (f *pictureFlags) searches(given bool) bool {
	return f.solve || !given && (f.format == "gif" || f.strip)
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
	moves, ok, err := r.moves(ctx, *only)
	if !ok || ctx.Err() != nil {
		return err
	}
	return r.writePicture(ctx, &r.pictureFlags, func(w io.Writer) error { return r.draw(w, *only, moves) })
}

// writePicture draws in memory first, since a picture that fails must not spoil the file that it was to replace.
func (a *app) writePicture(ctx context.Context, f *pictureFlags, draw func(io.Writer) error) error {
	picture, err := until(ctx, func() (*cappedBuffer, error) {
		picture := &cappedBuffer{room: f.options.Memory / 2} // a slice that grows is there twice
		return picture, draw(picture)
	})
	if errors.Is(err, render.ErrMemory) {
		return limitError{fmt.Errorf("%w; --memory sets the cap", err)}
	} else if err != nil {
		return err
	}
	if f.path != "" {
		return os.WriteFile(f.path, picture.data, 0o666)
	}
	return a.out.writeBinary(picture.data)
}

// cappedBuffer holds a picture's file, up to a size.
type cappedBuffer struct {
	data []byte
	room int64
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if int64(len(b.data)+len(p)) > b.room {
		return 0, fmt.Errorf("%w: the picture's file is over %s", render.ErrMemory, humanize.IBytes(uint64(b.room)))
	}
	b.data = append(b.data, p...)
	return len(p), nil
}

// moves returns what is to be played, and whether there is anything to draw.
func (r *renderRun) moves(ctx context.Context, j job) (moves []board.Move, ok bool, err error) {
	given := strings.TrimSpace(j.Moves) != ""
	if r.searches(given) {
		s := r.startSearches(r.limits)
		defer s.finish()
		result, err := s.Solve(ctx, j.Board, j.Goal, s.options(func() int { return 0 }))
		if err != nil {
			return nil, false, err
		}
		defer s.conclude(j, &result)
		return result.Moves, r.hasSolution(j, &result), nil
	}
	if !given || r.still() {
		return nil, true, nil
	}
	replay, err := legalReplay(j, r.flags.moves)
	return replay.Moves, err == nil, err
}

// drawFormat writes the kind of picture that the flags choose.
func (f *pictureFlags) drawFormat(w io.Writer, d render.Grid) error {
	switch {
	case f.still():
		return d.PNG(w, f.options)
	case f.format == "png":
		return d.StripPNG(w, f.options)
	case f.strip:
		return d.StripSVG(w, f.options)
	case f.format == "gif":
		return d.GIF(w, f.options)
	}
	return d.SVG(w, f.options)
}

func (r *renderRun) draw(w io.Writer, j job, moves []board.Move) error {
	r.options.Goal, r.options.Label = j.Goal, j.Labels.Label
	switch {
	case r.still():
		return render.PNG(w, j.Board, r.options)
	case r.format == "png":
		return render.StripPNG(w, j.Board, moves, r.options)
	case r.strip:
		return render.StripSVG(w, j.Board, moves, r.options)
	case r.format == "gif":
		return render.GIF(w, j.Board, moves, r.options)
	}
	return render.AnimatedSVG(w, j.Board, moves, r.options)
}
