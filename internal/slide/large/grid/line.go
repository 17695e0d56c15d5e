package grid

// Line is an outer row or column of the open rectangle.
type Line struct {
	First  Cell
	Along  Cell // the step to the line's next cell
	Inward Cell // the step into the rectangle
	Len    int
	Depth  int // the rectangle's extent along Inward, the line included
}

// At returns the line's cell number i, from 0.
func (l Line) At(i int) Cell { return l.First + Cell(i)*l.Along }

// Reversed returns the line as read from its other end.
func (l Line) Reversed() Line {
	l.First, l.Along = l.At(l.Len-1), -l.Along
	return l
}

// Lines yields the lines that can be solved next: those that do not hold the blank's
// home, and leave two lines behind.
func (g *Grid) Lines(yield func(Line) bool) {
	r, x, y := g.Open, g.X(g.Home), g.Y(g.Home)
	w, h := r.Width(), r.Height()
	lines := [...]Line{
		{g.At(r.Left, r.Top), 1, g.Stride, w, h},
		{g.At(r.Left, r.Bottom), 1, -g.Stride, w, h},
		{g.At(r.Left, r.Top), g.Stride, 1, h, w},
		{g.At(r.Right, r.Top), g.Stride, -1, h, w},
	}
	for i, gap := range [...]int32{y - r.Top, r.Bottom - y, x - r.Left, r.Right - x} {
		if gap > 0 && lines[i].Depth > 2 && !yield(lines[i]) {
			return
		}
	}
}

// Prefix returns how many tiles at the start of a line are placed.
func (g *Grid) Prefix(l Line) int {
	for i := range l.Len {
		if !g.Placed(l.At(i)) {
			return i
		}
	}
	return l.Len
}

// Lock locks the placed tiles at the start of a line, the first done of which
// are locked already, and returns their number. It leaves out the last two, which
// can only be placed together.
func (g *Grid) Lock(l Line, done int) int {
	for ; done < l.Len-2 && g.Placed(l.At(done)); done++ {
		g.Locked[l.At(done)] = true
	}
	return done
}

// Unlock frees a line's tiles.
func (g *Grid) Unlock(l Line) {
	for i := range l.Len {
		g.Locked[l.At(i)] = false
	}
}

// Trim removes every finished line from the open rectangle, and reports whether the board is solved.
func (g *Grid) Trim() (solved bool) {
	for again := true; again; {
		again = false
		for l := range g.Lines {
			if again = g.Prefix(l) == l.Len; again {
				g.removeLine(l)
				break
			}
		}
	}
	return g.Open.Width() == 2 && g.Open.Height() == 2 && g.Manhattan() == 0
}

func (g *Grid) removeLine(l Line) {
	for i := range l.Len {
		g.Locked[l.At(i)] = true
	}
	switch l.Inward {
	case 1:
		g.Open.Left++
	case -1:
		g.Open.Right--
	case g.Stride:
		g.Open.Top++
	default:
		g.Open.Bottom--
	}
}

// Next returns the line to solve next, read from the end nearer the blank. It
// is a shortest one, since tiles travel least in a square, and of those the
// farthest from the blank's home. It reports false on the last 2×2 square.
func (g *Grid) Next() (next Line, ok bool) {
	gap := func(l Line) int32 {
		return g.Distance(l.First, g.Home) + g.Distance(l.At(l.Len-1), g.Home)
	}
	for l := range g.Lines {
		if !ok || l.Len < next.Len || l.Len == next.Len && gap(l) > gap(next) {
			next, ok = l, true
		}
	}
	if ok && g.Distance(g.Blank, next.At(next.Len-1)) < g.Distance(g.Blank, next.First) {
		next = next.Reversed()
	}
	return next, ok
}
