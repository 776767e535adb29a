@ GHASH from integer multiplies, which take one cycle on these cores whatever their operands.
@
@ Blocks are read as big-endian numbers, which reverses their polynomials. Two levels of Karatsuba
@ turn the 128-bit product into three of 64 bits, and those into nine of 32 bits.
#include "kernel/thumb2.inc"

@ ---------------------------------------------------------------- 32 by 32 bits

res0    .req r0
res1    .req r1
res2    .req r2
lo      .req r3
hi      .req r4
record  .req r5
x3      .req r6                 @ xN and kN: the bits N, N + 4, N + 8... of the two factors.
k3      .req r7
x0      .req r8
x1      .req r9
x2      .req r10
k0      .req r11
k1      .req r12
k2      .req lr

.set set_mask, 0x11111111

.macro split whole, set0, set1, set2
    and     \set0, \whole, #set_mask
    and     \set1, \whole, #set_mask << 1
    and     \set2, \whole, #set_mask << 2
    and     \whole, \whole, #set_mask << 3
.endm

.macro keep_set set, words:vararg
  .irp word, \words
    and     \word, \word, #set_mask << \set
  .endr
.endm

.macro deliver set, how, result, word
  .ifc \how, assign
    and     \result, \word, #set_mask << \set
  .else
    keep_set \set, \word
    eors    \result, \word
  .endif
.endm

@ An integer product of two sets counts, in 4-bit digits, the terms of the carry-less one; a digit's
@ lowest bit is the answer. The counts rise from 1 to 8 and fall again, and a digit holds 15. So
@ products are summed in place, and digits are cut to their lowest bit just before one could reach
@ 16. The peak is in digit 7 when the sets' numbers add up to less than 4, and otherwise in digit 8.
@ The first two products need one peak of each kind, which set 3 does not have. Cutting `hi` cuts
@ every peak that a third product meets, while `lo` can take two products on top of a cut.
.macro sum_set set, xa, ka, xb, kb, xc, kc, xd, kd
    umull   lo, hi, \xa, \ka
  .if \set == 3
    keep_set \set, hi
  .endif
    umlal   lo, hi, \xb, \kb
    keep_set \set, lo, hi
    umlal   lo, hi, \xc, \kc
    keep_set \set, hi
    umlal   lo, hi, \xd, \kd
.endm

@ The carry-less product of x3 and k3. Each half is `assign`ed to its register, or `add`ed to it.
.macro multiply_words low_how, low, high_how, high
    split   x3, x0, x1, x2
    split   k3, k0, k1, k2
    sum_set 0, x0, k0, x1, k3, x2, k2, x3, k1
    deliver 0, \low_how, \low, lo
    deliver 0, \high_how, \high, hi
    sum_set 2, x0, k2, x3, k3, x1, k1, x2, k0
    deliver 2, add, \low, lo
    deliver 2, add, \high, hi
    sum_set 3, x0, k3, x1, k2, x2, k1, x3, k0
    deliver 3, add, \low, lo
    deliver 3, add, \high, hi
    @ Set 1 has two peaks of each kind, so it is two sums that need no cut.
    umull   lo, hi, x1, k0
    umlal   lo, hi, x3, k2
    umull   x3, k0, x0, k1
    umlal   x3, k0, x2, k3
    eors    lo, x3
    eor     hi, hi, k0
    deliver 1, add, \low, lo
    deliver 1, add, \high, hi
.endm

@ ---------------------------------------------------------------- 64 by 64 bits

@ A record holds the factors, and then the product in place of the first.
.set product_at, 0              @ Four words, the lowest first.
.set factor_at, 4               @ Two words.
.set key_at, 16                 @ Two words and their sum.
.set record_size, 28

.macro multiply_record
    ldr     x3, [record, #factor_at]
    ldr     k3, [record, #key_at]
    multiply_words assign, res0, assign, res1
    ldr     x3, [record, #factor_at + 4]
    ldr     k3, [record, #key_at + 4]
    str     res0, [record, #product_at]
    multiply_words add, res1, assign, res2
    ldr     x3, [record, #factor_at]
    ldr     lo, [record, #factor_at + 4]
    ldr     k3, [record, #key_at + 8]
    str     res2, [record, #product_at + 12]
    eors    x3, lo
    eors    res0, res1
    eors    res2, res1
    multiply_words add, res0, add, res2
    str     res0, [record, #product_at + 4]
    str     res2, [record, #product_at + 8]
.endm

@ ---------------------------------------------------------------- 128 by 128 bits

@ The frame: records for the low halves, the high halves and their sums, then the arguments.
.set low_at, 0
.set high_at, record_size
.set middle_at, 2 * record_size
.set frame_size, 3 * record_size
.set state_at, frame_size
.set data_at, frame_size + 4
.set left_at, frame_size + 8

sum0    .req r4                 @ The running hash, the lowest word first.
sum1    .req r5
sum2    .req r6
sum3    .req r7
data    .req r12
left    .req lr

.macro load_block from, word0, word1, word2, word3
    ldr     \word3, [\from]
    ldr     \word2, [\from, #4]
    ldr     \word1, [\from, #8]
    ldr     \word0, [\from, #12]
.endm

.macro reverse_bytes words:vararg
  .irp word, \words
    rev     \word, \word
  .endr
.endm

.macro store_pair at, word0, word1
    str     \word0, [sp, #\at]
    str     \word1, [sp, #\at + 4]
.endm

.macro store_key at, word0, word1
    store_pair (\at + key_at), \word0, \word1
    eor     r0, \word0, \word1
    str     r0, [sp, #\at + key_at + 8]
.endm

@ x^128 = 1 + x + x^2 + x^7: adds a word to those three and four places above it.
.macro fold word, above3, above4
    eors    \above4, \word
  .irp power, 1, 2, 7
    eor     \above4, \above4, \word, lsr #\power
    eor     \above3, \above3, \word, lsl #32 - \power
  .endr
.endm

function ferrule_ghash
    push    {r0, r2-r11, lr}
    sub     sp, #frame_size

    @ A product of reversed polynomials lies one place too low, so divide the subkey by x.
    load_block r1, r4, r5, r6, r7
    reverse_bytes r4, r5, r6, r7
    asrs    r1, r7, #31
    adds    r4, r4
    adcs    r5, r5
    adcs    r6, r6
    adcs    r7, r7
    subs    r4, r1
    and     r1, r1, #0xc2000000
    eors    r7, r1
    mov     r1, r0
    store_key low_at, r4, r5
    store_key high_at, r6, r7
    eors    r4, r6
    eors    r5, r7
    store_key middle_at, r4, r5

    load_block r1, sum0, sum1, sum2, sum3
    reverse_bytes sum0, sum1, sum2, sum3
    mov     data, r2
    subs    left, r3, #16
    blo     .Lless_than_a_block

.Lblock:
    load_block data, r0, r1, r2, r3
    str     left, [sp, #left_at]
    add     data, #16
    str     data, [sp, #data_at]
    reverse_bytes r0, r1, r2, r3
    eors    sum0, r0
    eors    sum1, r1
    eors    sum2, r2
    eors    sum3, r3
    store_pair (low_at + factor_at), sum0, sum1
    store_pair (high_at + factor_at), sum2, sum3
    eors    sum0, sum2
    eors    sum1, sum3
    store_pair (middle_at + factor_at), sum0, sum1

    mov     record, sp
.Lrecord:
    multiply_record
    adds    record, #record_size
    add     lo, sp, #frame_size
    cmp     record, lo
    bne     .Lrecord

    @ The whole product, in r0 to r7.
  .irp word, 0, 1, 2, 3
    ldr     r\word, [sp, #low_at + 4 * \word]
  .endr
  .irp word, 0, 1, 2, 3
    ldr     sum\word, [sp, #high_at + 4 * \word]
  .endr
  .irp word, 8, 9, 10, 11
    ldr     r\word, [sp, #middle_at + 4 * (\word - 8)]
  .endr
    ldr     data, [sp, #data_at]
    ldr     left, [sp, #left_at]
    eors    r4, r2
    eors    r5, r3
    eor     r2, r4, r8
    eor     r3, r5, r9
    eors    r2, r0
    eors    r3, r1
    eor     r4, r4, r10
    eor     r5, r5, r11
    eors    r4, r6
    eors    r5, r7

    fold    r0, r3, sum0
    fold    r1, sum0, sum1
    fold    r2, sum1, sum2
    fold    r3, sum2, sum3
    subs    left, #16
    bhs     .Lblock

.Lless_than_a_block:
    movs    r0, #0
    movs    r1, #0
    movs    r2, #0
    movs    r3, #0
    adds    left, #16
    beq     .Ldone
    stm     sp, {r0-r3}         @ The place of a product is free to pad the last block in.
1:  subs    left, #1
    ldrb    r0, [data, left]
    strb    r0, [sp, left]
    bne     1b
    mov     data, sp
    b       .Lblock

.Ldone:
    reverse_bytes sum0, sum1, sum2, sum3
    ldr     data, [sp, #state_at]
    str     sum3, [data]
    str     sum2, [data, #4]
    str     sum1, [data, #8]
    str     sum0, [data, #12]

    movs    r4, #0
    movs    r5, #0
    movs    r6, #0
    mov     r7, sp
  .rept 3
    stm     r7!, {r0-r6}        @ Wipes a record.
  .endr
    add     sp, #frame_size + 12
    pop     {r4-r11, pc}
end_function ferrule_ghash
