// Keys, and the pool of slots that holds them.
#pragma once

#include "ferrule/job/job.hpp"
#include "psa/calls.hpp"

namespace ferrule::psa {

// The least is the stored form of a wrapped key, and ARC4 takes 256 bytes.
inline constexpr std::size_t key_capacity = [] {
  constexpr std::size_t needs[] = {FERRULE_PSA_SECRET_BYTES, PSA_EXPORT_KEY_PAIR_MAX_SIZE,
                                   PSA_EXPORT_PUBLIC_KEY_MAX_SIZE, FERRULE_DEVICES ? 128 : 0,
                                   FERRULE_PSA_WANTS(KEY_TYPE_ARC4) ? 256 : 0};
  std::size_t most = 0;
  for (const std::size_t need : needs) most = need > most ? need : most;
  return most;
}();

// The longest wrapped key that an operation has room to copy.
inline constexpr std::size_t max_blob_size = 100;

struct Key {
  psa_key_type_t type() const { return attributes.type; }
  std::size_t bits() const { return attributes.bits; }
  bool is_local() const { return PSA_KEY_LIFETIME_GET_LOCATION(attributes.lifetime) == 0; }
  bool is_volatile() const { return PSA_KEY_LIFETIME_IS_VOLATILE(attributes.lifetime); }

  // What psa_export_key() gives, or for a device's key what `device` is made from.
  Bytes material() const { return {storage, size}; }
  MutableBytes resize(std::size_t new_size) { return {storage, size = new_size}; }

  job::Key job_key() const {
    return is_local() ? job::Key{.secret = material()} : job::Key{.device = device};
  }

  psa_key_attributes_t attributes{};
  DeviceKey device{};
  std::size_t size = 0;
  alignas(4) std::uint8_t storage[key_capacity]{};
};

// Gives a key object of the C++ API the bytes or the device's handle.
template <class Object>
Status load(Object& object, const job::Key& key) {
  if (may_have_devices && key.device.owner != EngineId::none) return object.set(key.device);
  return object.set(key.secret);
}

struct Slot;

// A key that stays whole while this lives, even if another thread destroys it.
class KeyInUse {
 public:
  KeyInUse() = default;
  KeyInUse(const KeyInUse&) = delete;
  KeyInUse& operator=(const KeyInUse&) = delete;
  ~KeyInUse();

  // Loads a persistent key if need be.
  psa_status_t open(psa_key_id_t id);
  // The same, if the policy has one of `usage` and permits `algorithm`.
  psa_status_t open(psa_key_id_t id, psa_key_usage_t usage, psa_algorithm_t algorithm);

  const Key& operator*() const;
  const Key* operator->() const { return &**this; }

 private:
  Slot* slot_ = nullptr;
};

// A slot that no other thread sees until commit(). Without that it is wiped and freed.
class NewKey {
 public:
  NewKey() = default;
  NewKey(const NewKey&) = delete;
  NewKey& operator=(const NewKey&) = delete;
  ~NewKey();

  // Checks the lifetime, the identifier and the policy.
  psa_status_t reserve(const psa_key_attributes_t& attributes);
  // Stores a persistent key.
  psa_status_t commit(psa_key_id_t& id);
  // The same for a key in the clear, which is first wrapped if it is meant for a device.
  psa_status_t commit_clear(psa_key_id_t& id);

  Key& operator*() const;
  Key* operator->() const { return &**this; }

 private:
  Slot* slot_ = nullptr;
};

// The pool reaches these two through pointers, so only firmware that sets them up links them.

// Calls never overlap.
struct KeyStore {
  // PSA_ERROR_INVALID_HANDLE if there is no such key.
  psa_status_t (*load)(psa_key_id_t id, Key& key);
  psa_status_t (*save)(const Key& key);
  psa_status_t (*remove)(psa_key_id_t id);
};
// Forgets the persistent keys that are loaded.
void attach(const KeyStore* store);

// Each but the first leaves the key with its material and its handle.
struct KeyDevices {
  bool (*has_location)(psa_key_location_t location);
  psa_status_t (*generate)(Key& key);
  psa_status_t (*wrap)(Key& key);
  psa_status_t (*open)(Key& key);  // Of a key that has its material.
};
extern const KeyDevices* key_devices;

}  // namespace ferrule::psa
