// Public-key pinning (RFC 7469, 2.6).
#include "ferrule/crypto/operation.hpp"
#include "pki/failure_text.hpp"
#include "pki/path.hpp"

namespace ferrule::pki {

Result<KeyPin> pin_of(const PublicKeyInfo& key, Route route) {
  KeyPin pin{};
  FERRULE_TRY(hash(sha256, key.der, pin, ferrule::detail::hashing_route(route)));
  return pin;
}

namespace detail {
namespace {

// Each step hashes one key, from the anchor's down to the leaf's.
class PinCheck {
 public:
  explicit PinCheck(ChainVerifier& verifier) : path_{verifier}, left_{path_.size()} {}

  Status step() {
    const std::span<const KeyPin> wanted = path_.policy().checks.pins->keys();
    const Result<KeyPin> pin = pin_of({.der = path_[--left_].public_key()}, path_.route());
    if (!pin) return path_.refuse({pin.status()});
    for (const KeyPin& each : wanted) {
      if (each == pin.value()) return Status::ok;
    }
    if (left_ != 0) return Status::pending;

    Failure fault{.status = Status::pin_mismatch,
                  .expected = {static_cast<std::int64_t>(wanted.size())}};
    {
      ValueText text{fault.found};
      for (const std::uint8_t byte : pin.value()) text->hex(byte, 2);
    }
    return path_.refuse(fault);
  }

 private:
  Path path_;
  std::size_t left_;
};
static_assert(Task::workspace_for<Stepped<PinCheck>> <= Pins{{}}.workspace_size);

}  // namespace

Status start_pins(Task& task, ChainVerifier& verifier) {
  return task.start<Stepped<PinCheck>>(verifier);
}

}  // namespace detail
}  // namespace ferrule::pki
