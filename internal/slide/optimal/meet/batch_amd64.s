//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each function follows its portable twin. Throughout, DI is the batch, whose
// first field is the parents, and SI the number of the slide in hand.

#define PROBES(field) (batch_probes+field)

// SLIDE loads slide SI: its parent's offset and its move into AX, and its cells into BX and CX.
#define SLIDE \
	MOVWLZX (batch_slides+slide_Parent)(DI)(SI*4), AX \
	MOVBLZX (batch_slides+slide_From)(DI)(SI*4), BX   \
	MOVBLZX (batch_slides+slide_To)(DI)(SI*4), CX

// PICK copies the entry of the tile's pattern in one view, from the parent at AX to the probes at R13.
#define PICK(v) \
	MOVBLZX (place_lookups+v)(DX), R8   \
	MOVQ    node_entries(AX)(R8*8), R8  \
	MOVQ    R8, (8*v)(R13)

// PREFETCH fetches the word of the store at R14, of R10 words, for a hash in R9.
#define PREFETCH \
	SHRQ       $32, R9 \
	IMULQ      R10, R9 \
	SHRQ       $32, R9 \
	PREFETCHT0 (R14)(R9*8)

// func listAVX2(b *batch, s *Side, n int, store *uint64, forParents, forChildren int) (slides int)
TEXT ·listAVX2(SB), NOSPLIT, $0-56
	MOVQ         b+0(FP), DI
	MOVQ         s+8(FP), R12
	MOVQ         n+16(FP), CX
	MOVQ         Side_rules(R12), R8
	MOVQ         Side_machine(R12), R13
	MOVQ         store+24(FP), R14
	MOVQ         forParents+32(FP), R10
	MOVQ         DI, SI
	XORL         R11, R11
	VPXOR        X0, X0, X0 // the parent's offset, for four slides
	MOVL         $node__size, AX
	VMOVD        AX, X1
	VPBROADCASTD X1, X1

parent:
	MOVQ    node_hash(SI), R9
	PREFETCH
	MOVBLZX node_blank(SI), AX
	MOVL    node_state(SI), BX
	PREFETCHT0 (R13)(BX*1)
	SHLL    $4, AX
	ANDL    $15, BX
	ADDL    BX, AX
	MOVBLZX rules_Count(R8)(AX*1), BX
	ADDL    AX, AX
	VPADDD  rules_Slides(R8)(AX*8), X0, X2
	VMOVDQU X2, batch_slides(DI)(R11*4)
	ADDQ    BX, R11
	VPADDD  X1, X0, X0
	ADDQ    $node__size, SI
	DECQ    CX
	JNZ     parent

	MOVQ  R11, slides+48(FP)
	TESTQ R11, R11
	JZ    done
	MOVQ  forChildren+40(FP), R10
	LEAQ  PROBES(probes_Entries)(DI), R13
	XORL  SI, SI

probe:
	SLIDE
	ANDL    $~3, AX
	ADDQ    DI, AX
	MOVBLZX node_tiles(AX)(BX*1), DX
	SHLL    $9, DX
	LEAQ    Side_places(R12)(DX*1), DX // the tile's places
	SHLL    $4, BX
	SHLL    $4, CX
	MOVL    place_cells(DX)(BX*1), R8
	MOVL    place_cells(DX)(CX*1), R9
	MOVL    R8, PROBES(probes_From)(DI)(SI*4)
	MOVL    R9, PROBES(probes_To)(DI)(SI*4)
	MOVQ    node_hash(AX), R8
	MOVQ    node_counts(AX), R9
	XORQ    place_key(DX)(BX*1), R8
	XORQ    place_key(DX)(CX*1), R8
	MOVQ    R8, batch_hashes(DI)(SI*8)
	MOVQ    R9, batch_counts(DI)(SI*8)
	MOVQ    R8, R9
	PREFETCH
	PICK(0)
	PICK(1)
	PICK(2)
	PICK(3)
	ADDQ    $32, R13
	INCQ    SI
	CMPQ    SI, R11
	JB      probe

done:
	RET

// SPLAT fills a register with a 64-bit value from AX.
#define SPLAT(x, y) \
	VMOVQ        AX, x \
	VPBROADCASTQ x, y

// func judgeAVX2(b *batch, threshold, n int, all *[256]verdict) (kept, asked int)
TEXT ·judgeAVX2(SB), NOSPLIT, $0-48
	MOVQ b+0(FP), DI
	MOVQ n+16(FP), CX
	MOVQ all+24(FP), R8
	MOVQ threshold+8(FP), AX
	SHLQ $32, AX
	SPLAT(X4, Y4)
	MOVQ $0x0001000100000000, AX // what a move adds to the counts, unless the distance rises
	SPLAT(X5, Y5)
	MOVQ $0xffff000000000001, AX
	SPLAT(X6, Y6)
	MOVQ $0x0004000400040004, R13
	XORL R10, R10                // kept
	XORL R11, R11                // asked
	XORL R12, R12                // SI in each of four lanes
	XORL SI, SI

four:
	VPMOVZXBW PROBES(probes_Up)(DI)(SI*4), Y1
	VPADDW    batch_counts(DI)(SI*8), Y5, Y0
	VPSUBW    Y1, Y0, Y0
	VMOVDQU   Y0, batch_counts(DI)(SI*8)
	VPSHUFLW  $0xb1, Y0, Y1
	VPSHUFHW  $0xb1, Y1, Y1
	VPMINSW   Y1, Y0, Y0
	VPMADDWD  Y6, Y0, Y0                      // the slack, and minus the waste
	VPSLLQ    $32, Y0, Y1
	VPADDD    Y1, Y0, Y0
	VPSUBD    Y4, Y0, Y0                      // the slack, and the reserve less the threshold
	VMOVMSKPS Y0, AX
	SHLL      $5, AX
	MOVQ      verdict_kept(R8)(AX*1), BX
	MOVQ      verdict_asked(R8)(AX*1), DX
	ADDQ      R12, BX
	ADDQ      R12, DX
	MOVQ      BX, batch_kept(DI)(R10*2)
	MOVQ      DX, batch_asked(DI)(R11*2)
	ADDQ      verdict_keptCount(R8)(AX*1), R10
	ADDQ      verdict_askedCount(R8)(AX*1), R11
	ADDQ      R13, R12
	ADDQ      $4, SI
	CMPQ      SI, CX
	JB        four

	MOVQ R10, kept+32(FP)
	MOVQ R11, asked+40(FP)
	VZEROUPPER
	RET

#define COPY(at) \
	VMOVDQU at(AX), Y0 \
	VMOVDQU Y0, at(R10)

// PUT writes the probed entry of one view, at R8, into the child at R10. Its top byte says where.
#define PUT(v) \
	MOVQ    (8*v)(R8), R9   \
	MOVBLZX (8*v+7)(R8), BX \
	MOVQ    R9, node_entries(R10)(BX*8)

// func buildAVX2(b *batch, s *Side, out *node, n int) (solved bool)
TEXT ·buildAVX2(SB), NOSPLIT, $0-33
	MOVQ b+0(FP), DI
	MOVQ s+8(FP), R12
	MOVQ Side_machine(R12), R12
	MOVQ out+16(FP), R10
	MOVQ n+24(FP), R13
	MOVB $0, solved+32(FP)
	XORL R11, R11

child:
	MOVWLZX batch_kept(DI)(R11*2), SI
	SLIDE
	MOVL    AX, DX
	ANDL    $3, DX                     // the move
	ANDL    $~3, AX
	ADDQ    DI, AX
	COPY(0)
	COPY(32)
	COPY(64)
	COPY(96)
	COPY(node_tiles)
	MOVBLZX node_tiles(AX)(BX*1), R8
	MOVB    R8, node_tiles(R10)(CX*1)
	MOVB    BX, node_blank(R10)
	IMUL3L  $32, SI, R8
	LEAQ    PROBES(probes_Entries)(DI)(R8*1), R8
	PUT(0)
	PUT(1)
	PUT(2)
	PUT(3)

	MOVL    node_state(AX), R8
	ANDL    $~15, R8
	ADDQ    R12, R8
	MOVL    (R8)(DX*4), R8
	MOVL    R8, node_state(R10)
	MOVQ    node_path(AX), R8
	LEAQ    (DX)(R8*4), DX
	MOVQ    R8, R9
	SHRQ    $62, R9
	CMOVQNE R8, DX
	MOVQ    DX, node_path(R10)
	MOVQ    batch_hashes(DI)(SI*8), R8
	MOVQ    R8, node_hash(R10)
	MOVQ    batch_counts(DI)(SI*8), R8
	MOVQ    R8, node_counts(R10)

	MOVWLZX node_left(AX), AX
	DECL    AX
	MOVW    AX, node_left(R10)
	ADDL    R8, R8
	CMPW    R8, AX
	JNE     unsolved
	MOVB    $1, solved+32(FP)

unsolved:
	ADDQ $node__size, R10
	INCQ R11
	CMPQ R11, R13
	JB   child
	VZEROUPPER
	RET
