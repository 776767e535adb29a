/* A user's firmware for QEMU's Cortex-M3, on newlib's start-up code and its semihosting. */
#include "ferrule_example.h"

void _start(void);
__attribute__((section(".vectors"))) void (*const vectors[])(void) = {(void (*)(void))0x20100000,
                                                                      _start};

/* The machine has no generator. This is no entropy either, and serves only the test. */
static ferrule_status_t count_up(void* context, uint8_t* output, size_t size, size_t* written) {
  uint8_t* next = context;
  for (*written = 0; *written < size; ++*written) output[*written] = (*next)++;
  return FERRULE_OK;
}

int main(void) {
  uint8_t next = 0;
  const ferrule_entropy_t source = {.read = count_up, .context = &next, .bits_per_byte = 8};
  return ferrule_example(&source) != FERRULE_OK;
}
