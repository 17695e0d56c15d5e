package render

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/taquin/taquin/board"
)

// SVG writes a picture of a board.
func SVG(w io.Writer, b board.Board, options Options) error { return AnimatedSVG(w, b, nil, options) }

// AnimatedSVG writes a picture in which the moves are played from b. It holds no
// script, so it also plays as an HTML image. A viewer that cannot animate shows b.
// An illegal move gives a [*board.IllegalMoveError], and nothing is written.
func AnimatedSVG(w io.Writer, b board.Board, moves []board.Move, options Options) error {
	s, err := boardScene(b, moves, options)
	return s.write(w, err, (*scene).svg)
}

// write draws a scene in a format, unless making it gave an error.
func (s *scene) write(w io.Writer, err error, format func(*scene, io.Writer) error) error {
	if err != nil {
		return err
	}
	return format(s, w)
}

func (s *scene) svg(w io.Writer) error {
	// A tile is known by the cell in which it starts.
	journeys, origins := map[int][]leg{}, map[int]int{}
	for i, m := range s.moves {
		moved := make([]int, len(m.slides))
		for k, slide := range m.slides {
			origin, ok := origins[slide.from]
			if !ok {
				origin = slide.from
			}
			journeys[origin], moved[k] = append(journeys[origin], leg{i, slide}), origin
		}
		for k, slide := range m.slides {
			origins[slide.to] = moved[k]
		}
	}
	return s.document(w, s.bounds(), func(out io.Writer) { s.writeBoard(out, s.start, journeys) })
}

// leg is a tile's slide in the move of the given index.
type leg struct {
	index int
	slide
}

func (s *scene) document(w io.Writer, box image.Rectangle, body func(out io.Writer)) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="Helvetica, Arial, sans-serif" font-weight="bold" font-size="%.1f" text-anchor="middle">`+"\n",
		box.Dx(), box.Dy(), s.fontSize())
	fmt.Fprintf(out, "<title>%s</title>\n", escape(s.title))
	if s.picture != nil {
		s.writeParts(out)
	}
	body(out)
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}

func (s *scene) writeBoard(out io.Writer, tiles []tile, journeys map[int][]leg) {
	box := s.bounds()
	fmt.Fprintf(out, `<rect width="%d" height="%d" rx="%.1f" fill="%s"/>`+"\n", box.Dx(), box.Dy(), s.radius()+float64(s.margin), hex(tray))
	for _, cell := range s.marked {
		s.writeSquare(out, cell, mark)
	}
	for cell, t := range tiles {
		if t.wall {
			s.writeSquare(out, cell, stone)
		} else if !t.empty() {
			fmt.Fprintf(out, `<g transform="translate(%s)" fill="%s" color="%s">%s`, s.corner(cell), t.fill(), hex(t.look().ink), s.faceShapes(t))
			s.writeTile(out, slide{to: cell, tile: t}, journeys[cell])
			fmt.Fprintln(out, "</g>")
		}
	}
}

func (s *scene) writeSquare(out io.Writer, cell int, fill color.RGBA) {
	corner := s.square(cell).Min
	fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%[3]d" fill="%s" shape-rendering="crispEdges"/>`+"\n", corner.X, corner.Y, s.tile, hex(fill))
}

// faceShapes returns the elements of a tile's face. The cells of a block overlap, so that no seam shows.
func (s *scene) faceShapes(t tile) string {
	var shapes strings.Builder
	for _, p := range s.face(t.joined, s.gap()) {
		fmt.Fprintf(&shapes, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f"`, p.left, p.top, p.right-p.left, p.bottom-p.top)
		if p.rounded {
			fmt.Fprintf(&shapes, ` rx="%.1f"`, s.radius())
		}
		shapes.WriteString("/>")
	}
	return strings.ReplaceAll(shapes.String(), `.0"`, `"`)
}

// fill returns the paint of a tile's face.
func (t tile) fill() string {
	if t.part > 0 {
		return fmt.Sprintf("url(#part%d)", t.part)
	}
	return hex(t.look().face)
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (s *scene) corner(cell int) string {
	p := s.square(cell).Min
	return fmt.Sprintf("%d %d", p.X, p.Y)
}

// writeTile writes a tile's label, and the animation of its journey if it has one.
func (s *scene) writeTile(out io.Writer, start slide, journey []leg) {
	total := 2*rest + time.Duration(len(s.moves))*s.step
	var times []string
	var keys []slide
	key := func(at time.Duration, pose slide) {
		times, keys = append(times, strconv.FormatFloat(float64(at)/float64(total), 'f', 7, 64)), append(keys, pose)
	}
	labels, last := []string{start.label}, start
	if journey != nil {
		key(0, start)
		for _, leg := range journey {
			begin := rest + time.Duration(leg.index)*s.step
			key(begin, last)
			key(begin+s.step*3/4, leg.slide)
			if last = leg.slide; !slices.Contains(labels, last.label) {
				labels = append(labels, last.label)
			}
		}
		key(total, last)
	}
	animate := func(element string, value func(slide) string) {
		values := make([]string, len(keys))
		for i, pose := range keys {
			values[i] = value(pose)
		}
		fmt.Fprintf(out, `<%s dur="%gs" repeatCount="indefinite" keyTimes="%s" values="%s"/>`,
			element, total.Seconds(), strings.Join(times, ";"), strings.Join(values, ";"))
	}
	// A piece that turns has a label for each orientation, of which one is visible.
	visibility := map[bool]string{true: "visible", false: "hidden"}
	for i := 0; i < len(labels) && s.fontSize() > 0 && start.part == 0 && !start.bare; i++ {
		fmt.Fprintf(out, `<text x="%g" y="%.1f" fill="currentColor"`, float64(s.tile)/2, float64(s.tile)/2+0.36*s.fontSize())
		if i > 0 {
			fmt.Fprint(out, ` visibility="hidden"`)
		}
		if fmt.Fprint(out, ">", escape(labels[i])); len(labels) > 1 {
			animate(`animate attributeName="visibility" calcMode="discrete"`, func(pose slide) string { return visibility[pose.label == labels[i]] })
		}
		fmt.Fprint(out, "</text>")
	}
	if journey != nil {
		animate(`animateTransform attributeName="transform" type="translate"`, func(pose slide) string { return s.corner(pose.to) })
		animate(`animate attributeName="fill" calcMode="discrete"`, func(pose slide) string { return pose.fill() })
		animate(`animate attributeName="color" calcMode="discrete"`, func(pose slide) string { return hex(pose.look().ink) })
	}
}
