@ Between a lane's low and high words and its even and odd bits, in place.

@ Swaps the bits of `odd` under `mask` with those of `even` that lie `distance` higher.
.macro exchange even, odd, spare, mask, distance
    eor     \spare, \odd, \even, lsr #\distance
    and     \spare, \spare, #\mask
    eor     \odd, \odd, \spare
    eor     \even, \even, \spare, lsl #\distance
.endm

@ The low word is in `spare`, and the high one in `odd`.
.macro interleave even, odd, spare
    pkhbt   \even, \spare, \odd, lsl #16
    pkhtb   \odd, \odd, \spare, asr #16
    exchange \even, \odd, \spare, 0x00ff00ff, 8
    exchange \even, \odd, \spare, 0x0f0f0f0f, 4
    exchange \even, \odd, \spare, 0x33333333, 2
    exchange \even, \odd, \spare, 0x55555555, 1
.endm

@ Leaves the low word in `spare`, and the high one in `odd`.
.macro deinterleave even, odd, spare
    exchange \even, \odd, \spare, 0x55555555, 1
    exchange \even, \odd, \spare, 0x33333333, 2
    exchange \even, \odd, \spare, 0x0f0f0f0f, 4
    exchange \even, \odd, \spare, 0x00ff00ff, 8
    pkhbt   \spare, \even, \odd, lsl #16
    pkhtb   \odd, \odd, \even, asr #16
.endm
