package record

import (
	"encoding/json"

	"github.com/taquin/taquin/internal/teach/textbook"
)

// Expansion is one step of a traced search.
type Expansion struct{ textbook.Expansion }

// MarshalJSON leaves out the fields that the search does not have.
func (e Expansion) MarshalJSON() ([]byte, error) {
	record := struct {
		Board    string  `json:"board"`
		G        int     `json:"g"`
		H        int     `json:"h"`
		F        float64 `json:"f"`
		Bound    *int    `json:"bound,omitempty"`
		FromGoal bool    `json:"from_goal,omitempty"`
	}{Board: e.Board().String(), G: e.G, H: e.H, F: e.F, FromGoal: e.FromGoal}
	if e.Bound >= 0 {
		record.Bound = &e.Bound
	}
	return json.Marshal(record)
}
