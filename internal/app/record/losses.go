package record

// Losses is what improve adds to the record of a solution. Moves count from 1.
type Losses struct {
	Solves         bool   `json:"solves"`
	OriginalLength int    `json:"original_length"`
	Saved          int    `json:"saved"`
	SavedLocally   int    `json:"saved_locally"`
	Stretches      []Loss `json:"stretches"`
	Wasted         []int  `json:"wasted"`
}

// Loss is a stretch of a solution with a shorter way.
type Loss struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Saved  int    `json:"saved"`
	Moves  string `json:"moves"`
	Better string `json:"better"`
}
