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
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

var testMoves = []board.Move{board.Up, board.Left, board.Down, board.Right, board.Right}

func still(t *testing.T, b board.Board) *image.RGBA {
	var file bytes.Buffer
	if err := PNG(&file, b, Options{}); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	pixels := image.NewRGBA(picture.Bounds())
	draw.Draw(pixels, pixels.Rect, picture, image.Point{}, draw.Src)
	return pixels
}

func TestPNGColoursEachCell(t *testing.T) {
	pixels := still(t, boardtest.Parse(t, "1 0/3 2"))
	for at, want := range map[image.Point]any{{20, 20}: inPlace.face, {100, 20}: tray, {20, 100}: inPlace.face, {100, 100}: astray.face} {
		if got := pixels.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
	if bytes.Equal(still(t, boardtest.Parse(t, "2 3/0 1")).Pix, still(t, boardtest.Parse(t, "3 1/0 2")).Pix) {
		t.Error("the numbers are not drawn")
	}
}

func TestGIFPassesThroughEveryBoard(t *testing.T) {
	b := boardtest.Parse(t, "1 2 3 4/5 0 7 8/9 6 10 11")
	for _, step := range []time.Duration{20 * time.Millisecond, 300 * time.Millisecond} {
		var file bytes.Buffer
		if err := GIF(&file, b, testMoves, Options{Step: step}); err != nil {
			t.Fatal(err)
		}
		film, err := gif.DecodeAll(&file)
		if err != nil {
			t.Fatal(err)
		}
		screen, each, ticks := image.NewRGBA(film.Image[0].Rect), (len(film.Image)-1)/len(testMoves), 0
		for i, frame := range film.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Src)
			ticks += film.Delay[i]
			if now, _ := b.Apply(testMoves[:i/each]...); i%each == 0 && !bytes.Equal(screen.Pix, still(t, now).Pix) {
				t.Fatalf("frame %d does not show %v", i, now)
			}
		}
		if got := time.Duration(ticks) * 10 * time.Millisecond; got != 2*rest+5*step {
			t.Errorf("it lasts %v", got)
		}
	}
}

func TestAnimatedSVGTakesEachTileToItsEnd(t *testing.T) {
	b := boardtest.Parse(t, "1 2 3 4/5 0 7 8/9 6 10 11")
	end, _ := b.Apply(testMoves...)
	var file bytes.Buffer
	var picture struct {
		Tiles []struct {
			Number int    `xml:"text"`
			Place  string `xml:"transform,attr"`
			Motion struct {
				Times  string `xml:"keyTimes,attr"`
				Values string `xml:"values,attr"`
			} `xml:"animateTransform"`
		} `xml:"g"`
	}
	if err := errors.Join(AnimatedSVG(&file, b, testMoves, Options{TileSize: 100}), xml.Unmarshal(file.Bytes(), &picture)); err != nil || len(picture.Tiles) != 11 {
		t.Fatal(err, picture)
	}
	corner := func(cell int) string { return strconv.Itoa(10+cell%4*100) + " " + strconv.Itoa(10+cell/4*100) }
	for _, tile := range picture.Tiles {
		first, last := corner(b.Places()[tile.Number]), corner(end.Places()[tile.Number])
		times, values := strings.Split(tile.Motion.Times, ";"), strings.Split(tile.Motion.Values, ";")
		if tile.Motion.Values == "" {
			values = []string{first}
		}
		if tile.Place != "translate("+first+")" || values[0] != first || values[len(values)-1] != last || len(times) != len(values) || !slices.IsSorted(times) {
			t.Errorf("%+v should go from %s to %s", tile, first, last)
		}
	}
	if strings.Contains(file.String(), "%!") {
		t.Error("a format is wrong:", &file)
	}
}

func TestRefusals(t *testing.T) {
	b, large := boardtest.Parse(t, "1 2/3 0"), board.Last(boardtest.Size(t, "100x100"))
	long := slices.Repeat([]board.Move{board.Down, board.Up}, 10_000)
	for want, errs := range map[error][]error{
		board.ErrSize:     {SVG(io.Discard, board.Board{}, Options{})},
		board.ErrMismatch: {PNG(io.Discard, b, Options{Goal: large})},
		ErrLimit:          {PNG(io.Discard, large, Options{TileSize: 50}), GIF(io.Discard, b, long, Options{TileSize: 512})},
	} {
		for _, err := range errs {
			if !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
	}
	if _, ok := errors.AsType[*board.IllegalMoveError](GIF(io.Discard, b, []board.Move{board.Up}, Options{})); !ok {
		t.Error("an illegal move was drawn")
	}
}
