package main

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os/exec"
	"slices"
	"testing"
)

func segment(start int64, data []byte) []byte {
	return slices.Concat(appendSigned([]byte{0, opI32Const}, start), []byte{opEnd}, sized(data))
}

// randomCode has every form of instruction, and more templates than a byte can count.
func randomCode(rng *rand.Rand) []byte {
	const functions = 20
	code := []byte{functions}
	number := func() []byte { return appendSigned(nil, int64(rng.Uint64())>>rng.IntN(64)) }
	for range functions {
		body := []byte{2, 1, 0x7f, 3, 0x7e}
		for range 500 {
			body = append(body, [][]byte{
				{opBlock, 0x40}, {opEnd}, {opPrefix, opIf}, {opCallIndirect, 1, 0}, {opI32Const, 8}, {opLocalGet, byte(rng.IntN(128))},
				{opBrTable, 3, 0, 5, 0x81, 1, 0x80, 0}, // the last number is longer than it need be
				{opF32Const, 1, 2, 3, 0xff}, {opF64Const, 0xff, 2, 3, 4, 5, 6, 7, 0xff},
				append([]byte{opBrIf}, number()...), append([]byte{opCall}, number()...), append([]byte{opFirstLoad, 2}, number()...),
				append([]byte{opI32Const}, number()...), append([]byte{opI64Const}, number()...),
				append(appendSigned([]byte{opI64Const}, rng.Int64N(1<<35)-1<<34), opI64Store, 3, 0),
				append(append([]byte{opI64Const}, number()...), opI64Add),
			}[rng.IntN(16)]...)
		}
		code = append(code, sized(body)...)
	}
	return code
}

func TestThePageUnpacksWhatIsPacked(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("this test needs Node")
	}
	rng := rand.New(rand.NewPCG(1, 2))
	var table []byte // which gets a stride, and is no multiple of it long
	for range runBytes / 3 {
		table = binary.LittleEndian.AppendUint64(table, 1<<40+rng.Uint64N(1<<12))
	}
	table = append(table, 7)
	start := slices.Concat([]byte("\x00asm\x01\x00\x00\x00\x01"), sized([]byte("types")), []byte{codeSection}, sized(randomCode(rng)), []byte{dataSection})
	want := slices.Concat(start, sized(slices.Concat([]byte{1}, segment(1<<20, table))))

	node := exec.Command("node", "--input-type=module", "--eval", `
		import { buffer } from "node:stream/consumers";
		import { gunzipSync } from "node:zlib";
		import { unpack } from "../../internal/app/wasm/engine/unpack.js";
		process.stdout.write(unpack(gunzipSync(await buffer(process.stdin))));`)
	node.Stdin = bytes.NewReader(pack(want))
	if got, err := node.Output(); err != nil || !bytes.Equal(got, want) {
		t.Errorf("unpacking gave %d bytes, which are not the %d wanted (error: %v)", len(got), len(want), err)
	}
}

func TestShortGapsAreFilled(t *testing.T) {
	apart := segment(1<<20, []byte("far"))
	given := slices.Concat([]byte{3}, apart, segment(100, []byte("ab")), segment(105, []byte("cd")))
	want := slices.Concat([]byte{2}, segment(100, []byte("ab\x00\x00\x00cd")), apart)
	if got := writeMemory(readMemory(given)); !bytes.Equal(got, want) {
		t.Errorf("the segments are %q, want %q", got, want)
	}
}
