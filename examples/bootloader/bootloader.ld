/* As on most STM32s. The application is linked for 0x08008200, just after the slot's header. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 32K
  SLOT (rx)  : ORIGIN = 0x08008000, LENGTH = 480K
  RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 16K
}
ENTRY(on_reset)

slot_start = ORIGIN(SLOT);
slot_end = ORIGIN(SLOT) + LENGTH(SLOT);
stack_top = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  .data : { *(.data .data.* .bss .bss.* COMMON) } > RAM
}
ASSERT(SIZEOF(.data) == 0, "nothing here sets up static RAM; add start-up code, or use FERRULE_SMALL")

/* The board simulator stops here, and gives the argument as its exit status. */
ferrule_exit = halt;
