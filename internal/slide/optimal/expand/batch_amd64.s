//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This follows expandPortable loop by loop. Throughout, DI is the batch, whose
// first field is the parents, R15 the number of live slides, and SI an index.

#define ENTRIES(v) (Node_Entries+v*4*entry__size)
#define VIEW(v)    (Node_views+v*8)
#define CHANGES(v) (Batch_changes+v*const_MaxChildren*change__size)

// PROBE is pdb.Lookup.Probe for slide SI, with a prefetch of the byte that it
// finds. R14 is the view's lookups and R13 the slide's change.
#define PROBE(v) \
	MOVWLZX    (Batch_live+Slide_Parent)(DI)(SI*4), AX \
	MOVBLZX    (Batch_live+Slide_From)(DI)(SI*4), BX   \
	MOVBLZX    (Batch_live+Slide_To)(DI)(SI*4), CX     \
	ANDL       $~3, AX                                 \
	ADDQ       DI, AX                                  \
	MOVQ       VIEW(v)(AX), DX                         \
	MOVQ       DX, change_view(R13)                    \
	LEAL       (BX)(BX*1), R8                          \
	SHRXQ      R8, DX, DX                              \
	ANDL       $3, DX                                  \ // the pattern
	LEAQ       ENTRIES(v)(AX)(DX*8), AX                \
	SHLL       $7, DX                                  \
	ADDQ       R14, DX                                 \ // its lookup
	MOVBLZX    lookup_Cell(DX)(BX*1), BX               \
	MOVBLZX    lookup_Cell(DX)(CX*1), CX               \
	MOVL       entry_Cells(AX), R8                     \
	BZHIL      BX, R8, R9                              \
	POPCNTL    R9, R9                                  \
	BTRL       BX, R8                                  \
	BZHIL      CX, R8, R10                             \
	POPCNTL    R10, R10                                \
	BTSL       CX, R8                                  \ // the new cells
	MOVL       R8, entry_Cells(R13)                    \
	LEAL       (R10)(R9*8), R9                         \ // the shift
	MOVWLZX    entry_Group(AX), R10                    \
	ADDL       R10, R9                                 \
	MOVQ       lookup_Outer(DX), R10                   \
	MOVWLZX    (R10)(R9*4), R11                        \
	MOVWLZX    2(R10)(R9*4), R9                        \ // the new group
	MOVBLZX    entry_Inner(AX), R10                    \
	ADDQ       lookup_Inner(DX), R10                   \
	MOVBLZX    (R10)(R11*1), R10                       \ // the new inner rank
	MOVBLZX    entry_Distance(AX), AX                  \
	MOVB       R10, entry_Inner(R13)                   \
	MOVB       AX, entry_Distance(R13)                 \
	MOVW       R9, entry_Group(R13)                    \
	LEAL       (R10)(R9*2), R9                         \
	SHRL       $3, R9                                  \ // the byte in the block
	ADDQ       lookup_Bits(DX), R9                     \
	MOVQ       lookup_Ranks(DX), R10                   \
	MOVL       R8, AX                                  \
	ANDL       $(1<<const_lowCells-1), AX              \
	SHRL       $const_lowCells, R8                     \
	MOVL       (R10)(AX*4), AX                         \
	ADDL       (4<<const_lowCells)(R10)(R8*4), AX      \ // the set's rank
	MOVQ       lookup_Sets(DX), R10                    \
	ADDQ       lookup_Regions(DX), BX                  \
	MOVL       4(R10)(AX*8), R8                        \
	MOVBLZX    (BX)(R8*1), BX                          \
	ADDL       (R10)(AX*8), BX                         \ // the block
	IMULQ      lookup_Stride(DX), BX                   \
	ADDQ       BX, R9                                  \
	PREFETCHT0 (R9)                                    \
	MOVQ       R9, Batch_words(DI)(SI*8)               \
	ADDQ       $change__size, R13                      \
	INCQ       SI

// SETTLE is pdb.Entry.Settle for slide SI, whose change is at R13. It copies the
// slide and its change to place R12, and moves R12 on if the slack allows.
#define SETTLE(v) \
	MOVQ    Batch_words(DI)(SI*8), AX              \
	MOVBLZX (AX), AX                               \
	MOVBLZX entry_Inner(R13), BX                   \
	MOVBLZX entry_Distance(R13), CX                \
	MOVQ    change_entry(R13), R8                  \
	MOVQ    change_view(R13), R9                   \
	MOVL    Batch_live(DI)(SI*4), R10              \
	ANDL    $7, BX                                 \
	SHRXL   BX, AX, AX                             \
	LEAL    3(CX), BX                              \
	SHRL    $1, BX                                 \
	XORL    BX, AX                                 \
	ANDL    $1, AX                                 \ // 1 if the distance rises
	LEAL    -1(CX)(AX*2), CX                       \
	SHLQ    $const_slackShift, AX                  \
	LEAQ    (R12)(R12*1), BX                       \
	SUBQ    AX, R9                                 \
	MOVQ    R8, (CHANGES(v)+change_entry)(DI)(BX*8)   \
	MOVB    CX, (CHANGES(v)+entry_Distance)(DI)(BX*8) \
	MOVQ    R9, (CHANGES(v)+change_view)(DI)(BX*8)    \
	MOVL    R10, Batch_live(DI)(R12*4)             \
	MOVW    SI, Batch_origin(DI)(R12*2)            \
	ADDQ    R9, R9                                 \
	SBBQ    $-1, R12                               \
	ADDQ    $change__size, R13                     \
	INCQ    SI

// APPLY writes the change at ptr into the child at R14, for the slide from BX/2
// to CX/2. It leaves the new view in R9.
#define APPLY(v, ptr) \
	MOVQ  change_entry(ptr), R10     \
	MOVQ  change_view(ptr), R9       \
	SHRXQ BX, R9, R8                 \
	ANDL  $3, R8                     \
	MOVQ  R10, ENTRIES(v)(R14)(R8*8) \
	SHLXQ BX, R8, R10                \
	SHLXQ CX, R8, R8                 \
	XORQ  R10, R9                    \
	XORQ  R8, R9                     \
	MOVQ  R9, VIEW(v)(R14)

// func expandAVX2(b *Batch, n int, out *Node) (children int, solved bool)
TEXT ·expandAVX2(SB), NOSPLIT, $0-33
	MOVQ b+0(FP), DI
	MOVB $0, solved+32(FP)

	MOVQ         n+8(FP), CX
	MOVQ         Batch_rules(DI), R8
	MOVQ         Batch_machine(DI), R9
	MOVQ         DI, SI
	XORL         R15, R15
	VPXOR        X0, X0, X0 // the parent's offset, for four slides
	MOVL         $Node__size, AX
	VMOVD        AX, X1
	VPBROADCASTD X1, X1

list:
	MOVBLZX Node_Blank(SI), AX
	MOVL    Node_state(SI), BX
	PREFETCHT0 (R9)(BX*1) // the automaton's row, for the children
	SHLL    $4, AX
	ANDL    $15, BX
	ADDL    BX, AX
	MOVBLZX Rules_Count(R8)(AX*1), BX
	ADDL    AX, AX
	VPADDD  Rules_Slides(R8)(AX*8), X0, X2
	VMOVDQU X2, Batch_live(DI)(R15*4)
	ADDQ    BX, R15
	VPADDD  X1, X0, X0
	ADDQ    $Node__size, SI
	DECQ    CX
	JNZ     list

	TESTQ R15, R15
	JZ    done
	MOVQ  Batch_lookups(DI), R14
	LEAQ  CHANGES(0)(DI), R13
	XORL  SI, SI

probe0:
	PROBE(0)
	CMPQ SI, R15
	JB   probe0

	LEAQ CHANGES(0)(DI), R13
	XORL SI, SI
	XORL R12, R12

settle0:
	SETTLE(0)
	CMPQ SI, R15
	JB   settle0

	MOVQ  R12, R15
	TESTQ R15, R15
	JZ    done
	ADDQ  $(4*lookup__size), R14
	LEAQ  CHANGES(1)(DI), R13
	XORL  SI, SI

probe1:
	PROBE(1)
	CMPQ SI, R15
	JB   probe1

	LEAQ CHANGES(1)(DI), R13
	XORL SI, SI
	XORL R12, R12

settle1:
	SETTLE(1)
	CMPQ SI, R15
	JB   settle1

	MOVQ  R12, R15
	TESTQ R15, R15
	JZ    done
	MOVQ  out+16(FP), R14
	MOVQ  Batch_machine(DI), R12
	LEAQ  CHANGES(1)(DI), R13
	XORL  SI, SI

child:
	MOVWLZX (Batch_live+Slide_Parent)(DI)(SI*4), AX
	MOVBLZX (Batch_live+Slide_From)(DI)(SI*4), BX
	MOVBLZX (Batch_live+Slide_To)(DI)(SI*4), CX
	MOVL    AX, DX
	ANDL    $3, DX                                  // the move
	ANDL    $~3, AX
	ADDQ    DI, AX
	VMOVDQU ENTRIES(0)(AX), Y0
	VMOVDQU ENTRIES(1)(AX), Y1
	VMOVDQU Y0, ENTRIES(0)(R14)
	VMOVDQU Y1, ENTRIES(1)(R14)
	MOVBLZX Node_Note(AX), R8
	MOVB    R8, Node_Note(R14)
	MOVB    BX, Node_Blank(R14)
	ADDL    BX, BX
	ADDL    CX, CX

	MOVL    Node_state(AX), R8
	ANDL    $~15, R8
	ADDQ    R12, R8
	MOVL    (R8)(DX*4), R8
	MOVL    R8, Node_state(R14)
	MOVQ    Node_Path(AX), R8
	LEAQ    (DX)(R8*4), DX
	MOVQ    R8, R9
	SHRQ    $62, R9
	CMOVQNE R8, DX
	MOVQ    DX, Node_Path(R14)

	APPLY(1, R13)
	MOVWLZX Batch_origin(DI)(SI*2), R11
	ADDL    R11, R11
	LEAQ    CHANGES(0)(DI)(R11*8), R11
	APPLY(0, R11)

	MOVWLZX Node_Left(AX), AX
	DECL    AX
	MOVW    AX, Node_Left(R14)
	SHRQ    $(const_slackShift-1), R9 // twice the slack: the bit below it is always 0
	CMPL    R9, AX
	JNE     unsolved
	MOVB    $1, solved+32(FP)

unsolved:
	ADDQ $Node__size, R14
	ADDQ $change__size, R13
	INCQ SI
	CMPQ SI, R15
	JB   child

done:
	MOVQ R15, children+24(FP)
	VZEROUPPER
	RET
