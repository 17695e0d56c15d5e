//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// GATHER spreads 32 bits of the shuffled source in Y4 over the bytes of acc.
#define GATHER(offset, acc) \
	VPSHUFB offset(AX), Y4, Y5                   \
	VPAND   (const_groupBits+offset)(AX), Y5, Y5 \
	VPOR    Y5, acc, acc

// PACK leaves in reg a bit for each byte of acc that is not zero.
#define PACK(acc, reg) \
	VPCMPEQB  Y6, acc, acc \
	VPMOVMSKB acc, reg     \
	NOTL      reg

// func pullAVX2(p *puller, block, marks *group) (grew, full bool)
TEXT ·pullAVX2(SB), NOSPLIT, $0-26
	MOVQ    p+0(FP), DI
	MOVQ    block+8(FP), SI
	MOVQ    marks+16(FP), R8
	MOVQ    puller_outer(DI), R9   // this group's hops
	MOVQ    puller_shuffles(DI), R10
	MOVQ    puller_table(DI), R14
	MOVQ    puller_groups(DI), R11
	SHLQ    $4, R11                // the bytes in a block
	XORL    R12, R12               // this group's offset
	VMOVDQU puller_full(DI), X7
	VPXOR   Y6, Y6, Y6
	VPXOR   X8, X8, X8             // new entries of any group
	VMOVDQA X7, X9                 // entries seen in every group

group:
	VMOVDQU (SI)(R12*1), X10
	VPTEST  X7, X10
	JCS     next
	VMOVDQA X10, X11
	LEAQ    puller_sources(DI), BX
	LEAQ    (R14)(R12*1), AX
	MOVQ    puller_flat(DI), CX
	TESTQ   CX, CX
	JZ      turn

flat:
	MOVL source_offset(BX), DX
	VPOR (AX)(DX*1), X11, X11
	ADDQ $source__size, BX
	DECQ CX
	JNZ  flat

turn:
	MOVQ  puller_count(DI), CX
	SUBQ  puller_flat(DI), CX
	JZ    store
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3

turning:
	MOVL           source_shift(BX), R13
	MOVWLZX        hop_shuffle(R9)(R13*4), AX
	MOVWLZX        hop_group(R9)(R13*4), DX
	IMULQ          $(shuffle__size/const_groupBits), AX
	ADDQ           R10, AX
	SHRL           $2, DX // from times 64 to times 16
	ADDQ           R14, DX
	MOVL           source_offset(BX), R13
	VBROADCASTI128 (DX)(R13*1), Y4
	GATHER(0, Y0)
	GATHER(32, Y1)
	GATHER(64, Y2)
	GATHER(96, Y3)
	ADDQ           $source__size, BX
	DECQ           CX
	JNZ            turning

	PACK(Y0, AX)
	PACK(Y1, BX)
	PACK(Y2, CX)
	PACK(Y3, DX)
	SHLQ    $32, BX
	SHLQ    $32, DX
	ORQ     BX, AX
	ORQ     DX, CX
	VMOVQ   AX, X0
	VPINSRQ $1, CX, X0, X0
	VPOR    X0, X11, X11

store:
	VMOVDQU X11, (SI)(R12*1)
	VPAND   X11, X9, X9
	VPXOR   X11, X10, X10
	VPOR    X10, X8, X8
	TESTQ   R8, R8
	JZ      next
	VPOR    (R8)(R12*1), X10, X10
	VMOVDQU X10, (R8)(R12*1)

next:
	MOVQ puller_row(DI), AX
	LEAQ (R9)(AX*hop__size), R9
	ADDQ $16, R12
	CMPQ R12, R11
	JB   group

	VPTEST X8, X8
	SETNE  grew+24(FP)
	VPTEST X7, X9
	SETCS  full+25(FP)
	VZEROUPPER
	RET
