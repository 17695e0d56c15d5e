package compare

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"maps"
	"math"
	"slices"
	"strings"
)

// The plot's frame, in pixels. Each line is named to its right, so colour is never the only clue.
const (
	plotLeft, plotRight = 96.0, 640.0
	plotTop             = 56.0
	plotWidth           = 900
	labelHeight         = 17.0
)

var colours = []string{"#0072b2", "#c2410c", "#007a5a", "#a23b80", "#7a5c00", "#444444", "#5b4bd1", "#b3001b", "#00788c"}

// plot is an SVG picture in the making. Its y axis is logarithmic.
type plot struct {
	strings.Builder
	bottom            float64
	nearest, farthest float64 // the ends of the x axis
	decades           int
}

func (p *plot) x(distance int) float64 {
	return plotLeft + (plotRight-plotLeft)*(float64(distance)-p.nearest)/(p.farthest-p.nearest)
}

func (p *plot) y(nodes float64) float64 {
	return p.bottom - (p.bottom-plotTop)*math.Log10(max(1, nodes))/float64(p.decades)
}

func (p *plot) text(x, y float64, attributes, text string) {
	fmt.Fprintf(p, `<text x="%.1f" y="%.1f" %s>%s</text>`+"\n", x, y, attributes, html.EscapeString(text))
}

func (p *plot) line(x1, y1, x2, y2 float64, attributes string) {
	fmt.Fprintf(p, `<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" %s/>`+"\n", x1, y1, x2, y2, attributes)
}

// Plot draws each method's mean effort against the boards' distance, as SVG.
func (s *Summary) Plot() (string, error) {
	distances := s.distances()
	if len(distances) == 0 {
		return "", errors.New("there is nothing to plot: no board's distance is known")
	}
	p := &plot{
		bottom:  plotTop + max(400, labelHeight*float64(len(s.series))),
		nearest: float64(distances[0]) - 0.5, farthest: float64(distances[len(distances)-1]) + 0.5, decades: 1,
	}
	for _, series := range s.series {
		for _, t := range series.byDistance {
			p.decades = max(p.decades, int(math.Ceil(math.Log10(max(1, t.mean(t.expanded))))))
		}
	}
	const title = "Nodes expanded against distance"
	fmt.Fprintf(p, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%.0f" viewBox="0 0 %[1]d %.0[2]f" `+
		`font-family="sans-serif" font-size="13" fill="#222" role="img">`+"\n", plotWidth, p.bottom+56)
	fmt.Fprintf(p, "<title>%s</title>\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n", title)
	p.text(plotLeft, 24, `font-size="17" font-weight="bold"`, title)
	p.text(plotLeft, 42, `fill="#555"`, "Each point is a mean. A hollow one is too low, as a limit stopped a search.")
	p.axes(distances[0], distances[len(distances)-1])
	p.lines(s.series)
	return p.String() + "</svg>\n", nil
}

func (p *plot) axes(first, last int) {
	for decade := range p.decades + 1 {
		nodes := math.Pow10(decade)
		p.line(plotLeft, p.y(nodes), plotRight, p.y(nodes), `stroke="#ddd"`)
		p.text(plotLeft-8, p.y(nodes)+4, `text-anchor="end"`, count(nodes))
	}
	const mostTicks = 16
	for distance := first; distance <= last; distance += (last-first)/mostTicks + 1 {
		p.line(p.x(distance), p.bottom, p.x(distance), p.bottom+5, `stroke="#888"`)
		p.text(p.x(distance), p.bottom+20, `text-anchor="middle"`, count(distance))
	}
	p.text((plotLeft+plotRight)/2, p.bottom+44, `text-anchor="middle"`, "Moves in the shortest solution")
}

// label names a line that ends at x, y.
type label struct {
	name, colour string
	x, y         float64
}

func (p *plot) lines(all []*series) {
	var labels []label
	for i, series := range all {
		end := label{name: series.method, colour: colours[i%len(colours)]}
		var path, points string
		for _, distance := range slices.Sorted(maps.Keys(series.byDistance)) {
			t, fill := series.byDistance[distance], end.colour
			if t.cut() {
				fill = "#fff"
			}
			end.x, end.y = p.x(distance), p.y(t.mean(t.expanded))
			path += fmt.Sprintf("%.1f,%.1f ", end.x, end.y)
			points += fmt.Sprintf(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s"><title>%s at %d: %s</title></circle>`+"\n",
				end.x, end.y, fill, html.EscapeString(end.name), distance, html.EscapeString(t.meanText(t.expanded)))
		}
		if path != "" {
			dashes := []string{"none", "6 3", "2 3"}[i/len(colours)%3]
			fmt.Fprintf(p, `<g stroke="%s" stroke-width="1.5"><polyline fill="none" stroke-dasharray="%s" points="%s"/>`+"\n%s</g>\n",
				end.colour, dashes, path, points)
			labels = append(labels, end)
		}
	}
	slices.SortStableFunc(labels, func(a, b label) int { return cmp.Compare(a.y, b.y) })
	y := plotTop - labelHeight
	for i, l := range labels {
		// As near its line as the labels above and below allow.
		y = min(max(l.y, y+labelHeight), p.bottom-labelHeight*float64(len(labels)-1-i))
		p.line(l.x+6, l.y, plotRight+26, y, `stroke-width="0.6" stroke="`+l.colour+`"`)
		p.text(plotRight+30, y+4, `fill="`+l.colour+`"`, l.name)
	}
}
