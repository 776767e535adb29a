/* The nRF51822 with the larger RAM, which ./run qemu asks for. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
  RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 32K
}
