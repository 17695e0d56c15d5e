package engine

import (
	"slices"
	"time"

	"github.com/taquin/taquin/internal/general/ida"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/search"
)

// listedBytes is the memory for each move of a listed solution: its number, its name and its text.
const listedBytes = 32

// List returns the shortest solutions in the order of the moves, up to so many, and whether they are
// all. The incumbent must be proven shortest. If a limit cuts the list, the job's status names it.
func (j *Job) List(most int) (list [][]int, all bool) {
	if j.Best.Length == 0 {
		return [][]int{{}}, true
	}
	j.Begin(search.Listing, time.Time{})
	all = true
	room := j.memory() / memoryParts / listedBytes / int64(j.Best.Length)
	add := func(solution []int) bool {
		if all = len(list) < most; all && int64(len(list)) > room {
			all, j.Best.Stopped = false, search.StoppedMemory
		} else if all {
			list = append(list, solution)
		}
		return all
	}
	poll := func(nodes int64) error {
		j.Work(nodes, 0)
		return j.Cores.Poll(j.Context())
	}
	var err error
	if j.Facts.Whole && !j.views[0].Table.Wide {
		j.views[0].Table.Descents(j.views[0].Place, j.Best.Length, func(solution []int) bool {
			err = poll(1)
			return err == nil && add(slices.Clone(solution))
		})
	} else {
		err = j.listBySearch(poll, add, &all)
	}
	if err != nil {
		all, j.Best.Stopped = false, anytime.StopOf(err)
	}
	if list == nil {
		list = [][]int{j.Best.Moves}
	}
	return list, all
}

// listBySearch first finds, on all threads, which moves begin a solution: that is most of the work.
func (j *Job) listBySearch(poll func(int64) error, add func([]int) bool, more *bool) error {
	tree, ways := j.tree(j.Best.Length).(*ida.Tree), make([][]int, len(j.Moves))
	_ = j.Cores.Each(j.Context(), len(ways), func(move int) bool {
		if ways[move] = j.Best.Moves; move != j.Best.Moves[0] {
			ways[move], _ = tree.Continue([]int{move}, poll) // only the end of the time fails it
		}
		return true
	})
	err := j.Context().Err()
	for move := 0; move < len(ways) && err == nil && *more; move++ {
		if ways[move] != nil {
			err = tree.List([]int{move}, ways[move], poll, add)
		}
	}
	return err
}
