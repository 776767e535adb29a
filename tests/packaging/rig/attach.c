/* Whether FERRULE_C_DEVICE reached the library. */
#include <stdio.h>

#include "ferrule/c/ferrule.h"

int main(void) {
  static const ferrule_device_t device;
  puts(ferrule_device_attach(&device) == FERRULE_OK ? "Attached." : "Refused.");
  return 0;
}
