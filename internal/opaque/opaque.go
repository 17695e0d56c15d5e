// Package opaque lets a public type hold an internal value that other packages
// of this module can reach, and that users neither see nor depend on.
package opaque

// Box holds a value. A public struct embeds it under a name that is not exported.
type Box[T any] struct{ value T }

// New returns a box that holds a value.
func New[T any](value T) Box[T] { return Box[T]{value} }

func (b Box[T]) open() T { return b.value }

// Open returns the value of a box, or of a struct that embeds one.
func Open[T any](holder interface{ open() T }) T { return holder.open() }

func (b *Box[T]) fill(value T) { b.value = value }

// Fill puts a value in the box that a struct embeds.
func Fill[T any](holder interface{ fill(T) }, value T) { holder.fill(value) }
