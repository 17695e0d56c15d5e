package cli

// This file has what the commands of sliding puzzles need to take blocks too.

import (
	"context"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
)

// addPieces lets the command take blocks, cars and several blanks, and so variants too. It comes after addBoard or addAll.
func (f *boardFlags) addPieces(cmd *cobra.Command) {
	f.allowVariants()
	f.takesBlocks = true
	addFlag(cmd, "pieces", "KIND", &f.pieces, task.ParsePieces,
		"tiles (each cell is one), blocks (the cells of one label are one piece) or cars (blocks that keep to their lanes)",
		"tiles\teach cell is a tile", "blocks\tthe cells of one label are one piece", "cars\tblocks that move only along their length")
}

// wantsBlocks reports whether the flags leave no room for a board with one blank.
func (f *boardFlags) wantsBlocks() bool {
	return f.takesBlocks && task.Input{Options: notation.Options{Blank: f.blank}, Pieces: f.pieces, BlocksGoal: f.goalText}.WantsBlocks()
}

// fileEnding ends a name such as layouts.tsv, whose letters and dot would also make a row of blocks.
var fileEnding = regexp.MustCompile(`\.[a-z][a-z0-9]+$`)

// spellsBlocks reports whether an argument is a board of blocks, and no file.
func (f *boardFlags) spellsBlocks(arg string) bool {
	if _, err := os.Stat(arg); err == nil || arg == "-" {
		return false
	}
	if blocks.IsFogleman(arg) {
		return true
	}
	return !fileEnding.MatchString(arg) && strings.Contains(arg, "/") && (f.wantsBlocks() || task.SpellsBlocks(arg))
}

// openBoards is open for an argument that may spell out blocks.
func (a *app) openBoards(ctx context.Context, arg string, flags *boardFlags) (input, error) {
	if flags.spellsBlocks(arg) {
		return input{Reader: strings.NewReader(arg), close: func() {}}, nil
	}
	return a.open(ctx, arg, "boards")
}

// textOrFile returns the text of the file that an argument names, or else the argument.
func textOrFile(arg string) string {
	if info, err := os.Stat(arg); err != nil || !info.Mode().IsRegular() {
		return arg
	}
	file, err := os.Open(arg)
	if err != nil {
		return arg
	}
	defer file.Close()
	written, _ := text.ReadAll(file, maxGoalFile) // an empty text is refused as a goal
	return written
}

// refusePosition returns an error if the command cannot take a position.
func (f *boardFlags) refusePosition(p task.Position) error {
	if b, ok := p.(task.Board); ok {
		return f.refusal(b.Board, b.Goal)
	}
	if !f.takesBlocks {
		return task.ErrOneBlankOnly
	}
	return nil
}

const piecesHint = "if the cells of one label are one piece, add --pieces blocks or --pieces cars; if each is a tile, --pieces tiles"
