package main

// WebAssembly has no goto, so Go compiles a function as a loop around a switch on local 0:
//
//	loop block block block (local.get 0) br_table end  CASE 0  end  CASE 1  end  CASE 2  end
//
// Every jump sets that local and goes round the loop. A jump to a later case need not: it can leave the block that
// the case follows. That is shorter and faster. It also keeps V8 from taking code that runs once for a hot loop,
// and spending more time on optimising it than the engine's whole start takes.

import (
	"bytes"
	"encoding/binary"
	"slices"
)

var getCase, setCase = []byte{opLocalGet, 0}, []byte{opLocalSet, 0}

// shortenAllJumps returns a code section whose forward jumps are direct.
func shortenAllJumps(section reader) []byte {
	count := section
	shortened := slices.Clone(count.number())
	for f := range functionsOf(section) {
		f.instructions = shortenJumps(f.instructions)
		shortened = append(shortened, sized(f.bytes())...)
	}
	return shortened
}

// dispatch is a function's switch. A level counts the blocks and loops around a place, with the function's own body as 0.
type dispatch struct {
	end       int   // the index of the instruction after br_table
	loop      int   // the level inside the loop
	innermost int   // the level of br_table
	cases     []int // for each value of the local, the level of the block that it leaves
}

// findDispatch reports false unless a function has a switch, and reads local 0 nowhere else.
func findDispatch(code [][]byte) (d dispatch, found bool) {
	reads := func(instruction []byte) bool { return bytes.Equal(instruction, getCase) }
	get := slices.IndexFunc(code, reads)
	if get < 0 || code[get+1][0] != opBrTable || slices.ContainsFunc(code[get+1:], reads) {
		return d, false
	}
	loop := get - 1
	for loop >= 0 && code[loop][0] == opBlock {
		loop--
	}
	if loop < 0 || code[loop][0] != opLoop {
		return d, false
	}
	for _, instruction := range code[:loop+1] {
		d.loop += nesting(instruction)
	}
	d.end, d.innermost = get+2, d.loop+get-1-loop
	labels := reader(code[get+1][1:])
	labels.number() // their count
	for len(labels) > 0 {
		d.cases = append(d.cases, d.innermost-unsigned(labels.number()))
	}
	return d, true
}

// nesting returns an instruction's change of level.
func nesting(instruction []byte) int {
	switch instruction[0] {
	case opBlock, opLoop, opIf:
		return 1
	case opEnd:
		return -1
	}
	return 0
}

func shortenJumps(code [][]byte) [][]byte {
	d, found := findDispatch(code)
	if !found {
		return code
	}
	shortened := slices.Clone(code[:d.end])
	level, open := d.innermost, d.innermost // open is the level of the innermost of the switch's blocks that has not ended
	for rest := code[d.end:]; len(rest) > 0; {
		if target, isJump := d.target(rest, level); isJump && target > d.loop && target <= open {
			shortened, rest = append(shortened, branch(opBr, level-target)), rest[3:]
			continue
		}
		last := len(shortened) - 1
		if rest[0][0] == opEnd && shortened[last-1][0] == opIf && shortened[last][0] == opBr && shortened[last][1] != 0 {
			shortened = append(shortened[:last-1], branch(opBrIf, unsigned(shortened[last][1:])-1)) // from: if br end
		} else {
			shortened = append(shortened, rest[0])
		}
		level += nesting(rest[0])
		open, rest = min(open, level), rest[1:]
	}
	return shortened
}

// target returns the level of the block that a jump leaves, if the code begins with one.
func (d dispatch) target(code [][]byte, level int) (target int, isJump bool) {
	if len(code) < 3 || code[0][0] != opI32Const || !bytes.Equal(code[1], setCase) || !bytes.Equal(code[2], branch(opBr, level-d.loop)) {
		return 0, false
	}
	return d.cases[min(int(signed(code[0][1:])), len(d.cases)-1)], true
}

func branch(op byte, label int) []byte { return binary.AppendUvarint([]byte{op}, uint64(label)) }
