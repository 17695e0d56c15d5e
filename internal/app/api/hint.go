package api

import (
	"encoding/json"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
)

const piecesHint = "set pieces to blocks or cars, or to tiles if each cell is one"

// Hinted is what the command line says beside a record.
type Hinted struct {
	Hint string `json:"hint,omitempty" doc:"Only if a board with one blank looks like blocks, and is read as loose tiles."`
}

func (t Target) hintFor(p task.Position) Hinted {
	if t.Pieces == "" && task.MayBeBlocks(p) {
		return Hinted{"the board is read as loose tiles, but it looks like sliding blocks; " + piecesHint}
	}
	return Hinted{}
}

// withHint is a record, and then its hint.
type withHint struct {
	record json.Marshaler
	hinted Hinted
}

func (w withHint) MarshalJSON() ([]byte, error) { return record.Join(w.record, w.hinted) }
