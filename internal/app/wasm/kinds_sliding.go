//go:build js && slidingonly

package main

const hasSliding, hasPuzzles = true, false
