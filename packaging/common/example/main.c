#include "ferrule_example.h"

int main(void) { return ferrule_example(&ferrule_board_entropy) != FERRULE_OK; }
