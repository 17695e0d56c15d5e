package render

import (
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"math"
	"strconv"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/taquin/taquin/board"
)

// PNG writes a picture of a board.
func PNG(w io.Writer, b board.Board, options Options) error {
	p, err := newPainter(b, nil, options)
	if err != nil {
		return err
	} else if err := p.fits(0, options.Memory); err != nil {
		return err
	}
	return png.Encode(w, p.board())
}

// GIF writes a picture in which the moves are played from b.
// An illegal move gives a [*board.IllegalMoveError], and nothing is written.
func GIF(w io.Writer, b board.Board, moves []board.Move, options Options) error {
	const tick, shortestDelay = 10 * time.Millisecond, 2 // browsers slow down faster frames
	p, err := newPainter(b, moves, options)
	if err != nil {
		return err
	}
	ticks := int(p.step / tick)
	frames := min(6, max(1, ticks/(2*shortestDelay))) // of each slide
	if int64(len(moves)*frames)*int64(2*p.tile*p.tile) > maxPixels {
		return fmt.Errorf("%w: a GIF of %d moves needs smaller tiles or shorter steps", ErrLimit, len(moves))
	} else if err := p.fits(len(moves)*frames, options.Memory); err != nil {
		return err
	}
	first := p.board()
	film := gif.GIF{
		Image: []*image.Paletted{first}, Delay: []int{int(rest / tick)},
		Config: image.Config{ColorModel: p.palette, Width: first.Rect.Dx(), Height: first.Rect.Dy()},
	}
	for _, slide := range p.slides() {
		from, to := p.square(slide.from), p.square(slide.to)
		for i := 1; i <= frames; i++ {
			frame, look := image.NewPaletted(from.Union(to), p.palette), p.look(slide.tile, slide.from)
			delay := ticks * 3 / 4 / frames
			if i == frames {
				look, delay = p.look(slide.tile, slide.to), ticks-delay*(frames-1)
			}
			p.paint(frame, from.Min.Add(to.Min.Sub(from.Min).Mul(i).Div(frames)), slide.tile, look)
			film.Image, film.Delay = append(film.Image, frame), append(film.Delay, delay)
		}
	}
	film.Delay[len(film.Delay)-1] += int(rest / tick)
	return gif.EncodeAll(w, &film)
}

// shades is the steps of the palette from one colour to another, for smooth edges.
const shades = 16

// painter draws with a palette that has, for each look, the shades from the tray
// to the tile's face and then from the face to the ink. Index 0 is the tray.
type painter struct {
	*scene
	palette color.Palette
	shape   []uint8 // the shade of each pixel of a tile without its number
	label   *image.Alpha
	font    font.Face // nil if there are no numbers
}

func newPainter(b board.Board, moves []board.Move, options Options) (*painter, error) {
	s, err := newScene(b, moves, options)
	if err != nil {
		return nil, err
	}
	if box := s.bounds(); max(box.Dx(), box.Dy()) > maxSide {
		return nil, fmt.Errorf("%w: %dx%d pixels, and a side may have %d; use smaller tiles", ErrLimit, box.Dx(), box.Dy(), maxSide)
	}
	p := &painter{scene: s, label: image.NewAlpha(image.Rect(0, 0, s.tile, s.tile))}
	for _, ends := range [][2]color.RGBA{{tray, astray.face}, {astray.face, astray.ink}, {tray, inPlace.face}, {inPlace.face, inPlace.ink}} {
		for i := range shades {
			mix := func(a, b uint8) uint8 { return uint8((int(a)*(shades-1-i) + int(b)*i) / (shades - 1)) }
			p.palette = append(p.palette, color.RGBA{mix(ends[0].R, ends[1].R), mix(ends[0].G, ends[1].G), mix(ends[0].B, ends[1].B), 0xff})
		}
	}
	half := float64(s.tile) / 2
	beyondCore := func(i int) float64 { return max(0, math.Abs(float64(i)+0.5-half)-(half-s.gap()-s.radius())) }
	for i := range s.tile * s.tile {
		cover := s.radius() + 0.5 - math.Hypot(beyondCore(i%s.tile), beyondCore(i/s.tile))
		p.shape = append(p.shape, uint8(math.Round(min(1, max(0, cover))*(shades-1))))
	}
	if s.fontSize() == 0 {
		return p, nil
	}
	typeface, err := opentype.Parse(gobold.TTF)
	if err == nil {
		p.font, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: s.fontSize(), DPI: 72})
	}
	return p, err
}

// fits returns an error unless the board and so many frames of two cells fit the memory.
func (p *painter) fits(frames int, memory int64) error {
	const frameBytes = 128 // beside its pixels
	box := p.bounds()
	if need := int64(box.Dx()*box.Dy()) + int64(frames)*int64(2*p.tile*p.tile+frameBytes); memory > 0 && need > memory {
		return fmt.Errorf("%w: the picture's pixels need %d MiB, and smaller tiles would need less", ErrMemory, need>>20+1)
	}
	return nil
}

func (p *painter) board() *image.Paletted {
	picture := image.NewPaletted(p.bounds(), p.palette)
	for cell, tile := range p.start.Tiles() {
		if tile != 0 {
			p.paint(picture, p.square(cell).Min, tile, p.look(tile, cell))
		}
	}
	return picture
}

func (p *painter) paint(picture *image.Paletted, corner image.Point, tile int, l look) {
	if p.font != nil {
		clear(p.label.Pix)
		pen, text := font.Drawer{Dst: p.label, Src: image.Opaque, Face: p.font}, strconv.Itoa(tile)
		pen.Dot = fixed.Point26_6{X: (fixed.I(p.tile) - pen.MeasureString(text)) / 2, Y: fixed.I(p.tile/2 + int(0.36*p.fontSize()+0.5))}
		pen.DrawString(text)
	}
	base := uint8(0)
	if l == inPlace {
		base = 2 * shades
	}
	for i, shade := range p.shape {
		if ink := p.label.Pix[i] / (256 / shades); ink > 0 {
			shade = shades + ink
		}
		picture.SetColorIndex(corner.X+i%p.tile, corner.Y+i/p.tile, base+shade)
	}
}
