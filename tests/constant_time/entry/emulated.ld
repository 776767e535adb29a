/* The tracer's memory. It loads every section where it runs. */
ENTRY(timing_operation_at)
EXTERN(timing_name_of)
SECTIONS {
  .text 0x08000000 : { *(.text .text.*) *(.rodata .rodata.* .srodata .srodata.*) }
  .data 0x20000000 : { *(.data .data.* .sdata .sdata.*) }
  .bss : { *(.bss .bss.* .sbss .sbss.* COMMON) }
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame) }
}
