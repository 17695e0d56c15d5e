package notation

import "github.com/taquin/taquin/internal/format/slidysim"

// replayLink reads a line that holds a replay link of slidysim.
func (r *reader) replayLink() bool {
	if !slidysim.IsLink(r.Ahead[0].Text) {
		return false
	}
	line := r.Take()
	entry, err := linkEntry(line.Text)
	entry.Line = line.Number
	r.emit(entry, Goal{name: "last"}, err)
	return true
}
