// Package laws holds only tests: the laws that every kind of puzzle obeys through every interface.
//
// A law is written once, against a client, which takes a route's name and fields and gives its JSON record.
// A kind is a row in kinds_test.go, with a model that is small enough to search breadth first.
// The models share no code with the product. The table in docs/kinds.md is checked here too.
//
// The npm client runs only if $TAQUIN_NPM names the folder of the built package.
package laws
