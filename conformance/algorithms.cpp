#include "conformance/algorithms.hpp"

#include <cctype>

namespace ferrule::conformance {
namespace {

std::string letters_and_digits(std::string_view name) {
  std::string plain;
  for (const char letter : name) {
    const auto code = static_cast<unsigned char>(letter);
    if (std::isalnum(code) != 0) plain += static_cast<char>(std::tolower(code));
  }
  return plain;
}

}  // namespace

const HashAlgorithm& hash_named(std::string_view name) {
  for (const HashAlgorithm* algorithm : all_hashes()) {
    if (letters_and_digits(name) == letters_and_digits(algorithm->name)) return *algorithm;
  }
  if (name.empty()) fail("the hash has no name");
  throw Skip{"no " + std::string{name}};
}

Buffer digest_of(const HashAlgorithm& algorithm, Bytes message) {
  Buffer digest(algorithm.digest_size);
  expect_ok(hash(algorithm, message, digest));
  return digest;
}

std::string_view curve_in_heading(const Case& known) {
  const std::string_view heading = known.heading({"P-", "K-", "B-"});
  return heading.substr(0, heading.find(','));
}

Buffer point_of(const Case& known, const std::string& prefix, const CurveParameters& curve) {
  Buffer point{detail::uncompressed_point};
  for (const char* axis : {"x", "y"}) {
    const Buffer coordinate = known.integer(prefix + axis, curve.size());
    point.insert(point.end(), coordinate.begin(), coordinate.end());
  }
  return point;
}

}  // namespace ferrule::conformance
