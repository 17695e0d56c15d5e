package record

import "fmt"

// Summary scores a batch of attempts.
type Summary struct {
	Entries, Solved, Optimal, Illegal, Unreadable int

	measured, excess int // of the solutions whose excess is proven
}

// Add counts an attempt.
func (s *Summary) Add(r *Score) {
	s.Entries++
	if r.Solves {
		s.Solved++
	}
	if r.Optimal {
		s.Optimal++
	}
	if r.IllegalAt != nil {
		s.Illegal++
	}
	if r.Excess != nil {
		s.measured, s.excess = s.measured+1, s.excess+*r.Excess
	}
}

// AddUnreadable counts an entry that could not be judged.
func (s *Summary) AddUnreadable() {
	s.Entries++
	s.Unreadable++
}

// String returns the summary as one line.
func (s *Summary) String() string {
	text := fmt.Sprintf("%d entries: %d solved, %d optimal, %d illegal", s.Entries, s.Solved, s.Optimal, s.Illegal)
	if s.Unreadable > 0 {
		text += fmt.Sprintf(", %d unreadable", s.Unreadable)
	}
	if s.measured == 0 {
		return text + "; mean excess unknown"
	}
	text += fmt.Sprintf("; mean excess %.2f", float64(s.excess)/float64(s.measured))
	if s.measured < s.Solved {
		text += fmt.Sprintf(" over the %d whose shortest solution is proven", s.measured)
	}
	return text
}
