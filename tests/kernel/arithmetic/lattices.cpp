// Products of polynomials by each transform and its reductions, against the schoolbook's.
#include "kernel/arithmetic/question.hpp"
#include "kernel/lattice/polynomials.hpp"

namespace ferrule::test {
namespace {

template <class Coefficient>
void ask_for_products(Questions& questions, const char* routine, std::int64_t q) {
  const auto memory = [](const Numbers& numbers) {
    const std::vector<Coefficient> coefficients = narrowed<Coefficient>(numbers);
    return buffer_of({reinterpret_cast<const std::uint8_t*>(coefficients.data()),
                      coefficients.size() * sizeof(Coefficient)});
  };
  const std::vector<Numbers> inputs = extreme_polynomials(q - 1);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Numbers &left = inputs[i], &right = inputs[(i + 1) % inputs.size()];
    const Buffer expected = memory(schoolbook_product(left, right, q));
    questions.push_back({routine, memory(left), memory(right),
                         [=](const Buffer& result) { return result == expected; }});
  }
}

}  // namespace

Questions lattice_questions() {
  Questions questions;
  ask_for_products<std::int16_t>(questions, "ml-kem product", 3329);
  ask_for_products<std::uint32_t>(questions, "ml-dsa product", 8380417);
  return questions;
}

}  // namespace ferrule::test
