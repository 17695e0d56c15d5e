// Package notation reads boards, goals and moves as people write them, and
// writes moves and boards for people to read.
//
// [Read] streams the boards of a file and works out its format: typed rows,
// one board a line, JSON and Python lists, TSV, CSV and JSON Lines, the files
// of the Princeton and 42-school courses and of online judges, Korf's lists,
// the game IDs and saves of Tatham's Fifteen, and problems in PDDL.
// [ParseBoard] reads one board.
// Tiles may be numbers, letters or hexadecimal digits, and the blank any one cell that is none
// of those; see [Labels]. A start and its goal may follow each other under titles.
// Where the text could mean two things, the result is an error and not a guess.
//
// Reading has stages, and none calls back. Lines become cells with their places, cells become grids of labels, and each start
// is joined to its goal; blocks and puzzle states share those stages. Here a grid becomes a board (shape.go, number.go, variant.go, entry.go).
//
// Communities disagree on what a move's letter means, so moves are read and
// written in a [Style].
//
// # Limits
//
// A line, a list in brackets or a PDDL problem may have 16 MiB, and a record that
// holds moves 128 MiB. Brackets nest 32 deep. A move may be repeated 999 times, and a
// sequence may have 134,217,728 moves.
package notation

const (
	maxText      = 16 << 20
	maxMovesText = 128 << 20
	maxRepeat    = 999
	maxMoves     = 1 << 27
)
