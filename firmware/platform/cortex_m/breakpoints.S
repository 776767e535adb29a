@ Places where an emulator or a debugger stops. They are in assembly so that no optimiser can merge
@ them, or assume that they leave memory alone.
    .syntax unified
    .thumb

.macro breakpoint name, instruction:vararg
    .section .text.\name, "ax", %progbits
    .global \name
    .type \name, %function
\name:
    \instruction
    .size \name, . - \name
.endm

breakpoint ferrule_probe_begin, bx lr
breakpoint ferrule_probe_end, bx lr
breakpoint ferrule_exit, b .
