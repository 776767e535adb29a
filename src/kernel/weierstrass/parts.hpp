// The parts that ECDH, ECDSA and the SM2 schemes are made of. Those that write a point leave out y
// if its place is empty.
#pragma once

#include "kernel/weierstrass/group.hpp"
#include "kernel/weierstrass/weierstrass.hpp"

namespace ferrule::kernel::weierstrass {

Limb* take_number(Bytes bytes, Arena& arena);

// The point is not infinity, and is destroyed.
void store_affine(const Group& group, Limb* point, MutableBytes x, MutableBytes y, Arena arena,
                  Steps& steps);

// For run_and_wipe_stack(): how deep work on secrets goes, with a margin.
#ifdef __ARM_FEATURE_DSP
inline constexpr std::size_t secret_stack = 768;
#else
inline constexpr std::size_t secret_stack = 224 * sizeof(void*);
#endif

// Constant-time in the scalar. The caller wipes the stack.
void multiply_generator(const Curve& curve, Bytes scalar, MutableBytes x, MutableBytes y,
                        Arena arena, Steps& steps);
void multiply_point(const Curve& curve, Bytes scalar, Bytes point, MutableBytes x, MutableBytes y,
                    Arena arena, Steps& steps);

// Whether the sum of the two multiples has an x that is `residue` modulo n. All three numbers are
// public and below n, and the generator's factor is overwritten.
bool sum_has_x(const Curve& curve, Limb* generator_factor, Bytes point, const Limb* point_factor,
               Bytes residue, Arena arena, Steps& steps);

}  // namespace ferrule::kernel::weierstrass
