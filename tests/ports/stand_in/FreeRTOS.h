#pragma once

#define configTICK_RATE_HZ 100U
#define configUSE_TIMERS 0
#define INCLUDE_vTaskDelay 1
#define INCLUDE_xTaskGetSchedulerState 1
