// Command train makes the weights of the large boards' score, from boards that it deals
// itself. docs/search.md explains the method. The same flags give the same file on the
// same kind of processor. These runs made the embedded weights, each with -in set to the
// file of the one before:
//
//	-seed 1 -updates 1000 -width 80 -rate 0.012 -boards 7x7,7x7,7x7,7x7 -fork
//	-seed 2 -updates 800 -width 600 -rate 0.005 -boards 5x5,6x6,6x6,7x7
//	-seed 4 -updates 450 -width 200 -rate 0.006 -boards 10x10,10x10,12x12,20x20
//	-seed 5 -updates 500 -width 150 -rate 0.008 -boards 12x12:150,20x20:300,20x20:300,30x30:600,2x16,3x14
//
// The multi-tile sets then began as copies of those for large boards:
//
//	-multi -seed 6 -updates 300 -width 60 -rate 0.012 -boards 5x5,6x6,7x7,10x10
//	-multi -seed 7 -updates 700 -width 100 -rate 0.008 -boards 5x5,6x6,7x7,10x10,14x14,20x20,2x14,3x12
//
// The last run was for large boards again:
//
//	-seed 8 -updates 2000 -width 150 -rate 0.003 -boards 10x10,10x10,10x10,10x10,14x14,20x20
package main

import (
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/taquin/taquin/internal/slide/large/score"
)

type options struct {
	in, out, boards string
	seed            uint64
	updates, width  int
	fork, multi     bool
	rate, lambda    float64
}

func main() {
	var o options
	flag.StringVar(&o.in, "in", "", "the weights to start from (default: a guess)")
	flag.StringVar(&o.out, "out", "weights.bin", "the file to write")
	flag.StringVar(&o.boards, "boards", "7x7", "what to deal for each update: WxH for a random board, WxH:N for a walk of N moves")
	flag.Uint64Var(&o.seed, "seed", 1, "chooses the boards")
	flag.IntVar(&o.updates, "updates", 1000, "the number of updates")
	flag.IntVar(&o.width, "width", 200, "the beam's width")
	flag.Float64Var(&o.rate, "rate", 0.003, "the first learning rate, which falls evenly to 0")
	flag.Float64Var(&o.lambda, "lambda", 0.98, "a level is taught by those about 1/(1−lambda) deeper; 1 means by the solution alone")
	flag.BoolVar(&o.fork, "fork", false, "at the end, copy the sets for small boards to all the others")
	flag.BoolVar(&o.multi, "multi", false, "solve in the multi-tile metric, which trains its sets")
	flag.Parse()
	if err := train(o); err != nil {
		log.Fatal(err)
	}
}

func train(o options) error {
	if o.updates < 1 || o.width < 1 {
		return errors.New("-updates and -width must be at least 1")
	}
	var deals []*deal
	for text := range strings.SplitSeq(o.boards, ",") {
		d, err := parseDeal(text, o.multi)
		if err != nil {
			return err
		} else if last := len(deals) - 1; last >= 0 && deals[last].name == text {
			d = deals[last]
		}
		deals = append(deals, d)
	}
	m := newModel()
	if o.in != "" {
		if err := m.read(o.in); err != nil {
			return err
		}
	}
	const reports = 10
	l := &learner{model: m, random: rand.New(rand.NewPCG(o.seed, 0)), width: o.width, lambda: float32(o.lambda)}
	for update := range o.updates {
		for _, d := range deals {
			l.learn(context.Background(), d)
		}
		m.update(o.rate * float64(o.updates-update) / float64(o.updates))
		if (update+1)*reports/o.updates > update*reports/o.updates {
			fmt.Printf("%6d", update+1)
			for _, d := range slices.Compact(slices.Clone(deals)) {
				fmt.Print("  ", d.summary())
			}
			fmt.Println()
		}
	}
	if o.fork {
		m.fork()
	}
	return m.write(o.out)
}

func (m *model) read(name string) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	stored := make([]int16, len(m.weights))
	if len(data) != binary.Size(stored) {
		return fmt.Errorf("%s has %d bytes, and the weights take %d", name, len(data), binary.Size(stored))
	}
	_, err = binary.Decode(data, binary.LittleEndian, stored)
	for i, w := range stored {
		m.weights[i] = float32(w) / score.Unit
	}
	return err
}

func (m *model) write(name string) error {
	data, err := binary.Append(nil, binary.LittleEndian, rounded(m.average))
	if err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o644)
}
