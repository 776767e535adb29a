#include "kernel/p256/comb.hpp"

#include "kernel/uint256/wiped.hpp"

namespace ferrule::kernel::p256 {

void look_up_comb(Affine& point, const SignedBits& bits, std::size_t comb, std::size_t column) {
  static_assert(comb_teeth == 4 && comb_spacing == 16, "each limb holds two teeth");
  const std::uint32_t low = bits.plus[2 * comb] >> column & 0x10001;
  const std::uint32_t high = bits.plus[2 * comb + 1] >> column & 0x10001;
  const std::uint32_t teeth = low | high << 2;
  ferrule_p256_look_up(point, &comb_table[comb * comb_entries], comb_entries,
                       (teeth | teeth >> 15) & 15);
}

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
