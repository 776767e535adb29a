/* STM32F437xI. The stack is in the core-coupled memory, which DMA cannot reach. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 2M
  STACK (rw) : ORIGIN = 0x10000000, LENGTH = 64K
  RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 192K
}
