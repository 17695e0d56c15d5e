// Package browsertest holds nothing but the tests of the page in a real Chromium.
//
// They look for the browser in $TAQUIN_CHROMIUM and on the PATH, and for axe-core
// where npm ci in internal/app/server puts it. Without either they skip, unless CI is true.
//
// They run on the server, or on the static site in the folder $TAQUIN_SITE.
package browsertest
