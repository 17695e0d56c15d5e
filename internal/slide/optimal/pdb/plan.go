package pdb

import (
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/internal/slide/frame"
)

// A search takes the greater of two sums, its views, each of up to four patterns.
const (
	Views    = 2
	Patterns = 4
)

// Partition shares a case's tiles out among patterns. It has a letter from a
// to d for each cell, or a dot for the blank's, and a slash between rows.
type Partition string

// Plan says which tables a search of one case uses.
type Plan struct {
	frame.Case
	Partitions [Views]Partition
	// Tiles is the size of the largest pattern.
	Tiles int

	patterns []Pattern // distinct, largest first
	uses     [Views][]use
}

type use struct {
	pattern Pattern
	cell    []int
}

// NewPlan returns the plan with the given partitions.
func NewPlan(c frame.Case, partitions [Views]Partition) (*Plan, error) {
	p := &Plan{Case: c, Partitions: partitions}
	for v, partition := range partitions {
		letters := strings.ReplaceAll(string(partition), "/", "")
		if len(letters) != c.Size.Cells() || strings.IndexByte(letters, '.') != c.Blank {
			return nil, fmt.Errorf("partition %s does not fit %v", partition, c)
		}
		var masks [Patterns]uint32
		for cell, letter := range []byte(letters) {
			if cell == c.Blank {
				continue
			} else if letter-'a' >= Patterns {
				return nil, fmt.Errorf("partition %s: %q names no pattern", partition, letter)
			}
			masks[letter-'a'] |= 1 << cell
		}
		for _, mask := range masks {
			if mask == 0 {
				continue
			}
			pattern, cell := standard(c.Size, mask, c.Blank)
			p.uses[v] = append(p.uses[v], use{pattern, cell})
			if !slices.Contains(p.patterns, pattern) {
				p.patterns = append(p.patterns, pattern)
			}
		}
	}
	slices.SortStableFunc(p.patterns, func(a, b Pattern) int { return b.Tiles() - a.Tiles() })
	if p.Tiles = p.patterns[0].Tiles(); p.Tiles > MaxTiles {
		return nil, fmt.Errorf("partitions %s have a pattern of over %d tiles", partitions, MaxTiles)
	}
	return p, nil
}

// String names the plan by the sizes of its first view's patterns, such as 6-6-3.
func (p *Plan) String() string {
	var sizes []string
	for _, u := range p.uses[0] {
		sizes = append(sizes, fmt.Sprint(u.pattern.Tiles()))
	}
	slices.Sort(sizes)
	slices.Reverse(sizes)
	return strings.Join(sizes, "-")
}

// Bytes returns the size of the plan's tables.
func (p *Plan) Bytes() (sum int64) {
	for _, pattern := range p.patterns {
		sum += pattern.Bytes()
	}
	return sum
}

// Image returns the partition after a symmetry of the case's shape.
func (p Partition) Image(c frame.Case, cell []int) Partition {
	letters := strings.ReplaceAll(string(p), "/", "")
	image := make([]byte, len(letters))
	for from, to := range cell {
		image[to] = letters[from]
	}
	return PartitionOf(c, image)
}

// PartitionOf returns the partition with the given letter on each cell.
func PartitionOf(c frame.Case, letters []byte) Partition {
	var rows []string
	for row := range slices.Chunk(letters, c.Size.Width()) {
		rows = append(rows, string(row))
	}
	return Partition(strings.Join(rows, "/"))
}

// Set is the tables of a plan, ready to be searched with.
type Set struct {
	Lookups [Views][Patterns]Lookup
	*Plan
}
