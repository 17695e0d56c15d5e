//go:build !purego

package pdb

func init() {
	if scalar {
		forms["scalar"] = probeBMI2
	}
}
