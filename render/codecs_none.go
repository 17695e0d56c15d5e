//go:build svgonly

package render

import (
	"errors"
	"image"
	"io"

	"golang.org/x/image/font"
)

var errSVGOnly = errors.New("this build draws only SVG, without a picture on the tiles")

func encodePNG(io.Writer, image.Image) error                       { return errSVGOnly }
func encodeJPEG(io.Writer, image.Image) error                      { return errSVGOnly }
func encodeGIF(io.Writer, []*image.Paletted, []int) error          { return errSVGOnly }
func scaleOnWhite(*image.RGBA, image.Image, image.Rectangle) error { return errSVGOnly }
func newFont(float64) (font.Face, error)                           { return nil, errSVGOnly }
