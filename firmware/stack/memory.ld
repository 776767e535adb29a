/* The memory of tests/stack and tests/kernel/arithmetic, which load the variables themselves. */
SECTIONS {
  .text 0x08000000 : { *(.text .text.*) }
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
  .data 0x20010000 : { *(.data .data.* .sdata .sdata.*) }
  .bss : { *(.bss .bss.* .sbss .sbss.* COMMON) }
  /DISCARD/ : { *(.ARM.exidx* .eh_frame) }
}
