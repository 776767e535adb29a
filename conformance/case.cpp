#include "conformance/case.hpp"

#include <algorithm>
#include <charconv>

#include "base/memory.hpp"
#include "tool/io.hpp"

namespace ferrule::conformance {
namespace {

template <class Number>
Number parse(std::string_view digits, int base, std::string_view name) {
  Number number = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number, base);
  if (error != std::errc{} || stop != end) {
    fail(std::string{name} + " is not " + (base == 16 ? "hexadecimal" : "a decimal number"));
  }
  return number;
}

}  // namespace

Buffer Field::bytes() const {
  if (value.size() % 2 != 0) fail(std::string{name} + " has an odd number of digits");
  Buffer result(value.size() / 2);
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] = parse<std::uint8_t>(value.substr(2 * i, 2), 16, name);
  }
  return result;
}

const Field* Case::find(std::string_view name) const {
  const auto named = [&](const Field& field) { return field.name == name; };
  const auto own = std::find_if(fields.begin(), fields.end(), named);
  if (own != fields.end()) return &*own;
  const auto latest = std::find_if(inherited.rbegin(), inherited.rend(), named);
  return latest == inherited.rend() ? nullptr : &*latest;
}

std::string_view Case::text(std::string_view name) const {
  const Field* const field = find(name);
  if (field == nullptr) fail(std::string{name} + " is missing");
  return field->value;
}

std::size_t Case::number(std::string_view name) const {
  return parse<std::uint32_t>(text(name), 10, name);
}

Buffer Case::bytes(std::string_view name) const { return Field{name, text(name)}.bytes(); }

Buffer Case::bytes(std::string_view name, std::size_t size) const {
  Buffer result = bytes(name);
  if (result.size() != size) {
    fail(std::string{name} + " has " + std::to_string(result.size()) + " bytes, not " +
         std::to_string(size));
  }
  return result;
}

Buffer Case::integer(std::string_view name, std::size_t size) const {
  std::string digits{text(name)};
  if (digits.starts_with("0x")) digits.erase(0, 2);
  if (digits.empty()) fail(std::string{name} + " is empty");
  digits.erase(0, digits.find_first_not_of('0'));
  digits.insert(0, std::max(2 * size, digits.size() + digits.size() % 2) - digits.size(), '0');
  return Field{name, digits}.bytes();
}

std::string_view Case::heading(std::initializer_list<std::string_view> prefixes) const {
  for (auto field = inherited.rbegin(); field != inherited.rend(); ++field) {
    for (const std::string_view prefix : prefixes) {
      if (field->name.starts_with(prefix)) return field->name;
    }
  }
  fail("no heading such as [" + std::string{*prefixes.begin()} + "...] comes before it");
}

bool Case::should_pass() const {
  const std::string_view result = text("Result");
  if (!result.starts_with('P') && !result.starts_with('F')) fail("Result is neither P nor F");
  return result.starts_with('P');
}

void fail(const std::string& why) { throw tool::Failure{why}; }

void expect_ok(Status status) {
  if (status != Status::ok) fail(std::string{name(status)} + ": " + message(status));
}

void expect_equal(Bytes got, Bytes expected, std::string_view what) {
  if (same_bytes(got, expected)) return;
  fail(std::string{what} + " is " + tool::to_hex(got) + ", but " + tool::to_hex(expected) +
       " is expected");
}

void expect_verdict(Status status, bool valid, std::initializer_list<Status> refusals) {
  if (!valid && status == Status::ok) fail("accepted, but must be refused");
  if (valid || std::find(refusals.begin(), refusals.end(), status) == refusals.end()) {
    expect_ok(status);
  }
}

}  // namespace ferrule::conformance
