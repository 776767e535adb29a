@ Arithmetic modulo p = 2^255 - 19, between r0 to r7 and 32-byte slots of the frame.
@
@ The raw routines keep no register, and return their result in r0 to r7. Their operands are any
@ 256-bit numbers. Their results are "tight": below 2^255 + 2^230.
#include "kernel/uint256/multiply_thumb2.inc"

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

@ r0..r7 = slot - r0..r7. The registers are tight.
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

@ to = slot + small * r0..r7, for any numbers, top limb first as in the reduction.
.macro add_times to, slot, small
    movw    factor, #\small & 0xffff
  .if \small >> 16
    movt    factor, #\small >> 16
  .endif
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
