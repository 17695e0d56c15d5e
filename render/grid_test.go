package render

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"slices"
	"testing"

	"github.com/taquin/taquin/internal/testkit/boardtest"
)

// decoded returns the pixels of the PNG that a function writes.
func decoded(t *testing.T, write func(io.Writer, Options) error) *image.RGBA {
	var file bytes.Buffer
	if err := write(&file, Options{Columns: 4}); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return cropped(picture, picture.Bounds())
}

func cropped(picture image.Image, area image.Rectangle) *image.RGBA {
	pixels := image.NewRGBA(area.Sub(area.Min))
	draw.Draw(pixels, pixels.Rect, picture, area.Min, draw.Src)
	return pixels
}

func TestStripShowsEveryBoard(t *testing.T) {
	b := boardtest.Parse(t, "1 2 3 4/5 0 7 8/9 6 10 11")
	page := decoded(t, func(w io.Writer, o Options) error { return StripPNG(w, b, testMoves, o) })
	s, _ := boardScene(b, testMoves, Options{Columns: 4})
	layout, _ := newStrip(s)
	for made := range len(testMoves) + 1 {
		if now, _ := b.Apply(testMoves[:made]...); !bytes.Equal(cropped(page, s.bounds().Add(layout.corner(made))).Pix, still(t, now).Pix) {
			t.Errorf("picture %d does not show %v", made, now)
		}
	}
}

var testGrid = Grid{
	Width: 3, Pieces: []string{"<a>", "b", "c&", "d", "e"}, Goal: []string{"c&", "b", "?", "d:?", "e"},
	Moves: []GridMove{
		{Name: "</text>", From: []int{2, 1, 0, 3, 4}},
		{Name: "T", From: []int{0, 1, 2, 3, 4}, Pieces: []string{"c&", "b", "<a>", "d:1", "e"}},
	},
}

func TestGridEndsAsItsMovesLeaveIt(t *testing.T) {
	var file bytes.Buffer
	if err := testGrid.GIF(&file, Options{}); err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	screen := image.NewRGBA(film.Image[0].Rect)
	for _, frame := range film.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Src)
	}
	end := Grid{Width: 3, Pieces: testGrid.Moves[1].Pieces, Goal: testGrid.Goal}
	if !bytes.Equal(screen.Pix, decoded(t, end.PNG).Pix) {
		t.Error("the last frame is not the state after the moves")
	} else if screen.RGBAAt(20, 100) != inPlace.face || screen.RGBAAt(180, 20) != astray.face {
		t.Error("d:1 is in place, and no piece is in a cell that accepts any")
	}
}

func TestLabelsStayText(t *testing.T) {
	var moving, strip bytes.Buffer
	var animation struct {
		Labels []string `xml:"g>text"`
	}
	var page struct {
		Captions []string `xml:"g>text"`
	}
	err := errors.Join(testGrid.SVG(&moving, Options{}), testGrid.StripSVG(&strip, Options{}), xml.Unmarshal(moving.Bytes(), &animation), xml.Unmarshal(strip.Bytes(), &page))
	if err != nil || !slices.Equal(animation.Labels, []string{"<a>", "b", "c&", "d", "d:1", "e"}) || !slices.Equal(page.Captions, []string{"start", "1: </text>", "2: T"}) {
		t.Error(animation, page, err)
	}
	if (Grid{Width: 1, Pieces: []string{"a", "b"}, Moves: []GridMove{{From: []int{0, 0}}}}).SVG(io.Discard, Options{}) == nil {
		t.Error("a move that loses a piece was drawn")
	}
}
