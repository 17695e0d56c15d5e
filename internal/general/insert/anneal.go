package insert

import (
	"math"
	"math/bits"
	"sort"
)

// The constants of the annealing were chosen on random states of cubes, globes, wreaths and rings, at 1 s each.
const (
	// The temperature is warmth times the worth of a piece, within a range of moves. Cubes need about 0.2, and wreaths 0.8.
	warmth, minTemperature, maxTemperature = 0.09, 0.15, 1.0
	// sampleSize is how many words of each kind are tried at one point of the list.
	sampleSize = 12
	// mergeSlack is how many more moves may cancel than a quick look shows.
	mergeSlack = 2
	// The error is steered down to nearError, plus nearShare of the first, within descentShare of the time. After
	// that it is driven to 0 and let go again, finishRounds times, which gives a new solution each time.
	descentShare, nearError, nearShare, finishRounds = 0.5, 3, 0.08, 10
	// The class is free for freeClassShare of the time. Its cost then rises at a rate of classCostRate moves in all the time.
	freeClassShare, classCostRate = 0.2, 30
	// The worth of a piece changes by at most adaptRate times the share of the time that has passed,
	// and by at most maxAdapt at once. It changes more slowly within errorBand of the aim.
	adaptRate, maxAdapt, errorBand = 200, 0.2, 3
	firstWorth, minWorth, maxWorth = 1.0, 0.05, 30
	// One visit in freeVisits tries words that cancel nothing.
	freeVisits = 8
	// finishWork is the tries for finishing a draft by 3-cycles.
	finishWork    = 1500
	visitsPerPoll = 128
)

// VisitNanos is about the time of a visit to one point of the list, as measured on those puzzles.
const VisitNanos = 2000

// Anneal improves a draft by simulated annealing, and returns the shortest solution that it meets, or nil.
// progress is called about once a millisecond with the visits made, and tells the share of the time that is used.
//
// The cost of a draft is its length, plus so many moves for each wrong piece. That worth is steered so that the
// error falls steadily. So there is no schedule to fit to a puzzle.
func (d *Draft) Anneal(progress func(visits int64) (done float64), poll func() error) (best []int) {
	keep := func(moves []int) {
		if moves != nil && (best == nil || len(moves) < len(best)) {
			best = moves
		}
	}
	start := d.clone()
	if d.solved() {
		keep(d.Reduce(d.moves))
	}
	first, worth, relaxed := float64(d.errors), firstWorth, firstWorth
	for done, round, finished := 0.0, 0, false; done < 1 && poll() == nil; {
		for range visitsPerPoll {
			if d.cursor == len(d.moves) && d.rng.IntN(2) == 0 {
				d.seek(0)
			}
			if !d.visit(worth) {
				d.seek(min(d.cursor+1, len(d.moves)))
			} else if d.solved() {
				if finished = true; best == nil || len(d.moves) < len(best) {
					keep(d.Reduce(d.moves))
				}
			}
		}
		before := done
		done = progress(visitsPerPoll)
		left := max(0, 1-done/descentShare)
		d.classCost = max(0, done-freeClassShare) * classCostRate
		aim := first*(left*left*(1-nearShare)+nearShare) + nearError + float64(d.wrongPoints)
		rounds, part := math.Modf(max(0, done-descentShare) / (1 - descentShare) * finishRounds)
		if int(rounds) > round || done >= 1 {
			if !finished && d.odd == 0 && d.strays == 0 { // as when two pieces are twisted, which takes a step uphill
				keep(d.clone().Finish(finishWork, poll))
			}
			round, finished, worth = int(rounds), false, relaxed
		} else if part > 0.4 && !finished {
			aim = float64(d.errors) - errorBand/2.0
		} else if part <= 0.4 {
			relaxed = worth
		}
		pull := min(max((float64(d.errors)-aim)/errorBand, -1), 1)
		worth = min(max(worth*(1+pull*min(maxAdapt, adaptRate*(done-before))), minWorth), maxWorth)
	}
	if best == nil { // it has not found its way back to the goal's class
		return start.Finish(finishWork, poll)
	}
	return best
}

// visit tries edits at the cursor, and reports whether it made one.
func (d *Draft) visit(worth float64) bool {
	if c := d.cursor; c >= 2 && d.Commute(d.moves[c-2], d.moves[c-1]) && d.rng.IntN(2) == 0 {
		d.moves[c-2], d.moves[c-1] = d.moves[c-1], d.moves[c-2]
	}
	allowed := min(max(warmth*worth, minTemperature), maxTemperature) * d.rng.ExpFloat64()
	// Words whose first moves cancel more and more of those before the cursor.
	entries := d.entries
	var deepest [maxWord + 1][]entry
	depth := 0
	for ; depth < d.cursor && depth < maxWord && len(entries) > 0; depth++ {
		last := d.moves[d.cursor-1-depth]
		axis := d.Axes[d.Of[last].Axis].Moves
		merging := d.narrow(entries, depth, d.rank[axis[0]], d.rank[axis[len(axis)-1]])
		if deepest[depth], entries = merging, nil; d.undo[last] >= 0 {
			entries = d.narrow(merging, depth, d.rank[d.undo[last]], d.rank[d.undo[last]])
		}
	}
	if depth > 0 && d.rng.IntN(freeVisits) > 0 {
		for depth--; depth >= 0; depth-- {
			if d.tryEntries(deepest[depth], 2*depth+2, worth, allowed) {
				return true
			}
		}
	} else if d.tryEntries(d.entries, 0, worth, allowed) {
		return true
	}
	return d.errors > 0 && d.tryTargeted(worth, allowed)
}

// narrow returns those of some entries with the same first moves whose next has a rank in a range.
func (d *Draft) narrow(entries []entry, depth int, low, high int32) []entry {
	if depth == 0 {
		return d.entries[d.byFirst[low]:d.byFirst[high+1]]
	}
	from := func(entries []entry, rank int32) int {
		return sort.Search(len(entries), func(i int) bool {
			moves := entries[i].moves
			return len(moves) > depth && d.rank[moves[depth]] >= rank
		})
	}
	entries = entries[from(entries, low):]
	return entries[:from(entries, high+1)]
}

// tryEntries tries a few of some entries, of which about so many moves cancel.
func (d *Draft) tryEntries(entries []entry, cancelled int, worth, allowed float64) bool {
	if len(entries) == 0 {
		return false
	}
	at := d.rng.IntN(len(entries))
	for range min(sampleSize, len(entries)) {
		if d.tryEntry(&entries[at], float64(cancelled), worth, allowed) {
			return true
		} else if at++; at == len(entries) {
			at = 0
		}
	}
	return false
}

func (d *Draft) tryEntry(e *entry, cancelled, worth, allowed float64) bool {
	flips := e.signs & d.strict
	allowed -= d.classCost * float64(bits.OnesCount64(d.odd^flips)-bits.OnesCount64(d.odd))
	spare := allowed + cancelled + mergeSlack - float64(len(e.moves))
	if spare+worth*float64(min(d.errors, len(e.transfers))) < 0 && d.strays == 0 {
		return false
	}
	weight := d.weightChange(e.transfers)
	strays := int((weight + strayWeight/2) >> strayBits)
	change, toll := int(weight)-strays*strayWeight, (d.classCost+worth)*float64(strays)
	if weight >= rigidWeight/2 || worth*float64(change)+toll > spare || !d.try(e.moves, change, worth, allowed-toll) {
		return false
	}
	d.odd ^= flips
	d.strays += strays
	return true
}

func (d *Draft) try(word []int, change int, worth, allowed float64) bool {
	accepted := float64(d.lengthChange(word))+worth*float64(change) <= allowed
	if accepted {
		d.insert(word, change)
	}
	return accepted
}

// tryTargeted tries words that put a random wrong piece right.
func (d *Draft) tryTargeted(worth, allowed float64) bool {
	wrong := d.listWrong()
	b := wrong[d.rng.IntN(len(wrong))]
	a, ok := d.source(b)
	if !ok {
		return false
	}
	if d.byShift != nil {
		list := d.byShift[int(b)*len(d.points)+int(a)]
		for i, at := 0, d.rng.IntN(len(list)+1); i < min(sampleSize, len(list)); i++ {
			if d.tryEntry(&d.entries[list[(at+i)%len(list)]], 2, worth, allowed) {
				return true
			}
		}
	}
	cycles, tabled := d.cycles[d.orbitOf[b]].(*cycleTable)
	if !tabled || d.weights[b] > 1 {
		return false
	}
	t, change, cost, ok := d.bestCycle(a, b, worth)
	return ok && cost-3*mergeSlack <= allowed && d.try(cycles.word(t), change, worth, allowed)
}
