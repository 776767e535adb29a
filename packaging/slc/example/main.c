#include "ferrule_example.h"
#include "sl_system_init.h"

int main(void) {
  sl_system_init();
  return ferrule_example(&ferrule_board_entropy) != FERRULE_OK;
}
