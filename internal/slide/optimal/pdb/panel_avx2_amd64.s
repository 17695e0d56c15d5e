//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These two do what probePortable does. Vector loops do the arithmetic, and scalar loops the look-ups,
// since gathers are slow on many processors that have only AVX2. Throughout, BX is the panel, DI the probes, R8 the
// panel's index, CX the number in hand and SI one of those. R9 and R10 are DI moved on to the first of
// them in arrays of bytes and of entries. R11 and R12 are the same for the rings of 4 and of 8 bytes.

#define A(i)     (Probes_a+4*(i))(DI)(SI*4)
#define B(i)     (Probes_b+4*(i))(DI)(SI*4)
#define C(i)     (Probes_c+4*(i))(DI)(SI*4)
#define CELLS    Probes_cells(R11)(SI*4)
#define REST     Probes_rest(R11)(SI*4)
#define WORD_AT(i) (Probes_words+8*(i))(R12)(SI*8)

// BEGIN sets R9 to R12 from the place of the first probe, in AX.
#define BEGIN \
	LEAQ (DI)(AX*1), R9      \
	LEAQ (DI)(AX*8), R10     \
	ANDL $(const_ring-1), AX \
	LEAQ (DI)(AX*4), R11     \
	LEAQ (DI)(AX*8), R12     \
	XORL SI, SI

// NEXT ends a loop over eight probes at a time.
#define NEXT(loop) \
	ADDQ $8, SI \
	CMPQ SI, CX \
	JB   loop   \
	XORL SI, SI

#define EIGHT(do) do(0); do(1); do(2); do(3); do(4); do(5); do(6); do(7)

#define SPLAT(value, x, y) \
	MOVL         $(value), AX \
	VMOVD        AX, x        \
	VPBROADCASTD x, y

// LOOKUPS takes the numbers of the lookups from the second halves of entries, into Y2, with their top bits as the signs of Y3.
#define LOOKUPS(rest) \
	VPSRLD $24, rest, Y2 \
	VPSLLD $4, rest, Y3

// PICK reads one of the panel's arrays for those lookups.
#define PICK(field, result) \
	VPERMD    field(BX), Y2, result      \
	VPERMD    (field+32)(BX), Y2, Y7     \
	VBLENDVPS Y3, Y7, result, result

// COUNT replaces each byte by the number of its bits.
#define COUNT(y) \
	VPSRLD  $4, y, Y7   \
	VPAND   Y12, y, y   \
	VPAND   Y12, Y7, Y7 \
	VPSHUFB y, Y11, y   \
	VPSHUFB Y7, Y11, Y7 \
	VPADDB  Y7, y, y

#define FETCH_ORDER_AND_RANK(i) \
	MOVL       A(i), AX        \
	MOVL       B(i), DX        \
	MOVL       C(i), R13       \
	MOVWLZX    (R8)(AX*2), AX  \
	MOVL       (R8)(DX*4), DX  \
	ADDL       (R8)(R13*4), DX \
	PREFETCHT0 (R8)(DX*4)      \
	MOVL       AX, A(i)        \
	MOVL       DX, B(i)

#define FETCH_SET(i) \
	MOVL B(i), AX       \
	MOVL (R8)(AX*4), AX \
	MOVL AX, B(i)

#define FETCH_REGION(i) \
	MOVL    C(i), AX       \
	MOVBLZX (R8)(AX*1), AX \
	MOVL    AX, C(i)

#define PREFETCH_WORD(i) \
	MOVBLZX    (Probes_Entries+Packed_lookup+8*(i))(R10)(SI*8), DX \
	MOVL       A(i), AX                                            \
	ADDQ       Panel_bits(BX)(DX*8), AX                            \
	PREFETCHT0 (AX)                                                \
	MOVQ       AX, WORD_AT(i)

#define FETCH_WORD(i) \
	MOVQ WORD_AT(i), AX \
	MOVL (AX), AX       \
	MOVL AX, A(i)

// func locateAVX2(p *Panel, q *Probes, first, n int)
TEXT ·locateAVX2(SB), NOSPLIT, $0-32
	MOVQ p+0(FP), BX
	MOVQ q+8(FP), DI
	MOVQ first+16(FP), AX
	MOVQ n+24(FP), CX
	MOVQ Panel_index(BX), R8
	BEGIN
	SPLAT(1, X14, Y14)
	SPLAT(0xffff, X13, Y13)
	SPLAT(0x0f0f0f0f, X12, Y12)
	SPLAT(0x01010101, X10, Y10)
	SPLAT(1<<const_LowCells-1, X9, Y9)
	VBROADCASTI128 nibbleBits<>(SB), Y11

slide:
	VMOVDQU   Probes_Entries(R10)(SI*8), Y4
	VSHUFPS   $0x88, (Probes_Entries+32)(R10)(SI*8), Y4, Y0
	VSHUFPS   $0xdd, (Probes_Entries+32)(R10)(SI*8), Y4, Y1
	VPERMQ    $0xd8, Y0, Y0                  // the cells
	VPERMQ    $0xd8, Y1, Y1                  // the rest
	VMOVDQU   Y1, REST
	LOOKUPS(Y1)
	VPMOVZXBD Probes_From(R9)(SI*1), Y4
	VPMOVZXBD Probes_To(R9)(SI*1), Y5
	VPSLLVD   Y4, Y14, Y4
	VPSLLVD   Y5, Y14, Y5
	VPXOR     Y4, Y0, Y0
	VPXOR     Y5, Y0, Y6                     // the new cells
	VMOVDQU   Y6, CELLS
	VPSUBD    Y14, Y4, Y4
	VPSUBD    Y14, Y5, Y5
	VPAND     Y0, Y4, Y4
	VPAND     Y0, Y5, Y5
	COUNT(Y4)
	COUNT(Y5)
	VPSLLD    $3, Y4, Y4
	VPADDD    Y5, Y4, Y4
	VPMULLD   Y10, Y4, Y4
	VPSRLD    $24, Y4, Y4                    // the shift
	VPAND     Y13, Y1, Y1
	VPSLLD    $6, Y1, Y1
	PICK(Panel_orders, Y5)
	VPADDD    Y4, Y1, Y1
	VPADDD    Y5, Y1, Y1
	VMOVDQU   Y1, A(0)
	PICK(Panel_ranks, Y5)
	VPAND     Y9, Y6, Y0
	VPSRLD    $const_LowCells, Y6, Y6
	VPADDD    Y5, Y0, Y0
	VPADDD    Y9, Y5, Y5
	VPADDD    Y14, Y6, Y6
	VPADDD    Y5, Y6, Y6
	VMOVDQU   Y0, B(0)
	VMOVDQU   Y6, C(0)
	NEXT(slide)

rank:
	EIGHT(FETCH_ORDER_AND_RANK)
	NEXT(rank)

set:
	EIGHT(FETCH_SET)
	NEXT(set)

split:
	VPANDN    REST, Y13, Y1
	VPOR      A(0), Y1, Y1                   // the new order, with the old distance
	VMOVDQU   Y1, REST
	LOOKUPS(Y1)
	PICK(Panel_mapShift, Y4)
	PICK(Panel_regions, Y5)
	VMOVDQU   B(0), Y0
	VPSRLVD   Y4, Y0, Y1                     // the set's map of regions
	VPSLLVD   Y4, Y1, Y4
	VPSUBD    Y4, Y0, Y0                     // its first block
	VMOVDQU   Y0, B(0)
	VPMOVZXBD Probes_From(R9)(SI*1), Y4
	VPSLLD    $5, Y1, Y1
	VPADDD    Y5, Y4, Y4
	VPADDD    Y4, Y1, Y1
	VMOVDQU   Y1, C(0)
	NEXT(split)

region:
	EIGHT(FETCH_REGION)
	NEXT(region)

offset:
	VMOVDQU REST, Y1
	LOOKUPS(Y1)
	PICK(Panel_stride, Y4)
	VMOVDQU B(0), Y0
	VPADDD  C(0), Y0, Y0                     // the block
	VPMULLD Y4, Y0, Y0
	VPAND   Y13, Y1, Y1
	VPSRLD  $5, Y1, Y1
	VPADDD  Y1, Y0, Y0
	VPSLLD  $2, Y0, Y0                       // the word's offset in its table
	VMOVDQU Y0, A(0)
	NEXT(offset)

address:
	EIGHT(PREFETCH_WORD)
	NEXT(address)
	VZEROUPPER
	RET

// func settleAVX2(q *Probes, first, n int)
TEXT ·settleAVX2(SB), NOSPLIT, $0-24
	MOVQ q+0(FP), DI
	MOVQ first+8(FP), AX
	MOVQ n+16(FP), CX
	BEGIN
	SPLAT(1, X14, Y14)
	SPLAT(31, X13, Y13)
	SPLAT(3<<16, X12, Y12)
	SPLAT(0xff<<16, X11, Y11)

fetch:
	EIGHT(FETCH_WORD)
	NEXT(fetch)

settle:
	VMOVDQU      REST, Y1
	VMOVDQU      A(0), Y0
	VPAND        Y13, Y1, Y2
	VPSRLVD      Y2, Y0, Y0
	VPADDD       Y12, Y1, Y2
	VPSRLD       $17, Y2, Y2
	VPXOR        Y2, Y0, Y0
	VPAND        Y14, Y0, Y0                 // 1 if the distance rises
	VEXTRACTI128 $1, Y0, X2
	VPACKUSDW    X2, X0, X2
	VPACKUSWB    X2, X2, X2
	VMOVQ        X2, Probes_Up(R9)(SI*1)
	VPSLLD       $17, Y0, Y0
	VPADDB       Y11, Y1, Y1
	VPADDB       Y0, Y1, Y1
	VPERMQ       $0xd8, CELLS, Y0
	VPERMQ       $0xd8, Y1, Y1
	VPUNPCKLDQ   Y1, Y0, Y2
	VPUNPCKHDQ   Y1, Y0, Y3
	VMOVDQU      Y2, Probes_Entries(R10)(SI*8)
	VMOVDQU      Y3, (Probes_Entries+32)(R10)(SI*8)
	NEXT(settle)
	VZEROUPPER
	RET

DATA nibbleBits<>+0(SB)/8, $0x0302020102010100
DATA nibbleBits<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleBits<>(SB), RODATA|NOPTR, $16
