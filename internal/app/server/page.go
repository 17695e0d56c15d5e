package server

import (
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/zeebo/xxh3"
)

//go:embed web
var web embed.FS

// The system's own table is not to be trusted: on Windows it may call scripts plain text.
var pageTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// addPage serves each file of the page. Browsers ask again each time, so that
// an upgrade never mixes old modules with new, and are told if nothing changed.
func addPage(mux *http.ServeMux) {
	// Embedded files cannot fail to be read.
	_ = fs.WalkDir(web, "web", func(name string, _ fs.DirEntry, _ error) error {
		kind, ok := pageTypes[path.Ext(name)]
		if !ok {
			return nil
		}
		content, err := web.ReadFile(name)
		tag := fmt.Sprintf(`"%x"`, xxh3.Hash(content))
		route := strings.Replace(strings.TrimPrefix(name, "web"), "index.html", "{$}", 1)
		mux.HandleFunc("GET "+route, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", kind)
			w.Header().Set("Cache-Control", "no-cache")
			w.Header().Set("ETag", tag)
			http.ServeFileFS(w, r, web, name)
		})
		return err
	})
}
