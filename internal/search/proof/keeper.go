package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/taquin/taquin/internal/search/checkpoint"
)

// logEvery is the time between two lines of a log.
const logEvery = time.Minute

// Keeper says where long proofs are saved, and who else searches them.
type Keeper struct {
	folder    *checkpoint.Folder
	stores    []checkpoint.Store // all get each checkpoint, and the furthest is taken up
	remote    Remote
	pace      Pace
	note, log func(string)
	refused   *sync.Map // the reasons, which have been told, why checkpoints are not used
}

// NewKeeper returns a keeper with a folder on this machine. note and log may be nil.
func NewKeeper(dir string, note, log func(string)) *Keeper {
	if note == nil {
		note = func(string) {}
	}
	folder := checkpoint.NewFolder(dir)
	return &Keeper{folder: folder, stores: []checkpoint.Store{folder}, pace: DefaultPace(), note: note, log: log, refused: new(sync.Map)}
}

// With returns a keeper with one more store, whose long iterations go to remote unless that is nil.
func (k Keeper) With(store checkpoint.Store, remote Remote) *Keeper {
	k.stores, k.remote = append(slices.Clip(k.stores), store), remote
	return &k
}

// AtPace returns a keeper whose proofs have another grain. The zero Pace changes nothing.
func (k Keeper) AtPace(pace Pace) *Keeper {
	k.pace = cmp.Or(pace, k.pace)
	return &k
}

// Pace returns the grain of the keeper's proofs.
func (k *Keeper) Pace() Pace { return k.pace }

// Local returns the keeper with only its folder.
func (k Keeper) Local() *Keeper {
	k.stores, k.remote = k.stores[:1], nil
	return &k
}

// Folder returns the store on this machine.
func (k *Keeper) Folder() *checkpoint.Folder { return k.folder }

// Remote returns the machines that search long iterations, or nil.
func (k *Keeper) Remote() Remote { return k.remote }

// Saved is one proof's checkpoint. Calls of its methods must not overlap.
type Saved struct {
	checkpoint.State
	// Resumed tells whether the state came from a store.
	Resumed bool

	keeper        *Keeper
	key           checkpoint.Key
	began         time.Time
	saved, logged time.Time
	warned        []bool // for each store, of a failed save
}

// Open returns a proof as far as any store has it, among the states that pass check.
// began is when its search did.
func (k *Keeper) Open(key checkpoint.Key, began time.Time, check func(checkpoint.State) error) *Saved {
	p := &Saved{keeper: k, key: key, began: began, saved: began, warned: make([]bool, len(k.stores))}
	for _, store := range k.stores {
		s, err := store.Load(key)
		if err == nil {
			err = check(s)
		}
		switch {
		case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, context.Canceled):
		case err != nil:
			if _, told := k.refused.LoadOrStore(key.String()+err.Error(), true); !told {
				k.note(fmt.Sprintf("warning: a checkpoint is not used: %v", err))
			}
		case !p.Resumed || cmp.Or(s.Bound-p.Bound, cmp.Compare(s.Done, p.Done), p.Length-s.Length) > 0:
			p.State, p.Resumed = s, true
		}
	}
	return p
}

// Announce tells the user that the proof was resumed.
func (p *Saved) Announce() {
	if p.Finished() {
		p.keeper.note(fmt.Sprintf("a checkpoint has the finished proof of %d moves", p.Bound))
	} else {
		p.keeper.note("resuming from a checkpoint: " + p.describe(p.Done, 0))
	}
}

// Due reports whether it is time to save again.
func (p *Saved) Due() bool { return time.Since(p.saved) >= p.keeper.pace.SaveEvery }

// Save writes the state, unless the proof is still a short one. A store that
// fails is tried again next time, and never ends the search.
func (p *Saved) Save() {
	if !p.Resumed && time.Since(p.began) < p.keeper.pace.SaveEvery {
		return
	}
	for i, store := range p.keeper.stores {
		if err := store.Save(p.key, p.State); err != nil && !p.warned[i] && !errors.Is(err, context.Canceled) {
			p.warned[i] = true
			p.keeper.note(fmt.Sprintf("warning: a checkpoint cannot be saved: %v", err))
		}
	}
	p.saved = time.Now()
}

// Log writes a line on the iteration's progress, if one is due.
func (p *Saved) Log(done float64, left time.Duration) {
	if p.keeper.log != nil && time.Since(p.logged) >= logEvery && time.Since(p.began) >= 2*p.keeper.pace.SaveEvery {
		p.logged = time.Now()
		p.keeper.log(p.describe(done, left))
	}
}

func (p *Saved) describe(done float64, left time.Duration) string {
	text := fmt.Sprintf("refuting length %d, %.1f%% done", p.Bound, 100*done)
	if left >= time.Second {
		text += fmt.Sprintf(", about %v left", left.Round(time.Second))
	}
	if len(p.Solution) > 0 {
		text += fmt.Sprintf("; the best solution has %d moves", p.Length)
	}
	return text
}
