// Further checks on a path, which a policy lists. A firmware links only those that it lists.
#pragma once

#include <array>

#include "ferrule/crypto/hash.hpp"
#include "ferrule/crypto/task.hpp"
#include "ferrule/pki/bundle.hpp"
#include "ferrule/pki/public_key_info.hpp"

namespace ferrule::pki {

class ChainVerifier;

namespace detail {

// Runs on each path that reaches an anchor. If it refuses one, the search for another goes on.
struct PathCheck {
  Status (*start)(Task&, ChainVerifier&);
  std::size_t workspace_size;  // Beside that of a signature check.
};

Status start_name_constraints(Task& task, ChainVerifier& verifier);
Status start_pins(Task& task, ChainVerifier& verifier);
Status start_revocation(Task& task, ChainVerifier& verifier);

void a_pin_has_only_hexadecimal_digits();  // Never defined: its name is the compiler's message.

}  // namespace detail

// Enforces CAs' name constraints (RFC 5280, 4.2.1.10). Without it, a CA that has any is refused.
struct NameConstraints : detail::PathCheck {};
inline constexpr NameConstraints name_constraints{
    {&detail::start_name_constraints, 72 + 47 * sizeof(void*)}};

// The SHA-256 digest of a SubjectPublicKeyInfo (RFC 7469, 2.4).
using KeyPin = std::array<std::uint8_t, 32>;

Result<KeyPin> pin_of(const PublicKeyInfo& key, Route route = {});

// From 64 hexadecimal digits, as `ferrule cert show` prints them.
consteval KeyPin key_pin(const char (&digits)[65]) {
  KeyPin pin{};
  for (std::size_t i = 0; i < 2 * pin.size(); ++i) {
    const bool is_decimal = digits[i] >= '0' && digits[i] <= '9';
    const int letter = digits[i] | 0x20;
    if (!is_decimal && (letter < 'a' || letter > 'f')) detail::a_pin_has_only_hexadecimal_digits();
    const int digit = is_decimal ? digits[i] - '0' : letter - 'a' + 10;
    pin[i / 2] = static_cast<std::uint8_t>(pin[i / 2] << 4 | digit);
  }
  return pin;
}

// Demands one of these keys on the verified path: the leaf's, a CA's or the anchor's. An empty list
// matches nothing.
class Pins : public detail::PathCheck {
 public:
  constexpr explicit Pins(std::span<const KeyPin> keys)
      : PathCheck{&detail::start_pins, 32 + 22 * sizeof(void*)}, keys_{keys} {}

  constexpr std::span<const KeyPin> keys() const { return keys_; }

 private:
  std::span<const KeyPin> keys_;
};

// Checks the path against certificate revocation lists (RFC 5280, 6.3), which are read where they
// lie: DER, back to back.
class Revocation : public detail::PathCheck {
 public:
  // Which certificates fail for want of a list. Any certificate whose issuer has one is checked.
  enum class Required : std::uint8_t { all, leaf, none };

  constexpr explicit Revocation(Bundle lists, Required required = Required::all)
      : PathCheck{&detail::start_revocation, sizeof(Hash) + 400 + 112 * sizeof(void*)},
        lists_{lists},
        required_{required} {}

  constexpr Bundle lists() const { return lists_; }
  constexpr Required required() const { return required_; }

 private:
  Bundle lists_;
  Required required_;
};

// Give the members by name. What they point to must outlive the verifiers that use it.
struct PathChecks {
  const NameConstraints* name_constraints = nullptr;
  const Pins* pins = nullptr;
  const Revocation* revocation = nullptr;
};

namespace detail {

// In the order that they run, the cheapest first. Those that are not listed are null.
constexpr std::array<const PathCheck*, 3> each_of(const PathChecks& checks) {
  return {checks.name_constraints, checks.pins, checks.revocation};
}

}  // namespace detail
}  // namespace ferrule::pki
