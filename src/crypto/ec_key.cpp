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

// Signing divides by 1 + d (GB/T 32918.1, 6.1).
Status check_sm2_scalar(const CurveParameters& curve, Bytes scalar) {
  FERRULE_TRY(check_scalar(curve, scalar));
  const std::size_t last = scalar.size() - 1;
  const ct::Mask is_highest = ct::equal(scalar.first(last), curve.n.first(last)) &
                              ct::Mask::equal(scalar[last] + 1U, curve.n[last]);
  // A key that fails is never used.
  return is_highest.declassify() ? Status::private_key_out_of_range : Status::ok;
}

Status pick_scalar(const CurveParameters& curve, Random& random, MutableBytes scalar) {
  return draw_scalar(curve, scalar, [&](MutableBytes candidate) { return random.fill(candidate); });
}

// The bound on attempts must hold across calls, so a candidate's successors are drawn at once.
Status pick_scalar(const CurveParameters& curve, Random& random, WorkBudget& budget,
                   MutableBytes scalar) {
  FERRULE_TRY(random.fill(scalar, budget));
  keep_leftmost_bits(curve, scalar);
  return is_scalar(curve, scalar) ? Status::ok : pick_scalar(curve, random, scalar);
}

Status check_point_form(Bytes encoded, std::size_t size) {
  if (!encoded.empty() && encoded[0] != uncompressed_point) return Status::unsupported_point_format;
  return encoded.size() == size ? Status::ok : Status::wrong_key_size;
}

Status copy_point(Bytes encoded, MutableBytes copy) {
  FERRULE_TRY(check_point_form(encoded, copy.size()));
  copy_bytes(encoded, copy);
  return Status::ok;
}

Status copy_compressed_point(Bytes compressed, MutableBytes copy) {
  if (compressed.size() != 1 + copy.size() / 2) return Status::wrong_key_size;
  copy_bytes(compressed, copy);
  copy[0] = uncompressed_point;
  return Status::ok;
}

// SEC 1, 2.3.3.
Status compress_point(Status key, Bytes encoded, MutableBytes output) {
  const Bytes up_to_x = encoded.first(1 + encoded.size() / 2);
  FERRULE_TRY(check_key_and_output(key, output, up_to_x.size()));
  copy_bytes(up_to_x, output);
  output[0] = encoded.back() % 2 == 0 ? 2 : 3;
  return Status::ok;
}

}  // namespace ferrule::detail
