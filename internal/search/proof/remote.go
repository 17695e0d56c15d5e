package proof

// This file has what the machine that leads a proof and its workers say to each other.

import (
	"context"

	"github.com/taquin/taquin/internal/search/checkpoint"
)

// Remote is other machines, at work on one problem.
type Remote interface {
	Depot
	// Threads returns about how many threads they have now.
	Threads() int
	// Room returns the size of the largest blob that the depot takes.
	Room() int64
	// Work is [Work] over there. It waits for as long as that takes, and checks the outcome.
	Work(ctx context.Context, subject Subject, units []Path) (Outcome, error)
}

// Subject says which of a problem's trees is meant.
type Subject struct {
	Pruning checkpoint.Pruning
	Bound   int
	// Forecast is about the tree's nodes. It helps to choose tables.
	Forecast float64
	// Route, if not nil, replaces the worker's own choice of tables.
	Route *Route
	// Depot is the worker's way to the blobs.
	Depot Depot
}

// Route is the leader's plan for a tree: the views, and the tree's part in a search from both ends.
type Route struct {
	// Ahead names the views towards the tree's target. Behind names those towards its origin, if there is a store.
	Ahead  []string `json:"ahead"`
	Behind []string `json:"behind,omitempty"`
	// Threshold is that of the searching side.
	Threshold int `json:"threshold,omitempty"`
	// Fills tells that the tree is the filling side. If it is the searching side, Store is what was filled.
	Fills bool `json:"fills,omitempty"`
	Store Blob `json:"store,omitzero"`
}

// Lack is what keeps a worker from following a route.
type Lack string

// The lacks.
const (
	LacksMemory Lack = "memory"
	LacksBlob   Lack = "blob" // the depot has lost it, has damaged it, or does not take it
)

// Blob names bytes in a depot, by their hash.
type Blob struct {
	Hash string `json:"hash"`
	Size int64  `json:"size"`
}

// BlobGrain divides the size of each part of a blob but the last.
const BlobGrain = 24

// Depot holds what is too large for a message. Its calls wait while it is out of reach.
type Depot interface {
	Put(ctx context.Context, data []byte) (Blob, error)
	// Get passes on the parts of a blob in order, each checked against the hash. It
	// returns nil only if they were all there. Nothing may keep a part.
	Get(ctx context.Context, blob Blob, take func(part []byte)) error
	Drop(ctx context.Context, blob Blob)
}
