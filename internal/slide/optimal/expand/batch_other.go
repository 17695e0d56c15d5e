//go:build !amd64 || purego

package expand

// Accelerated tells whether batches are expanded by assembly.
const Accelerated = false

func (b *Batch) expand(n int, out []Node) (int, bool) { return b.expandPortable(n, out) }
