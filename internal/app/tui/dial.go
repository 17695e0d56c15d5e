package tui

import (
	"image"
	"math"
	"strconv"
)

// dial draws a half circle in Braille dots, which are about as far apart across as down.
type dial struct {
	*canvas
	hub    image.Point // in dots, two a column and four a row
	radius float64
	scale  int // the distance at the right end
}

// dotBits gives each dot's bit in a Braille character, by row and column.
var dotBits = [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

const blankBraille = 0x2800

// at returns the dot at a radius in the direction of a distance.
func (d dial) at(distance, radius float64) image.Point {
	sin, cos := math.Sincos(math.Pi * distance / float64(d.scale))
	return d.hub.Add(image.Pt(-int(math.Round(radius*cos)), -int(math.Round(radius*sin))))
}

// plot sets a dot. A character has one style, which is that of its latest dot.
func (d dial) plot(dot image.Point, s style) {
	g := &d.glyphs[dot.Y/4][dot.X/2]
	*g = glyph{max(g.char, blankBraille) | dotBits[dot.Y%4][dot.X%2], s}
}

// arc fills the rim from one distance to another, inward to the given depth in dots.
func (d dial) arc(from, to int, depth float64, s style) {
	reach := int(d.radius)
	for y := 0; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			inset := d.radius + 0.5 - math.Hypot(float64(x), float64(y))
			distance := math.Atan2(float64(y), float64(-x)) / math.Pi * float64(d.scale)
			if inset >= 0 && inset < depth && distance >= float64(from) && distance <= float64(to) {
				d.plot(d.hub.Add(image.Pt(x, -y)), s)
			}
		}
	}
}

// ray draws a line from the hub towards a distance, with a dot at each step.
func (d dial) ray(distance int, step float64, s style) {
	for r := 0.0; r < d.radius-5; r += step {
		d.plot(d.at(float64(distance), r), s)
	}
}

// dialScale returns the distance at the dial's right end. It doubles until both needles are on the dial.
func (m *model[S, M]) dialScale() int {
	scale, most := max(1, m.slider.Max), max(m.reading().Lower, m.session.Start.Reading.Lower)
	if m.slider.Shuffled {
		scale = (scale*4/3 + 9) / 10 * 10
	}
	if m.slider.Shuffled && m.rules.Limits().Time > 0 {
		// There may be no proof. Upper bounds start far too high and fall fast, so the scale rests on the lower ones.
		most += most * 3 / 4
	}
	for scale < most {
		scale *= 2
	}
	return scale
}

// drawDial draws the gauge as large as an area's rows allow.
func (m *model[S, M]) drawDial(c *canvas, area image.Rectangle) {
	d := dial{
		canvas: c, hub: image.Pt(area.Min.X+area.Max.X, 4*area.Max.Y-2),
		radius: float64(4*area.Dy() - 3), scale: m.dialScale(),
	}
	now, start, accent := m.reading(), m.session.Start.Reading, style{fg: m.palette().text}
	d.arc(0, d.scale, 1, style{faint: true})
	if m.unsolvable {
		c.centre(area, area.Max.Y-2, "unsolvable", style{fg: amber})
		return
	}
	if now.Exact() {
		d.arc(0, now.Lower, 3, accent)
		d.ray(now.Lower, 0.5, style{bold: true})
	} else {
		// A band between dotted bounds, and no needle: the distance is not proven.
		high := d.scale
		if now.Found {
			high = min(high, len(now.Solution))
		}
		d.arc(now.Lower, high, 4, style{fg: amber})
		d.ray(now.Lower, 3, style{fg: amber})
		d.ray(high, 3, style{fg: amber})
	}
	character := func(dot image.Point) image.Point { return image.Pt(dot.X/2, dot.Y/4) }
	mark := "◇"
	if start.Exact() {
		mark = "◆"
	}
	c.write(character(d.at(float64(start.Lower), d.radius)), mark, style{bold: true})
	c.write(character(d.hub), "●", style{bold: true})
	c.write(character(d.at(0, d.radius)).Sub(image.Pt(2, 0)), "0", style{faint: true})
	c.write(character(d.at(float64(d.scale), d.radius)).Add(image.Pt(2, 0)), strconv.Itoa(d.scale), style{faint: true})
}
