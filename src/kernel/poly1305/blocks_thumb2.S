@ Poly1305's blocks (RFC 8439, 2.5) on 32-bit limbs. The portable twin explains the arithmetic.
#include "kernel/thumb2.inc"

h0      .req r3                             @ The sum.
h1      .req r4
h2      .req r5
h3      .req r6
h4      .req r7
k0      .req r8                             @ The key's r.
k1      .req r9
k2      .req r10
k3      .req r11
x0      .req r0                             @ The product; before that, the block.
x1      .req r1
x2      .req r2
x3      .req r12
x4      .req lr

.set next_at, 4
.set end_at, 8

@ carry:limb = limb + h4 * carry + (h0, h1, h2, h3) . (m0, m1, m2, m3)
@ `limb` arrives as the carry of the column below, and `carry` as the factor that h4 needs.
.macro column limb, carry, m0, m1, m2, m3
    mul     \carry, h4, \carry
    umaal   \limb, \carry, h0, \m0
    umlal   \limb, \carry, h1, \m1
    umlal   \limb, \carry, h2, \m2
    umlal   \limb, \carry, h3, \m3
.endm

@ r0: sum_then_r, r1: blocks, r2: count
function ferrule_poly1305_blocks
    add     r2, r1, r2, lsl #4
    push    {r0-r2, r4-r11, lr}
    mov     x4, r1
    ldm     r0, {h0, h1, h2, h3, h4, k0, k1, k2, k3}
.Lblock:
    ldr     x1, [x4, #4]
    ldr     x2, [x4, #8]
    ldr     x3, [x4, #12]
    ldr     x0, [x4], #16
    str     x4, [sp, #next_at]
    adds    h0, h0, x0
    adcs    h1, h1, x1
    adcs    h2, h2, x2
    adcs    h3, h3, x3
    adc     h4, h4, #1

    @ The wrapped limbs, 5/4 of k1 to k3, each wait in the register of the last column to use them.
    add     x2, k1, k1, lsr #2
    add     x3, k2, k2, lsr #2
    add     x4, k3, k3, lsr #2
    umull   x0, x1, h0, k0
    umlal   x0, x1, h1, x4
    umlal   x0, x1, h2, x3
    umlal   x0, x1, h3, x2
    column  x1, x2, k1, k0, x4, x3
    column  x2, x3, k2, k1, k0, x4
    column  x3, x4, k3, k2, k1, k0
    mla     x4, h4, k0, x4

    @ The bits from 2^130 up come back at the bottom, five times over.
    and     h4, x4, #3
    bic     h0, x4, #3
    add     h0, h0, x4, lsr #2
    adds    h0, h0, x0
    adcs    h1, x1, #0
    adcs    h2, x2, #0
    adcs    h3, x3, #0
    adc     h4, h4, #0

    ldr     x4, [sp, #next_at]
    ldr     x0, [sp, #end_at]
    cmp     x4, x0
    bne     .Lblock

    pop     {r0-r2}
    stm     r0, {h0, h1, h2, h3, h4}
    pop     {r4-r11, pc}
end_function ferrule_poly1305_blocks
