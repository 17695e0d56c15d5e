package format

// This file works out the twisty puzzles from their shapes, in the notation of the World Cube Association.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/general/group"
)

// vector points right, up and towards the solver.
type vector [3]float64

func (v vector) dot(w vector) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

// plus returns v + k·w.
func (v vector) plus(k float64, w vector) vector {
	return vector{v[0] + k*w[0], v[1] + k*w[1], v[2] + k*w[2]}
}

// turned returns v after a part of a clockwise turn about an axis, as seen from its tip.
func (v vector) turned(axis vector, parts float64) vector {
	axis = vector{}.plus(1/math.Sqrt(axis.dot(axis)), axis)
	across := vector{v[1]*axis[2] - v[2]*axis[1], v[2]*axis[0] - v[0]*axis[2], v[0]*axis[1] - v[1]*axis[0]}
	sin, cos := math.Sincos(2 * math.Pi / parts)
	return vector{}.plus(cos, v).plus(sin, across).plus((1-cos)*v.dot(axis), axis)
}

// solid is a puzzle's stickers, each a point that is clear of the cuts.
type solid struct {
	*file
	stickers []vector
}

// newSolid writes the cells, with a row for each face, and the goal, in which each face has its name for a colour.
func newSolid(f *file, names string, stickersOf func(face int) []vector) solid {
	s, faces := solid{file: f}, strings.Fields(names)
	var goal []string
	for face, name := range faces {
		s.stickers = append(s.stickers, stickersOf(face)...)
		goal = append(goal, slices.Repeat([]string{name}, len(s.stickers)-len(goal))...)
	}
	f.line("cells", fmt.Sprintf("%dx%d", len(goal)/len(faces), len(faces)))
	f.line("goal", strings.Join(goal, " "))
	return s
}

// turn writes the move that turns the stickers which lie between two heights along an axis.
func (s solid) turn(keyword, name string, axis vector, parts, low, high float64) {
	const near = 1e-6 // the square of a distance that is far below that of any two stickers
	s.cycles(keyword, name, cyclesOf(len(s.stickers), func(cell int) int {
		if height := s.stickers[cell].dot(axis); height < low || height > high {
			return cell
		}
		to := s.stickers[cell].turned(axis, parts)
		return slices.IndexFunc(s.stickers, func(v vector) bool { return v.plus(-1, to).dot(v.plus(-1, to)) < near })
	}))
}

func (s solid) move(name string, axis vector, parts, above float64) {
	s.turn("move", name, axis, parts, above, math.Inf(1))
}

func (s solid) rotation(name string, axis vector, parts float64) {
	s.turn("rotation", name, axis, parts, math.Inf(-1), math.Inf(1))
}

// cubeFaces gives each face's outward direction, those in which its rows and its columns are read on the usual net, and its rotation.
var cubeFaces = []struct {
	name, rotation   string
	out, right, down vector
}{
	{"U", "y", vector{0, 1, 0}, vector{1, 0, 0}, vector{0, 0, 1}}, {"R", "x", vector{1, 0, 0}, vector{0, 0, -1}, vector{0, -1, 0}},
	{"F", "z", vector{0, 0, 1}, vector{1, 0, 0}, vector{0, -1, 0}}, {"D", "y'", vector{0, -1, 0}, vector{1, 0, 0}, vector{0, 0, -1}},
	{"L", "x'", vector{-1, 0, 0}, vector{0, 0, 1}, vector{0, -1, 0}}, {"B", "z'", vector{0, 0, -1}, vector{-1, 0, 0}, vector{0, -1, 0}},
}

// newCube returns a cube from −1 to 1, with the stickers at the given places on each face, and writes its rotations.
func newCube(f *file, places [][2]float64) solid {
	s := newSolid(f, "U R F D L B", func(face int) (stickers []vector) {
		for _, place := range places {
			stickers = append(stickers, cubeFaces[face].out.plus(place[0], cubeFaces[face].right).plus(place[1], cubeFaces[face].down))
		}
		return stickers
	})
	for _, face := range cubeFaces[:3] {
		s.rotation(face.rotation, face.out, 4)
	}
	return s
}

func cube(f *file, side string) bool {
	n, _ := strconv.Atoi(side)
	if n < 2 || n > group.MaxPoints || 6*n*n > group.MaxPoints {
		return false
	}
	layeredCube(f, n, len(cubeFaces))
	return true
}

// layeredCube writes a cube whose moves turn the outer half of the layers of the first faces. All else is a sequence.
func layeredCube(f *file, n, turning int) {
	thickness := 2 / float64(n)
	var places [][2]float64
	for cell := range n * n {
		places = append(places, [2]float64{(float64(cell%n)+0.5)*thickness - 1, (float64(cell/n)+0.5)*thickness - 1})
	}
	s := newCube(f, places)
	layer := func(depth, face int) string {
		if depth == 1 {
			return cubeFaces[face].name
		}
		return strconv.Itoa(depth) + cubeFaces[face].name
	}
	for depth := 1; depth <= n; depth++ {
		for i, face := range cubeFaces {
			opposite := (i + 3) % 6
			switch middle := 1 - (float64(depth)-0.5)*thickness; {
			case 2*depth <= n && i < turning:
				high := middle + thickness/4
				if depth == 1 {
					high = 2
				}
				s.turn("move", layer(depth, i), face.out, 4, middle-thickness/4, high)
			case 2*depth > n+1:
				f.line("sequence", layer(depth, i), layer(n+1-depth, opposite)+"'")
			default: // the whole cube turns, and the other layers turn back
				moves := face.rotation
				for other := 1; other < depth; other++ {
					moves += " " + layer(other, i) + "'"
				}
				for other := 1; other <= n-depth; other++ {
					moves += " " + layer(other, opposite)
				}
				f.line("sequence", layer(depth, i), moves)
			}
		}
	}
	for i, face := range cubeFaces {
		moves, lower := face.name, strings.ToLower(face.name)
		for depth := 2; depth <= n; depth++ {
			moves += " " + layer(depth, i)
			f.line("sequence", layer(depth, i)+"w", moves)
			f.line("sequence", strconv.Itoa(depth)+lower, layer(depth, i)+"w")
		}
		f.line("sequence", face.name+"w", "2"+face.name+"w")
		f.line("sequence", lower, "2"+face.name+"w")
	}
	for i := 0; i < 3 && n > 2; i++ { // the middle layer, or the middle two, as D, L and F turn
		face := [...]int{3, 4, 2}[i]
		f.line("sequence", "EMS"[i:i+1], strings.Join(slices.Compact([]string{layer((n+1)/2, face), layer(n/2+1, face)}), " "))
	}
}

func cube222(f *file, _ string) bool {
	layeredCube(f, 2, 3)
	f.line(`piece UFR 4 5 10
piece UFL 3 9 18
piece UBL 1 17 22
piece UBR 2 21 6
piece DFR 14 12 7
piece DFL 13 20 11
piece DBR 16 8 23`)
	return true
}

// skewb has on each face the two upper corners, the centre, and the two lower corners.
func skewb(f *file, _ string) bool {
	s := newCube(f, [][2]float64{{-0.8, -0.8}, {0.8, -0.8}, {0, 0}, {-0.8, 0.8}, {0.8, 0.8}})
	for i, corner := range []vector{{-1, 1, -1}, {1, -1, -1}, {-1, -1, 1}, {-1, -1, -1}} {
		s.move("URLB"[i:i+1], corner, 3, 0)
	}
	return true
}

// pyraminx has on each face rows of 1, 3 and 5 stickers, from the corner U down, and on D from the corner B.
func pyraminx(f *file, _ string) bool {
	up := vector{0, 1, 0}
	back := vector{0, -1.0 / 3, -math.Sqrt(8) / 3}
	right := back.turned(up, 3)
	left := right.turned(up, 3)
	faces := [][3]vector{{up, left, right}, {up, back, left}, {up, right, back}, {back, right, left}} // the corners at the top, left and right
	s := newSolid(f, "F L R D", func(face int) (stickers []vector) {
		c := faces[face]
		for row := range 3 {
			for i := range 2*row + 1 {
				ninths := [3]int{7 - 3*row + i%2, 1 + 3*(row-(i+1)/2) + i%2, 1 + 3*(i/2) + i%2} // of each corner
				stickers = append(stickers, vector{}.plus(float64(ninths[0]), c[0]).plus(float64(ninths[1]), c[1]).plus(float64(ninths[2]), c[2]))
			}
		}
		return stickers
	})
	// A sticker with k ninths of a corner lies at the height 4k/3 − 3 along it, and the cuts are at 3 and 6 ninths.
	corners := []vector{up, left, right, back}
	for i, corner := range corners {
		s.move("ULRB"[i:i+1], corner, 3, 1)
		s.rotation("ULRB"[i:i+1]+"v", corner, 3)
	}
	for i, corner := range corners {
		s.move("ulrb"[i:i+1], corner, 3, 5)
	}
	f.line("sequence y Uv")
	return true
}

// megaminx has on each face the centre, and then edges and corners in turn, clockwise.
// The first edge is that beside U for the faces round U, beside D for those round D, and else beside F or B.
func megaminx(f *file, _ string) bool {
	const names = "U F L BL BR R D B DR FR FL DL" // each is opposite the sixth after it
	faces := []vector{{0, 1, 0}, {0, 1 / math.Sqrt(5), 2 / math.Sqrt(5)}}
	for range 4 {
		faces = append(faces, faces[len(faces)-1].turned(faces[0], 5))
	}
	for _, face := range faces {
		faces = append(faces, vector{}.plus(-1, face))
	}
	// A sticker is its face's direction twice, and that of each other face of its piece once.
	s := newSolid(f, names, func(face int) []vector {
		beside, centre := faces[face/6*6], vector{}.plus(2, faces[face])
		if face%6 == 0 {
			beside = faces[face+1]
		}
		stickers := []vector{centre}
		for range 5 {
			next := beside.turned(centre, 5)
			stickers, beside = append(stickers, centre.plus(1, beside), centre.plus(1, beside).plus(1, next)), next
		}
		return stickers
	})
	const cut = 1.85 // a face's pieces are at least 1 + 2/√5 high along it, and the others at most 3/√5
	for i, name := range strings.Fields(names) {
		s.move(name, faces[i], 5, cut)
		s.rotation(name+"v", faces[i], 5)
	}
	f.line(`sequence y Uv
sequence R++ Lv2' L2
sequence R-- R++'
sequence D++ Uv2' U2
sequence D-- D++'`)
	return true
}
