//go:build !svgonly

package render

// All that needs an image codec or a font. Importing a codec links its decoder too, used or not,
// so the build tag svgonly leaves this file out of the WebAssembly engine, whose download is capped.

import (
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
)

func encodePNG(w io.Writer, picture image.Image) error { return png.Encode(w, picture) }

func encodeJPEG(w io.Writer, picture image.Image) error {
	return jpeg.Encode(w, picture, &jpeg.Options{Quality: 90})
}

// encodeGIF takes its size and its palette from the first frame. Delays are in hundredths of a second.
func encodeGIF(w io.Writer, frames []*image.Paletted, delays []int) error {
	config := image.Config{ColorModel: frames[0].Palette, Width: frames[0].Rect.Dx(), Height: frames[0].Rect.Dy()}
	return gif.EncodeAll(w, &gif.GIF{Image: frames, Delay: delays, Config: config})
}

// scaleOnWhite fills an image with a part of a picture.
func scaleOnWhite(to *image.RGBA, picture image.Image, part image.Rectangle) error {
	draw.Draw(to, to.Rect, image.White, image.Point{}, draw.Src)
	draw.BiLinear.Scale(to, to.Rect, picture, part, draw.Over, nil)
	return nil
}

func newFont(size float64) (font.Face, error) {
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72})
}
