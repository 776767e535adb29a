// RFC 7748, 5.2.
#include "ferrule/crypto/x25519.hpp"

#include <utility>

#include "base/hex_literal.hpp"
#include "base/memory.hpp"
#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {
namespace {

constexpr std::array<std::uint8_t, x25519_size> base_point{9};
constexpr auto after_a_thousand =
    hex_literal("684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51");
constexpr auto after_a_million =
    hex_literal("7c3911e0ab2586fd864497297e575e6f3bc601c0883c30df5f4dd2d24f665424");

// Each result is the next scalar, and each scalar the next point.
Buffer iterate(Buffer scalar, Buffer point, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    Buffer result(x25519_size);
    expect_ok(x25519(X25519PrivateKey{scalar}, point, result));
    point = std::exchange(scalar, result);
  }
  return scalar;
}

}  // namespace

void x25519_rfc(VectorFile& file) {
  std::size_t iterated_at = 0;
  file.run(read_rsp(file), [&](const Case& known) {
    const Buffer scalar = known.bytes("INPUT_SCALAR");
    const Buffer point = known.bytes("INPUT_U");
    if (same_bytes(scalar, base_point) && point == scalar) iterated_at = known.line;
    expect_equal(iterate(scalar, point, 1), known.bytes("OUTPUT_U"), "the result");
  });
  if (iterated_at == 0) return;

  // The file has only the first round of the iterated test; the RFC gives the other two answers.
  const Buffer start{base_point.begin(), base_point.end()};
  file.run_one(iterated_at, [&] {
    expect_equal(iterate(start, start, 1000), after_a_thousand, "the thousandth result");
  });
  file.run_one(iterated_at, [&] {
    file.only_if_slow("a million rounds");
    expect_equal(iterate(start, start, 1000000), after_a_million, "the millionth result");
  });
}

}  // namespace ferrule::conformance
