// Arithmetic on big-endian numbers, for the steps around an exponentiation. The time taken depends
// on lengths alone. Operands may differ in length; a result is padded or cut to its span, and may
// be an operand unless it says otherwise. Each function wipes its own workspace.
#pragma once

#include "base/constant_time.hpp"
#include "kernel/steps.hpp"

namespace ferrule::kernel::natural {

inline constexpr std::size_t max_size = 512;
inline constexpr std::uint8_t one[] = {1};

// The count of leading zero bytes is made public.
Bytes trimmed(Bytes number);
// They do not overlap.
void assign(MutableBytes to, Bytes from);

ct::Mask is_equal(Bytes left, Bytes right);
ct::Mask is_less(Bytes left, Bytes right);

void add_if(ct::Mask condition, MutableBytes sum, Bytes addend);
inline void add(MutableBytes sum, Bytes addend) { add_if(ct::Mask::from_bit(1), sum, addend); }
// Returns whether it borrowed.
ct::Mask subtract(MutableBytes difference, Bytes subtrahend);
void halve(MutableBytes number);

// Makes a number that is not zero odd, and returns how often it was halved, which is made public.
std::size_t remove_twos(MutableBytes number);

// Together the operands have at most max_size + 32 bytes.
void multiply(Bytes left, Bytes right, MutableBytes product);

// The divisor is not zero and has at most 2 * max_size bytes; whether its first byte is zero is
// made public. The quotient overlaps no operand. Either result may be empty.
void divide(Bytes dividend, Bytes divisor, MutableBytes quotient, MutableBytes remainder);

// The modulus is odd, of at most max_size bytes, and no shorter than the number. Returns whether
// there is an inverse. `divisor` gets their greatest common divisor. Either result may be empty.
ct::Mask invert(Bytes number, Bytes modulus, MutableBytes inverse, MutableBytes divisor = {});

// The modulus is odd and above 1, with no leading zero and at most max_size bytes. `right` is no
// longer than it.
void multiply_modulo_secret(Bytes left, Bytes right, Bytes modulus, MutableBytes product);
// The same but quicker, in a time that depends on the modulus.
void multiply_modulo_public(Bytes left, Bytes right, Bytes modulus, MutableBytes product);

// Both in steps, of which the last writes the product. The caller wipes `kept`.
inline constexpr std::size_t kept_words = max_size / 2 + 4;
void multiply_modulo_secret(Bytes left, Bytes right, Bytes modulus, MutableBytes product,
                            std::uint32_t* kept, Steps& steps);
void multiply_modulo_public(Bytes left, Bytes right, Bytes modulus, MutableBytes product,
                            std::uint32_t* kept, Steps& steps);

// Whether an odd prime below 2048 divides the number. Only a factor that is found is made public.
bool has_small_factor(Bytes number);

}  // namespace ferrule::kernel::natural
