// One case of a vector file, whatever its format, and the checks that a family makes on it. A check
// that does not hold throws, and so does a field that is missing or malformed: the case then fails.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/status.hpp"

namespace ferrule::conformance {

using Buffer = std::vector<std::uint8_t>;

// A line of the form `name = value`. A bare word, or a bare heading, is a name without a value.
struct Field {
  std::string_view name, value;

  Buffer bytes() const;
};

// Its text belongs to the VectorFile.
struct Case {
  std::size_t line = 0;
  std::vector<Field> fields;     // Its own, in the file's order.
  std::vector<Field> inherited;  // Given earlier in the file, and still in force.

  // The first of its own fields with this name, or else the latest inherited one.
  const Field* find(std::string_view name) const;
  bool has(std::string_view name) const { return find(name) != nullptr; }

  std::string_view text(std::string_view name) const;
  std::size_t number(std::string_view name) const;
  Buffer bytes(std::string_view name) const;
  // It is an error for the field to have another length.
  Buffer bytes(std::string_view name, std::size_t size) const;
  // A big-endian number of any count of digits, in `size` bytes, or more if it does not fit.
  Buffer integer(std::string_view name, std::size_t size) const;

  // The latest inherited name with one of these beginnings, such as the heading "P-256,SHA-1".
  std::string_view heading(std::initializer_list<std::string_view> prefixes) const;

  // What `Result = P` or `Result = F` says.
  bool should_pass() const;
};

[[noreturn]] void fail(const std::string& why);

// Thrown for a case that needs something which the library does not have.
struct Skip {
  std::string reason;
};

void expect_ok(Status status);
void expect_equal(Bytes got, Bytes expected, std::string_view what);
// A valid input must be accepted; any other must get one of `refusals`, not just some error.
void expect_verdict(Status status, bool valid, std::initializer_list<Status> refusals);

}  // namespace ferrule::conformance
