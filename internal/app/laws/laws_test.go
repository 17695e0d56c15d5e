package laws

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/taquin/taquin/search"
)

var laws = []struct {
	name, verb string
	check      func(*trial)
}{
	{"solve proves the distance, and reads back", "solve", solveLaw},
	{"verify scores as the model does", "verify", verifyLaw},
	{"extract finds the final answer", "verify", extractLaw},
	{"lists are those of the model", "solve", listLaw},
	{"repeatable moves repeat", "solve", repeatableLaw},
	{"improve solves, and is never longer", "improve", improveLaw},
	{"a deal is at its distance, and repeats", "scramble", dealLaw},
	{"a census counts as the model does", "census", censusLaw},
	{"convert keeps the board and its labels", "convert", convertLaw},
	{"render shows the labels", "render", renderLaw},
	{"limits give no false answer", "solve", limitLaw},
}

func TestLaws(t *testing.T) {
	answers := map[string]string{}
	eachInterface(t, func(t *testing.T, clients clients) {
		for _, s := range kinds {
			for _, law := range laws {
				if !slices.Contains(s.lacks, law.verb) {
					t.Run(s.name+"/"+law.name, func(t *testing.T) { law.check(&trial{t, s, clients, answers}) })
				}
			}
		}
	})
}

// TestLargePuzzles holds the searches with pattern databases to the laws that need no model's distance.
func TestLargePuzzles(t *testing.T) {
	answers := map[string]string{}
	eachInterface(t, func(t *testing.T, clients clients) {
		storeTables(t, clients.cache)
		for _, s := range largeKinds {
			t.Run(s.name, func(t *testing.T) {
				trial := &trial{t, s, clients, answers}
				for seed := range uint64(2) {
					state, _ := s.walk(s.start, largeWalks[s.name], seed)
					trial.checkLimits(state, trial.checkRepeats(state))
				}
			})
		}
	})
}

// largeWalks are long enough to need tables, and short enough for quick proofs.
var largeWalks = map[string]int{
	"4x4,single": 40, "4x4,multi": 15, "4x4 variant,single": 30, "4x4 variant,multi": 12, "rings,powers": 6, "rings,quarter": 10,
}

// record has the fields of solve, verify and improve, and of a dealt state.
type record struct {
	Board, State, Goal, Moves, Extracted string
	Labels, Solutions                    []string
	Solvable                             *bool
	Solves, Optimal                      bool
	Length, Excess, Remaining            *int
	Saved                                int
	Stopped                              string
	LowerBound                           *int      `json:"lower_bound"`
	OptimalLength                        *int      `json:"optimal_length"`
	OriginalLength                       int       `json:"original_length"`
	AllListed                            bool      `json:"all_listed"`
	NextMoves                            *[]string `json:"next_moves"`
}

func (r record) String() string {
	text, _ := json.Marshal(r)
	return string(text)
}

func is(field *int, want int) bool { return field != nil && *field == want }

// trial is one law on one subject through one interface.
type trial struct {
	*testing.T
	*subject
	clients
	// answers holds those that must be the same through every interface.
	answers map[string]string
}

// try sends the subject's fields with more, and decodes the answer.
func (t *trial) try(c client, verb string, more fields, answer any) ([]byte, error) {
	t.Helper()
	request := maps.Clone(t.puzzle)
	maps.Copy(request, more)
	if verb == "scramble" {
		maps.Copy(request, t.dealing)
	}
	text, err := c(t.T, t.route+verb, request)
	if errors.Is(err, errNoVerb) {
		t.Skip(err)
	}
	if err == nil {
		err = json.Unmarshal(text, answer)
	}
	if err != nil {
		err = fmt.Errorf("%s %v: %w", verb, request, err)
	}
	return text, err
}

func (t *trial) must(c client, verb string, more fields, answer any) []byte {
	t.Helper()
	text, err := t.try(c, verb, more, answer)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// ask runs a verb on a state. The record must give that state back, with its labels.
func (t *trial) ask(c client, verb, state string, more fields) (r record) {
	t.Helper()
	more[t.stateField] = state
	t.must(c, verb, more, &r)
	t.expect(t.stateOf(r) == state, "the state is not %q: %v", state, r)
	return r
}

func (t *trial) stateOf(r record) string { return t.own(r.Board+r.State, r.Labels) }

func (t *trial) expect(ok bool, format string, args ...any) {
	t.Helper()
	if !ok {
		t.Fatalf(format, args...)
	}
}

// agree fails unless every interface and configuration gives the same answer to a question.
func (t *trial) agree(question, answer string) {
	t.Helper()
	key := t.name + " " + question
	if first, ok := t.answers[key]; ok {
		t.expect(answer == first, "%s gives %s, but elsewhere %s", question, answer, first)
	}
	t.answers[key] = answer
}

// expectSound fails if a record claims anything that is false of a state at a distance.
func (t *trial) expectSound(r record, state string, distance int) {
	t.Helper()
	t.expect(r.Solvable == nil || *r.Solvable, "it is solvable: %v", r)
	t.expect(r.LowerBound != nil && *r.LowerBound <= distance, "the distance is %d: %v", distance, r)
	t.expect(!r.Optimal || is(r.Length, distance) && is(r.LowerBound, distance), "the distance is %d: %v", distance, r)
	t.expect(r.Length == nil || t.solves(state, r.Moves) && is(r.Length, t.length(r.Moves)), "the moves are no solution of that length: %v", r)
}

func (t *trial) expectProven(r record, state string, distance int) {
	t.Helper()
	t.expect(r.Optimal && r.Stopped == "", "there is no proof: %v", r)
	t.expectSound(r, state, distance)
}

func solveLaw(t *trial) {
	// Two pieces that change places make some puzzles unsolvable.
	cells := cellsOf(t.start)
	cells[0], cells[1] = cells[1], cells[0]
	for _, state := range append(t.samples(), like(t.start, cells)) {
		r := t.ask(t.ample, "solve", state, fields{})
		if t.distance(state) == unsolvable {
			t.expect(r.Solvable != nil && !*r.Solvable && r.Length == nil && !r.Optimal, "it is unsolvable: %v", r)
			continue
		}
		t.expectProven(r, state, t.distance(state))

		written := fields{t.stateField: r.Board + r.State, "moves": r.Moves}
		if r.Board != "" {
			t.expect(t.own(r.Goal, r.Labels) == t.puzzle["goal"], "the goal has changed: %v", r)
			written["goal"] = r.Goal
		}
		var v record
		t.must(t.ample, "verify", written, &v)
		t.expect(v.Board == r.Board && v.State == r.State && v.Solves && v.Optimal && is(v.Excess, 0), "%v reads back as %v", r, v)
	}
}

func verifyLaw(t *trial) {
	state := t.farthest()
	distance, long := t.distance(state), t.detour(state)
	r := t.ask(t.ample, "verify", state, fields{"moves": long})
	t.expect(r.Solves && is(r.Length, t.length(long)) && is(r.OptimalLength, distance) && is(r.Excess, t.length(long)-distance), "%s: %v", long, r)
	t.expect(r.Optimal == is(r.Excess, 0) && is(r.Remaining, 0), "%s: %v", long, r)

	first := t.next(state)[0]
	r = t.ask(t.ample, "verify", state, t.styled(fields{"moves": first}))
	t.expect(!r.Solves && !r.Optimal && r.Excess == nil && is(r.Remaining, distance-1), "%s: %v", first, r)
}

// styled says that a board's moves are the tiles', where they do not show that by solving it.
func (t *trial) styled(more fields) fields {
	if t.stateField == "board" {
		more["move_style"] = "tile"
	}
	return more
}

func extractLaw(t *trial) {
	state := t.farthest()
	right, wrong := t.solutions(state, 0)[0], t.next(state)[0]
	for _, format := range []string{"At first I tried %s, which fails.\n\nFinal answer: %s", "Let me think about %s.\nThe answer is:\n```\n%s\n```\nI hope that helps!"} {
		r := t.ask(t.ample, "verify", state, t.styled(fields{"moves": fmt.Sprintf(format, wrong, right), "extract": true}))
		t.expect(r.Solves && r.Optimal && t.solves(state, r.Extracted), "%q with %s: %v", format, right, r)
		r = t.ask(t.ample, "verify", state, t.styled(fields{"moves": fmt.Sprintf(format, right, wrong), "extract": true}))
		t.expect(!r.Solves && is(r.Length, 1), "%q with %s: %v", format, wrong, r)
	}
}

func listLaw(t *trial) {
	samples := t.samples()
	solved, near, middle, far := samples[0], samples[1], samples[2], samples[3]
	for _, list := range []struct {
		state        string
		slack, limit int
	}{{solved, t.slack, 1}, {near, t.slack, mostListed}, {middle, 0, mostListed}, {middle, t.slack, 8}, {far, 0, mostListed}, {far, 0, 1}} {
		r := t.ask(t.ample, "solve", list.state, fields{"all": true, "next": true, "slack": list.slack, "limit": list.limit})
		t.expectProven(r, list.state, t.distance(list.state))
		want := t.solutions(list.state, list.slack)
		t.expect(len(r.Solutions) == min(len(want), list.limit) && r.AllListed == (len(want) <= list.limit), "there are %d solutions: %v", len(want), r)
		t.expect(r.NextMoves != nil && r.Moves == r.Solutions[0], "the next moves are missing, or the first solution is not the moves: %v", r)
		t.expectLists(r, list.state, want)
		t.agree(fmt.Sprint(list), fmt.Sprint(r.Solutions))
	}
}

// expectLists fails unless a record's solutions are the shortest of those wanted, each once, and any next moves are the model's.
func (t *trial) expectLists(r record, state string, want []string) {
	t.Helper()
	for i, moves := range r.Solutions {
		t.expect(slices.Contains(want, moves) && slices.Index(r.Solutions, moves) == i && t.length(moves) == t.length(want[i]), "%q is out of place: %v; want %q", moves, r, want)
	}
	t.expect(!r.AllListed || len(r.Solutions) == len(want), "%v; want %q", r, want)
	if r.NextMoves != nil {
		t.expect(slices.Equal(slices.Sorted(slices.Values(*r.NextMoves)), t.next(state)), "%v; want the next moves %q", r, t.next(state))
	}
}

func repeatableLaw(t *trial) {
	state := t.farthest()
	t.expect(t.checkRepeats(state) == t.distance(state), "%s is at %d", state, t.distance(state))
}

// checkRepeats returns the distance that is proven.
func (t *trial) checkRepeats(state string) (distance int) {
	for _, c := range []client{t.ample, t.fresh(t.T)} {
		r := t.ask(c, "solve", state, fields{"repeatable": true, "optimal": true})
		distance = t.length(r.Moves)
		t.expectProven(r, state, distance)
		t.agree("repeatable "+state, r.Moves)
	}
	return distance
}

func improveLaw(t *trial) {
	state := t.samples()[2]
	long := t.detour(state)
	for _, local := range []bool{false, true} {
		r := t.ask(t.ample, "improve", state, fields{"moves": long, "local": local})
		t.expectSound(r, state, t.distance(state))
		t.expect(r.OriginalLength == t.length(long) && r.Saved >= 0 && is(r.Length, r.OriginalLength-r.Saved), "%s: %v", long, r)
		t.expect(local || r.Optimal, "%s: %v", long, r)
	}
	var r record
	_, err := t.try(t.ample, "improve", t.styled(fields{t.stateField: state, "moves": t.next(state)[0]}), &r)
	t.expect(errors.Is(err, errRefused) || err == nil && !r.Solves, "moves that are no solution give %v, %v", r, err)
}

func dealLaw(t *trial) {
	most, fresh := t.distance(t.farthest()), t.fresh(t.T)
	for _, order := range []struct {
		fields
		want []int // the distances, if they are fixed
	}{
		{fields{"distance": strconv.Itoa(most)}, []int{most}},
		{fields{"distance": "2-3", "each": 2}, []int{2, 2, 3, 3}},
		{fields{"distance": "1-3", "count": 4}, nil},
		{fields{"count": 4}, nil},
	} {
		order.fields["seed"] = "7"
		var deal, again struct{ Boards, States []record }
		text := t.must(t.ample, "scramble", order.fields, &deal)
		t.expect(string(text) == string(t.must(fresh, "scramble", order.fields, &again)), "%v gives %v, and then %v", order, deal, again)

		var distances []int
		var states []string
		for _, r := range append(deal.Boards, deal.States...) {
			state := t.stateOf(r)
			distance := t.distance(state)
			t.expect(distance != unsolvable, "it is unsolvable: %v", r)
			t.agree(fmt.Sprint(order.fields, len(states)), state+" "+r.Moves)
			if order.fields["distance"] != nil {
				t.expect(is(r.Length, distance) && t.length(r.Moves) == distance && t.solves(state, r.Moves), "the distance is %d: %v", distance, r)
				t.expect(!slices.Contains(states, state) && (order.want != nil || distance >= 1 && distance <= 3), "%v gives %v", order, deal)
			}
			states, distances = append(states, state), append(distances, distance)
		}
		t.expect(slices.Equal(distances, order.want) || order.want == nil && len(states) == 4, "%v gives %v", order, deal)
		t.expectProven(t.ask(t.ample, "solve", states[0], fields{}), states[0], distances[0])
	}
	_, err := t.try(t.ample, "scramble", fields{"distance": strconv.Itoa(most + 1)}, new(any))
	t.expect(errors.Is(err, errRefused), "no state is %d moves away, but the deal gives %v", most+1, err)
}

func censusLaw(t *trial) {
	want, depth := t.census()
	var r struct {
		Depths          []int
		Hardest, Labels []string
	}
	t.must(t.ample, "census", fields{"hardest": 1}, &r)
	t.expect(slices.Equal(r.Depths, want), "the counts are %v, not %v", want, r.Depths)
	t.expect(len(r.Hardest) == 1 && depth(t.own(r.Hardest[0], r.Labels)) == len(want)-1, "these are not the hardest: %v", r)
	t.must(t.ample, "census", fields{"depth": 2}, &r)
	t.expect(slices.Equal(r.Depths, want[:3]), "the counts are %v, not %v", want[:3], r.Depths)
}

func convertLaw(t *trial) {
	state := t.farthest()
	moves := t.solutions(state, 0)[0]
	r := t.ask(t.ample, "convert", state, fields{"moves": moves})
	t.expect(r.Moves == moves && t.own(r.Goal, r.Labels) == t.puzzle["goal"], "%s: %v", moves, r)
}

func renderLaw(t *trial) {
	var picture struct{ Text string }
	t.must(t.ample, "render", fields{t.stateField: t.start, "format": "svg"}, &picture)
	for _, label := range cellsOf(t.start) {
		t.expect(strings.Contains("0_.=", label) || strings.Contains(picture.Text, ">"+label+"<"), "%s is not in %s", label, picture.Text)
	}
}

func limitLaw(t *trial) {
	state := t.farthest()
	for _, r := range t.checkLimits(state, t.distance(state)) {
		if r.Optimal {
			t.expectLists(r, state, t.solutions(state, 0))
		}
	}
}

// checkLimits solves a state with next to no time, and with next to no memory. It returns the records that it gets.
func (t *trial) checkLimits(state string, distance int) (records []record) {
	for _, limited := range []struct {
		client
		seconds float64
	}{{t.ample, 1e-9}, {t.ample, 3e-4}, {t.starved, 0.02}} {
		var r record
		_, err := t.try(limited.client, "solve", fields{t.stateField: state, "time": limited.seconds, "all": true, "next": true}, &r)
		if err != nil {
			t.expect(errors.Is(err, errLimit), "%v", err)
			continue
		}
		t.expectSound(r, state, distance)
		t.expect(r.Optimal || !r.AllListed && r.NextMoves == nil, "lists need a proof: %v", r)
		complete := r.Optimal && r.NextMoves != nil && (r.AllListed || len(r.Solutions) == mostListed)
		t.expect(complete || r.Stopped == string(search.StoppedTime) || r.Stopped == string(search.StoppedMemory), "no limit is named: %v", r)
		records = append(records, r)
	}
	return records
}
