package multitile

import "slices"

// keySpan is how many keys a sort tells apart. Greater ones count as the last.
const keySpan = 1 << 10

// appendSorted appends up to count of the items, those with the lowest keys first.
// It is a counting sort, and stable. No key is negative.
func appendSorted[T any](sorted, items []T, count int, key func(*T) int) []T {
	var starts [keySpan]int32
	for i := range items {
		starts[min(key(&items[i]), keySpan-1)]++
	}
	at := int32(len(sorted))
	for k, items := range &starts {
		starts[k], at = at, at+items
	}
	count = min(count, len(items))
	sorted = slices.Grow(sorted, count)[:len(sorted)+count]
	for i := range items {
		if at := &starts[min(key(&items[i]), keySpan-1)]; int(*at) < len(sorted) {
			sorted[*at] = items[i]
			*at++
		}
	}
	return sorted
}
