@ The group law of edwards25519: see group_law.hpp. The names are those of RFC 8032, 5.1.4.
#include "kernel/x25519/field_thumb2.inc"

@ Members of a point and of an addend.
.equ h,          0 * 32
.equ e,          1 * 32
.equ g,          2 * 32
.equ f,          3 * 32
.equ sum,        0 * 32
.equ difference, 1 * 32
.equ product,    2 * 32

@ The frame has four slots, and then the arguments as pushed.
.equ first,      0 * 32
.equ second,     1 * 32
.equ third,      2 * 32
.equ fourth,     3 * 32
.equ frame,      4 * 32
.equ point,      frame
.equ addend,     frame + 4
.equ twice_z,    frame + 8

.macro enter
    push    {r0-r2, r4-r11, lr}
    sub     sp, #frame
.endm

.macro multiply_members one, other
    ldr     left, [sp, #point]
    add     right, left, #\other
    adds    left, #\one
    bl      ferrule_25519_multiply_raw
.endm

.macro multiply_by_addend slot, member
    ldr     right, [sp, #addend]
    add     left, sp, #\slot
    adds    right, #\member
    bl      ferrule_25519_multiply_raw
.endm

@ Makes these slots the point's h, e, g and f.
.macro return_point slots:vararg
    ldr     r8, [sp, #point]
    .irp slot, \slots
    add     r0, sp, #\slot
    ldm     r0, {r0-r7}
    stm     r8!, {r0-r7}
    .endr
    add     sp, #frame + 12
    pop     {r4-r11, pc}
.endm

function ferrule_ed25519_double
    enter
    multiply_members e, f
    store   first                       @ X
    multiply_members g, h
    store   second                      @ Y
    add_times third, first, 1           @ X + Y
    square  first
    store   first                       @ A
    square  second                      @ B
    butterfly first                     @ H, G
    multiply_members f, g
    store   fourth                      @ Z
    square  fourth
    add_times fourth, second, 2         @ F
    square  third
    subtract_from first
    store   third                       @ E
    return_point first, third, second, fourth
end_function ferrule_ed25519_double

function ferrule_ed25519_add
    enter
    multiply_members g, h
    store   first                       @ Y
    multiply_members e, f               @ X
    butterfly first
    multiply_by_addend first, sum
    store   first                       @ B
    multiply_by_addend second, difference
    butterfly first                     @ H, E

    multiply_members f, g
    store   third                       @ Z
    ldr     right, [sp, #twice_z]
    cbz     right, 1f
    add     left, sp, #third
    bl      ferrule_25519_multiply_raw
    store   third                       @ D
1:  multiply_members e, h
    store   fourth                      @ T
    multiply_by_addend fourth, product  @ C
    butterfly third                     @ G, F
    return_point first, second, third, fourth
end_function ferrule_ed25519_add

cursor  .req r1
wanted  .req lr                         @ The bit of the wanted entry is set.
.equ entry_size, 3 * 32

@ Reads four limbs, and takes them if the GE flags are set.
.macro take_if_wanted first, second, third, fourth
    ldm     cursor!, {r0, r2, r3, r12}
    sel     \first, r0, \first
    sel     \second, r2, \second
    sel     \third, r3, \third
    sel     \fourth, r12, \fourth
.endm

@ One pass over the comb for each member of the entry.
function ferrule_ed25519_look_up
    add     r3, r0, #entry_size
    push    {r0, r3, r4-r11, lr}
    movs    r3, #1
    lsl     wanted, r3, r2
1:  ldm     cursor!, {r4-r11}
    .irp index, 1, 2, 3, 4, 5, 6, 7
    adds    cursor, #entry_size - 32
    sbfx    r0, wanted, #\index, #1
    uadd8   r0, r0, r0
    take_if_wanted r4, r5, r6, r7
    take_if_wanted r8, r9, r10, r11
    .endr
    sub     cursor, #7 * entry_size
    ldrd    r0, r3, [sp]
    stm     r0!, {r4-r11}
    str     r0, [sp]
    cmp     r0, r3
    bne     1b
    pop     {r0, r3, r4-r11, pc}
end_function ferrule_ed25519_look_up
