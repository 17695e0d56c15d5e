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

// renderRun is one run of the render command.
type renderRun struct {
	*app
	flags        boardFlags
	limits       searchFlags
	options      render.Options
	format, path string
	solve        bool
}

func (a *app) renderCommand() *cobra.Command {
	r := &renderRun{app: a}
	cmd := &cobra.Command{
		Use:   "render [BOARD [MOVES]]",
		Short: "Draw a board as SVG or PNG, or a solution as an animated GIF or SVG",
		Long: `Draw a board as SVG or PNG, or a solution as an animated GIF or SVG.

The format is --format, else the ending of --output, else SVG. Moves are played
in an SVG or GIF; they follow the board, or come from its field "moves". With
--solve, and in a GIF that has no moves, a solution is found and played.`,
		Example: `  taquin render "1 2 3/4 0 6/7 5 8" -o board.png
  taquin render "1 2 3/4 0 6/7 5 8" UL -o solution.svg
  taquin render "8 6 7/2 5 4/3 0 1" -o solution.gif --step 200ms`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := r.chooseFormat(len(args) > 1); err != nil {
				return err
			}
			return r.run(cmd.Context(), args)
		},
	}
	addOneOf(cmd, "format", &r.format, "the kind of picture: ", pictureFormats...)
	flags := cmd.Flags()
	flags.StringVarP(&r.path, "output", "o", "", "the file to write (default standard output)")
	flags.BoolVar(&r.solve, "solve", false, "find a solution, and play it")
	flags.IntVar(&r.options.TileSize, "tile-size", 0, "the side of a cell in pixels (default up to 80)")
	addFlag(cmd, "step", "DURATION", &r.options.Step, parseTime, "the time of a move (default up to 300ms)")
	completeWith(cmd, "tile-size")
	r.flags.addAll(cmd)
	r.flags.addBatch(cmd)
	r.limits.addLimits(cmd)
	return cmd
}

func (r *renderRun) chooseFormat(hasMoves bool) error {
	if r.path == "-" {
		r.path = ""
	}
	r.format = cmp.Or(r.format, strings.ToLower(strings.TrimPrefix(filepath.Ext(r.path), ".")), "svg")
	switch {
	case !slices.Contains(pictureFormats, r.format):
		return fmt.Errorf("cannot draw a .%s file: end its name in .svg, .png or .gif", r.format)
	case r.json:
		return errors.New("render draws a picture, and cannot be used with --json")
	case r.format == "png" && (hasMoves || r.solve):
		return errors.New("a PNG is still: moves need an SVG or a GIF")
	case r.solve && hasMoves:
		return errors.New("give either moves or --solve")
	case r.format != "svg" && r.path == "" && r.out.terminal:
		return fmt.Errorf("name a file, such as --output board.%s", r.format)
	}
	return nil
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
	// A picture that fails must not spoil the file that it was to replace.
	r.options.Memory = budget.Memory(r.memory) / 2
	picture, err := until(ctx, func() (*cappedBuffer, error) {
		picture := &cappedBuffer{room: r.options.Memory / 2} // a slice that grows is there twice
		return picture, r.draw(picture, *only, moves)
	})
	if errors.Is(err, render.ErrMemory) {
		return limitError{fmt.Errorf("%w; --memory sets the cap", err)}
	} else if err != nil {
		return err
	}
	if r.path != "" {
		return os.WriteFile(r.path, picture.data, 0o666)
	}
	_, err = r.out.Write(picture.data)
	return err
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
	if r.solve || r.format == "gif" && !given {
		s := r.startSearches(r.limits)
		defer s.finish()
		result, err := s.Solve(ctx, j.Board, j.Goal, s.options(func() int { return 0 }))
		if err != nil {
			return nil, false, err
		}
		defer s.conclude(j, &result)
		return result.Moves, r.hasSolution(j, &result), nil
	}
	if !given || r.format == "png" {
		return nil, true, nil
	}
	replay, err := legalReplay(j, r.flags.moves)
	return replay.Moves, err == nil, err
}

func (r *renderRun) draw(w io.Writer, j job, moves []board.Move) error {
	r.options.Goal = j.Goal
	switch r.format {
	case "png":
		return render.PNG(w, j.Board, r.options)
	case "gif":
		return render.GIF(w, j.Board, moves, r.options)
	}
	return render.AnimatedSVG(w, j.Board, moves, r.options)
}
