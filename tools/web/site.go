package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
)

// siteFiles are what the site adds to the page's files, or puts in their place.
var siteFiles = []string{"js/transport.js", "js/offline.js", "js/status.js", "css/site.css", "manifest.json", "icon.png"}

// browserFiles are the engine's files that a page needs.
var browserFiles = []string{"browser-engine.js", "browser-worker.js", "client.js", "engine.bin", "host.js", "tables.js", "unpack.js", "wasm_exec.js"}

// kindsFile matches the npm package's engines. Most of the two is the same, so the site has one with both kinds.
var kindsFile = regexp.MustCompile(`(sliding|puzzles)\.bin`)

// siteHead goes before the page's style sheets. It starts the engine without waiting
// for the page's own modules, and has what a phone needs to install the site.
const siteHead = `<script type="module" async src="js/transport.js"></script>
<link rel="modulepreload" href="engine/browser-engine.js">
<link rel="modulepreload" href="engine/client.js">
<link rel="modulepreload" href="js/offline.js">
<link rel="modulepreload" href="js/status.js">
<link rel="stylesheet" href="css/site.css">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon.png">
`

// siteStatus follows the page's header. js/status.js writes in it.
const siteStatus = `<p id="site-status" role="status">Loading the engine…</p>`

// commentLines matches the comments that begin a line, and indentation. They are a quarter of the page's download.
// No string of ours has a line that begins like a comment, or whose indentation matters.
var commentLines = regexp.MustCompile(`(?m)^[ \t]*(//.*\n|/\*(?s:.*?)\*/\n?)?`)

// buildSite puts every file but the page and the service worker in a folder that is named by their
// hash. A page then asks only for the files of its own version, whatever a host or a browser has cached.
func (s *sources) buildSite() (tree, error) {
	files := maps.Clone(s.page)
	for _, name := range siteFiles {
		files[name] = s.site[path.Base(name)]
	}
	for _, name := range browserFiles {
		files["engine/"+name] = s.engine[name]
	}
	files["engine/browser-worker.js"] = kindsFile.ReplaceAll(s.engine["browser-worker.js"], []byte("engine.bin"))
	for name, content := range files {
		if ext := path.Ext(name); ext == ".js" && name != "engine/wasm_exec.js" || ext == ".css" {
			files[name] = commentLines.ReplaceAll(content, nil)
		}
	}
	files["index.html"] = bytes.Replace(files["index.html"], []byte("<link"), []byte(siteHead+"<link"), 1)
	files["index.html"] = bytes.Replace(files["index.html"], []byte("</header>"), []byte("</header>"+siteStatus), 1)
	hash := sha256.New()
	hash.Write(s.site["service-worker.js"])
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(files[name]))
	}
	folder := fmt.Sprintf("v-%.6x/", hash.Sum(nil))

	page := files["index.html"]
	delete(files, "index.html")
	site, digests := tree{"LICENSE.txt": s.licence, noticesFile: s.notices}, map[string]string{}
	for name, content := range files {
		digest := sha256.Sum256(content)
		site[folder+name], digests[folder+name] = content, "sha256-"+base64.StdEncoding.EncodeToString(digest[:])
		page = bytes.ReplaceAll(page, []byte(`="`+name), []byte(`="`+folder+name))
	}
	site["index.html"] = page

	listing, err := json.MarshalIndent(map[string]any{"folder": folder, "digests": digests}, "", "  ")
	before, after, found := bytes.Cut(s.site["service-worker.js"], []byte(`JSON.parse("{}")`))
	if !found {
		return nil, errors.New("service-worker.js has no place for the list of files")
	}
	site["service-worker.js"] = slices.Concat(before, listing, after)
	return site, err
}
