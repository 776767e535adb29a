#pragma once

#include "kernel.hpp"

#define taskSCHEDULER_RUNNING 2
#define xTaskGetSchedulerState() (kernel.is_running ? 2 : 1)
#define taskENTER_CRITICAL_FROM_ISR() kernel.raise_mask()
#define taskEXIT_CRITICAL_FROM_ISR(saved) (kernel.mask = (saved))
#define taskYIELD() ++kernel.yields
#define vTaskDelay(ticks) (kernel.slept_milliseconds += (ticks)*1000 / configTICK_RATE_HZ)
