package api

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/search"
)

// The limits that docs/api.md states. Those of single fields are in the fields' tags.
const (
	// MaxBody is the most bytes of a request, and MaxTime the longest that a search may run.
	MaxBody = 1 << 20
	MaxTime = 30 * time.Second

	maxSide                        = 50
	maxSolutions                   = 1000
	maxImproved                    = 1_000_000     // moves
	maxReviewed, maxPuzzleReviewed = 100_000, 5000 // moves
	reviewTime                     = 8 * time.Second
	puzzleGaugeTime                = 3 * time.Second

	// A permutation puzzle may have so many cells and moves in a request, and less in a game, which has a button for each move.
	maxPuzzleCells, maxPuzzleMoves                 = 256, 1000
	maxPlayedCells, maxPlayedMoves, maxPlayedGoals = 200, 100, 100
	// maxPlayedBytes keeps a definition short enough for a link.
	maxPlayedBytes = 16 << 10

	// A search counts as long once it has run for this time.
	briefSearch = time.Second
	briefGauge  = 250 * time.Millisecond
)

// A private service has these in place of the limits above. They only keep its arithmetic from overflowing.
const (
	privateMost = 1_000_000_000
	privateTime = 365 * 24 * time.Hour
)

// errBusy ends a search for which there is no room.
var errBusy = errors.New("the server has too many searches under way; try again in a moment")

// Lanes admits the searches of a service that many clients share. Whether a board is hard
// shows only once it is searched, so many may begin but few may last. Hard boards then
// never fill the room that the needles' brief searches need. A nil *Lanes admits every search.
//
// It also shares out the memory that requests hold beside their searches: see [Claim].
type Lanes struct {
	all, long, reading chan struct{}
	room               room
	private            bool
}

// Private returns the lanes of a service whose one client owns the process.
// Its requests are limited only as the command line is: by the memory cap, and by their own time.
func Private() *Lanes { return &Lanes{private: true} }

func (l *Lanes) isPrivate() bool { return l != nil && l.private }

// most returns the limit of a count or a length, unless the service is private.
func (l *Lanes) most(limit int) int {
	if l.isPrivate() {
		return privateMost
	}
	return limit
}

// memory returns the limit of a request's working memory, or the whole cap if the service is private.
func (l *Lanes) memory(limit int64, config search.Config) int64 {
	if l.isPrivate() {
		return budget.Memory(config.Memory)
	}
	return limit
}

// time returns the seconds that a request asks for, or else the longest that it may take.
func (l *Lanes) time(asked float64) time.Duration {
	if l.isPrivate() {
		return cmp.Or(seconds(asked), privateTime)
	}
	return cmp.Or(seconds(asked), MaxTime)
}

// NewLanes returns room for so many searches, and so many long ones among them, and for requests of so many bytes.
func NewLanes(all, long int, memory int64) *Lanes {
	return &Lanes{all: make(chan struct{}, all), long: make(chan struct{}, long), reading: make(chan struct{}, readers), room: room{total: memory}}
}

// Taken counts the searches under way, and the long ones among them.
func (l *Lanes) Taken() (all, long int) { return len(l.all), len(l.long) }

func take(lane chan struct{}) bool {
	select {
	case lane <- struct{}{}:
		return true
	default:
		return false
	}
}

// run calls search, with a context that ends after MaxTime, or after brief if the
// long lane is then full. It returns errBusy if there was no room to begin or to last.
func (l *Lanes) run(ctx context.Context, brief time.Duration, search func(context.Context) error) error {
	if l.isPrivate() {
		return search(ctx)
	}
	ctx, stop := context.WithTimeout(ctx, MaxTime)
	defer stop()
	if l == nil {
		return search(ctx)
	} else if !take(l.all) {
		return errBusy
	}
	defer func() { <-l.all }()
	if brief == 0 {
		if !take(l.long) {
			return errBusy
		}
		defer func() { <-l.long }()
		return search(ctx)
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	lasted := make(chan bool, 1)
	timer := time.AfterFunc(brief, func() {
		room := take(l.long)
		if !room {
			cancel(errBusy)
		}
		lasted <- room
	})
	defer func() {
		if !timer.Stop() && <-lasted {
			<-l.long
		}
	}()
	err := search(ctx)
	if errors.Is(context.Cause(ctx), errBusy) {
		return errBusy
	}
	return err
}
