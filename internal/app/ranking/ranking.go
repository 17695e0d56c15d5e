// Package ranking answers the perm commands and routes: it numbers permutations as people write them.
package ranking

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/taquin/taquin/internal/format/symbols"
	"github.com/taquin/taquin/internal/teach/explain"
	"github.com/taquin/taquin/perm"
)

// maxRankDigits is past the digits of the factorial of [symbols.MaxSymbols].
const maxRankDigits = 1_250_000

// ErrNoSymbols is the error for a question that needs Of, and lacks it.
var ErrNoSymbols = errors.New("name the symbols")

// Question says which arrangements are numbered.
type Question struct {
	// Of is the symbols. Rank can do without.
	Of *symbols.Set
	// Take, if set, is how many of them an arrangement has.
	Take                                 *int
	Even, Combination, OneBased, Explain bool
	// Options says how the symbols are read.
	symbols.Options

	notes []Note
}

// A Note tells what was assumed of the symbols. Option names the flag that changes it, without dashes before it.
type Note struct{ Assumed, Option, Effect string }

// Notes returns those of the texts that have been read.
func (q *Question) Notes() []Note { return q.notes }

// ReadOf reads the symbols. ordered tells whether their order matters to the answer.
func (q *Question) ReadOf(text string, ordered bool) (err error) {
	if q.Of, err = q.Parse(text); err != nil {
		return err
	}
	if q.Of.ByWords {
		q.notes = append(q.notes, Note{fmt.Sprintf("the symbols are the %d words", len(q.Of.Symbols)), "characters", "makes each character one"})
	}
	if q.Of.Sorted && ordered {
		q.notes = append(q.notes, Note{"the symbols were sorted", "keep-order", "takes them in the order given"})
	}
	return nil
}

// Ranked is an arrangement and its rank.
type Ranked struct {
	Permutation string   `json:"permutation"`
	Rank        string   `json:"rank" doc:"In decimal."`
	Explanation string   `json:"explanation,omitempty"`
	Notes       []string `json:"notes,omitempty" doc:"What was assumed of the symbols, and the field that changes it."`
}

// PermCount is the number of arrangements.
type PermCount struct {
	States string   `json:"states" doc:"In decimal."`
	Notes  []string `json:"notes,omitempty" doc:"What was assumed of the symbols, and the field that changes it."`
}

// Rank numbers an arrangement of some of the symbols.
func (q Question) Rank(word []symbols.Symbol) (Ranked, error) {
	q.Take = new(len(word))
	list, err := q.list()
	if err != nil {
		return Ranked{}, err
	}
	rank, err := list.Rank(word)
	if err != nil {
		return Ranked{}, err
	}
	if q.Combination {
		slices.Sort(word)
	}
	return q.ranked(word, rank, false)
}

// Pick reads an arrangement. Without Of, its own symbols become that.
func (q *Question) Pick(text string) (word []symbols.Symbol, err error) {
	if q.Of != nil {
		return q.Of.Pick(text)
	}
	if q.Combination || q.KeepOrder {
		return nil, ErrNoSymbols
	}
	if err := q.ReadOf(text, false); err != nil {
		return nil, err
	}
	return q.Of.Symbols, nil
}

// Unrank returns the arrangement that has a rank.
func (q Question) Unrank(written string) (Ranked, error) {
	list, rank, err := q.listAt(written)
	if err != nil {
		return Ranked{}, err
	}
	word, err := list.Unrank(rank)
	if err != nil {
		return Ranked{}, err
	}
	return q.ranked(word, rank, true)
}

// List yields the arrangements from a rank on, or from the first if that is "".
// A long rank takes far longer to write than its arrangement, so ranks can be left out.
func (q Question) List(from string, withRanks bool) (iter.Seq[Ranked], error) {
	if from == "" {
		from = q.written(new(big.Int))
	}
	list, rank, err := q.listAt(from)
	if err != nil {
		return nil, err
	}
	words, err := list.From(rank)
	return func(yield func(Ranked) bool) {
		for word := range words {
			record := Ranked{Permutation: q.Of.Format(word)}
			if withRanks {
				record.Rank = q.written(rank)
				rank.Add(rank, big.NewInt(1))
			}
			if !yield(record) {
				return
			}
		}
	}, err
}

// Count counts the arrangements.
func (q Question) Count() (PermCount, error) {
	list, err := q.list()
	if err != nil {
		return PermCount{}, err
	}
	return PermCount{States: list.Count().String()}, nil
}

func (q Question) list() (*perm.List[symbols.Symbol], error) {
	if q.Of == nil {
		return nil, ErrNoSymbols
	}
	all := q.Of.Symbols
	take := len(all)
	if q.Take != nil {
		take = *q.Take
	}
	switch {
	case q.Combination && q.Even:
		return nil, errors.New("a combination has no order, so it is neither even nor odd")
	case q.Combination:
		return perm.Combinations(all, take)
	case !q.Even:
		return perm.Partial(all, take)
	case take != len(all):
		return nil, fmt.Errorf("an even permutation needs all %d symbols, not %d", len(all), take)
	}
	return perm.Even(all)
}

// listAt returns the list, and a rank in it that counts from 0.
func (q Question) listAt(written string) (*perm.List[symbols.Symbol], *big.Int, error) {
	list, err := q.list()
	if err != nil {
		return nil, nil, err
	}
	written = strings.TrimSpace(written)
	if len(written) > maxRankDigits {
		return nil, nil, fmt.Errorf("the rank has more than %d digits", maxRankDigits)
	}
	rank, ok := new(big.Int).SetString(written, 10)
	switch {
	case !ok:
		return nil, nil, fmt.Errorf("the rank %.40q is not a whole number", written)
	case !q.OneBased:
		return list, rank, nil
	case rank.Sign() <= 0 || rank.Cmp(list.Count()) > 0:
		return nil, nil, fmt.Errorf("rank %.40s is %w: ranks run from 1 to the count, %.40s", written, perm.ErrRange, list.Count().String())
	}
	return list, rank.Sub(rank, big.NewInt(1)), nil
}

// written returns a rank from 0 as the user counts.
func (q Question) written(rank *big.Int) string {
	if q.OneBased {
		rank = new(big.Int).Add(rank, big.NewInt(1))
	}
	return rank.String()
}

// ranked returns the record, with the steps of ranking or unranking if they were asked for.
func (q Question) ranked(word []symbols.Symbol, rank *big.Int, unranking bool) (r Ranked, err error) {
	r = Ranked{Permutation: q.Of.Format(word), Rank: q.written(rank)}
	var steps string
	switch {
	case !q.Explain:
		return r, nil
	case q.Combination:
		steps, err = explain.Combination(q.Of.Symbols, word)
	case unranking:
		steps, err = explain.Unrank(q.Of.Symbols, word, q.Even)
	default:
		steps, err = explain.Rank(q.Of.Symbols, word, q.Even)
	}
	if q.OneBased && unranking {
		steps = fmt.Sprintf("Counting from 1, rank %s has %v before it.\n%s", r.Rank, rank, steps)
	} else if q.OneBased {
		steps += fmt.Sprintf("Counting from 1, the rank is %v + 1 = %s.\n", rank, r.Rank)
	}
	r.Explanation = strings.TrimRight(steps, "\n") + "\n\n"
	return r, err
}
