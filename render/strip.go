package render

import (
	"fmt"
	"image"
	"io"
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
)

// StripSVG writes a still picture of b and of the board after each move, side by side
// and with captions, as for a handout. An illegal move gives a [*board.IllegalMoveError].
func StripSVG(w io.Writer, b board.Board, moves []board.Move, options Options) error {
	s, err := boardScene(b, moves, options)
	return s.write(w, err, (*scene).stripSVG)
}

// StripPNG is like [StripSVG].
func StripPNG(w io.Writer, b board.Board, moves []board.Move, options Options) error {
	s, err := boardScene(b, moves, options)
	return s.write(w, err, (*scene).stripPNG)
}

// strip is the geometry of a scene's boards on a page.
type strip struct {
	*scene
	names    []string // of the moves
	page     image.Rectangle
	pitch    image.Point // from one board to the next
	spacing  int         // between two boards
	caption  int         // the height of the row under a board
	fontSize float64
}

func newStrip(s *scene) (*strip, error) {
	t := &strip{scene: s, spacing: max(4, s.tile/3), caption: max(16, s.tile/2)}
	for _, m := range s.moves {
		if !m.goesOn {
			t.names = append(t.names, m.name)
		}
	}
	if len(t.names) >= maxStrip {
		return nil, fmt.Errorf("%w: a strip may have %d boards, not %d", ErrLimit, maxStrip, len(t.names)+1)
	}
	t.pitch = s.bounds().Max.Add(image.Pt(t.spacing, t.caption+t.spacing))
	t.page = image.Rect(0, 0, s.columns*t.pitch.X+t.spacing, (len(t.names)/s.columns+1)*t.pitch.Y+t.spacing)
	t.fontSize = 0.6 * float64(t.caption)
	for i := range len(t.names) + 1 {
		const characterWidth = 0.6 // of the font's size
		t.fontSize = min(t.fontSize, float64(t.pitch.X)/characterWidth/float64(utf8.RuneCountInString(t.text(i))))
	}
	return t, nil
}

// text returns the caption of the board after so many moves.
func (t *strip) text(made int) string {
	if made == 0 {
		return "start"
	}
	return fmt.Sprintf("%d: %s", made, t.names[made-1])
}

func (t *strip) corner(made int) image.Point {
	return image.Pt(t.spacing+made%t.columns*t.pitch.X, t.spacing+made/t.columns*t.pitch.Y)
}

// boards yields the tiles after each number of moves, in one slice.
func (t *strip) boards() iter.Seq2[int, []tile] {
	return func(yield func(int, []tile) bool) {
		tiles, made := slices.Clone(t.start), 0
		if !yield(made, tiles) {
			return
		}
		for _, m := range t.moves {
			m.apply(tiles)
			if m.goesOn {
				continue
			}
			made++
			if !yield(made, tiles) {
				return
			}
		}
	}
}

func (s *scene) stripSVG(w io.Writer) error {
	t, err := newStrip(s)
	if err != nil {
		return err
	}
	return s.document(w, t.page, func(out io.Writer) {
		fmt.Fprintf(out, `<rect width="%d" height="%d" fill="%s"/>`+"\n", t.page.Dx(), t.page.Dy(), hex(paper))
		for made, tiles := range t.boards() {
			fmt.Fprintf(out, `<g transform="translate(%d %d)">`+"\n", t.corner(made).X, t.corner(made).Y)
			s.writeBoard(out, tiles, nil)
			fmt.Fprintf(out, `<text x="%d" y="%.1f" font-size="%.1f" fill="%s">%s</text></g>`+"\n",
				s.bounds().Dx()/2, float64(s.bounds().Dy()+t.caption/2)+0.36*t.fontSize, t.fontSize, hex(astray.ink), escape(t.text(made)))
		}
	})
}

func (s *scene) stripPNG(w io.Writer) error {
	t, err := newStrip(s)
	if err != nil {
		return err
	}
	box := s.bounds()
	p, err := newPainter(s, t.page, int64(box.Dx()*box.Dy()))
	if err != nil {
		return err
	}
	face, err := newFont(t.fontSize)
	if err != nil {
		return err
	}
	blank := uint8(len(p.palette))
	p.addShades(paper, astray.ink)
	page := &image.Paletted{Pix: slices.Repeat([]uint8{blank}, t.page.Dx()*t.page.Dy()), Stride: t.page.Dx(), Rect: t.page, Palette: p.palette}
	mask := image.NewAlpha(image.Rect(0, 0, t.pitch.X, t.caption))
	for made, tiles := range t.boards() {
		corner, picture := t.corner(made), p.board(tiles)
		for y := range box.Dy() {
			copy(page.Pix[page.PixOffset(corner.X, corner.Y+y):], picture.Pix[y*box.Dx():][:box.Dx()])
		}
		writeCentred(mask, face, t.fontSize, t.text(made))
		for i, ink := range mask.Pix {
			page.SetColorIndex(corner.X-t.spacing/2+i%t.pitch.X, corner.Y+box.Dy()+i/t.pitch.X, blank+ink/(256/shades))
		}
	}
	return encodePNG(w, page)
}
