#include "kernel/x25519/x25519.hpp"

#include <cstring>

#include "kernel/uint256/wiped.hpp"
#include "kernel/x25519/arithmetic.hpp"

namespace ferrule::kernel::x25519 {

void multiply(FixedBytes<32> scalar, FixedBytes<32> u, MutableFixedBytes<32> result) {
  uint256::Wiped<uint256::Number> clamped;
  std::memcpy(clamped.data(), scalar.data(), scalar.size());
  clamped.front() &= ~7U;
  clamped.back() = (clamped.back() & 0x7fffffff) | 0x40000000;

  uint256::Wiped<Element> base;
  std::memcpy(base.data(), u.data(), u.size());
  base.back() &= 0x7fffffff;

  uint256::Wiped<Projective> point{{base, {1}}};
  ferrule_25519_ladder(point, clamped, base);
  // 2^256 is a little more than twice the prime.
  uint256::reduce_once(point.z, prime);
  uint256::reduce_once(point.z, prime);
  uint256::divide(point.x, point.x, point.z, prime);
  std::memcpy(result.data(), point.x.data(), result.size());
  uint256::wipe_callee_frames();
}

void public_key(FixedBytes<32> scalar, MutableFixedBytes<32> result) {
  static constexpr std::array<std::uint8_t, 32> base_point{9};
  multiply(scalar, base_point, result);
}

}  // namespace ferrule::kernel::x25519
