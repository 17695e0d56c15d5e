package render

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"slices"
)

// setPicture scales the middle of a picture to the cells, on white.
func (s *scene) setPicture(picture image.Image) error {
	cells := s.bounds().Inset(s.margin).Size()
	from := picture.Bounds()
	if from.Empty() {
		return errors.New("the picture has no pixels")
	} else if max(cells.X, cells.Y) > maxSide {
		return fmt.Errorf("%w: %dx%d pixels, and a side may have %d; use smaller tiles", ErrLimit, cells.X, cells.Y, maxSide)
	} else if need := int64(5 * cells.X * cells.Y); s.memory > 0 && need > s.memory {
		return fmt.Errorf("%w: the picture's pixels need %d MiB, and smaller tiles would need less", ErrMemory, need>>20+1)
	}
	kept := image.Pt(max(1, min(from.Dx(), from.Dy()*cells.X/cells.Y)), max(1, min(from.Dy(), from.Dx()*cells.Y/cells.X)))
	corner := from.Min.Add(from.Size().Sub(kept).Div(2))
	s.picture = image.NewRGBA(image.Rectangle{Max: cells})
	return scaleOnWhite(s.picture, picture, image.Rectangle{corner, corner.Add(kept)})
}

// partCorner returns where a tile's part of the picture begins.
func (s *scene) partCorner(t tile) image.Point { return s.square(t.part - 1).Min.Sub(s.square(0).Min) }

// writeParts defines the picture, and a pattern for each part of it that a tile shows.
func (s *scene) writeParts(out io.Writer) {
	var file bytes.Buffer
	_ = encodeJPEG(&file, s.picture) // a Buffer cannot fail, and the size has been checked
	fmt.Fprintf(out, `<defs><image id="picture" width="%d" height="%d" href="data:image/jpeg;base64,%s"/>`+"\n",
		s.picture.Rect.Dx(), s.picture.Rect.Dy(), base64.StdEncoding.EncodeToString(file.Bytes()))
	written := map[int]bool{0: true}
	for _, t := range s.start {
		if corner := s.partCorner(t); !written[t.part] {
			written[t.part] = true
			fmt.Fprintf(out, `<pattern id="part%d" patternUnits="userSpaceOnUse" width="%d" height="%[2]d"><use href="#picture" x="%d" y="%d"/></pattern>`+"\n",
				t.part, s.tile, -corner.X, -corner.Y)
		}
	}
	fmt.Fprintln(out, "</defs>")
}

// quantised returns a picture in so many colours, which it chooses by median cut.
func quantised(picture *image.RGBA, colours int) *image.Paletted {
	const mostSamples = 1 << 14
	var samples [][]uint8
	for at := 0; at < len(picture.Pix); at += 4 * (len(picture.Pix)/4/mostSamples | 1) {
		samples = append(samples, picture.Pix[at:at+3])
	}
	type box struct {
		samples         [][]uint8
		channel, extent int // the widest
	}
	measured := func(samples [][]uint8) box {
		b := box{samples: samples}
		for channel := range 3 {
			order := func(a, b []uint8) int { return int(a[channel]) - int(b[channel]) }
			if extent := order(slices.MaxFunc(samples, order), slices.MinFunc(samples, order)); extent > b.extent {
				b.channel, b.extent = channel, extent
			}
		}
		return b
	}
	boxes := []box{measured(samples)}
	for len(boxes) < colours {
		slices.SortStableFunc(boxes, func(a, b box) int { return b.extent*b.extent*len(b.samples) - a.extent*a.extent*len(a.samples) })
		b := boxes[0]
		if b.extent == 0 {
			break
		}
		slices.SortStableFunc(b.samples, func(x, y []uint8) int { return int(x[b.channel]) - int(y[b.channel]) })
		boxes = append(boxes[1:], measured(b.samples[:len(b.samples)/2]), measured(b.samples[len(b.samples)/2:]))
	}
	var palette color.Palette
	for _, b := range boxes {
		middle := b.samples[len(b.samples)/2]
		palette = append(palette, color.RGBA{middle[0], middle[1], middle[2], 0xff})
	}
	result := image.NewPaletted(picture.Rect, palette)
	draw.FloydSteinberg.Draw(result, result.Rect, picture, image.Point{})
	return result
}
