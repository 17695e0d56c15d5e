package multitile

import "testing"

func FuzzParseName(f *testing.F) {
	f.Add("multi-4x4-row3-001f")
	f.Add("multi-4x4-row9-ffff")
	f.Fuzz(func(t *testing.T, name string) {
		if p, ok := ParseName(name); ok && (p.Spec().Name != name || p.bytes() <= 0) {
			t.Errorf("%q was read as %v", name, p)
		}
	})
}
