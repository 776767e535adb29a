@ 256-bit multiplication and squaring, up to the reduction. UMAAL low, high, a, b sets
@ high:low = a * b + low + high, which cannot overflow, and leaves the flags alone.
@
@ Both macros use every register and start a frame. They leave limbs 0 to 6 of the product at sp,
@ the return address above them, limb 7 in l7, and limbs 8 to 15 in h0 to h7. The registers are
@ chosen so that squaring and both curves' reductions need no moves.
@
@ A load costs an extra cycle unless another load or a store follows it, hence the order of some.
#include "kernel/thumb2.inc"

@ The number to square.
x0  .req r0
x1  .req r1
x2  .req r5
x3  .req r6
x4  .req r7
x5  .req r8
x6  .req r9
x7  .req r10

l7  .req lr
h0  .req r3
h1  .req r4
h2  .req r5
h3  .req r11
h4  .req r7
h5  .req r12
h6  .req r9
h7  .req r2

@ The numbers to multiply.
left    .req r0
right   .req r1
limb    .req r6

.equ return_address, 28

@ Adds `limb` times the left number's limbs 0 to 4, and `carry`, to t0..t4. The carry becomes t5.
.macro add_row_of_five t0, t1, t2, t3, t4, carry
    umaal   \t0, \carry, r2, limb
    umaal   \t1, \carry, r8, limb
    umaal   \t2, \carry, r9, limb
    umaal   \t3, \carry, r10, limb
    umaal   \t4, \carry, r12, limb
.endm

@ The same for its limbs 5 to 7. The carry becomes t3.
.macro add_row_of_three t0, t1, t2, carry
    umaal   \t0, \carry, r8, limb
    umaal   \t1, \carry, r10, limb
    umaal   \t2, \carry, r0, limb
.endm

@ Fetches a row's limb, and frees the register of the column that the last row finished.
.macro start_row row, finished, column
    ldr     limb, [right, #4 * \row]
    str     \finished, [sp, #4 * \column]
    movs    \finished, #0
.endm

@ Operand scanning in two passes over the right number, since five limbs of the left one and their
@ five columns are all that the registers hold.
.macro multiply_wide
    sub     sp, #return_address + 4
    ldr     r2, [left]
    ldr     r8, [left, #4]
    ldr     r9, [left, #8]
    ldr     r10, [left, #12]
    ldr     r12, [left, #16]
    ldr     limb, [right]
    str     lr, [sp, #return_address]

    umull   h4, l7, r2, limb
    movs    h0, #0
    umlal   l7, h0, r8, limb
    movs    h1, #0
    umull   h2, h3, h1, h1              @ Two zeros in one cycle.
    umlal   h0, h1, r9, limb
    umlal   h1, h2, r10, limb
    umlal   h2, h3, r12, limb
    start_row 1, h4, 0
    add_row_of_five l7, h0, h1, h2, h3, h4
    start_row 2, l7, 1
    add_row_of_five h0, h1, h2, h3, h4, l7
    start_row 3, h0, 2
    add_row_of_five h1, h2, h3, h4, l7, h0
    start_row 4, h1, 3
    add_row_of_five h2, h3, h4, l7, h0, h1
    start_row 5, h2, 4
    add_row_of_five h3, h4, l7, h0, h1, h2
    start_row 6, h3, 5
    add_row_of_five h4, l7, h0, h1, h2, h3
    start_row 7, h4, 6
    add_row_of_five l7, h0, h1, h2, h3, h4

    @ The second pass starts at column 5. It meets columns 8 to 12 of the first as carries.
    ldr     r8, [left, #20]
    ldr     r10, [left, #24]
    ldr     r0, [left, #28]
    ldr     h7, [sp, #4 * 5]
    ldr     h5, [sp, #4 * 6]
    ldr     limb, [right]
    movs    h6, #0
    add_row_of_three h7, h5, l7, h6
    start_row 1, h7, 5
    add_row_of_three h5, l7, h6, h7
    start_row 2, h5, 6
    add_row_of_three l7, h6, h7, h5
    ldr     limb, [right, #4 * 3]
    add_row_of_three h0, h7, h5, h6
    ldr     limb, [right, #4 * 4]
    add_row_of_three h1, h5, h6, h7
    ldr     limb, [right, #4 * 5]
    add_row_of_three h2, h6, h7, h5
    ldr     limb, [right, #4 * 6]
    add_row_of_three h3, h7, h5, h6
    ldr     limb, [right, #4 * 7]
    add_row_of_three h4, h5, h6, h7
.endm

@ Doubles a limb once its own square is done, continuing the carry. The bit that it loses should
@ multiply `next` too, in the column of that limb's square, so that column starts from `owed`.
.macro double_limb limb, next, owed, add=adcs
    and     \owed, \next, \limb, asr #31
    \add    \limb, \limb, \limb
.endm

@ Product scanning. Column k sums x(i) * x(k - i) for i up to k / 2, and each limb is doubled in
@ place between its square and its products with higher limbs. h1, h3, h5 and h7 carry from column
@ to column, and MOV, not MOVS, keeps the doubling's carry flag.
.macro square_wide
    sub     sp, #return_address + 4
    str     lr, [sp, #return_address]

    umull   h0, h1, x0, x0
    str     h0, [sp]
    double_limb x0, x1, h0, adds

    mov     l7, #0
    umull   h3, h5, l7, l7              @ Two zeros in one cycle.
    umaal   l7, h1, x0, x1
    str     l7, [sp, #4 * 1]

    umaal   h0, h1, x0, x2
    umaal   h0, h3, x1, x1
    str     h0, [sp, #4 * 2]
    double_limb x1, x2, h0

    umull   l7, h7, h5, h5
    umaal   l7, h1, x0, x3
    umaal   l7, h3, x1, x2
    str     l7, [sp, #4 * 3]

    umaal   h0, h1, x0, x4
    umaal   h0, h3, x1, x3
    umaal   h0, h5, x2, x2
    str     h0, [sp, #4 * 4]
    double_limb x2, x3, h0

    mov     l7, #0
    umaal   l7, h1, x0, x5
    umaal   l7, h3, x1, x4
    umaal   l7, h5, x2, x3
    str     l7, [sp, #4 * 5]

    umaal   h0, h1, x0, x6
    umaal   h0, h3, x1, x5
    umaal   h0, h5, x2, x4
    umaal   h0, h7, x3, x3
    str     h0, [sp, #4 * 6]
    double_limb x3, x4, h0

    mov     l7, #0
    umaal   l7, h1, x0, x7
    umaal   l7, h3, x1, x6
    umaal   l7, h5, x2, x5
    umaal   l7, h7, x3, x4

    umaal   h0, h1, x1, x7
    umaal   h0, h3, x2, x6
    umaal   h0, h5, x3, x5
    umaal   h0, h7, x4, x4

    @ From here an odd column starts from a carry, and an even one takes a spent limb's register.
    umaal   h1, h3, x2, x7
    double_limb x4, x5, h2
    umaal   h1, h5, x3, x6
    umaal   h1, h7, x4, x5

    umaal   h2, h3, x3, x7
    umaal   h2, h5, x4, x6
    umaal   h2, h7, x5, x5

    umaal   h3, h5, x4, x7
    double_limb x5, x6, h4
    umaal   h3, h7, x5, x6

    umaal   h4, h5, x5, x7
    umaal   h4, h7, x6, x6

    adc     x5, x6, x6
    and     h6, x7, x6, asr #31
    umaal   h5, h7, x5, x7

    umaal   h6, h7, x7, x7
.endm
