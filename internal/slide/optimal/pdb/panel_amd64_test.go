//go:build !purego

package pdb

func init() {
	if hasAVX2 {
		forms["AVX2"] = (*Panel).probeAVX2
	}
}
