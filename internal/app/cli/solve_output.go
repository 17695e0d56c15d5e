package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// showSearch prints what solve or improve found for a board.
func (a *app) showSearch(j job, found *record.Search, steps bool) error {
	switch {
	case a.json:
		return found.WriteJSON(a.out)
	case j.batch && !steps && found.Trace == nil:
		return a.printSolutionLine(j, found)
	case j.batch:
		a.printf("%s\n", j.label())
		defer a.printf("\n")
	case found.Losses != nil:
		defer a.printLosses(found.Labels, found.Losses)
	}
	return a.printSolution(found, steps)
}

// proofText says how far from proven a result is.
func proofText(r *solve.Result) string {
	if r.Optimal {
		return "proven shortest"
	}
	return "the shortest has at least " + lengthText(r.LowerBound, r.Metric) + stopText(r.Stopped)
}

// stopText names a limit, in brackets after a space.
func stopText(stop search.Stop) string {
	return map[search.Stop]string{
		search.StoppedTime: " (out of time)", search.StoppedMemory: " (out of memory)", search.StoppedInterrupt: " (interrupted)",
	}[stop]
}

// remarkText sums up what improve, a textbook search or --next adds to a result.
func remarkText(s *record.Search) string {
	if l := s.Losses; l != nil {
		return fmt.Sprintf("%s given; %d saved, %d of them by mending stretches", lengthText(l.OriginalLength, s.Result.Metric), l.Saved, l.SavedLocally)
	} else if s.Statistics != nil {
		return s.Statistics.String()
	} else if r := &s.Result; !s.Next || !r.Solvable || r.Optimal && len(r.Moves) == 0 {
		return ""
	} else if r.NextMoves == nil {
		return "The best first moves are not proven" + stopText(r.Stopped)
	}
	moves, _ := s.FormatEach(s.Result.NextMoves) // the solution is written in the same style, and reports any fault
	return "Best first moves: " + s.Labels.Tiles(strings.Join(moves, ", "))
}

func (a *app) printSolutionLine(j job, s *record.Search) error {
	head := fmt.Sprintf("%s: goal %s", j.label(), labelledGoal(s.Labels, s.Goal))
	if remark := remarkText(s); remark != "" {
		head += " (" + remark + ")"
	}
	switch r := &s.Result; {
	case !r.Solvable:
		a.printf("%s, unsolvable\n", head)
	case !r.Found:
		a.printf("%s, no solution found, %s\n", head, proofText(r))
	case len(r.Moves) == 0:
		a.printf("%s, 0 moves, already solved\n", head)
	case s.Lists && r.Optimal:
		a.printf("%s, %s, %s, %s moves:\n", head, lengthText(r.Length(), r.Metric), listText(len(r.Solutions), r.AllListed, r.Stopped), s.Style)
		return a.printList(s)
	default:
		a.printf("%s, %s, %s, %s moves: ", head, lengthText(r.Length(), r.Metric), proofText(r), s.Style)
		return a.printMoves(s.Labels, s.Board, r.Moves, s.Style, r.Metric)
	}
	return nil
}

func (a *app) printSolution(s *record.Search, steps bool) error {
	a.printPair(s.Labels, s.Board, s.Goal)
	a.printTrace(s)
	if remark := remarkText(s); remark != "" {
		defer a.printf("%s\n", remark)
	}
	r := &s.Result
	switch {
	case !r.Solvable:
		verdict, err := board.Check(s.Board, s.Goal)
		a.printf("Unsolvable. %s\n", s.Labels.Reason(s.Board, verdict.Reason))
		return err
	case !r.Found:
		a.printf("Solvable, but no solution was found; %s.\n", proofText(r))
		return nil
	case len(r.Moves) == 0:
		a.printf("Already solved: 0 moves.\n")
		return nil
	}
	a.printf("Solvable in %s, %s.\nMoves (%s):\n", lengthText(r.Length(), r.Metric), proofText(r), styleText(s.Style))
	if s.Lists && r.Optimal {
		defer a.printf("%s.\n", listText(len(r.Solutions), r.AllListed, r.Stopped))
		return a.printList(s)
	} else if s.Lists {
		defer a.printf("Shortest solutions are listed only after the proof: try --optimal.\n")
	}
	if err := a.printMoves(s.Labels, s.Board, r.Moves, s.Style, r.Metric); err != nil || !steps {
		return err
	}
	return a.printSteps(s)
}

func (a *app) printSteps(s *record.Search) error {
	b, count := s.Board, 0
	for move := range movesOf(s.Result.Moves, s.Result.Metric) {
		written, err := s.Style.Format(b, move)
		if err = cmp.Or(err, a.late.Err()); err != nil {
			return err
		}
		next, err := b.Apply(move...)
		if err != nil {
			return err
		}
		what := fmt.Sprintf("tile %s slides", s.Labels.Label(next.Tile(b.Blank())))
		if len(move) > 1 {
			what = fmt.Sprintf("%d tiles slide", len(move))
		}
		count++
		if _, err := fmt.Fprintf(a.out, "\n%d. %s (%s %v)\n%s", count, s.Labels.Tiles(written), what, move[0], s.Labels.Grid(next)); err != nil {
			return err
		}
		b = next
	}
	return nil
}

// listText says how many shortest solutions there are, or why the list is cut.
func listText(listed int, all bool, stopped search.Stop) string {
	count := counted(listed, "shortest solution")
	switch {
	case all:
		return count + " in all"
	case stopped == search.NotStopped:
		return count + ", cut by --limit: there are more"
	}
	return count + ", cut short" + stopText(stopped) + ": there may be more"
}

// printList prints the shortest solutions, one a line.
func (a *app) printList(s *record.Search) error {
	for _, moves := range s.Result.Solutions {
		if err := a.printMoves(s.Labels, s.Board, moves, s.Style, s.Result.Metric); err != nil {
			return err
		}
	}
	return nil
}
