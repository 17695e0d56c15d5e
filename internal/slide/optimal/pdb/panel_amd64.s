//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This does what probePortable does. Throughout, BX is the panel, DI the
// probes, CX their number, SI the one in hand, and R8 the panel's index.

#define SPLAT(value, reg) \
	MOVL         $(value), AX \
	VPBROADCASTD AX, reg

// GATHER loads four bytes from each place. Zeroing the result first ends its dependence on the last gather.
#define GATHER(places, result) \
	KXNORW     K0, K0, K1             \
	VPXORD     result, result, result \
	VPGATHERDD places, K1, result

// RANK takes the lowest cell from the sets in Z0, and adds its term to the ranks in Z6.
#define RANK(i) \
	VPADDD   Z30, Z0, Z1              \
	VPANDND  Z0, Z1, Z2               \
	VPANDD   Z1, Z0, Z0               \
	VPLZCNTD Z2, Z2                   \
	VMOVDQU32 (i*128)(R9), Z1         \
	VPERMI2D (i*128+64)(R9), Z1, Z2   \
	VPADDD   Z2, Z6, Z6

// The steps are a pipeline: each turn of the loop takes each of them on a different vector, so that
// what one prefetches has come before the next needs it. These are how far each lags behind the first, in probes.
#define LAG_SETS  16
#define LAG_BLOCK 64
#define LAG_REGION 80
#define LAG_WORDS 96
#define LAG_BIT   208

// STEP sets SI for the step with a lag, and R11 to its place in the rings, or skips it.
#define STEP(lag, skip) \
	LEAQ -lag(DX), SI \
	CMPQ SI, CX       \
	JAE  skip         \
	MOVBLZX SIB, R11

#define FOUR(do, i) do(i); do(i+1); do(i+2); do(i+3)
#define SIXTEEN(do) FOUR(do, 0); FOUR(do, 4); FOUR(do, 8); FOUR(do, 12)

#define PREFETCH_SET(i) \
	MOVL       (Probes_at+4*(i))(DI)(R11*4), AX \
	PREFETCHT0 (R8)(AX*4)

#define PREFETCH_WORD(i) \
	MOVQ       (Probes_words+8*(i))(DI)(R11*8), AX \
	PREFETCHT0 (AX)

#define FETCH_WORD(i) \
	MOVQ (Probes_words+8*(i))(DI)(R11*8), AX \
	MOVL (AX), AX                           \
	MOVL AX, (Probes_at+4*(i))(DI)(R11*4)

// func probeAVX512(p *Panel, q *Probes, n int, terms *[8][32]uint32)
TEXT ·probeAVX512(SB), NOSPLIT, $0-32
	MOVQ p+0(FP), BX
	MOVQ q+8(FP), DI
	MOVQ n+16(FP), CX
	MOVQ terms+24(FP), R9
	MOVQ Panel_index(BX), R8
	SPLAT(1, Z31)
	SPLAT(-1, Z30)
	SPLAT(0xffff, Z29)
	SPLAT(0xff, Z28)
	VMOVDQU64 Panel_bits(BX), Z26
	VMOVDQU64 (Panel_bits+64)(BX), Z27
	SPLAT(3<<16, Z25)
	SPLAT(1<<16, Z24)
	VPMOVZXBD lanes<>+0(SB), Z23
	VPADDD    Z31, Z23, Z22
	VPMOVZXBD lanes<>+16(SB), Z21
	VPMOVZXBD lanes<>+32(SB), Z20
	SPLAT(0xff000000, Z19)
	LEAQ      (LAG_BIT+16)(CX), R10
	XORL      DX, DX

turn:
	STEP(0, sets)
	VMOVDQU32  Probes_Entries(DI)(SI*8), Z0
	VMOVDQU32  (Probes_Entries+64)(DI)(SI*8), Z1
	VMOVDQA32  Z0, Z7
	VPERMT2D   Z1, Z23, Z0                       // the cells
	VPERMT2D   Z1, Z22, Z7                       // the rest
	VPSRLD     $24, Z7, Z3                       // the lookup
	VPMOVZXBD  Probes_From(DI)(SI*1), Z1
	VPMOVZXBD  Probes_To(DI)(SI*1), Z2
	VPSLLVD    Z1, Z31, Z1
	VPSLLVD    Z2, Z31, Z2
	VPADDD     Z30, Z1, Z4
	VPADDD     Z30, Z2, Z5
	VPANDD     Z0, Z4, Z4
	VPTERNLOGD $0x96, Z1, Z2, Z0                 // the new cells
	VPANDD     Z0, Z5, Z5
	VMOVDQU32  Z0, Probes_cells(DI)(R11*4)
	VPOPCNTD   Z4, Z4
	VPOPCNTD   Z5, Z5
	VPANDD     Z29, Z7, Z8
	VPSLLD     $3, Z4, Z4
	VPSLLD     $6, Z8, Z8
	VPTERNLOGD $0xfe, Z4, Z5, Z8                 // the order and the shift
	VPERMD     Panel_orders(BX), Z3, Z4
	VPADDD     Z4, Z8, Z8
	VPERMD     Panel_sets(BX), Z3, Z6
	RANK(0)
	RANK(1)
	RANK(2)
	RANK(3)
	RANK(4)
	RANK(5)
	CMPQ       Panel_tiles(BX), $6
	JLE        ranked
	RANK(6)
	RANK(7)

ranked:
	VMOVDQU32  Z6, Probes_at(DI)(R11*4)
	GATHER((R8)(Z8*2), Z9)
	VPTERNLOGD $0xd8, Z29, Z9, Z7        // the new order, with the old distance
	VMOVDQU32  Z7, Probes_rest(DI)(R11*4)

sets:
	STEP(LAG_SETS, block)
	SIXTEEN(PREFETCH_SET)

block:
	STEP(LAG_BLOCK, region)
	VMOVDQU32     Probes_at(DI)(R11*4), Z1
	GATHER((R8)(Z1*4), Z0)
	VMOVDQU32 Z0, Probes_at(DI)(R11*4)

region:
	STEP(LAG_REGION, words)
	VMOVDQU32     Probes_at(DI)(R11*4), Z0
	VMOVDQU32     Probes_rest(DI)(R11*4), Z7
	VPSRLD        $24, Z7, Z3
	VPMOVZXBD     Probes_From(DI)(SI*1), Z1
	VPERMD        Panel_mapShift(BX), Z3, Z4
	VPERMD        Panel_regions(BX), Z3, Z5
	VPSRLVD       Z4, Z0, Z2
	VPSLLVD       Z4, Z30, Z4
	VPANDND       Z0, Z4, Z0                      // the set's first block
	VPSLLD        $5, Z2, Z2
	VPADDD        Z5, Z1, Z1
	VPADDD        Z2, Z1, Z1
	GATHER((R8)(Z1*1), Z2)
	VPANDD        Z28, Z2, Z2
	VPADDD        Z2, Z0, Z0                      // the block
	VPERMD        Panel_stride(BX), Z3, Z4
	VPMULLD       Z4, Z0, Z0
	VPANDD        Z29, Z7, Z4
	VPSRLD        $5, Z4, Z4
	VPADDD        Z4, Z0, Z0
	VPSLLD        $2, Z0, Z0                      // the word's offset in its table
	VEXTRACTI64X4 $1, Z0, Y1
	VEXTRACTI64X4 $1, Z3, Y2
	VPMOVZXDQ     Y0, Z0
	VPMOVZXDQ     Y1, Z1
	VPMOVZXDQ     Y3, Z3
	VPMOVZXDQ     Y2, Z2
	VPERMI2Q      Z27, Z26, Z3
	VPERMI2Q      Z27, Z26, Z2
	VPADDQ        Z3, Z0, Z0
	VPADDQ        Z2, Z1, Z1
	VMOVDQU64     Z0, Probes_words(DI)(R11*8)
	VMOVDQU64     Z1, (Probes_words+64)(DI)(R11*8)

words:
	STEP(LAG_WORDS, bit)
	SIXTEEN(PREFETCH_WORD)

bit:
	STEP(LAG_BIT, settle)
	SIXTEEN(FETCH_WORD)

settle:
	STEP((LAG_BIT+16), next)
	VMOVDQU32  Probes_rest(DI)(R11*4), Z7
	VMOVDQU32  Probes_at(DI)(R11*4), Z1
	VPRORVD    Z7, Z1, Z1
	VPADDD     Z25, Z7, Z2
	VPSRLD     $17, Z2, Z2
	VPTERNLOGD $0x28, Z31, Z2, Z1                // 1 if the distance rises
	VPMOVDB    Z1, Probes_Up(DI)(SI*1)
	VPSLLD     $17, Z1, Z1
	VPSUBD     Z24, Z1, Z1
	VPANDND    Z1, Z19, Z1
	VPADDB     Z1, Z7, Z7
	VMOVDQU32  Probes_cells(DI)(R11*4), Z0
	VMOVDQA32  Z0, Z1
	VPERMT2D   Z7, Z21, Z0
	VPERMT2D   Z7, Z20, Z1
	VMOVDQU32  Z0, Probes_Entries(DI)(SI*8)
	VMOVDQU32  Z1, (Probes_Entries+64)(DI)(SI*8)

next:
	ADDQ $16, DX
	CMPQ DX, R10
	JB   turn
	VZEROUPPER
	RET

// The even lanes of two vectors, and then the two halves of their interleaving.
DATA lanes<>+0(SB)/8, $0x0e0c0a0806040200
DATA lanes<>+8(SB)/8, $0x1e1c1a1816141210
DATA lanes<>+16(SB)/8, $0x1303120211011000
DATA lanes<>+24(SB)/8, $0x1707160615051404
DATA lanes<>+32(SB)/8, $0x1b0b1a0a19091808
DATA lanes<>+40(SB)/8, $0x1f0f1e0e1d0d1c0c
GLOBL lanes<>(SB), RODATA|NOPTR, $48
