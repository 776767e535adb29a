/* The files that the build makes, in flash, each between two symbols. */
.macro embed name, file
    .section .rodata.\name, "a"
    .global \name\()_start, \name\()_end
\name\()_start:
    .incbin "\file"
\name\()_end:
.endm

    embed ca, "ca.der"
    embed chain, "server.der"
    embed key, "server-key.der"

#ifdef __linux__
    .section .note.GNU-stack, "", %progbits
#endif
