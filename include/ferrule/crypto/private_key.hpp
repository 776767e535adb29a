// What the private keys of all curves have in common.
#pragma once

#include "ferrule/crypto/key.hpp"
#include "ferrule/crypto/operation.hpp"

namespace ferrule::detail {

// A key of exactly `Size` bytes, or a device's.
template <std::size_t Size>
class PrivateKey : public KeyHolder<Size> {
 public:
  Status set(const DeviceKey& device) { return this->hold(device); }

  // Writes the key, in the form that set() takes, at the start of `output`.
  Status export_to(MutableBytes output) const {
    if (this->is_in_device()) return Status::key_not_exportable;
    FERRULE_TRY(check_key_and_output(this->status(), output, Size));
    for (std::size_t i = 0; i < Size; ++i) output[i] = this->job_key().secret[i];
    return Status::ok;
  }

  void clear() { this->drop(Status::key_not_set); }

 protected:
  // A failure leaves the object without a key, so that the old one is not used by mistake.
  Status hold_if(Status checks, Bytes secret, Route route) {
    if (checks == Status::ok) {
      this->hold(secret, route);
    } else {
      this->drop(checks == Status::pending ? Status::key_not_set : checks);
    }
    return checks;
  }
};

}  // namespace ferrule::detail
