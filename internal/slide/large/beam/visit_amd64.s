//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// visitAVX2 is the twin of visitPortable, below the root.
//
// R15 the visitor    R8 tile      R9 place    R10 onCell    R11 ofTile
// R13 the leaf       R12 kinds    BX the blank's cell

// SHIFT takes the blank to the cell in AX.
#define SHIFT \
	MOVL    (R8)(AX*4), DX;   \
	MOVL    DX, (R8)(BX*4);   \
	MOVL    BX, (R9)(DX*4);   \
	MOVQ    DX, R14;          \
	SUBQ    BX, R14;          \
	MOVL    (R12)(R14*4), R14; \
	MOVL    R14, (R10)(BX*4); \
	MOVL    R14, (R11)(DX*4); \
	MOVQ    AX, BX

// PROBE adds to CX the row's price for the kind that probe i finds from base.
#define PROBE(i, base) \
	MOVLQSX (move_probes+4*i)(R14), AX;              \
	MOVBLZX (base)(AX*4), AX;                        \
	MOVBLSX (row_With+const_kindCount*i)(DX)(AX*1), AX; \
	ADDL    AX, CX

#define PROBE4(i, base) PROBE(i, base); PROBE((i+1), base); PROBE((i+2), base); PROBE((i+3), base)

// CONFLICTS sets sum to the weights of the rivals, on the cells Y3 and Y4, that are in
// the line of cell, on the other side of it than their homes are of the tile's.
#define CONFLICTS(cell, weights, sum) \
	VPAND     Y7, cell, Y8;         \
	VPCMPEQD  Y0, Y8, Y9;           \
	VPCMPEQD  Y1, Y8, Y8;           \
	VPCMPGTD  cell, Y3, Y10;        \
	VPCMPGTD  Y4, cell, Y11;        \
	VPAND     Y10, Y9, Y9;          \
	VPAND     Y11, Y8, Y8;          \
	VPMOVSXWD weights(DX), Y10;     \
	VPMOVSXWD (weights+16)(DX), Y11; \
	VPAND     Y10, Y9, Y9;          \
	VPAND     Y11, Y8, Y8;          \
	VPADDD    Y9, Y8, sum

// func visitAVX2(v *visitor)
TEXT ·visitAVX2(SB), NOSPLIT, $32-8
	MOVQ v+0(FP), R15
	MOVQ visitor_tile(R15), R8
	MOVQ visitor_place(R15), R9
	MOVQ visitor_onCell(R15), R10
	MOVQ visitor_ofTile(R15), R11
	MOVQ visitor_kinds(R15), R12
	MOVQ visitor_leaves(R15), R13
	MOVL visitor_blank(R15), BX
	MOVQ visitor_children(R15), AX
	MOVQ AX, out-8(SP)

leaf:
	MOVQ  visitor_trail(R15), DI
	MOVL  leaf_fork(R13), CX
	TESTL CX, CX
	JEQ   arrived
	MOVL  visitor_read(R15), SI
	ADDL  CX, visitor_read(R15)
	ADDQ  visitor_tour(R15), SI

back:
	MOVBLZX (DI), AX
	XORL    $3, AX
	MOVL    visitor_steps(R15)(AX*4), AX
	ADDL    BX, AX
	SHIFT
	DECQ    DI
	DECL    CX
	JNE     back
	MOVL    leaf_fork(R13), CX

forth:
	MOVBLZX (SI), AX
	INCQ    SI
	INCQ    DI
	MOVB    AX, (DI)
	MOVL    visitor_steps(R15)(AX*4), AX
	ADDL    BX, AX
	SHIFT
	DECL    CX
	JNE     forth
	MOVL    $(const_blankKind*0x01010101), (R10)(BX*4)

arrived:
	MOVBLZX (DI), R14
	IMULQ   $(3*move__size), R14
	ADDQ    visitor_onward(R15), R14
	LEAQ    (3*move__size)(R14), AX
	MOVQ    AX, lastMove-16(SP)
	VMOVD   BX, X6
	VPBROADCASTD X6, Y6

	// R14 is the move, SI the cell that the tile leaves, and DI the tile.
child:
	MOVL move_step(R14), SI
	ADDL BX, SI
	CMPB (R10)(SI*4), $const_wallKind
	JEQ  next
	MOVL (R8)(SI*4), DI

	LEAQ       (R9)(DI*4), AX
	VMOVDQU    move_rivals(R14), Y0
	VMOVDQU    (move_rivals+32)(R14), Y1
	VPCMPEQD   Y2, Y2, Y2
	VPXOR      Y3, Y3, Y3
	VPGATHERDD Y2, (AX)(Y0*4), Y3
	VPCMPEQD   Y2, Y2, Y2
	VPXOR      Y4, Y4, Y4
	VPGATHERDD Y2, (AX)(Y1*4), Y4

	// DX becomes the row, and CX the change in the score.
	// R10 to R12 now point to the move's views, and are restored after the child.
	MOVL    move_name(R14), AX
	ADDQ    AX, R10
	ADDQ    AX, R11
	ADDQ    AX, R12
	MOVQ    DI, AX
	MOVQ    DI, CX
	SUBQ    SI, AX
	SUBQ    BX, CX
	MOVBLZX (R12)(AX*4), AX
	XORL    DX, DX
	CMPB    AX, (R12)(CX*4)
	SETNE   DX
	LEAL    (DX)(AX*2), DX
	IMULQ   $row__size, DX
	ADDQ    visitor_rows(R15), DX
	MOVL    row_Own(DX), CX

	LEAQ (R10)(SI*4), R10
	PROBE4(0, R10)
	PROBE4(4, R10)
	PROBE4(8, R10)
	PROBE4(12, R10)
	LEAQ (R11)(DI*4), R11
	PROBE4(16, R11)
	PROBE4(20, R11)
	PROBE4(24, R11)

	VMOVD        SI, X5
	VPBROADCASTD X5, Y5
	VPBROADCASTD move_line(R14), Y7
	VPAND        Y7, Y3, Y0
	VPAND        Y7, Y4, Y1
	CONFLICTS(Y5, row_Left, Y12)
	CONFLICTS(Y6, row_Entered, Y13)
	VPSUBD       Y12, Y13, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	ADDL         leaf_score(R13), CX
	ADDL         AX, CX

	// R10 becomes the ways, R11 the child, and R12 the tiles.
	MOVQ    visitor_ways(R15), R10
	MOVQ    out-8(SP), R11
	MOVL    visitor_home(R15), AX
	MOVQ    AX, DX
	SUBQ    SI, AX
	SUBQ    BX, DX
	MOVWLSX way_blank(R10)(AX*8), AX
	MOVWLSX way_blank(R10)(DX*8), DX
	ADDL    AX, CX
	SUBL    DX, CX
	MOVQ    DI, AX
	MOVQ    DI, DX
	SUBQ    BX, AX
	SUBQ    SI, DX
	ADDL    way_tile(R10)(AX*8), CX
	SUBL    way_tile(R10)(DX*8), CX
	MOVWLSX way_steps(R10)(AX*8), AX
	MOVWLSX way_steps(R10)(DX*8), DX
	SUBL    DX, AX

	// AX is 1 or -1: the change in the tile's distance from home.
	MOVQ  visitor_tiles(R15), R12
	SHLQ  $4, DI
	ADDQ  R12, DI
	MOVL  tileInfo_urgency(DI), DX
	IMULL AX, DX
	ADDL  DX, CX
	MOVL  CX, leaf_score(R11)
	IMULL tileInfo_target(DI), AX
	ADDL  leaf_owed(R13), AX
	MOVL  AX, leaf_owed(R11)
	MOVL  CX, DX
	SUBL  visitor_reward(R15), DX
	TESTL AX, AX
	CMOVLEQ DX, CX

	MOVL  tileInfo_target(DI), AX
	NEGL  AX
	ORL   visitor_bystanderKey(R15), AX
	ANDL  tileInfo_key(DI), AX
	ORL   $1, AX
	LEAQ  (BX)(BX*1), DX
	MOVL  tileInfo_cellKey(R12)(DX*8), DI
	LEAQ  (SI)(SI*1), DX
	SUBL  tileInfo_cellKey(R12)(DX*8), DI
	IMULL DI, AX
	ADDL  leaf_hash(R13), AX
	MOVL  AX, leaf_hash(R11)

	CMPL    visitor_pull(R15), $0
	JEQ     ranked
	MOVL    visitor_focus(R15), DX
	MOVL    (R9)(DX*4), AX
	CMPL    AX, DX
	JEQ     ranked
	SUBQ    SI, AX
	MOVWLSX way_steps(R10)(AX*8), AX
	CMPL    AX, $1
	ADCL    $0, AX // 0 counts as 1
	IMULL   visitor_pull(R15), AX
	ADDL    AX, CX

ranked:
	MOVL    CX, leaf_fork(R11)
	MOVL    visitor_lowest(R15), AX
	CMPL    CX, AX
	CMOVLLT CX, AX
	MOVL    AX, visitor_lowest(R15)
	MOVL    visitor_origin(R15), AX
	ORL     move_name(R14), AX
	MOVL    AX, leaf_origin(R11)
	ADDQ    $leaf__size, R11
	MOVQ    R11, out-8(SP)
	INCL    visitor_born(R15)
	MOVQ    visitor_onCell(R15), R10
	MOVQ    visitor_ofTile(R15), R11
	MOVQ    visitor_kinds(R15), R12

next:
	ADDQ $move__size, R14
	CMPQ R14, lastMove-16(SP)
	JNE  child

	ADDQ $leaf__size, R13
	MOVL visitor_origin(R15), AX
	ADDL $4, AX
	MOVL AX, visitor_origin(R15)
	CMPL AX, visitor_end(R15)
	JNE  leaf

	MOVL BX, visitor_blank(R15)
	VZEROUPPER
	RET
