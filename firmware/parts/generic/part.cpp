// The simulator's board for a bare core: an STM32H7's serial ports and calendar, always clocked,
// with plenty of memory and no cryptographic hardware.
#include "firmware/platform/cortex_m/part.hpp"

#include "firmware/platform/platform.hpp"

namespace ferrule::platform {

const Part part{
    .usart = usart_v2, .usart_hertz = 64'000'000, .gpio_a = 0x58020000, .rtc = 0x58004000};

const char* name() { return FERRULE_CORE; }
const EntropySource* entropy() { return nullptr; }

void start_clocks() {}

}  // namespace ferrule::platform
