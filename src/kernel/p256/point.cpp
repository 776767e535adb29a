#include "kernel/p256/point.hpp"

#include "kernel/uint256/wiped.hpp"

namespace ferrule::kernel::p256 {
namespace {

using uint256::Wiped;

// (x, y) becomes (x factor^2, y factor^3).
[[gnu::noinline]] void scale(Affine& point, const Element& factor) {
  Element power;
  ferrule_p256_square(power, factor);
  ferrule_p256_multiply(point.x, point.x, power);
  ferrule_p256_multiply(power, power, factor);
  ferrule_p256_multiply(point.y, point.y, power);
}

void invert(Element& inverse, const Element& element) {
  uint256::divide(inverse, radix, element, prime);
}

// Four signed bits make an odd digit in [-15, 15].
constexpr std::size_t window_bits = 4;

// The 63 windows below the top one.
constexpr std::size_t window_steps = 9, windows_a_step = 7;

// Until the last addition, an even multiple far below n meets a small odd one: no exceptional case.
// In the last the points can be equal, as they are for the scalar n - 2, but not opposite.
[[gnu::noinline]] bool multiply_by_windows(Affine& plain, WindowedProduct& product, Steps& steps) {
  Jacobian& sum = product.sum;
  Wiped<Affine> addend;
  Wiped<Element> growth;
  const auto look_up = [&](std::size_t window) {
    const std::size_t position = window * window_bits;
    ferrule_p256_look_up(addend, product.multiples,
                         product.bits.plus[position / 32] >> position % 32 & 15);
  };
  bool is_last = false;
  run_and_wipe_stack<uint256::stack_to_wipe>([&] {
    steps.repeat(window_steps, 68000, [&](std::size_t step) {
      std::size_t window = (window_steps - step) * windows_a_step;
      if (step == 0) {
        look_up(window);
        start_sum(sum, addend);
      }
      for (const std::size_t last = window - windows_a_step; window != last;) {
        for (std::size_t i = 0; i < window_bits; ++i) ferrule_p256_double(sum);
        look_up(--window);
        ferrule_p256_add(sum, addend, growth);
      }
      if (window != 0) return;

      Wiped<Jacobian> twice;
      start_sum(twice, addend);
      ferrule_p256_double(twice);
      const ct::Mask equal = uint256::is_zero(growth);
      uint256::copy_if(equal, sum.x, twice.x);
      uint256::copy_if(equal, sum.y, twice.y);
      uint256::copy_if(equal, sum.z, twice.z);
    });
    is_last = steps.due(22000);
    if (is_last) to_plain(plain, sum);
  });
  return is_last;
}

}  // namespace

void decode(Affine& point, FixedBytes<64> bytes) {
  uint256::load_big_endian(point.x, bytes.first<32>());
  uint256::load_big_endian(point.y, bytes.last<32>());
  ferrule_p256_multiply(point.x, point.x, radix);
  ferrule_p256_multiply(point.y, point.y, radix);
}

void to_plain(Affine& plain, const Jacobian& point) {
  static constexpr Element inverse_radix{1};
  ferrule_p256_multiply(plain.x, point.x, inverse_radix);
  ferrule_p256_multiply(plain.y, point.y, inverse_radix);
  Wiped<Element> inverse;
  invert(inverse, point.z);
  scale(plain, inverse);
}

// Addition does not involve the curve's coefficients, so it runs as well on the isomorphic curve
// where 2 P is affine. One inversion then brings all the multiples back.
[[gnu::noinline]] void compute_odd_multiples(Table& multiples, FixedBytes<64> encoded) {
  decode(multiples[1], encoded);
  Jacobian sum;
  start_sum(sum, multiples[1]);
  ferrule_p256_double(sum);
  // The first entry holds 2 P until the end.
  Affine& twice = multiples.front();
  copy_coordinates(twice, sum);
  Element inverse;
  uint256::copy(inverse, sum.z);
  scale(multiples[1], inverse);
  start_sum(sum, multiples[1]);

  std::array<Element, table_entries - 1> growth;
  for (std::size_t i = 1; i < multiples.size(); ++i) {
    ferrule_p256_add(sum, twice, growth[i - 1]);
    copy_coordinates(multiples[i], sum);
  }
  ferrule_p256_multiply(inverse, inverse, sum.z);
  invert(inverse, inverse);
  for (std::size_t i = multiples.size() - 1; i != 0; --i) {
    scale(multiples[i], inverse);
    ferrule_p256_multiply(inverse, inverse, growth[i - 1]);
  }
  decode(multiples.front(), encoded);
}

// Not inlined, so that wiping the frames below its caller covers its own.
[[gnu::noinline]] void SignedBits::recode(FixedBytes<32> bytes) {
  Wiped<Scalar> scalar;
  uint256::load_big_endian(scalar, bytes);
  const ct::Mask odd = ct::Mask::from_bit(scalar[0] & 1);
  uint256::subtract(plus, order.value, scalar);
  uint256::copy_if(odd, plus, scalar);
  // The signs of an odd k are the bits of (k + 2^256 - 1) / 2. Flipping them all negates it.
  for (std::size_t i = 0; i < plus.size(); ++i) {
    const std::uint32_t above = i + 1 < plus.size() ? plus[i + 1] : 1;
    plus[i] = (plus[i] >> 1 | above << 31) ^ ~odd.bits();
  }
}

bool multiply(Affine& plain, FixedBytes<32> scalar, FixedBytes<64> point, WindowedProduct& product,
              Steps& steps) {
  if (steps.due(52000)) {
    compute_odd_multiples(product.multiples, point);  // They are public.
    run_and_wipe_stack<uint256::stack_to_wipe>([&] { product.bits.recode(scalar); });
  }
  return multiply_by_windows(plain, product, steps);
}

}  // namespace ferrule::kernel::p256
