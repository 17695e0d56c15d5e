// Command partitions measures ways to share a board's tiles out among pattern
// databases, and prints the best as lines of internal/slide/optimal/pdb/partitions.txt.
//
//	go run ./tools/partitions -size 4x4 -tiles 6 -swaps 100
//
// Further arguments are partitions to try. Tables go to $TAQUIN_CACHE, so point
// that at a scratch folder.
package main

import (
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
	tiles := flag.Int("tiles", 6, "the size of the largest pattern")
	bands := flag.Int("bands", 8, "how many ways of cutting into bands to try, of 8")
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
		current := pdb.Plans(c)[slices.Index(pdb.Tiers(c), *tiles)]
		t := newTrial(cache, current, *boards)
		candidates := slices.Concat(current.Partitions[:], bandsOf(c, *tiles)[:*bands])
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

// bandsOf returns the partitions that take the cells by rows or by columns, from each corner.
func bandsOf(c frame.Case, k int) (all []pdb.Partition) {
	w, h := c.Size.Width(), c.Size.Height()
	for _, flip := range []int{3, 0, 1, 2} {
		cell := frame.Symmetries(c.Size)[flip]
		byColumns := make([]int, len(cell))
		for i := range byColumns {
			byColumns[i] = cell[i%h*w+i/h]
		}
		all = append(all, pdb.Bands(c, k, cell), pdb.Bands(c, k, byColumns))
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
