// Package search holds what all solvers have in common: their resources,
// the options and the result of a search, its stages and limits, and checkpoints.
package search

import "io"

// Config sets the resources of a solver. The zero Config suits most programs.
type Config struct {
	// Threads is the most cores that searching and building use; 0 means all.
	// Searches that run at once take turns on them. Each takes some of Memory, so a small cap means fewer.
	Threads int
	// Memory caps tables and working memory, in bytes; 0 means a quarter of
	// what the machine or container has.
	Memory int64
	// CacheDir is the folder for stored tables. Empty means $TAQUIN_CACHE, or
	// else "taquin" in the user's cache folder.
	CacheDir string
	// CacheSize caps the tables in that folder, in bytes: those that were used longest ago make room.
	// 0 means $TAQUIN_CACHE_SIZE, or else the most of 4 GiB, Memory and the default of Memory.
	CacheSize int64
	// NoCache keeps all tables in memory: none is read or stored.
	NoCache bool
	// Storage, if set, keeps the tables in place of a folder: in a browser, say. CacheSize does not bound it.
	Storage Storage
	// Pool, if set, gives the threads, the memory and the tables, in place of the fields above. A solver
	// of package puzzle plans for all of the pool's memory, or for Memory if that is above 0 and less.
	Pool *Pool
	// Warn, if set, is told of trouble that the solver got round, such as a
	// damaged table or a full disk. It may be called from any goroutine.
	Warn func(error)
}

// Storage keeps a solver's tables as named files. The solver checks all that it
// reads, so a file that is lost or damaged only costs the time to build it again.
// The methods may be called from several goroutines at once.
type Storage interface {
	// Open returns a file and its length, or an error if there is none.
	Open(name string) (file io.ReadCloser, size int64, err error)
	// Write replaces a file by the parts, end to end. It must not keep them.
	Write(name string, parts ...[]byte) error
	// Remove deletes a file, if it is there.
	Remove(name string) error
}

// Stop names the limit that ended a search before its proof.
type Stop string

// The limits. A context's deadline counts as time, and its cancelling as an interrupt.
const (
	NotStopped       Stop = ""
	StoppedTime      Stop = "time"
	StoppedMemory    Stop = "memory"
	StoppedInterrupt Stop = "interrupt"
)

// Stage names a kind of long work.
type Stage string

// The stages of a search.
const (
	Building  Stage = "building"  // making tables
	Improving Stage = "improving" // looking for a shorter solution
	Proving   Stage = "proving"   // refuting solutions of the lower bound's length
	Listing   Stage = "listing"   // looking for the other solutions
)
