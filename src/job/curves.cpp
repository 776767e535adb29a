// SP 800-186, 3.2.1.
#include "ferrule/job/curves.hpp"

#include "base/hex_literal.hpp"

namespace ferrule {
namespace {

constexpr auto p256_p =
    hex_literal("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff");
constexpr auto p256_a =
    hex_literal("ffffffff00000001000000000000000000000000fffffffffffffffffffffffc");
constexpr auto p256_b =
    hex_literal("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b");
constexpr auto p256_n =
    hex_literal("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551");
constexpr auto p256_generator = hex_literal(
    "6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"
    "4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5");

constexpr auto p384_p = hex_literal(
    "ffffffffffffffffffffffffffffffffffffffffffffffff"
    "fffffffffffffffeffffffff0000000000000000ffffffff");
constexpr auto p384_a = hex_literal(
    "ffffffffffffffffffffffffffffffffffffffffffffffff"
    "fffffffffffffffeffffffff0000000000000000fffffffc");
constexpr auto p384_b = hex_literal(
    "b3312fa7e23ee7e4988e056be3f82d19181d9c6efe814112"
    "0314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef");
constexpr auto p384_n = hex_literal(
    "ffffffffffffffffffffffffffffffffffffffffffffffff"
    "c7634d81f4372ddf581a0db248b0a77aecec196accc52973");
constexpr auto p384_generator = hex_literal(
    "aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b98"
    "59f741e082542a385502f25dbf55296c3a545e3872760ab7"
    "3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147c"
    "e9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f");

}  // namespace

constinit const CurveParameters P256::parameters{"p256", 256,    p256_p,        p256_a,
                                                 p256_b, p256_n, p256_generator};
constinit const CurveParameters P384::parameters{"p384", 384,    p384_p,        p384_a,
                                                 p384_b, p384_n, p384_generator};

}  // namespace ferrule
