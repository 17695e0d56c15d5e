package render_test

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/render"
)

func TestVariantShowsWallsAndItsPartsOfAPicture(t *testing.T) {
	red, green := color.RGBA{0xff, 0, 0, 0xff}, color.RGBA{0, 0xff, 0, 0xff}
	picture := image.NewRGBA(image.Rect(0, 0, 30, 20))
	for i := range 30 * 20 {
		picture.Set(i%30, i/30, map[bool]color.RGBA{true: red, false: green}[i/30 < 10])
	}
	b, _ := board.Parse("2 1 =/0 1 3")
	goal, _ := board.Parse("1 1 =/2 ? ?")
	options := render.Options{Goal: goal, Label: func(int) string { return "<" }, TileSize: 40, Picture: picture}
	var file bytes.Buffer
	if err := render.PNG(&file, b, options); err != nil {
		t.Fatal(err)
	}
	drawn, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	wall, tray, ivory := color.RGBA{0x6b, 0x72, 0x80, 0xff}, color.RGBA{0x16, 0x23, 0x3c, 0xff}, color.RGBA{0xf6, 0xf0, 0xe1, 0xff}
	for cell, want := range []color.RGBA{green, red, wall, tray, red, ivory} {
		if got := color.RGBAModel.Convert(drawn.At(4+cell%3*40+6, 4+cell/3*40+20)); got != want {
			t.Errorf("cell %d is %v, not %v", cell, got, want)
		}
	}
	if err := render.AnimatedSVG(&file, b, []board.Move{board.Left}, options); err != nil {
		t.Fatal(err)
	} else if err := xml.Unmarshal(file.Bytes(), new(any)); err != nil || strings.Count(file.String(), "<pattern") != 2 || strings.Count(file.String(), "<text") != 1 {
		t.Errorf("%v in %s", err, &file)
	}
	if render.GIF(&file, b, []board.Move{board.Left, board.Left, board.Down}, options) == nil {
		t.Error("a wall has moved")
	}
}
