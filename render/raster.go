package render

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/taquin/taquin/board"
)

// PNG writes a picture of a board.
func PNG(w io.Writer, b board.Board, options Options) error {
	s, err := boardScene(b, nil, options)
	return s.write(w, err, (*scene).png)
}

func (s *scene) png(w io.Writer) error {
	p, err := newPainter(s, s.bounds(), 0)
	if err != nil {
		return err
	}
	return encodePNG(w, p.board(s.start))
}

// GIF writes a picture in which the moves are played from b.
// An illegal move gives a [*board.IllegalMoveError], and nothing is written.
func GIF(w io.Writer, b board.Board, moves []board.Move, options Options) error {
	s, err := boardScene(b, moves, options)
	return s.write(w, err, (*scene).gif)
}

// area returns the pixels that a move changes.
func (s *scene) area(m move) (area image.Rectangle) {
	for _, slide := range m.slides {
		area = area.Union(s.square(slide.from)).Union(s.square(slide.to))
	}
	return area
}

func (s *scene) gif(w io.Writer) error {
	const tick, shortestDelay = 10 * time.Millisecond, 2 // browsers slow down faster frames
	const frameBytes = 128                               // beside its pixels
	ticks := int(s.step / tick)
	frames := min(6, max(1, ticks/(2*shortestDelay))) // of each move
	var pixels int64
	for _, m := range s.moves {
		pixels += int64(frames) * int64(s.area(m).Dx()) * int64(s.area(m).Dy())
	}
	if pixels > maxPixels {
		return fmt.Errorf("%w: a GIF of %d moves needs smaller tiles or shorter steps", ErrLimit, len(s.moves))
	}
	p, err := newPainter(s, s.bounds(), pixels+int64(len(s.moves)*frames*frameBytes))
	if err != nil {
		return err
	}
	tiles := slices.Clone(s.start)
	film, delays := []*image.Paletted{p.board(s.start)}, []int{int(rest / tick)}
	for _, m := range s.moves {
		for i := 1; i <= frames && m.slides != nil; i++ {
			delay := ticks * 3 / 4 / frames
			if i == frames {
				delay = ticks - delay*(frames-1)
			}
			film, delays = append(film, p.frame(tiles, m, i, frames)), append(delays, delay)
		}
		m.apply(tiles)
	}
	delays[len(delays)-1] += int(rest / tick)
	return encodeGIF(w, film, delays)
}

// frame draws what a move changes, when i of its frames have passed.
func (p *painter) frame(before []tile, m move, i, frames int) *image.Paletted {
	frame, moving := image.NewPaletted(p.area(m), p.palette), map[int]bool{}
	p.paintMarks(frame)
	for _, slide := range m.slides {
		moving[slide.from] = true
	}
	cells := frame.Rect.Sub(p.square(0).Min)
	for y := cells.Min.Y / p.tile; y < cells.Max.Y/p.tile; y++ {
		for cell := y*p.width + cells.Min.X/p.tile; cell < min(len(before), y*p.width+cells.Max.X/p.tile); cell++ {
			if !moving[cell] {
				p.paint(frame, p.square(cell).Min, before[cell])
			}
		}
	}
	for _, slide := range m.slides {
		from, to := p.square(slide.from).Min, p.square(slide.to).Min
		if i < frames {
			slide.tile = before[slide.from]
		}
		p.paint(frame, from.Add(to.Sub(from).Mul(i).Div(frames)), slide.tile)
	}
	return frame
}

// shades is the steps of the palette from one colour to another, for smooth edges.
const shades = 16

// painter draws with a palette that has, for each look, the shades from the tray
// to the tile's face and then from the face to the ink. Index 0 is the tray.
// The colours of a wall and of a picture follow, where the scene has those.
type painter struct {
	*scene
	palette color.Palette
	shapes  map[[3][3]bool][]uint8 // see shape
	label   *image.Alpha
	font    font.Face // nil if there are no numbers
	// parts is the picture in colours of its own, which begin at firstPart in the palette.
	parts           *image.Paletted
	wall, firstPart uint8
	// marks is the index of the colour of marked cells. The shades of a wanted block follow it.
	marks uint8
}

// newPainter returns a painter for a picture of the given bounds, if that and so many more bytes fit the memory.
func newPainter(s *scene, box image.Rectangle, more int64) (p *painter, err error) {
	if max(box.Dx(), box.Dy()) > maxSide {
		return nil, fmt.Errorf("%w: %dx%d pixels, and a side may have %d; use smaller tiles", ErrLimit, box.Dx(), box.Dy(), maxSide)
	} else if need := int64(box.Dx()*box.Dy()) + more; s.memory > 0 && need > s.memory {
		return nil, fmt.Errorf("%w: the picture's pixels need %d MiB, and smaller tiles would need less", ErrMemory, need>>20+1)
	}
	p = &painter{scene: s, shapes: map[[3][3]bool][]uint8{}, label: image.NewAlpha(image.Rect(0, 0, s.tile, s.tile))}
	for _, l := range []look{astray, inPlace} {
		p.addShades(tray, l.face)
		p.addShades(l.face, l.ink)
	}
	if p.wall = uint8(len(p.palette)); slices.ContainsFunc(s.start, func(t tile) bool { return t.wall }) {
		p.palette = append(p.palette, stone)
	}
	if s.picture != nil {
		p.firstPart, p.parts = uint8(len(p.palette)), quantised(s.picture, 256-len(p.palette)-shades) // a strip adds those of its captions
		p.palette = append(p.palette, p.parts.Palette...)
	}
	if s.hasBlocks {
		p.marks = uint8(len(p.palette))
		p.palette = append(p.palette, mark)
		p.addShades(tray, wanted.face)
		p.addShades(wanted.face, wanted.ink)
	}
	if s.fontSize() > 0 {
		p.font, err = newFont(s.fontSize())
	}
	return p, err
}

// shape returns the shade of each pixel of a tile without its label.
func (p *painter) shape(t tile) []uint8 {
	if known := p.shapes[t.joined]; known != nil {
		return known
	}
	shape, half := make([]uint8, p.tile*p.tile), float64(p.tile)/2
	beyondCore := func(at float64) float64 { return max(0, math.Abs(at-half)-(half-p.gap()-p.radius())) }
	joins := p.face(t.joined, 1)[1:]
	for i := range shape {
		x, y := float64(i%p.tile)+0.5, float64(i/p.tile)+0.5
		cover := p.radius() + 0.5 - math.Hypot(beyondCore(x), beyondCore(y))
		for _, j := range joins {
			cover = max(cover, 0.5+min(x-j.left, j.right-x, y-j.top, j.bottom-y))
		}
		shape[i] = uint8(math.Round(min(1, max(0, cover)) * (shades - 1)))
	}
	p.shapes[t.joined] = shape
	return shape
}

// paintMarks draws the marked cells that lie in a picture.
func (p *painter) paintMarks(picture *image.Paletted) {
	for _, cell := range p.marked {
		square := p.square(cell).Intersect(picture.Rect)
		for i := range square.Dx() * square.Dy() {
			picture.SetColorIndex(square.Min.X+i%square.Dx(), square.Min.Y+i/square.Dx(), p.marks)
		}
	}
}

func (p *painter) addShades(from, to color.RGBA) {
	for i := range shades {
		mix := func(a, b uint8) uint8 { return uint8((int(a)*(shades-1-i) + int(b)*i) / (shades - 1)) }
		p.palette = append(p.palette, color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff})
	}
}

func (p *painter) board(tiles []tile) *image.Paletted {
	picture := image.NewPaletted(p.bounds(), p.palette)
	p.paintMarks(picture)
	for cell, t := range tiles {
		p.paint(picture, p.square(cell).Min, t)
	}
	return picture
}

// writeCentred clears a mask, and writes a text in its middle.
func writeCentred(mask *image.Alpha, face font.Face, size float64, text string) {
	clear(mask.Pix)
	pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: face}
	pen.Dot = fixed.Point26_6{X: (fixed.I(mask.Rect.Dx()) - pen.MeasureString(text)) / 2, Y: fixed.I(mask.Rect.Dy()/2 + int(0.36*size+0.5))}
	pen.DrawString(text)
}

// paintPlain draws a wall, or a tile that shows a part of the picture.
func (p *painter) paintPlain(picture *image.Paletted, corner image.Point, t tile) {
	from := p.partCorner(t)
	for i, shade := range p.shape(t) {
		if x, y := i%p.tile, i/p.tile; t.wall {
			picture.SetColorIndex(corner.X+x, corner.Y+y, p.wall)
		} else if shade >= shades/2 {
			picture.SetColorIndex(corner.X+x, corner.Y+y, p.firstPart+p.parts.ColorIndexAt(from.X+x, from.Y+y))
		}
	}
}

func (p *painter) paint(picture *image.Paletted, corner image.Point, t tile) {
	if t.empty() {
		return
	} else if t.wall || t.part > 0 {
		p.paintPlain(picture, corner, t)
		return
	} else if p.font != nil {
		writeCentred(p.label, p.font, p.fontSize(), t.label)
	}
	base := uint8(0)
	if t.inPlace {
		base = 2 * shades
	} else if t.wanted {
		base = p.marks + 1
	}
	for i, shade := range p.shape(t) {
		if ink := p.label.Pix[i] / (256 / shades); ink > 0 && !t.bare {
			shade = shades + ink
		}
		if shade > 0 { // tiles may pass over each other
			picture.SetColorIndex(corner.X+i%p.tile, corner.Y+i/p.tile, base+shade)
		}
	}
}
