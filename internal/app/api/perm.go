package api

import (
	"context"
	"fmt"
	"strings"

	"github.com/taquin/taquin/internal/app/ranking"
	"github.com/taquin/taquin/internal/format/symbols"
)

const (
	// maxSymbols keeps each answer within milliseconds, since arithmetic on ranks cannot be interrupted.
	maxSymbols = 1000
	// listedBytes covers a symbol of a list, with its share of the rank, as text and as JSON.
	listedBytes = 16
)

// Numbering says which arrangements are numbered.
type Numbering struct {
	Even        bool `json:"even,omitempty" doc:"Number the even permutations alone."`
	Combination bool `json:"combination,omitempty" doc:"Number choices of some of the symbols, in which order does not matter."`
}

// Spelled says how symbols are read.
type Spelled struct {
	Characters bool `json:"characters,omitempty" doc:"Each character is a symbol, spaces too."`
	KeepOrder  bool `json:"keep_order,omitempty" doc:"The field of gives the symbols' order; by default they are sorted."`
}

// notesOf words a question's notes for a client.
func notesOf(q ranking.Question) (notes []string) {
	for _, note := range q.Notes() {
		notes = append(notes, fmt.Sprintf("%s; %s %s", note.Assumed, strings.ReplaceAll(note.Option, "-", "_"), note.Effect))
	}
	return notes
}

// Choice is some symbols, and how many of them to take.
type Choice struct {
	Of   Written `json:"of" doc:"The symbols to arrange, in any order, such as ABCDE or [10, 2, 7]."`
	Take *int    `json:"take,omitempty" doc:"Take only so many of the symbols; by default all."`
	Numbering
	Spelled
}

// Counting says where ranks begin.
type Counting struct {
	OneBased bool `json:"one_based,omitempty" doc:"Count ranks from 1, not from 0."`
}

// Explained asks for the working.
type Explained struct {
	Explain bool `json:"explain,omitempty" doc:"Add the steps, as text for a fixed-width font."`
}

// Permuted is one permutation.
type Permuted struct {
	Perm Written `json:"perm" doc:"Such as 246351, BOOKKEEPER, [3, 0, 2, 1] or (1,2)(3,4,5)."`
	Of   Written `json:"of,omitempty" doc:"The symbols that perm is taken from; by default its own."`
	Spelled
}

// withSymbols calls read as one of the readers, since two short cycles may stand for 250,000 symbols.
// It blames the field for a fault, and for a question that is left with too many symbols.
func (s *Service) withSymbols(ctx context.Context, field string, q *ranking.Question, read func() error) error {
	return s.lanes.read(ctx, func() error {
		if err := read(); err != nil {
			return &FieldError{field, err}
		}
		if n := len(q.Of.Symbols); n > s.lanes.most(maxSymbols) {
			return &FieldError{field, fmt.Errorf("a request may have up to %d symbols, not %d; the command line takes more", maxSymbols, n)}
		}
		return nil
	})
}

// question reads the symbols. ordered tells whether their order matters to the answer.
func (s *Service) question(ctx context.Context, in Choice, ordered bool) (q ranking.Question, err error) {
	q = ranking.Question{Take: in.Take, Even: in.Even, Combination: in.Combination, Options: symbols.Options(in.Spelled)}
	if in.Of == "" {
		return q, nil
	}
	err = s.withSymbols(ctx, "of", &q, func() error { return q.ReadOf(string(in.Of), ordered) })
	return q, err
}

// arrangement reads a permutation with its symbols.
func (s *Service) arrangement(ctx context.Context, in Permuted, numbering Numbering) (q ranking.Question, word []symbols.Symbol, err error) {
	if q, err = s.question(ctx, Choice{Of: in.Of, Numbering: numbering, Spelled: in.Spelled}, true); err != nil {
		return q, nil, err
	}
	err = s.withSymbols(ctx, "perm", &q, func() (err error) {
		word, err = q.Pick(string(in.Perm))
		return err
	})
	return q, word, err
}

type permRankRequest struct {
	Permuted
	Numbering
	Counting
	Explained
}

func (s *Service) permRank(ctx context.Context, in *permRankRequest) (out ranking.Ranked, err error) {
	q, word, err := s.arrangement(ctx, in.Permuted, in.Numbering)
	if err != nil {
		return out, err
	}
	q.OneBased, q.Explain = in.OneBased, in.Explain
	out, err = q.Rank(word)
	out.Notes = notesOf(q)
	return out, err
}

type permUnrankRequest struct {
	Rank Scalar `json:"rank" maxLength:"10000" doc:"A whole number, or its digits as text."`
	Choice
	Counting
	Explained
}

func (s *Service) permUnrank(ctx context.Context, in *permUnrankRequest) (out ranking.Ranked, err error) {
	q, err := s.question(ctx, in.Choice, true)
	if err != nil {
		return out, err
	}
	q.OneBased, q.Explain = in.OneBased, in.Explain
	out, err = q.Unrank(string(in.Rank))
	out.Notes = notesOf(q)
	return out, err
}

type permListRequest struct {
	Choice
	Counting
	From  Scalar `json:"from,omitempty" maxLength:"10000" doc:"The rank to start at; by default the first."`
	Count int    `json:"count,omitempty" minimum:"1" maximum:"1000" default:"1000"`
}

type permutations struct {
	Permutations []ranking.Ranked `json:"permutations" nullable:"false"`
	AllListed    bool             `json:"all_listed" doc:"Whether the list reaches the last permutation."`
	Notes        []string         `json:"notes,omitempty" doc:"What was assumed of the symbols, and the field that changes it."`
}

func (s *Service) permList(ctx context.Context, in *permListRequest, claim *Claim) (out permutations, err error) {
	longest := s.lanes.most(16 << 20) // bytes of symbols in all
	if len(in.Of)*in.Count > longest {
		return out, &FieldError{"count", fmt.Errorf("a list may take up to %d MiB, which is %d permutations of these symbols", longest>>20, longest/len(in.Of))}
	}
	q, err := s.question(ctx, in.Choice, true)
	if err != nil {
		return out, err
	}
	q.OneBased, out.Notes = in.OneBased, notesOf(q)
	records, err := q.List(string(in.From), true)
	if err != nil {
		return out, err
	}
	if err := claim.add(int64(in.Count) * int64(2*len(in.Of)+listedBytes*len(q.Of.Symbols))); err != nil {
		return out, err
	}
	for record := range records {
		if len(out.Permutations) == in.Count {
			return out, nil
		}
		out.Permutations = append(out.Permutations, record)
	}
	out.AllListed = true
	return out, nil
}

func (s *Service) permCount(ctx context.Context, in *Choice) (out ranking.PermCount, err error) {
	q, err := s.question(ctx, *in, false)
	if err != nil {
		return out, err
	}
	out, err = q.Count()
	out.Notes = notesOf(q)
	return out, err
}

func (s *Service) permInfo(ctx context.Context, in *Permuted) (out ranking.PermInfo, err error) {
	q, word, err := s.arrangement(ctx, *in, Numbering{})
	if err != nil {
		return out, err
	}
	out, err = q.Describe(word)
	out.Notes = notesOf(q)
	return out, err
}
