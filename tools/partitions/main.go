// Command partitions measures ways to share a board's tiles out among pattern
// databases, and prints the best as lines of internal/slide/optimal/pdb/partitions.txt.
//
//	go run ./tools/partitions -size 4x4 -tiles 6 -swaps 100
//
// Further arguments are partitions to try. Tables go to $TAQUIN_CACHE, so point
// that at a scratch folder.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

func main() {
	shape := flag.String("size", "4x4", "the board's shape")
	blank := flag.Int("blank", -1, "the case, by its blank's cell (default all)")
	tiles := flag.Int("tiles", 0, "the size of the largest pattern (default the largest that the shape takes)")
	swaps := flag.Int("swaps", 0, "how many exchanges of two tiles to try on the best")
	boards := flag.Int("boards", 60, "how many random boards to measure on")
	flag.Parse()
	size, err := board.ParseSize(*shape)
	if err != nil {
		log.Fatal(err)
	}
	cache := tablecache.New(tablefile.NewStore("", nil), 4<<30, budget.NewCores(1), nil)
	for _, c := range frame.Cases(size) {
		if *blank >= 0 && c.Blank != *blank {
			continue
		}
		tiers := pdb.Tiers(c)
		current := pdb.Plans(c)[slices.Index(tiers, cmp.Or(*tiles, slices.Max(tiers)))]
		t := newTrial(cache, current, *boards)
		candidates := slices.Concat(current.Partitions[:], bandsOf(c, current.Tiles))
		for _, arg := range flag.Args() {
			candidates = append(candidates, pdb.Partition(arg))
		}
		before := t.score
		t.tryPairs(candidates)
		t.trySwaps(*swaps)
		fmt.Println(t.best.Line())
		log.Printf("%v: %.2f times the nodes, %d MB", c, t.score/before, t.best.Bytes()/1e6)
	}
}

// bandsOf returns the partitions that take the cells in some order, from each corner: by rows, and by rows within each
// half of the board's width, down the one and up the other. If a pattern can hold a column, they also go by columns.
func bandsOf(c frame.Case, k int) (all []pdb.Partition) {
	w, h := c.Size.Width(), c.Size.Height()
	keys := []func(x, y int) int{func(x, y int) int { return y*w + x }}
	if w > 2 {
		keys = append(keys, func(x, y int) int {
			if x < (w+1)/2 {
				return y*w + x
			}
			return (2*h-y)*w + x
		})
	}
	if k >= h {
		keys = append(keys, func(x, y int) int { return x*h + y })
	}
	for _, key := range keys {
		order := slices.SortedFunc(slices.Values(board.First(c.Size).Tiles()), func(a, b int) int { return key(a%w, a/w) - key(b%w, b/w) })
		for _, flip := range frame.Symmetries(c.Size)[:4] {
			flipped := make([]int, len(order))
			for i, cell := range order {
				flipped[i] = flip[cell]
			}
			all = append(all, pdb.Bands(c, k, flipped))
		}
	}
	return all
}

// mirror returns the image of p under a symmetry that keeps the blank, if one changes it.
// Such a second view needs no more tables.
func mirror(c frame.Case, p pdb.Partition) (pdb.Partition, bool) {
	if c.Size.Width() == c.Size.Height() {
		for _, cell := range frame.Symmetries(c.Size)[1:] {
			if cell[c.Blank] == c.Blank {
				return p.Image(c, cell), true
			}
		}
	}
	return "", false
}

func (t *trial) tryPairs(candidates []pdb.Partition) {
	for i, p := range candidates {
		if image, ok := mirror(t.best.Case, p); ok {
			t.try(p, image)
			continue
		}
		for _, q := range candidates[:i] {
			t.try(q, p)
		}
	}
}

func (t *trial) trySwaps(count int) {
	c, rng := t.best.Case, rand.New(rand.NewPCG(1, 1))
	for tries := 0; count > 0 && tries < 100_000; tries++ {
		pair, view := t.best.Partitions, rng.IntN(pdb.Views)
		letters := []byte(strings.ReplaceAll(string(pair[view]), "/", ""))
		i, j := rng.IntN(len(letters)), rng.IntN(len(letters))
		// A tile joins only a pattern that it touches: scattered patterns are never good.
		if i == c.Blank || j == c.Blank || letters[i] == letters[j] {
			continue
		}
		if letters[i], letters[j] = letters[j], letters[i]; !touches(c, letters, i) || !touches(c, letters, j) {
			continue
		}
		pair[view] = pdb.PartitionOf(c, letters)
		if image, ok := mirror(c, pair[view]); ok {
			pair[1-view] = image
		}
		if t.try(pair[0], pair[1]) {
			count--
		}
	}
}

// touches reports whether a cell lies next to another of its pattern, or is all of it.
func touches(c frame.Case, letters []byte, cell int) bool {
	for m := range board.Down + 1 {
		if next, ok := c.Size.Step(cell, m); ok && letters[next] == letters[cell] {
			return true
		}
	}
	return strings.Count(string(letters), string(letters[cell])) == 1
}
