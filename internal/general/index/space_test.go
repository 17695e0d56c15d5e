package index_test

import (
	"fmt"
	"slices"
	"testing"
	"unicode/utf16"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/spec"
)

// The fingerprints pin the numbering. If one changes, stored tables would be
// misread: raise the version in package table.
func TestSpacesAreDenseAndTheirLinksTrue(t *testing.T) {
	for name, want := range map[string]string{
		"loopover:3x3": "181440 608f906a", "twiddle:3x2": "120 ad2dea6e", "topspin:12,3": "518400 3ca3f210", "cube222": "3674160 15d999c5", "pancake:11": "39916800 da9a5a93",
	} {
		s, _ := format.Builtin(name)
		m, _, _ := s.Model(spec.Choice{})
		root, _ := s.Encode(s.Origin, s.Full)
		space, err := index.Plan{Model: m, Palette: s.Full.Palette, Root: root}.Build(t.Context(), nil, 1<<30)
		if err != nil {
			t.Fatal(err)
		}
		links, fingerprint := make([]index.Link, len(m.Moves)), xxh3.New()
		for i := int64(0); i < space.States(); i += 1 + space.States()/997 {
			place := index.Place{Block: uint32(i / int64(space.Block)), Inner: uint32(i % int64(space.Block))}
			state := space.State(place)
			if found, ok := space.Locate(state); !ok || found != place {
				t.Fatalf("%s: %v is found at %v", name, place, found)
			}
			space.Links(place.Block, links)
			for move, link := range links {
				if !slices.Equal(space.State(space.Follow(place, link)), m.Moves[move].Apply(state)) {
					t.Fatalf("%s: move %d from %v goes astray", name, move, place)
				}
			}
			_, _ = fingerprint.Write([]byte(string(utf16.Decode(state)))) // each colour is one byte, as when this was pinned
		}
		if got := fmt.Sprintf("%d %x", space.States(), uint32(fingerprint.Sum64())); got != want {
			t.Errorf("%s: states and fingerprint are %s, want %s", name, got, want)
		}
	}
}
