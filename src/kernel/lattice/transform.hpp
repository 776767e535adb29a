// The layers of the number-theoretic transform (FIPS 203, algorithms 9 and 10; FIPS 204, 41 and
// 42). Layer n has 2^n blocks, each with its own power of zeta. A pass keeps several layers' work
// in registers.
//
// A Ring gives Coefficient, as stored; Word, as worked on; zetas; forward() and inverse(), its
// butterflies; and, as template arguments of a pass, what happens on loading and storing.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ferrule::kernel::lattice {

inline constexpr std::size_t degree = 256;

constexpr std::uint32_t power(std::uint64_t base, std::uint32_t exponent, std::uint32_t modulus) {
  std::uint64_t result = 1;
  for (base %= modulus; exponent != 0; exponent >>= 1, base = base * base % modulus) {
    if ((exponent & 1) != 0) result = result * base % modulus;
  }
  return static_cast<std::uint32_t>(result);
}

constexpr std::uint32_t reverse_bits(std::uint32_t value, unsigned width) {
  std::uint32_t reversed = 0;
  for (; width != 0; --width, value >>= 1) reversed = reversed << 1 | (value & 1);
  return reversed;
}

// Modulo 2^32, by Newton's iteration.
constexpr std::uint32_t inverse_of_odd(std::uint32_t odd) {
  std::uint32_t inverse = odd;
  for (int step = 0; step < 4; ++step) inverse *= 2 - odd * inverse;
  return inverse;
}

enum class Direction : bool { forward, inverse };

struct Unchanged {
  template <class Word>
  [[gnu::always_inline]] Word operator()(Word word, unsigned /*index*/) const {
    return word;
  }
};

// Layers First to First + Count - 1, or back. `loaded` and `stored` also get a word's place among
// the 2^Count that are held together.
template <Direction Way, unsigned First, unsigned Count, class Ring, class Load = Unchanged,
          class Store = Unchanged>
[[gnu::always_inline]] inline void pass(const Ring& ring, typename Ring::Coefficient* polynomial,
                                        Load loaded = {}, Store stored = {}) {
  constexpr unsigned held = 1U << Count, pairs = held / 2, groups = 1U << First;
  constexpr unsigned stride = degree / groups / held;
  for (unsigned group = 0; group < groups; ++group, polynomial += (held - 1) * stride) {
    for (const auto* const end = polynomial + stride; polynomial != end; ++polynomial) {
      typename Ring::Word words[held];
#pragma GCC unroll 8
      for (unsigned i = 0; i < held; ++i) words[i] = loaded(polynomial[i * stride], i);
#pragma GCC unroll 3
      for (unsigned step = 0; step < Count; ++step) {
        const unsigned layer = Way == Direction::forward ? step : Count - 1 - step;
        const unsigned distance = pairs >> layer;
#pragma GCC unroll 4
        for (unsigned pair = 0; pair < pairs; ++pair) {
          const unsigned low = pair + (pair & ~(distance - 1));
          const unsigned block = (group << layer) + (pair >> (Count - 1 - layer));
          if constexpr (Way == Direction::forward) {
            ring.forward(words[low], words[low + distance], Ring::zetas[(groups << layer) + block]);
          } else {
            ring.inverse(words[low], words[low + distance],
                         Ring::zetas[(2 * groups << layer) - 1 - block]);
          }
        }
      }
#pragma GCC unroll 8
      for (unsigned i = 0; i < held; ++i) {
        polynomial[i * stride] = static_cast<typename Ring::Coefficient>(stored(words[i], i));
      }
    }
  }
}

}  // namespace ferrule::kernel::lattice
