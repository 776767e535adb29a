@ The group law of P-256. The formulas are explained in arithmetic_portable.cpp.
#include "kernel/p256/field_thumb2.inc"

function ferrule_p256_multiply
    push    {r0, r4-r11, lr}
    mov     left, r1
    mov     right, r2
    bl      ferrule_p256_multiply_raw
    pop     {r2}
    stm     r2, {x0, x1, x2-x7}
    pop     {r4-r11, pc}
end_function ferrule_p256_multiply

function ferrule_p256_square
    push    {r0, r4-r11, lr}
    ldm     r1, {x0, x1, x2-x7}
    bl      ferrule_p256_square_raw
    pop     {r2}
    stm     r2, {x0, x1, x2-x7}
    pop     {r4-r11, pc}
end_function ferrule_p256_square

@ Both point functions keep three numbers at sp, and their arguments above those. A place is an
@ offset from sp, or from the argument whose number is in its higher bits.
.equ locals,    3 * 32
.equ argument,  0x100

.equ X,         1 * argument
.equ Y,         1 * argument + 32
.equ Z,         1 * argument + 64
.equ addend_x,  2 * argument
.equ addend_y,  2 * argument + 32
.equ H,         3 * argument

.macro address register, place
    .if \place < argument
    add     \register, sp, #\place
    .else
    ldr     \register, [sp, #locals + 4 * (\place / argument - 1)]
    .if \place % argument
    adds    \register, #\place % argument
    .endif
    .endif
.endm

.macro load place
    address r2, \place
    ldm     r2, {x0, x1, x2-x7}
.endm

.macro store place
    address r2, \place
    stm     r2, {x0, x1, x2-x7}
.endm

.macro multiply first, second
    address left, \first
    address right, \second
    bl      ferrule_p256_multiply_raw
.endm

.macro square
    bl      ferrule_p256_square_raw
.endm

.macro subtract place
    address subtrahend, \place
    bl      ferrule_p256_subtract_raw
.endm

.macro enter
    push    {r0-r2, r4-r11, lr}
    sub     sp, #locals
.endm

.macro leave
    add     sp, #locals + 12
    pop     {r4-r11, pc}
.endm

@ The slope is kept negated, as 3/2 (z^4 - x^2), so that the value is always the minuend.
.equ slope,     0
.equ S,         32
.equ Y4,        64

function ferrule_p256_double
    enter
    load    X
    square
    store   slope
    load    Z
    square
    square
    subtract slope
    times_three_halves
    store   slope

    multiply Y, Z
    store   Z
    load    Y
    square
    store   S
    square
    store   Y4
    multiply X, S
    store   S

    load    slope
    square
    subtract S
    subtract S
    store   X
    subtract S
    store   S
    multiply slope, S
    subtract Y4
    store   Y
    leave
end_function ferrule_p256_double

.equ R,         0
.equ V,         32
.equ cube,      64

function ferrule_p256_add
    enter
    load    Z
    square
    store   V
    multiply Z, V
    store   R
    multiply addend_y, R
    subtract Y
    store   R
    multiply addend_x, V
    subtract X
    store   H
    square
    store   V
    multiply Z, H
    store   Z
    multiply H, V
    store   cube
    multiply X, V
    store   V

    load    R
    square
    subtract cube
    subtract V
    subtract V
    store   X
    multiply Y, cube
    store   cube
    load    V
    subtract X
    store   V
    multiply R, V
    subtract cube
    store   Y
    leave
end_function ferrule_p256_add

@ Reads one coordinate of every entry into x0 to x7, and stops taking them after the wanted one.
@ `count` holds that entry's index in its upper bits and the last index in its low byte, and both
@ count down together.
entry   .req r12
count   .req lr

.macro scan_coordinate
    ldm     entry!, {x0, x1, x2-x7}
1:  adds    entry, #32
    sub     count, count, #0x00010001
    asr     r2, count, #31
    uadd8   r2, r2, r2
    ldm     entry!, {r2-r4, r11}
    sel     x0, x0, r2
    sel     x1, x1, r3
    sel     x2, x2, r4
    sel     x3, x3, r11
    ldm     entry!, {r2-r4, r11}
    sel     x4, x4, r2
    sel     x5, x5, r3
    sel     x6, x6, r4
    sel     x7, x7, r11
    tst     count, #0xff
    bne     1b
.endm

function ferrule_p256_look_up
    push    {r4-r11, lr}
    mvns    r4, r2
    sbfx    r4, r4, #3, #1              @ All ones for a negative digit.
    eors    r2, r4
    movs    r3, #7
    ands    r2, r3
    orr     count, r3, r2, lsl #16
    push    {r0, r1, r4, count}

    mov     entry, r1
    scan_coordinate
    ldr     r2, [sp]
    stm     r2, {x0, x1, x2-x7}

    ldr     entry, [sp, #4]
    ldr     count, [sp, #12]
    adds    entry, #32
    scan_coordinate

    @ p - y is the complement of y, plus p + 1.
    pop     {r2-r4, count}
    .irp limb, x0, x1, x2, x3, x4, x5, x6, x7
    eors    \limb, r4
    .endr
    adds    x3, x3, r4, lsr #31
    adcs    x4, x4, #0
    adcs    x5, x5, #0
    adcs    x6, x6, r4, lsr #31
    adc     x7, x7, r4
    adds    r2, #32
    stm     r2, {x0, x1, x2-x7}
    pop     {r4-r11, pc}
end_function ferrule_p256_look_up
