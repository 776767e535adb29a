/* STM32H753xI. The stack is in the DTCM, and data in the AXI SRAM. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 2M
  STACK (rw) : ORIGIN = 0x20000000, LENGTH = 128K
  RAM (rw)   : ORIGIN = 0x24000000, LENGTH = 512K
}
