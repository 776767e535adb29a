// A's keys of RFC 7027, appendix A, for the tests of both ECDH and ECDSA.
#pragma once

#include "base/hex_literal.hpp"

namespace ferrule::selftest {

inline constexpr auto brainpool256_scalar =
    hex_literal("81db1ee100150ff2ea338d708271be38300cb54241d79950f77b063039804f1d");
inline constexpr auto brainpool256_point = hex_literal(
    "04"
    "44106e913f92bc02a1705d9953a8414db95e1aaa49e81d9e85f929a8e3100be5"
    "8ab4846f11caccb73ce49cbdd120f5a900a69fd32c272223f789ef10eb089bdc");

inline constexpr auto brainpool384_scalar = hex_literal(
    "1e20f5e048a5886f1f157c74e91bde2b98c8b52d58e5003d57053fc4b0bd65d6"
    "f15eb5d1ee1610df870795143627d042");
inline constexpr auto brainpool384_point = hex_literal(
    "04"
    "68b665dd91c195800650cdd363c625f4e742e8134667b767b1b476793588f885"
    "ab698c852d4a6e77a252d6380fcaf06855bc91a39c9ec01dee36017b7d673a93"
    "1236d2f1f5c83942d049e3fa20607493e0d038ff2fd30c2ab67d15c85f7faa59");

inline constexpr auto brainpool512_scalar = hex_literal(
    "16302ff0dbbb5a8d733dab7141c1b45acbc8715939677f6a56850a38bd87bd59"
    "b09e80279609ff333eb9d4c061231fb26f92eeb04982a5f1d1764cad57665422");
inline constexpr auto brainpool512_point = hex_literal(
    "04"
    "0a420517e406aac0acdce90fcd71487718d3b953efd7fbec5f7f27e28c614999"
    "9397e91e029e06457db2d3e640668b392c2a7e737a7f0bf04436d11640fd09fd"
    "72e6882e8db28aad36237cd25d580db23783961c8dc52dfa2ec138ad472a0fce"
    "f3887cf62b623b2a87de5c588301ea3e5fc269b373b60724f5e82a6ad147fde7");

}  // namespace ferrule::selftest
