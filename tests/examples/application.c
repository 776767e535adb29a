/* An image for the bootloader. It ends with 77 if it was started as a reset would start it. */
#include <stdint.h>

enum { STACK_TOP = 0x20002000 };

void halt(int status); /* The bootloader's, where the simulator stops. */
void start(void);

static const struct {
  uint32_t stack;
  void (*reset)(void);
  char filler[3000];
} vectors __attribute__((section(".vectors"))) = {STACK_TOP, start, "application"};

void start(void) {
  const int has_vectors = *(const void* const volatile*)0xe000ed08 == &vectors;
  const int has_stack = STACK_TOP - (uintptr_t)__builtin_frame_address(0) < 64;
  halt(has_vectors && has_stack ? 77 : 78);
}
