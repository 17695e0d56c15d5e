//go:build js && puzzlesonly

package main

const hasSliding, hasPuzzles = false, true
