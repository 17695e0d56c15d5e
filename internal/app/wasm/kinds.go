//go:build js && !slidingonly && !puzzlesonly

package main

// The site's engine has both kinds of routes. The npm package has one for each, built
// with the tag slidingonly or puzzlesonly, so that a game downloads only what it calls.
const hasSliding, hasPuzzles = true, true
