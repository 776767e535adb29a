#include "ferrule/crypto/ec_key.hpp"

#include "base/memory.hpp"
#include "crypto/big_endian.hpp"
#include "crypto/scalar.hpp"

namespace ferrule::detail {

bool is_scalar(const CurveParameters& curve, Bytes number) {
  return (~ct::is_zero(number) & is_less(number, curve.n)).declassify();
}

void keep_leftmost_bits(const CurveParameters& curve, MutableBytes number) {
  const std::size_t excess = 8 * number.size() - curve.bits;
  if (excess == 0) return;
  std::uint32_t window = 0;
  for (std::uint8_t& byte : number) {
    window = window << 8 | byte;
    byte = static_cast<std::uint8_t>(window >> excess);
  }
}

Status check_scalar(const CurveParameters& curve, Bytes scalar) {
  if (scalar.size() != curve.size()) return Status::wrong_key_size;
  return is_scalar(curve, scalar) ? Status::ok : Status::private_key_out_of_range;
}

Status pick_scalar(const CurveParameters& curve, Random& random, MutableBytes scalar) {
  return draw_scalar(curve, scalar, [&](MutableBytes candidate) { return random.fill(candidate); });
}

Status copy_point(Bytes encoded, MutableBytes copy) {
  if (!encoded.empty() && encoded[0] != uncompressed_point) return Status::unsupported_point_format;
  if (encoded.size() != copy.size()) return Status::wrong_key_size;
  copy_bytes(encoded, copy);
  return Status::ok;
}

}  // namespace ferrule::detail
