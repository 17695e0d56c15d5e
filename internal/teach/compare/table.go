package compare

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/format/text"
)

// align lays out a table with its first column to the left and the rest to the right.
func align(rows [][]string) string {
	first := len(slices.MaxFunc(rows, func(a, b []string) int { return len(a[0]) - len(b[0]) })[0])
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 0, ' ', tabwriter.AlignRight)
	for _, row := range rows {
		fmt.Fprintf(table, "%-*s\t  %s\t\n", first, row[0], strings.Join(row[1:], "\t  "))
	}
	_ = table.Flush() // a Builder cannot fail
	return text.String()
}

func count[T int | int64 | float64](n T) string { return humanize.Comma(int64(math.Round(float64(n)))) }

func seconds(s float64) string { return strconv.FormatFloat(s, 'f', 3, 64) }

// legend explains the columns. The two tables differ in what Shortest means.
func legend(shortest string) string {
	return `
Start h        the heuristic's estimate of the moves that the board needs
Shortest       ` + shortest + `
Expanded       nodes (boards reached) whose children the search made
Generated      all those children, duplicates too
b*             the effective branching factor: with b* children to each node, a tree
               as deep as the solution has that many nodes. Nearer to 1 is better
Peak frontier  the most nodes that waited at once, or the longest path in iddfs and idastar
`
}

// Table lays out the rows of one board.
func Table(rows []Row) string {
	table := [][]string{{"Method", "Start h", "Moves", "Shortest", "Expanded", "Generated", "b*", "Peak frontier", "Seconds"}}
	for _, r := range rows {
		length, verdict := "-", "unproven"
		if r.Length != nil {
			length = count(*r.Length)
		}
		switch {
		case r.Stopped != nil:
			verdict = "stopped: " + string(*r.Stopped)
		case r.Optimal:
			verdict = "proven"
		case r.Length != nil && r.OptimalLength != nil && *r.Length > *r.OptimalLength:
			verdict = "no"
		}
		table = append(table, []string{
			r.Method, averageOf(r.StartH).text(0), length, verdict, count(r.Expanded), count(r.Generated),
			averageOf(r.BranchingFactor).text(2), count(r.PeakFrontier), seconds(r.Seconds),
		})
	}
	return align(table) + legend("whether the search itself proved that no solution is shorter")
}

// Table lays out the means of each method, and then its effort by distance.
func (s *Summary) Table() string {
	if len(s.series) == 0 {
		return ""
	}
	table := [][]string{{"Method", "Start h", "Solved", "Shortest", "Moves", "Expanded", "Generated", "b*", "Peak frontier", "Seconds"}}
	note := ""
	for _, series := range s.series {
		t, length := &series.all, "-"
		if t.solved > 0 {
			length = humanize.FormatFloat("#,###.#", float64(t.length)/float64(t.solved))
		}
		if t.cut() {
			note = "\n> marks a mean that is too low, as a limit stopped some of its searches.\n"
		}
		table = append(table, []string{
			series.method, t.startH.text(1), fmt.Sprintf("%d/%d", t.solved, t.runs), strconv.Itoa(t.shortest), length,
			t.meanText(t.expanded), t.meanText(t.generated), t.branching.text(2), count(t.peakFrontier), seconds(t.seconds / float64(t.runs)),
		})
	}
	return "Means over the solvable boards, and the greatest peak:\n" + align(table) + s.distanceTable() + note + legend("how many of the solutions are known to be shortest")
}

func (t *tally) meanText(sum int64) string {
	switch {
	case t.runs == 0:
		return "-"
	case t.cut():
		return ">" + count(t.mean(sum))
	}
	return count(t.mean(sum))
}

func (s *Summary) distanceTable() string {
	const mostColumns = 6
	distances := s.distances()
	if len(distances) < 2 {
		return ""
	}
	table := [][]string{{"Method"}}
	for _, series := range s.series {
		table = append(table, []string{series.method})
	}
	for span := range slices.Chunk(distances, (len(distances)+mostColumns-1)/mostColumns) {
		title := strconv.Itoa(span[0])
		if len(span) > 1 {
			title += "-" + strconv.Itoa(span[len(span)-1])
		}
		table[0] = append(table[0], title)
		for i, series := range s.series {
			var sum tally
			for _, distance := range span {
				sum.add(series.byDistance[distance])
			}
			table[i+1] = append(table[i+1], sum.meanText(sum.expanded))
		}
	}
	return "\nMean nodes expanded, by the length of the shortest solution:\n" + align(table)
}

// WriteCSV writes rows, below a header if that is wanted. What is not known is empty.
func WriteCSV(w io.Writer, rows []Row, header bool) error {
	var records [][]string
	if header {
		records = append(records, strings.Fields(`id board goal solvable optimal_length method algorithm heuristic weight
			length optimal stopped expanded generated peak_frontier max_depth seconds start_h branching_factor`))
	}
	for _, r := range rows {
		records = append(records, []string{
			idText(r.ID), r.Board, r.Goal, fmt.Sprint(r.Solvable), known(r.OptimalLength), r.Method, string(r.Algorithm),
			known(r.Heuristic), known(r.Weight), known(r.Length), fmt.Sprint(r.Optimal), known(r.Stopped),
			fmt.Sprint(r.Expanded), fmt.Sprint(r.Generated), fmt.Sprint(r.PeakFrontier), fmt.Sprint(r.MaxDepth),
			strconv.FormatFloat(r.Seconds, 'f', 6, 64), known(r.StartH), known(r.BranchingFactor),
		})
	}
	return text.WriteRows(w, ',', records...)
}

func known[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

func idText(id any) string {
	if id == nil {
		return ""
	}
	return fmt.Sprint(id)
}
