package cli

// This file prints the results of solve, verify and improve for a person.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/search"
)

// printAnswer prints a line for an entry of a batch, and else all there is to tell.
func (a *app) printAnswer(j job, answer *task.Answer, lists *listFlags) error {
	trace := traceOf(answer)
	switch {
	case j.batch && !lists.steps && trace == nil:
		return a.printAnswerLine(j, answer, lists)
	case j.batch:
		a.printf("%s\n", j.label())
		defer a.print("\n")
	case answer.Losses != nil:
		defer a.printLosses(answer.Losses)
	}
	a.print(answer.Heading())
	a.printTrace(j, trace)
	if remark := remarkText(answer); remark != "" {
		defer a.printf("%s\n", remark)
	}
	switch {
	case answer.Unsolvable():
		a.printf("Unsolvable. %s.\n", strings.ToUpper(answer.Reason[:1])+strings.TrimSuffix(answer.Reason[1:], "."))
		return nil
	case !answer.Decided:
		a.printf("It is undecided whether this can be solved; %s.\n", foundProofText(&answer.Found))
		return nil
	case answer.Length == nil:
		a.printf("Solvable, but no solution was found; %s.\n", foundProofText(&answer.Found))
		return nil
	case *answer.Length == 0:
		a.printf("Already solved: 0 moves.\n")
		return nil
	}
	a.printf("Solvable in %s, %s.\nMoves%s:\n", lengthText(*answer.Length, answer.Metric), foundProofText(&answer.Found), inBrackets(answer.StyleText))
	if len(answer.Solutions) > 0 {
		a.printf("%s\n%s.\n", strings.Join(answer.Solutions, "\n"), listText(answer, lists.slack))
		return nil
	}
	if lists.all {
		defer a.printf("Shortest solutions are listed only after the proof: try --optimal.\n")
	}
	if err := a.printMoves(&answer.Found); err != nil || !lists.steps {
		return err
	}
	return answer.WriteSteps(a.late, a.out)
}

func (a *app) printMoves(found *task.Found) error {
	defer a.print("\n")
	return found.WriteMoves(a.out)
}

func (a *app) printAnswerLine(j job, answer *task.Answer, lists *listFlags) error {
	a.print(j.label(), ": ")
	if answer.Goal != "" {
		a.print("goal ", answer.Goal, inBrackets(remarkText(answer)), ", ")
	} else if remark := remarkText(answer); remark != "" {
		a.printf("(%s) ", remark)
	}
	moves := ":"
	if answer.Style != "" {
		moves = ", " + answer.Style + " moves:"
	}
	switch {
	case answer.Unsolvable() && answer.Goal != "":
		a.printf("unsolvable\n")
	case answer.Unsolvable():
		a.printf("unsolvable: %s\n", answer.Reason)
	case !answer.Decided:
		a.printf("undecided whether it can be solved, %s\n", foundProofText(&answer.Found))
	case answer.Length == nil:
		a.printf("no solution found, %s\n", foundProofText(&answer.Found))
	case *answer.Length == 0:
		a.printf("0 moves, already solved\n")
	case len(answer.Solutions) > 0:
		a.printf("%s, %s%s\n%s\n", lengthText(*answer.Length, answer.Metric), listText(answer, lists.slack), moves, strings.Join(answer.Solutions, "\n"))
	default:
		a.print(lengthText(*answer.Length, answer.Metric), ", ", foundProofText(&answer.Found), moves, " ")
		return a.printMoves(&answer.Found)
	}
	return nil
}

// inBrackets puts any text in brackets, after a space.
func inBrackets(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

// foundProofText says how far from proven a result is.
func foundProofText(f *task.Found) string {
	if f.Optimal {
		return "proven shortest"
	}
	return "the shortest has at least " + lengthText(*f.LowerBound, f.Metric) + stopText(f.Stopped)
}

// stopText names any limit, in brackets after a space.
func stopText(stop *search.Stop) string {
	if stop == nil {
		return ""
	}
	return inBrackets(map[search.Stop]string{search.StoppedTime: "out of time", search.StoppedMemory: "out of memory", search.StoppedInterrupt: "interrupted"}[*stop])
}

// remarkText sums up what improve, a textbook search or --next adds to a result.
func remarkText(a *task.Answer) string {
	switch l := a.Losses; {
	case l != nil:
		return fmt.Sprintf("%s given; %d saved, %d of them by mending stretches", lengthText(l.OriginalLength, a.Metric), l.Saved, l.SavedLocally)
	case len(a.More) > 0:
		return fmt.Sprint(a.More[0])
	case a.NextMoves == nil || a.Unsolvable() || a.Length != nil && *a.Length == 0:
		return ""
	case *a.NextMoves == nil:
		return "The best first moves are not proven" + stopText(a.Stopped)
	}
	return "Best first moves: " + strings.Join(*a.NextMoves, ", ")
}

// listText says how many solutions there are, or why the list is cut.
func listText(a *task.Answer, slack int) string {
	count := counted(len(a.Solutions), "shortest solution")
	if slack > 0 {
		count = counted(len(a.Solutions), "solution") + " of up to " + lengthText(*a.Length+slack, a.Metric)
	}
	switch {
	case *a.AllListed:
		return count + " in all"
	case a.Stopped == nil:
		return count + ", cut by --limit: there are more"
	}
	return count + ", cut short" + stopText(a.Stopped) + ": there may be more"
}

// excessText compares an attempt with the shortest solution, or else only gives that.
func excessText(v *task.Verdict) string {
	switch best := &v.Best; {
	case v.Optimal:
		return "proven shortest"
	case v.Excess != nil:
		return fmt.Sprintf("%d more than the shortest, which has %d", *v.Excess, *v.OptimalLength)
	case v.OptimalLength != nil:
		return "the shortest solution has " + lengthText(*v.OptimalLength, best.Metric)
	case best.Unsolvable():
		return "no moves can reach this goal"
	case v.Solves && *best.Length < v.Made:
		return fmt.Sprintf("%d more than the best found; %s", v.Made-*best.Length, foundProofText(best))
	}
	return foundProofText(&v.Best)
}

func (a *app) printVerdict(j job, v *task.Verdict) error {
	best := &v.Best
	verdict := "Not solved: " + strings.TrimSuffix(v.Reason, ".") + "; " + excessText(v)
	if v.Solves {
		verdict = "Solved in " + lengthText(v.Made, best.Metric) + ", " + excessText(v)
	} else if v.Remaining != nil && v.Made > 0 {
		verdict += ". The legal moves end " + lengthText(*v.Remaining, best.Metric) + " from the goal"
	}
	if j.batch && best.Goal != "" && best.Style != "" {
		verdict = fmt.Sprintf("goal %s, %s moves. %s", best.Goal, best.Style, verdict)
	}
	if j.batch {
		a.printf("%s: %s.\n", j.label(), verdict)
		return nil
	}
	a.printf("%s%s.\n", best.Heading(), verdict)
	if best.StyleText != "" {
		a.printf("Moves read as %s.\n", best.StyleText)
	}
	if v.Extracted != nil {
		a.printf("Moves found in the text: %.200s\n", cmp.Or(printable(*v.Extracted), "none"))
	}
	const longestShown, largestDrawn = 1000, 100
	if !v.Solves && v.Made > 0 && j.cells() <= largestDrawn {
		a.printf("\nAfter %s:\n%s", lengthText(v.Made, best.Metric), v.DrawEnd())
	} else if v.Solves && *best.Length < min(v.Made, longestShown) {
		a.printf("A solution in %s: ", lengthText(*best.Length, best.Metric))
		return a.printMoves(best)
	}
	return nil
}

// printSplits gives each stage of a solve beside the fewest moves for it.
func (a *app) printSplits(splits []record.Split) {
	if len(splits) == 0 {
		return
	}
	table := a.columns(2)
	fmt.Fprint(table, "\nStage\tMoves\tMade\tFewest\tShorter\n")
	for _, s := range splits {
		moves, fewest, shorter := fmt.Sprintf("%d-%d", s.From, s.To), strconv.Itoa(s.Best), ""
		if s.Length == 0 {
			moves = "none"
		}
		if s.LowerBound < s.Best {
			fewest = fmt.Sprintf("%d to %d", s.LowerBound, s.Best)
		}
		if s.Best < s.Length {
			shorter = cmp.Or(s.Better, noMove)
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%s\n", s.Name, moves, s.Length, fewest, shorter)
	}
	_ = table.Flush()
}

const noMove = "(no move)"

// printLosses lists the stretches that lose most, in the order of the solution.
func (a *app) printLosses(l *record.Losses) {
	const mostShown, widestColumn = 20, 40
	shown := slices.SortedStableFunc(slices.Values(l.Stretches), func(a, b record.Loss) int { return b.Saved - a.Saved })
	shown = shown[:min(len(shown), mostShown)]
	slices.SortFunc(shown, func(a, b record.Loss) int { return a.From - b.From })
	header, row := "\n%13s\tLost\tPlayed\tShorter\n", "%13s\t%4d\t%s\t%s\n"
	if slices.ContainsFunc(shown, func(s record.Loss) bool { return len(s.Moves) > widestColumn }) {
		header, row = "\n%13s\tLost\tPlayed, and below it the shorter way\n", "%13s\t%4d\t%s\n\t\t%s\n"
	}
	table := a.columns(2)
	if len(shown) > 0 {
		fmt.Fprintf(table, header, "Moves")
	}
	for _, s := range shown {
		fmt.Fprintf(table, row, fmt.Sprintf("%d-%d", s.From, s.To), s.Saved, s.Moves, cmp.Or(s.Better, noMove))
	}
	_ = table.Flush()
	if more := len(l.Stretches) - len(shown); more > 0 {
		a.printf("and %d more, which --json lists\n", more)
	}
	if len(l.Wasted) > 0 {
		a.printf("\nMoves that led no nearer to the goal: %s\n", strings.Trim(fmt.Sprint(l.Wasted), "[]"))
	}
}
