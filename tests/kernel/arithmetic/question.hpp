// A call of one routine, with a judge of its answer that owes nothing to Ferrule.
#pragma once

#include <functional>

#include "kernel/bignum/limbs.hpp"
#include "kernel/operands.hpp"

namespace ferrule::test {

// The slots of the result and of the right operand. The left one is in the first.
struct Slots {
  std::uint32_t result = 0, right = 1;
};

struct Question {
  std::string routine;
  Buffer left, right{};  // The result is as long as `left`.
  std::function<bool(const Buffer& result)> is_right;
  Slots slots{};
  std::size_t count = 0;
  Buffer modulus{};
};
using Questions = std::vector<Question>;

// Each makes `rounds` questions or more for each of its routines.
Questions field_questions(std::size_t rounds);
Questions scalar_questions(std::size_t rounds);
Questions weierstrass_questions(std::size_t rounds);
Questions edwards_questions(std::size_t rounds);
Questions lattice_questions();

// Numbers of `count` limbs each, in a row.
inline Buffer row_of(std::initializer_list<Integer> numbers, std::size_t count) {
  Buffer row;
  for (const Integer& number : numbers) row = joined(row, limbs_of(number, count));
  return row;
}
inline Integer number_in(const Buffer& row, std::size_t index, std::size_t count) {
  return from_limbs(buffer_of(Bytes{row}.subspan(4 * count * index, 4 * count)));
}

// The curves of the generic code, in the guest's order, by OpenSSL's names.
inline constexpr const char* generic_curves[] = {
    "secp384r1", "secp521r1", "brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1", "SM2"};

}  // namespace ferrule::test
