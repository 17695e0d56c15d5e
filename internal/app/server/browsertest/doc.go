// Package browsertest holds nothing but the tests of the page in a real Chromium.
//
// They take minutes, so they skip unless $TAQUIN_CHROMIUM names the browser, as it does under .ci/run.
// They look for axe-core where npm ci in internal/app/server puts it.
//
// They run on the server, or on the static site in the folder $TAQUIN_SITE.
package browsertest
