//go:build !purego

package expand

import (
	"golang.org/x/sys/cpu"

	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// Accelerated tells whether batches are expanded by assembly.
var Accelerated = cpu.X86.HasAVX2 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// These give the assembler the layouts of package pdb.
type (
	lookup pdb.Lookup //nolint:unused // used by the assembly
	entry  pdb.Entry  //nolint:unused // used by the assembly
)

const lowCells = pdb.LowCells //nolint:unused // used by the assembly

func (b *Batch) expand(n int, out []Node) (int, bool) {
	if Accelerated {
		return expandAVX2(b, n, &out[0])
	}
	return b.expandPortable(n, out)
}

//go:noescape
func expandAVX2(b *Batch, n int, out *Node) (children int, solved bool)
