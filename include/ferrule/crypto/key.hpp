// What all secret keys have in common.
#pragma once

#include "ferrule/base/secret.hpp"
#include "ferrule/job/job.hpp"

namespace ferrule::detail {

// A key's bytes or its device's handle, with its route. Keys are not copied, so that secrets do not
// multiply. Any number of threads may use one key, so long as none changes it.
template <std::size_t Capacity, class JobKey = job::Key>
class KeyHolder {
 public:
  KeyHolder(const KeyHolder&) = delete;
  KeyHolder& operator=(const KeyHolder&) = delete;

  // Ok once a key is set. Every operation on the key returns this otherwise.
  Status status() const { return status_; }
  Route route() const { return route_; }
  bool is_in_device() const { return key_.device.owner != EngineId::none; }

  // The key as jobs carry it.
  const JobKey& job_key() const { return key_; }

 protected:
  constexpr KeyHolder() = default;
  ~KeyHolder() = default;

  // `secret` has been checked and fits.
  void hold(Bytes secret, Route route) {
    Secret<Capacity> copy;  // `secret` may be this key's own bytes.
    for (std::size_t i = 0; i < secret.size(); ++i) copy[i] = secret[i];
    drop(Status::ok);
    bytes_ = copy;
    key_.secret = bytes_.first(secret.size());
    route_ = route;
  }

  Status hold(const DeviceKey& device) {
    if (!is_device(device.owner)) return drop(Status::unknown_engine), status_;
    drop(Status::ok);
    key_.device = device;
    return status_;
  }

  void drop(Status reason) {
    bytes_.clear();
    key_ = {};
    route_ = {};
    status_ = reason;
  }

  JobKey& mutable_job_key() { return key_; }

 private:
  Secret<Capacity> bytes_;
  JobKey key_{};
  Route route_;
  Status status_ = Status::key_not_set;
};

}  // namespace ferrule::detail
