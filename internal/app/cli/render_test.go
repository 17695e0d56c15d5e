package cli

import (
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRender(t *testing.T) {
	const b = "1 2 3/4 0 6/7 5 8"
	if still := run(t, "", "render", b).exits(0).prints("<svg", ">8</text>"); strings.Contains(still.stdout, "animate") {
		t.Error("a board without moves is animated")
	}
	run(t, run(t, "", "solve", b, "--json").stdout, "render").exits(0).prints("animateTransform")
	run(t, "", "render", b, "--format", "png").exits(0).prints("\x89PNG")
	path := filepath.Join(t.TempDir(), "a.GIF")
	run(t, "", "render", b, "-o", path, "--step", "20ms").exits(0)
	run(t, "", "render", b, "UU", "--moves", "tile", "-o", path).exits(2).says("move 2 is illegal")
	run(t, "", "render", "2 1/3 0", "-o", path).exits(1)
	file, _ := os.ReadFile(path)
	if film, err := gif.DecodeAll(strings.NewReader(string(file))); err != nil || len(film.Image) != 3 {
		t.Errorf("the first picture is not intact: %v", err)
	}
	run(t, b+"\n"+b, "render").exits(2).says("several boards")
	run(t, "", "render", b, "-o", "a.jpg").exits(2).says(".png")
}

func TestRenderStrip(t *testing.T) {
	run(t, "", "render", "1 2 3/4 0 6/7 5 8", "--strip").exits(0).prints(">start<", ">1: 5 up<", ">2: 8 left<")
	run(t, "", "render", "1 2 3/4 0 6/7 5 8", "D", "--columns", "1", "--format", "png").exits(0).prints("PNG")
	run(t, "", "render", "1 2 3/4 0 6/7 5 8", "--strip", "--format", "gif").exits(2).says("SVG or a PNG")
}
