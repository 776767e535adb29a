// RFC 7748, 5.2.
#include <utility>

#include "base/hex_literal.hpp"
#include "conformance/formats/rsp.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "ferrule/crypto/x448.hpp"

namespace ferrule::conformance {
namespace {

struct X25519Function {
  static constexpr std::array<std::uint8_t, x25519_size> base_point{9};
  static constexpr auto after_a_thousand =
      hex_literal("684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51");
  static constexpr auto after_a_million =
      hex_literal("7c3911e0ab2586fd864497297e575e6f3bc601c0883c30df5f4dd2d24f665424");

  static Status multiply(Bytes scalar, Bytes point, MutableBytes result) {
    return x25519(X25519PrivateKey{scalar}, point, result);
  }
};

struct X448Function {
  static constexpr std::array<std::uint8_t, x448_size> base_point{5};
  static constexpr auto after_a_thousand = hex_literal(
      "aa3b4749d55b9daf1e5b00288826c467274ce3ebbdd5c17b975e09d4"
      "af6c67cf10d087202db88286e2b79fceea3ec353ef54faa26e219f38");
  static constexpr auto after_a_million = hex_literal(
      "077f453681caca3693198420bbe515cae0002472519b3e67661a7e89"
      "cab94695c8f4bcd66e61b9b9c946da8d524de3d69bd9d9d66b997e37");

  static Status multiply(Bytes scalar, Bytes point, MutableBytes result) {
    return x448(X448PrivateKey{scalar}, point, result);
  }
};

// Each result is the next scalar, and each scalar the next point.
template <class Function>
Buffer iterate(Buffer scalar, Buffer point, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    Buffer result(Function::base_point.size());
    expect_ok(Function::multiply(scalar, point, result));
    point = std::exchange(scalar, result);
  }
  return scalar;
}

template <class Function>
void run_xdh(VectorFile& file) {
  const Buffer start{Function::base_point.begin(), Function::base_point.end()};
  std::size_t iterated_at = 0;
  file.run(read_rsp(file), [&](const Case& known) {
    const Buffer scalar = known.bytes("INPUT_SCALAR");
    const Buffer point = known.bytes("INPUT_U");
    if (scalar == start && point == start) iterated_at = known.line;
    expect_equal(iterate<Function>(scalar, point, 1), known.bytes("OUTPUT_U"), "the result");
  });
  if (iterated_at == 0) return;

  // The file has only the first round of the iterated test; the RFC gives the other two answers.
  file.run_one(iterated_at, [&] {
    expect_equal(iterate<Function>(start, start, 1000), Function::after_a_thousand,
                 "the thousandth result");
  });
  file.run_one(iterated_at, [&] {
    file.only_if_slow("a million rounds");
    expect_equal(iterate<Function>(start, start, 1000000), Function::after_a_million,
                 "the millionth result");
  });
}

}  // namespace

void x25519_rfc(VectorFile& file) { run_xdh<X25519Function>(file); }
void x448_rfc(VectorFile& file) { run_xdh<X448Function>(file); }

}  // namespace ferrule::conformance
