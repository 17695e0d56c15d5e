// Package inventory lists and checks the stored tables, for front ends.
package inventory

import (
	"context"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/general/table"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/multitile"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
)

// Table is one stored table.
type Table struct {
	tablefile.Entry
	// Size is the upright shape that it serves, or zero if it is not a sliding board's.
	Size      board.Size
	MultiTile bool

	store *tablefile.Store
	check func(bytes []byte) error // of a sliding board's table
}

// List returns the tables of a shape, either way up, or all for the zero size.
func List(store *tablefile.Store, size board.Size) (tables []Table, err error) {
	entries, err := store.List()
	for _, e := range entries {
		t := Table{Entry: e, store: store}
		if p, ok := multitile.ParseName(e.Name); ok {
			t.Size, t.MultiTile, t.Spec, t.check = frame.Upright(p.Size), true, p.Spec(), p.Check
		} else if p, ok := pdb.ParseName(e.Name); ok {
			t.Size, t.Spec, t.check = p.Size(), p.Spec(), p.Check
		} else if table.IsName(e.Name) {
			t.Spec.Version = table.Version
		} else if kernel.IsName(e.Name) {
			t.Spec.Version = kernel.TableVersion
		} else if e.Foreign && !strings.HasPrefix(e.Name, "puzzle-phases-") {
			continue // neither its name nor its contents are a table's
		}
		if size.Cells() == 0 || t.Size == frame.Upright(size) {
			tables = append(tables, t)
		}
	}
	return tables, err
}

// Verify checks a table against its hash, and a sample of its distances against their neighbours, in so much memory.
// A chain of phases has only its hash checked: it proves nothing, and its solutions are replayed.
// So has a variant's table, whose name does not tell its layout.
func (t Table) Verify(ctx context.Context, memory int64) error {
	if t.Err != nil {
		return t.Err
	} else if t.Bytes > memory {
		return fmt.Errorf("%w: it takes %s", tablecache.ErrMemory, humanize.IBytes(uint64(t.Bytes)))
	}
	block, err := t.store.Open(ctx, nil, t.Spec)
	if err != nil {
		return err
	}
	defer block.Free()
	if table.IsName(t.Name) {
		return table.Check(ctx, t.Name, block.Bytes, memory-t.Bytes)
	} else if t.check == nil {
		return nil
	}
	return t.check(block.Bytes)
}

// Remove deletes the table's file.
func (t Table) Remove(ctx context.Context) error { return t.store.Remove(ctx, t.Entry) }

// MaxCells returns the size of the largest board that has tables in a metric.
func MaxCells(multiTile bool) int {
	if multiTile {
		return multitile.MaxCells
	}
	return pdb.MaxCells
}
