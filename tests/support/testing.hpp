// What every test file needs: doctest, byte vectors, and seeded random data.
#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/status.hpp"
#include "ferrule/crypto/entropy.hpp"

namespace ferrule::test {

using Buffer = std::vector<std::uint8_t>;

// White space between digits is ignored.
Buffer from_hex(std::string_view digits);
std::string to_hex(Bytes bytes);
inline Buffer buffer_of(Bytes bytes) { return {bytes.begin(), bytes.end()}; }

// The same seed gives the same data on every machine.
class Seeded {
 public:
  explicit Seeded(std::uint64_t seed) : state_{seed} {}

  std::uint64_t next();
  std::size_t below(std::size_t limit) { return next() % limit; }
  void fill(MutableBytes output);
  Buffer bytes(std::size_t size);

  // Calls `take` on pieces of random lengths, some empty, that together make up `bytes`.
  template <class Span, class Take>
  void split(Span bytes, Take take) {
    while (!bytes.empty()) {
      const std::size_t size = below(bytes.size() + 1);
      take(bytes.first(size));
      bytes = bytes.subspan(size);
    }
  }

  // Feeds a Random from this object, which must outlive it.
  EntropySource entropy();

 private:
  std::uint64_t state_;
};

}  // namespace ferrule::test

template <>
struct doctest::StringMaker<ferrule::Status> {
  static String convert(ferrule::Status status) { return ferrule::name(status); }
};

template <>
struct doctest::StringMaker<ferrule::test::Buffer> {
  static String convert(const ferrule::test::Buffer& bytes) {
    return ferrule::test::to_hex(bytes).c_str();
  }
};

#define CHECK_OK(...) CHECK_EQ((__VA_ARGS__), ::ferrule::Status::ok)
#define REQUIRE_OK(...) REQUIRE_EQ((__VA_ARGS__), ::ferrule::Status::ok)
