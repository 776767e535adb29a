@ Multiplication modulo p = 2^255 - 19, and the X25519 ladder.
#include "kernel/x25519/field_thumb2.inc"

@ Adds 38 times the product's high half to its low half, and returns. Doing the top limb first lets
@ what passes 2^255 enter the one carry chain at its start.
.macro reduce_and_return
    spill   .req r8
    wrap    .req r10
    mov     wrap, #38
    mov     spill, #0
    umaal   l7, spill, h7, wrap
    adds    l7, l7, l7
    adc     spill, spill, spill
    mul     spill, spill, wrap
    lsr     spill, spill, #1
    pop     {r0-r2}
    umaal   r0, spill, h0, wrap
    umaal   r1, spill, h1, wrap
    umaal   r2, spill, h2, wrap
    pop     {r3-r6}
    umaal   r3, spill, h3, wrap
    umaal   r4, spill, h4, wrap
    umaal   r5, spill, h5, wrap
    umaal   r6, spill, h6, wrap
    add     r7, spill, l7, lsr #1
    pop     {pc}
    .unreq  spill
    .unreq  wrap
.endm

function ferrule_25519_multiply_raw
    multiply_wide
    reduce_and_return
end_function ferrule_25519_multiply_raw

function ferrule_25519_square_raw
    square_wide
    reduce_and_return
end_function ferrule_25519_square_raw

function ferrule_25519_multiply
    push    {r0, r4-r11, lr}
    mov     left, r1
    mov     right, r2
    bl      ferrule_25519_multiply_raw
    pop     {r8}
    stm     r8, {r0-r7}
    pop     {r4-r11, pc}
end_function ferrule_25519_multiply

function ferrule_25519_square
    push    {r0, r4-r11, lr}
    ldm     r1, {x0, x1, x2-x7}
    bl      ferrule_25519_square_raw
    pop     {r8}
    stm     r8, {r0-r7}
    pop     {r4-r11, pc}
end_function ferrule_25519_square

@ The ladder's frame. The names are those of RFC 7748, 5, and some slots serve twice.
.equ A,         0 * 32
.equ B,         1 * 32
.equ C,         2 * 32
.equ D,         3 * 32
.equ plus,      4 * 32                  @ DA + CB
.equ minus,     5 * 32                  @ DA - CB
.equ frame,     6 * 32
.equ ladder,    frame                   @ The four arguments, as pushed.
.equ swaps,     frame + 4
.equ base,      frame + 8
.equ rounds,    frame + 12
.equ DA,        plus
.equ AA,        A
.equ BB,        B
.equ E,         C
.equ BB_a24_E,  D
.equ x_2,       A
.equ x_3,       C

@ Squares one of two slots, by the GE flags. Both are read.
.macro square_either if_clear, if_set
    add     r0, sp, #\if_clear
    ldm     r0, {x0, x1, x2-x7}
    add     r12, sp, #\if_set
    ldm     r12!, {r2-r4, r11}
    sel     x0, r2, x0
    sel     x1, r3, x1
    sel     x2, r4, x2
    sel     x3, r11, x3
    ldm     r12, {r2-r4, r11}
    sel     x4, r2, x4
    sel     x5, r3, x5
    sel     x6, r4, x6
    sel     x7, r11, x7
    bl      ferrule_25519_square_raw
.endm

@ Sets the GE flags if this round swaps.
.macro next_swap
    ldr     r0, [sp, #swaps]
    lsls    r1, r0, #1
    str     r1, [sp, #swaps]
    asrs    r0, r0, #31
    uadd8   r0, r0, r0
.endm

@ Copies a slot to r9, and moves that on.
.macro hand_back slot
    add     r0, sp, #\slot
    ldm     r0, {r0-r7}
    stm     r9!, {r0-r7}
.endm

@ Swapping the two points does not change their sum, so the swap only picks the one to double.
function ferrule_25519_ladder
    push    {r0-r11, lr}
    sub     sp, #frame
    mov     r9, r0
    add     r10, r0, #64
    ldm     r9!, {r0-r7}
    store   x_2
    ldm     r10!, {r0-r7}
    store   plus
    ldm     r10, {r0-r7}
    store   minus
    ldm     r9, {r0-r7}

.Lround:                                @ z_2 is in registers.
    butterfly x_2                       @ A, B
    square  plus
    store   x_3
    square  minus
    store   minus
    add     left, sp, #minus
    ldr     right, [sp, #base]
    bl      ferrule_25519_multiply_raw  @ z_3

    butterfly x_3                       @ C, D
    multiply D, A
    store   DA
    multiply C, B
    butterfly DA                        @ plus, minus

    next_swap
    square_either A, C
    store   AA
    square_either B, D
    store   BB
    subtract_from AA
    store   E
    add_times BB_a24_E, BB, 121666
    multiply AA, BB
    store   x_2
    multiply E, BB_a24_E                @ z_2

    ldr     r8, [sp, #rounds]
    subs    r8, #1
    str     r8, [sp, #rounds]
    bne     .Lround

    ldr     r9, [sp, #ladder]
    add     r8, r9, #32
    stm     r8, {r0-r7}
    hand_back x_2
    add     r9, #32
    hand_back plus
    hand_back minus
    add     sp, #frame + 16
    pop     {r4-r11, pc}
end_function ferrule_25519_ladder
