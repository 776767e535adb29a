// Multiples of the base point by signed combs, after Hamburg, "Fast and compact elliptic-curve
// cryptography" (2012). Each comb covers 64 of a scalar's signed bits, with four teeth 16 apart,
// so that a multiplication is 15 doublings and 63 additions.
#include "kernel/p256/base_tables.hpp"
#include "kernel/p256/point.hpp"
#include "kernel/uint256/wiped.hpp"

namespace ferrule::kernel::p256 {
namespace {

constexpr std::size_t comb_spacing = 16;

// The point that a comb stands for when its lowest tooth is `column` bits into its two limbs.
void look_up_comb(Affine& point, const SignedBits& bits, std::size_t comb, std::size_t column) {
  const std::uint32_t low = bits.plus[2 * comb] >> column & 0x10001;
  const std::uint32_t high = bits.plus[2 * comb + 1] >> column & 0x10001;
  const std::uint32_t teeth = low | high << 2;
  ferrule_p256_look_up(point, comb_tables[comb], (teeth | teeth >> 15) & 15);
}

}  // namespace

// No addition meets an equal or opposite point. That would make a sum of distinct +-2^i, which
// is neither zero nor as large as 2 n, equal to +-n. Only the last column reaches that size, and
// only its last addition, of comb 0, gives an odd sum. The scalar would be +-n with the signs under
// that comb flipped; the top one of them is a minus in n, so this number exceeds n.
void multiply_base(Affine& plain, const Scalar& scalar) {
  uint256::Wiped<SignedBits> bits;
  bits.recode(scalar);
  uint256::Wiped<Affine> addend;
  look_up_comb(addend, bits, combs - 1, comb_spacing - 1);
  uint256::Wiped<Jacobian> sum{{addend.x, addend.y, one}};
  uint256::Wiped<Element> growth;
  for (std::size_t step = combs * comb_spacing - 1; step-- != 0;) {
    if (step % combs == combs - 1) ferrule_p256_double(sum);
    look_up_comb(addend, bits, step % combs, step / combs);
    ferrule_p256_add(sum, addend, growth);
  }
  to_plain(plain, sum);
  uint256::wipe_callee_frames();
}

}  // namespace ferrule::kernel::p256
