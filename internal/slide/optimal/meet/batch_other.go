//go:build !amd64 || purego

package meet

func (b *batch) list(r *rule, n int) int                  { return b.listPortable(r.Side, n) }
func (b *batch) judge(threshold, n int) (kept, asked int) { return b.judgePortable(threshold, n) }
func (b *batch) build(s *Side, out []node) bool           { return b.buildPortable(s, out) }
