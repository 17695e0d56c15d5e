package api

import (
	"context"
	"fmt"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/teach/compare"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/notation"
)

// The limits of a traced search. Tables are for boards that fit 4x4, so they stay small and quick.
const (
	tracedCells = 100
	tabledSide  = 4
	labMemory   = 16 << 20         // for the nodes of the longest trace
	countTime   = 10 * time.Second // for a search without its tree
)

type searchRequest struct {
	Puzzle
	Styled
	Algorithm textbook.Algorithm `json:"algorithm,omitempty" enum:"bfs,dfs,iddfs,bidirectional,greedy,astar,weighted-astar,idastar" doc:"astar by default."`
	Heuristic textbook.Heuristic `json:"heuristic,omitempty" enum:"misplaced,manhattan,linear-conflict,walking,pdb" doc:"manhattan by default. A blind search takes none."`
	Weight    float64            `json:"weight,omitempty" doc:"For weighted-astar; 2 by default."`
	MoveOrder string             `json:"move_order,omitempty" doc:"U, D, L and R, read as move_style says. By default the blank's UDLR."`
	MaxNodes  int                `json:"max_nodes,omitempty" minimum:"1" maximum:"20000" default:"5000" doc:"The search stops once its tree has so many nodes."`
	CountOnly bool               `json:"count_only,omitempty" doc:"Keep no tree, and search for up to 10 s and 48 MiB in place of max_nodes."`
}

// tracedSearch is the answer of solve --algorithm, with every step. Step k is the k-th expansion.
type tracedSearch struct {
	record.BoardHead
	record.Outcome
	compare.Statistics
	Tree            []treeNode `json:"tree" doc:"The nodes that were no duplicates, oldest first."`
	Ends            []int      `json:"ends" doc:"The node at which the solution ends, or the two that meet."`
	GeneratedBefore []int64    `json:"generated_before" doc:"The count of generated nodes before each expansion."`
}

type treeNode struct {
	Parent   *int    `json:"parent" doc:"Its index in the tree; null for a root."`
	Move     string  `json:"move" doc:"The direction in which a tile slid, whatever move_style says; empty for a root."`
	Board    string  `json:"board,omitempty" doc:"Only for a root. An open goal may have many, with ? for the tiles that it ignores."`
	G        int     `json:"g"`
	H        int     `json:"h"`
	F        float64 `json:"f"`
	Bound    int     `json:"bound" doc:"The limit of its round in iddfs and idastar; else 0."`
	Born     int     `json:"born" doc:"The step at which it was generated."`
	Expanded *int    `json:"expanded" doc:"The step at which it was expanded."`
	Dropped  *int    `json:"dropped" doc:"The step at which a bound cut it off, or a shorter path replaced it."`
}

func (s *Service) search(ctx context.Context, in *searchRequest, claim *Claim) (out tracedSearch, err error) {
	entry, err := in.entry(ctx)
	if err != nil {
		return out, err
	}
	task, err := in.task(entry)
	if err != nil {
		return out, err
	}
	if err := claim.add(tracedBytes * int64(in.MaxNodes)); err != nil {
		return out, err
	}
	lab, trace := s.benchLab, &textbook.Trace{MaxNodes: in.MaxNodes}
	if in.CountOnly {
		task.Time = countTime
	} else {
		lab, task.Trace = s.lab, trace
	}
	var result textbook.Result
	if err = s.lanes.run(ctx, briefSearch, func(ctx context.Context) (err error) {
		if result, err = lab.Run(ctx, task); err == nil {
			err = ctx.Err()
		}
		return err
	}); err != nil {
		return out, err
	}
	out, err = newTracedSearch(task, trace, &result, in.style())
	out.Labels, out.Reason = entry.Labels, entry.Labels.Reason(entry.Board, out.Reason)
	return out, err
}

func (in *searchRequest) task(entry notation.Entry) (task textbook.Task, err error) {
	task.Board, task.Goal = entry.Board, entry.Goal
	size := task.Board.Size()
	if size.Cells() > in.lanes.most(tracedCells) {
		return task, fmt.Errorf("board: a search is traced on up to %d cells, not on %v", tracedCells, size)
	}
	if err := in.checkTables(in.Heuristic, size); err != nil {
		return task, err
	}
	task.Method = textbook.Method{Algorithm: in.Algorithm, Heuristic: in.Heuristic, Weight: in.Weight}
	if in.MoveOrder != "" {
		if task.Order, err = textbook.ParseOrder(in.MoveOrder, in.style() == notation.Blank); err != nil {
			return task, err
		}
	}
	task.Method, err = task.Complete()
	return task, err
}

func newTracedSearch(task textbook.Task, trace *textbook.Trace, result *textbook.Result, style notation.Style) (out tracedSearch, err error) {
	found := compare.TextbookResult(task, result)
	out = tracedSearch{
		Statistics: compare.NewStatistics(task.Method, result, style), Tree: make([]treeNode, len(trace.Nodes)),
		Ends: append([]int{}, trace.Ends...), GeneratedBefore: append([]int64{}, trace.Generated...),
	}
	letters := map[board.Move]string{board.Up: "U", board.Down: "D", board.Left: "L", board.Right: "R"}
	for i, n := range trace.Nodes {
		out.Tree[i] = treeNode{G: n.G, H: n.H, F: n.F, Bound: n.Bound, Born: n.Born, Dropped: n.Dropped}
		if n.Parent >= 0 {
			out.Tree[i].Parent, out.Tree[i].Move = &n.Parent, letters[n.Move]
		} else {
			out.Tree[i].Board = n.Root.String()
		}
		if n.Expanded > 0 {
			out.Tree[i].Expanded = &n.Expanded
		}
	}
	out.BoardHead = record.BoardHead{Board: task.Board.String(), Goal: task.Goal.String(), MoveStyle: style, Metric: string(found.Metric), Solvable: &found.Solvable}
	out.Outcome = record.NewOutcome(&found)
	out.Moves, err = style.Format(task.Board, found.Moves)
	return out, err
}
