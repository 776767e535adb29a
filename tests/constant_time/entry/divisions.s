# Valgrind lets a division of undefined values pass. This goes before the compiler's output, and
# makes each division first branch on its operands. It may change the flags, as the division does.
.macro branch_on suffix, operand
  cmp\suffix $0, \operand
  jp .Lbranched\@
  nop
.Lbranched\@:
.endm

# The macro hides the mnemonic, so the instruction itself follows a prefix that only picks its encoding.
.macro check_division name, suffix, dividend
  .macro \name\suffix divisor:vararg
    branch_on \suffix, \dividend
    branch_on \suffix, "\divisor"
    {disp32} \name\suffix \divisor
  .endm
.endm

.irp name, div, idiv
  check_division \name, b, %al
  check_division \name, w, %ax
  check_division \name, l, %eax
  check_division \name, q, %rax
.endr
