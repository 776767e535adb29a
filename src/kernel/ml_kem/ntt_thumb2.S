@ ML-KEM's transform and product, on two coefficients to a word. The passes are those of the
@ portable twin, whose bounds keep every sum within 16 bits.
#include "kernel/thumb2.inc"

    .equ    Q, 3329
    .equ    Q_INVERSE, 0x6ba8f301   @ Modulo 2^32.
    .equ    SCALE, 128              @ Places in the table of zetas.
    .equ    SCALED_ZETA, 129

words   .req r0
zetas   .req r1
modulus .req r2
rounding .req r3
w0      .req r4
w1      .req r5
w2      .req r6
w3      .req r7
w4      .req r8
w5      .req r9
w6      .req r10
w7      .req r11
zeta    .req r12
spare   .req lr

@ A pass of two layers holds only four words.
even_zeta .req r8
odd_zeta .req r9
group_end .req r10
block   .req r11

.macro load_constants
    ldr     zetas, =ferrule_ml_kem_zetas
    movw    modulus, #Q
    movw    rounding, #8 * Q
.endm

@ Field::times() on both halves. `value` is overwritten, and `result` may be it or `spare`.
.macro times result, value, factor
    smulwb  spare, \factor, \value
    smulwt  \value, \factor, \value
    smlabb  spare, spare, modulus, rounding
    smlabb  \value, \value, modulus, rounding
    pkhtb   \result, \value, spare, asr #16
.endm

.macro forward low, high, factor
    times   spare, \high, \factor
    usub16  \high, \low, spare
    uadd16  \low, \low, spare
.endm

.macro inverse low, high, factor
    usub16  spare, \high, \low
    uadd16  \low, \low, \high
    smulwt  \high, \factor, spare
    smulwb  spare, \factor, spare
    smlabb  \high, \high, modulus, rounding
    smlabb  spare, spare, modulus, rounding
    pkhtb   \high, \high, spare, asr #16
.endm

@ Butterflies that share one zeta, on pairs of words given by their numbers.
.macro butterflies way, index, pairs:vararg
    ldr     zeta, [zetas, #4 * \index]
    each_pair \way, \pairs
.endm

.macro each_pair way, low, high, rest:vararg
    \way    w\low, w\high, zeta
    .ifnb \rest
    each_pair \way, \rest
    .endif
.endm

@ Loads or stores the numbered words, which lie `stride` bytes apart.
.macro transfer operation, stride, numbers:vararg
    .irp number, \numbers
    \operation w\number, [words, #\number * \stride]
    .endr
.endm

@ Layers `first` and `first` + 1. `block` numbers the first one's zeta; the next has the two at
@ twice that. It leaves `words` as it was.
.macro two_layers way, first
    .set    GROUPS, 1 << \first
    .set    STRIDE, 128 / GROUPS
    .ifc \way, forward
    mov     block, #GROUPS
    .else
    mov     block, #2 * GROUPS - 1
    .endif
1:  add     spare, zetas, block, lsl #3
    ldr     zeta, [zetas, block, lsl #2]
    ldr     even_zeta, [spare]
    ldr     odd_zeta, [spare, #4]
    .if STRIDE > 4
    add     group_end, words, #STRIDE
    .endif
2:  transfer ldr, STRIDE, 0, 1, 2, 3
    .ifc \way, forward
    each_pair forward, 0, 2, 1, 3
    forward w0, w1, even_zeta
    forward w2, w3, odd_zeta
    .else
    inverse w0, w1, odd_zeta
    inverse w2, w3, even_zeta
    each_pair inverse, 0, 2, 1, 3
    .endif
    transfer str, STRIDE, 1, 2, 3
    .ifc \way, inverse
    ldr     w1, [zetas]             @ One: w0 is the only sum that was never multiplied.
    times   w0, w0, w1
    .endif
    .if STRIDE > 4
    str     w0, [words], #4
    cmp     words, group_end
    bne     2b
    adds    words, #3 * STRIDE
    .else
    str     w0, [words], #16
    .endif
    .ifc \way, forward
    add     block, #1
    cmp     block, #2 * GROUPS
    .else
    sub     block, #1
    cmp     block, #GROUPS - 1
    .endif
    bne     1b
    sub     words, #512
.endm

@ Ends a step of layers 0 to 2, which stop at the address on top of the stack.
.macro store_eight_and_repeat label
    transfer str, 64, 1, 2, 3, 4, 5, 6, 7
    str     w0, [words], #4
    ldr     spare, [sp]
    cmp     words, spare
    bne     \label
.endm

function ferrule_ml_kem_ntt
    push    {r4-r11, lr}
    load_constants
    add     spare, words, #64
    push    {spare}
3:  transfer ldr, 64, 0, 1, 2, 3, 4, 5, 6, 7
    butterflies forward, 1, 0, 4, 1, 5, 2, 6, 3, 7
    butterflies forward, 2, 0, 2, 1, 3
    butterflies forward, 3, 4, 6, 5, 7
    butterflies forward, 4, 0, 1
    butterflies forward, 5, 2, 3
    butterflies forward, 6, 4, 5
    butterflies forward, 7, 6, 7
    store_eight_and_repeat 3b
    subs    words, #64
    two_layers forward, 3
    two_layers forward, 5
    pop     {r3-r11, pc}
    .ltorg
end_function ferrule_ml_kem_ntt

function ferrule_ml_kem_inverse_ntt
    push    {r4-r11, lr}
    load_constants
    two_layers inverse, 5
    two_layers inverse, 3
    add     spare, words, #64
    push    {spare}
3:  transfer ldr, 64, 0, 1, 2, 3, 4, 5, 6, 7
    butterflies inverse, 7, 0, 1
    butterflies inverse, 6, 2, 3
    butterflies inverse, 5, 4, 5
    butterflies inverse, 4, 6, 7
    butterflies inverse, 3, 0, 2, 1, 3
    butterflies inverse, 2, 4, 6, 5, 7
    butterflies inverse, SCALED_ZETA, 0, 4, 1, 5, 2, 6, 3, 7
    ldr     zeta, [zetas, #4 * SCALE]
    .irp value, w0, w1, w2, w3
    times   \value, \value, zeta
    .endr
    store_eight_and_repeat 3b
    pop     {r3-r11, pc}
    .ltorg
end_function ferrule_ml_kem_inverse_ntt

left    .req r8
right   .req r9
q_inverse .req r10
sums_end .req r11

@ FIPS 203, algorithm 12, on the word at `offset`, with gamma in `zeta`.
.macro multiply_add offset
    ldr     w0, [left, #\offset]
    ldr     w1, [right, #\offset]
    ldr     w2, [words, #\offset]
    smulwt  w3, zeta, w0
    smlabb  w3, w3, modulus, rounding
    smultt  w3, w3, w1
    smlabb  w3, w0, w1, w3
    smuadx  w0, w0, w1
    mul     w3, w3, q_inverse
    mul     w0, w0, q_inverse
    smlatb  w3, w3, modulus, rounding
    smlatb  w0, w0, modulus, rounding
    pkhtb   w0, w0, w3, asr #16
    uadd16  w2, w2, w0
    str     w2, [words, #\offset]
.endm

function ferrule_ml_kem_multiply_add
    push    {r4-r11, lr}
    mov     left, r1
    mov     right, r2
    load_constants
    ldr     q_inverse, =Q_INVERSE
    add     zetas, #4 * 64
    add     sums_end, words, #512
1:  .irp offset, 0, 8, 16, 24
    ldr     zeta, [zetas], #4
    multiply_add \offset
    rsb     zeta, zeta, #0
    multiply_add \offset+4
    .endr
    add     left, #32
    add     right, #32
    adds    words, #32
    cmp     words, sums_end
    bne     1b
    pop     {r4-r11, pc}
    .ltorg
end_function ferrule_ml_kem_multiply_add
