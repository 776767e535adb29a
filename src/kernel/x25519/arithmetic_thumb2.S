@ Multiplication modulo p = 2^255 - 19, and the X25519 ladder.
@
@ The raw routines keep no register, and return their result in r0 to r7. Their operands are any
@ 256-bit numbers. Their results are "tight": below 2^255 + 2^230.
#include "kernel/uint256/multiply_thumb2.inc"

@ Adds 38 times the product's high half to its low half, and returns. Doing the top limb first lets
@ what passes 2^255 enter the one carry chain at its start.
.macro reduce_and_return
    carry   .req r8
    wrap    .req r10
    mov     wrap, #38
    mov     carry, #0
    umaal   l7, carry, h7, wrap
    adds    l7, l7, l7
    adc     carry, carry, carry
    mul     carry, carry, wrap
    lsr     carry, carry, #1
    pop     {r0-r2}
    umaal   r0, carry, h0, wrap
    umaal   r1, carry, h1, wrap
    umaal   r2, carry, h2, wrap
    pop     {r3-r6}
    umaal   r3, carry, h3, wrap
    umaal   r4, carry, h4, wrap
    umaal   r5, carry, h5, wrap
    umaal   r6, carry, h6, wrap
    add     r7, carry, l7, lsr #1
    pop     {pc}
    .unreq  carry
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
.equ position,  6 * 32
.equ last_bit,  position + 4
.equ frame,     last_bit + 4
.equ point,     frame                   @ The three arguments, as pushed.
.equ scalar,    frame + 4
.equ base,      frame + 8
.equ DA,        plus
.equ AA,        A
.equ BB,        B
.equ E,         C
.equ BB_a24_E,  D
.equ x_2,       A
.equ x_3,       C

carry   .req r12
factor  .req lr

.macro store slot
    add     r8, sp, #\slot
    stm     r8, {r0-r7}
.endm

.macro multiply first, second
    add     left, sp, #\first
    add     right, sp, #\second
    bl      ferrule_25519_multiply_raw
.endm

.macro square slot
    add     r0, sp, #\slot
    ldm     r0, {x0, x1, x2-x7}
    bl      ferrule_25519_square_raw
.endm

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

@ Adds 2 p to the difference of two tight numbers if it borrowed. That cannot borrow again.
.macro repay_borrow lowest, higher:vararg
    sbc     r9, r9, r9
    and     r9, r9, #38
    subs    \lowest, \lowest, r9
    .irp limb, \higher
    sbcs    \limb, \limb, #0
    .endr
.endm

@ Limb i of `butterfly`. The sum's limb is stored one round late, in the shadow of a load.
.macro butterfly_limb slot, i, subtrahend, difference, loaded, last_sum
    ldr     \loaded, [sp, #\slot + 4 * \i]
    str     \last_sum, [sp, #\slot + 4 * \i - 4]
    sbcs    \difference, \loaded, \subtrahend
    umaal   \loaded, carry, \subtrahend, factor
.endm

@ For tight x in a slot and z in r0 to r7, writes x + z over x, and x - z to the next slot.
@ The sum could pass 2^256 only if x or z has its top bit set, and then p is taken from it.
.macro butterfly slot
    mov     factor, #1
    ldr     r11, [sp, #\slot + 28]
    ldr     r9, [sp, #\slot]
    orr     r10, r11, r7
    asr     r10, r10, #31
    and     carry, r10, #19
    subs    r8, r9, r0
    umaal   r9, carry, r0, factor
    butterfly_limb \slot, 1, r1, r0, r10, r9
    butterfly_limb \slot, 2, r2, r1, r9, r10
    butterfly_limb \slot, 3, r3, r2, r10, r9
    butterfly_limb \slot, 4, r4, r3, r9, r10
    butterfly_limb \slot, 5, r5, r4, r10, r9
    butterfly_limb \slot, 6, r6, r5, r9, r10
    sbcs    r6, r11, r7
    orr     r10, r11, r7
    and     r10, r10, #1 << 31
    add     r7, r11
    add     r7, carry
    sub     r7, r7, r10
    str     r9, [sp, #\slot + 24]
    repay_borrow r8, r0, r1, r2, r3, r4, r5, r6
    strd    r7, r8, [sp, #\slot + 28]
    add     r8, sp, #\slot + 36
    stm     r8, {r0-r6}
.endm

@ r0..r7 = slot - r0..r7, for tight numbers.
.macro subtract_from slot
    add     r12, sp, #\slot
    ldm     r12!, {r8-r11}
    subs    r0, r8, r0
    sbcs    r1, r9, r1
    sbcs    r2, r10, r2
    sbcs    r3, r11, r3
    ldm     r12, {r8-r11}
    sbcs    r4, r8, r4
    sbcs    r5, r9, r5
    sbcs    r6, r10, r6
    sbcs    r7, r11, r7
    repay_borrow r0, r1, r2, r3, r4, r5, r6, r7
.endm

@ to = slot + 121666 * r0..r7, top limb first as in the reduction.
.macro add_a24_times to, slot
    movw    factor, #121666 & 0xffff
    movt    factor, #121666 >> 16
    ldr     r11, [sp, #\slot + 28]
    ldr     r8, [sp, #\slot]
    ldr     r9, [sp, #\slot + 4]
    ldr     r10, [sp, #\slot + 8]
    mov     carry, #0
    umaal   r11, carry, r7, factor
    adds    r11, r11, r11
    adc     carry, carry, carry
    movs    r7, #19
    mul     carry, carry, r7
    umaal   r8, carry, r0, factor
    umaal   r9, carry, r1, factor
    umaal   r10, carry, r2, factor
    ldr     r0, [sp, #\slot + 12]
    ldr     r1, [sp, #\slot + 16]
    ldr     r2, [sp, #\slot + 20]
    ldr     r7, [sp, #\slot + 24]
    str     r8, [sp, #\to]
    umaal   r0, carry, r3, factor
    umaal   r1, carry, r4, factor
    umaal   r2, carry, r5, factor
    umaal   r7, carry, r6, factor
    add     r11, carry, r11, lsr #1
    str     r9, [sp, #\to + 4]
    str     r10, [sp, #\to + 8]
    add     r8, sp, #\to + 12
    stm     r8, {r0-r2, r7, r11}
.endm

@ Sets the GE flags if the scalar's next bit differs from the last one.
.macro next_swap
    ldr     r0, [sp, #position]
    ldr     r1, [sp, #scalar]
    ldr     r2, [sp, #last_bit]
    lsrs    r3, r0, #5
    ldr     r1, [r1, r3, lsl #2]
    rors    r1, r0
    str     r1, [sp, #last_bit]
    eors    r1, r2
    sbfx    r1, r1, #0, #1
    uadd8   r1, r1, r1
.endm

@ Swapping the two points does not change their sum, so the swap only picks the one to double.
function ferrule_25519_ladder
    push    {r0-r2, r4-r11, lr}
    sub     sp, #frame
    mov     r9, r0
    movs    r0, #1
    .irp limb, r1, r2, r3, r4, r5, r6, r7
    movs    \limb, #0
    .endr
    store   A
    store   B
    mov     r8, #254
    strd    r8, r1, [sp, #position]
    ldm     r9!, {r0-r7}
    store   x_3
    ldm     r9, {r0-r7}

.Lstep:                                 @ z_3 is in registers.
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
    add_a24_times BB_a24_E, BB
    multiply AA, BB
    store   x_2
    multiply E, BB_a24_E                @ z_2

    ldr     r8, [sp, #position]
    subs    r8, #1
    bmi     .Ldone
    str     r8, [sp, #position]
    butterfly x_2                       @ A, B

    square  plus
    store   x_3
    square  minus
    store   minus
    add     left, sp, #minus
    ldr     right, [sp, #base]
    bl      ferrule_25519_multiply_raw
    b       .Lstep

.Ldone:
    ldr     r8, [sp, #point]
    add     r9, r8, #32
    stm     r9, {r0-r7}
    add     r0, sp, #x_2
    ldm     r0, {r0-r7}
    stm     r8, {r0-r7}
    add     sp, #frame + 12
    pop     {r4-r11, pc}
end_function ferrule_25519_ladder
