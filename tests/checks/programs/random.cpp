// Firmware that draws random bytes. SOURCE is the argument of Random's constructor.
#include "ferrule/crypto/random.hpp"

#ifndef SOURCE
#define SOURCE own_source
#endif

using namespace ferrule;

constexpr EntropySource own_source{
    [](void*, MutableBytes) -> Result<std::size_t> { return Status::entropy_failed; }, nullptr, 1};

int main() {
  Random random{SOURCE};
  std::uint8_t bytes[16]{};
  return random.fill(bytes) == Status::ok ? 0 : 1;
}
