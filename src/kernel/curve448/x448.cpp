#include "kernel/curve448/x448.hpp"

#include "kernel/curve448/field.hpp"
#include "kernel/wipe_stack.hpp"

namespace ferrule::kernel::x448 {
namespace {

using Element = edwards::Field448::Element;

// RFC 7748, section 5.
class Ladder {
 public:
  static constexpr std::size_t steps = 448;

  Ladder(FixedBytes<56> scalar, FixedBytes<56> u) {
    edwards::load(scalar_, scalar);
    scalar_[0] &= ~3U;
    scalar_[steps / 32 - 1] |= 1U << 31;
    edwards::load(u_, u);
    field_.enter(u_);
    field_.enter(a24_);
    sum_.x = u_;
  }

  // Swapping the two points does not change their sum, so the swap only picks the one to double.
  void step(std::size_t place) {
    butterfly(doubled_);  // A, B
    butterfly(sum_);      // C, D
    Projective cross;
    field_.multiply(cross.x, sum_.z, doubled_.x);
    field_.multiply(cross.z, sum_.x, doubled_.z);

    const ct::Mask swap = ct::Mask::from_bit(bit(place) ^ bit(place + 1));
    bignum::copy_if(swap, doubled_.x.data(), sum_.x.data(), u_.size());
    bignum::copy_if(swap, doubled_.z.data(), sum_.z.data(), u_.size());

    butterfly(cross);
    field_.square(sum_.x, cross.x);
    field_.square(sum_.z, cross.z);
    field_.multiply(sum_.z, sum_.z, u_);

    auto& [aa, e] = cross;
    field_.square(aa, doubled_.x);
    field_.square(doubled_.z, doubled_.z);
    field_.multiply(doubled_.x, aa, doubled_.z);
    field_.subtract(e, aa, doubled_.z);
    field_.multiply(doubled_.z, e, a24_);
    field_.add(doubled_.z, doubled_.z, aa);
    field_.multiply(doubled_.z, doubled_.z, e);
  }

  // The scalar is even, so there is no last swap.
  void finish(MutableFixedBytes<56> result) {
    field_.invert(doubled_.z);
    field_.multiply(doubled_.x, doubled_.x, doubled_.z);
    field_.leave(doubled_.x);
    edwards::store(result, doubled_.x);
  }

 private:
  struct Projective {
    Element x, z;
  };

  bignum::Limb bit(std::size_t place) const {
    return bignum::bit_of(scalar_.data(), scalar_.size(), place);
  }

  // (x, z) becomes (x + z, x - z).
  void butterfly(Projective& point) const {
    Element x;
    bignum::copy(x.data(), point.x.data(), x.size());
    field_.add(point.x, x, point.z);
    field_.subtract(point.z, x, point.z);
  }

  edwards::Field448 field_;
  Element scalar_, u_, a24_{39081};
  Projective doubled_{edwards::Field448::one, {}}, sum_{{}, edwards::Field448::one};
};

}  // namespace

void multiply(FixedBytes<56> scalar, FixedBytes<56> u, MutableFixedBytes<56> result) {
  run_and_wipe_stack<1536>([&] {
    Ladder ladder{scalar, u};
    for (std::size_t place = Ladder::steps; place-- != 0;) ladder.step(place);
    ladder.finish(result);
  });
}

void public_key(FixedBytes<56> scalar, MutableFixedBytes<56> result) {
  static constexpr std::array<std::uint8_t, 56> base_point{5};
  multiply(scalar, base_point, result);
}

}  // namespace ferrule::kernel::x448
