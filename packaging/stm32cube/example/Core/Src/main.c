/* STM32CubeMX writes this file again, with the clocks and the UART, and keeps the marked parts. */
/* USER CODE BEGIN Includes */
#include "ferrule_example.h"
/* USER CODE END Includes */

int main(void) {
  /* USER CODE BEGIN 2 */
  return ferrule_example(&ferrule_board_entropy) != FERRULE_OK;
  /* USER CODE END 2 */
}

/* USER CODE BEGIN 4 */
#ifdef HAL_UART_MODULE_ENABLED
int __io_putchar(int character) {
  uint8_t byte = (uint8_t)character;
  if (byte == '\n') __io_putchar('\r');
  return HAL_UART_Transmit(&huart3, &byte, 1, HAL_MAX_DELAY) == HAL_OK ? character : -1;
}
#endif
/* USER CODE END 4 */
