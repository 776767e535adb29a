@ SubBytes on the planes in r0 to r7, in place, less its constant 0x63. Uses all other registers.
@
@ The circuit inverts in a tower field. It is Boyar, Peralta and Calik's, reworked by local search
@ for the fewest cycles in 14 registers: 111 gates and four spills. Some ANDs became ORs or BICs
@ that absorb a linear term, and a sum is computed again where that is cheaper than keeping it.
@
@   lin    a linear function of the input
@   norm   towards the input's norm, in GF(16)
@   inv    towards the inverse of the norm, and the sums of its bits
@   prod   a term of that inverse times one half of the input
@   sum    towards the output: the change of basis, merged with the S-box's linear map

@ Names a value, gives it a register, and computes it.
.macro gate name, register, left, operation, right
    \name .req \register
    \operation\()s \name, \left, \right
.endm

.macro spill name, slot
    str     \name, [sp, #spills_at + 4 * \slot]
.endm

.macro reload name, register, slot
    \name .req \register
    ldr     \name, [sp, #spills_at + 4 * \slot]
.endm

.macro substitute
  .irp bit, 0, 1, 2, 3, 4, 5, 6, 7
    in\bit .req r\bit
  .endr
    gate    lin1,   r10, in2,    eor, in3
    gate    lin2,   r6,  in6,    eor, in5
    gate    lin3,   r12, in7,    eor, in1
    gate    lin4,   r5,  in5,    eor, in1
    gate    lin5,   r9,  lin4,   eor, lin1
    gate    lin6,   r3,  in2,    eor, in7
    spill   lin6,        0
    gate    lin7,   r11, in0,    eor, lin2
    gate    lin8,   lr,  lin5,   eor, in7
    gate    lin9,   r2,  in2,    eor, in4
    spill   lin9,        1
    gate    lin10,  r8,  lin9,   eor, lin6
    gate    lin11,  r6,  lin2,   eor, lin5
    gate    lin12,  r4,  lin7,   eor, in4
    spill   lin12,       2
    gate    lin13,  r7,  lin3,   eor, lin9
    gate    lin14,  r5,  lin4,   eor, lin13
    gate    norm1,  r2,  lin14,  and, lin9
    gate    norm2,  r8,  lin11,  and, lin10
    gate    lin15,  r5,  lin14,  eor, lin11
    gate    norm3,  r10, lin1,   orr, lin13
    gate    lin16,  r6,  lin15,  eor, lin7
    gate    norm4,  r3,  lin15,  and, lin6
    gate    norm5,  r3,  norm2,  eor, norm4
    gate    lin17,  r7,  lin12,  eor, lin13
    spill   lin17,       3
    gate    norm6,  r4,  lin12,  orr, in0
    gate    norm7,  r2,  norm2,  eor, norm1
    gate    norm8,  r6,  lin17,  orr, lin16
    gate    lin18,  r8,  lin5,   eor, lin7
    gate    norm9,  r7,  lin7,   bic, in1
    gate    norm10, r6,  norm8,  eor, lin8
    gate    norm11, r3,  in1,    eor, norm5
    gate    norm12, r6,  norm7,  eor, norm10
    gate    norm13, r9,  lin5,   orr, lin3
    gate    norm14, r4,  norm11, eor, norm6
    gate    norm15, r4,  norm14, eor, norm3
    gate    norm16, r7,  norm7,  eor, norm9
    gate    norm17, r2,  lin18,  bic, lin8
    gate    norm18, r9,  norm16, eor, norm13
    gate    norm19, r3,  norm16, eor, norm11
    gate    norm20, r3,  norm17, eor, norm19
    gate    norm21, r7,  norm20, eor, norm18
    gate    norm22, r2,  norm12, eor, norm3
    gate    inv1,   r6,  norm20, and, norm22
    gate    inv2,   r3,  norm20, and, norm15
    gate    inv3,   r7,  inv1,   eor, norm21
    gate    inv4,   r10, inv3,   orr, inv1
    gate    inv5,   r7,  norm15, and, inv3
    gate    inv6,   r2,  inv5,   eor, norm22
    gate    inv7,   r4,  norm15, eor, inv6
    gate    inv8,   r4,  inv7,   bic, inv1
    gate    inv9,   r7,  inv8,   orr, inv5
    gate    prod1,  r6,  inv9,   and, lin7
    gate    inv10,  r4,  norm18, bic, inv8
    gate    inv11,  r9,  inv9,   eor, inv6
    gate    prod2,  r7,  inv9,   and, in1
    gate    lin19,  r1,  lin7,   eor, lin18
    gate    inv12,  r4,  inv2,   orr, inv10
    gate    prod3,  r12, lin3,   and, inv6
    gate    prod4,  r1,  inv6,   and, lin19
    gate    inv13,  r10, inv2,   eor, inv4
    gate    sum1,   r12, prod2,  eor, prod3
    gate    prod5,  lr,  inv11,  and, lin8
    gate    lin20,  r11, lin15,  eor, lin7
    gate    lin21,  r3,  in0,    eor, lin20
    gate    sum2,   r1,  prod4,  eor, prod1
    gate    sum3,   lr,  prod5,  eor, prod2
    gate    inv14,  r2,  inv12,  eor, inv6
    gate    prod6,  r3,  lin21,  and, inv12
    gate    inv15,  r7,  inv12,  eor, inv13
    gate    prod7,  r7,  lin20,  and, inv15
    gate    prod8,  r11, inv13,  and, in0
    gate    sum4,   r3,  sum2,   eor, prod6
    gate    sum5,   r7,  sum4,   eor, prod7
    gate    sum6,   r11, prod8,  eor, sum4
    gate    prod9,  r3,  inv11,  and, lin18
    gate    lin22,  r0,  in0,    eor, lin18
    gate    inv16,  r8,  inv11,  eor, inv13
    gate    prod10, r9,  lin22,  and, inv16
    gate    lin23,  r0,  lin15,  eor, lin22
    gate    sum7,   r3,  prod9,  eor, sum6
    gate    sum8,   r12, sum1,   eor, sum7
    gate    sum9,   r3,  prod1,  eor, sum7
    gate    prod11, r0,  lin23,  and, inv14
    gate    inv17,  r6,  inv16,  eor, inv14
    gate    prod12, r5,  inv17,  and, lin15
    gate    sum10,  r1,  sum2,   eor, prod10
    gate    sum11,  r5,  prod12, eor, prod11
    gate    sum12,  r9,  prod11, eor, sum10
    reload  lin24,  r1,  0
    reload  lin25,  r0,  1
    gate    prod13, r6,  lin24,  and, inv17
    gate    lin26,  r1,  lin25,  eor, lin24
    gate    prod14, r2,  lin25,  and, inv14
    gate    prod15, r1,  lin26,  and, inv16
    gate    sum13,  r1,  prod14, eor, prod15
    gate    sum14,  r0,  sum12,  eor, prod13
    gate    sum15,  r8,  sum14,  eor, prod14
    gate    inv18,  r2,  inv12,  eor, inv13
    gate    out0,   r0,  sum8,   eor, sum13
    gate    sum16,  r12, out0,   eor, sum11
    reload  lin27,  r5,  2
    reload  lin28,  r6,  3
    gate    sum17,  lr,  sum16,  eor, sum3
    gate    prod16, r10, lin27,  and, inv13
    gate    lin29,  r5,  lin28,  eor, lin27
    gate    prod17, r4,  lin29,  and, inv12
    gate    prod18, r6,  inv18,  and, lin28
    gate    out5,   r5,  sum17,  eor, sum15
    gate    sum18,  r4,  prod18, eor, prod17
    gate    sum19,  r2,  sum17,  eor, prod16
    gate    sum20,  r1,  sum13,  eor, sum5
    gate    out2,   r2,  prod18, eor, sum19
    gate    out4,   r4,  sum20,  eor, sum18
    gate    out6,   r6,  out4,   eor, sum12
    gate    out7,   r7,  sum5,   eor, out6
    gate    out3,   r3,  out4,   eor, sum9
    gate    out1,   r1,  sum16,  eor, sum6
.endm
