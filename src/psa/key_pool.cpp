// A critical section guards the slots' states. A key is read or written outside it, by the threads
// that the state allows.
#include "ferrule/port/port.hpp"
#include "psa/key.hpp"
#include "psa/policy.hpp"

namespace ferrule::psa {

struct Slot {
  enum class State : std::uint8_t {
    empty,
    taken,      // One thread is filling or wiping it.
    ready,      // Any thread may find it, and none changes it.
    destroyed,  // Its last user wipes it.
  };

  State state = State::empty;
  std::uint32_t users = 0;
  Key key;
};

constinit const KeyDevices* key_devices = nullptr;

namespace {

constinit Slot slots[FERRULE_PSA_KEY_SLOTS];
constinit std::uint32_t volatile_keys_made = 0;
constinit const KeyStore* key_store = nullptr;
constinit bool is_store_taken = false;

// Makes the store and the loaded copies of its keys change together.
class StoreLock {
 public:
  StoreLock() {
    for (std::uint32_t attempts = 0; !try_to_take() && port::wait_for_engine(attempts);) ++attempts;
  }
  StoreLock(const StoreLock&) = delete;
  StoreLock& operator=(const StoreLock&) = delete;
  ~StoreLock() {
    const port::CriticalSection section;
    if (is_held_) is_store_taken = false;
  }

  Status status() const { return is_held_ ? Status::ok : Status::engine_busy; }

 private:
  bool try_to_take() {
    const port::CriticalSection section;
    is_held_ = !is_store_taken;
    is_store_taken = true;
    return is_held_;
  }

  bool is_held_ = false;
};

// In a critical section.
Slot* find_slot(psa_key_id_t id) {
  for (Slot& slot : slots) {
    if (slot.state == Slot::State::ready && slot.key.attributes.id == id) return &slot;
  }
  return nullptr;
}

Slot* use_slot(psa_key_id_t id) {
  const port::CriticalSection section;
  Slot* const slot = find_slot(id);
  if (slot != nullptr) ++slot->users;
  return slot;
}

// Of a slot that this thread has taken.
void free_slot(Slot& slot) {
  wipe(&slot.key, sizeof slot.key);
  const port::CriticalSection section;
  slot.state = Slot::State::empty;
}

void release_slot(Slot& slot) {
  {
    const port::CriticalSection section;
    if (--slot.users != 0 || slot.state != Slot::State::destroyed) return;
    slot.state = Slot::State::taken;
  }
  free_slot(slot);
}

// Returns whether the key was in a slot.
bool forget(psa_key_id_t id) {
  Slot* slot = nullptr;
  {
    const port::CriticalSection section;
    slot = find_slot(id);
    if (slot == nullptr) return false;
    slot->state = Slot::State::destroyed;
    ++slot->users;
  }
  release_slot(*slot);
  return true;
}

// An empty slot, or else that of a persistent key which is not in use and can be loaded again.
Slot* take_slot() {
  Slot* chosen = nullptr;
  {
    const port::CriticalSection section;
    for (Slot& slot : slots) {
      const bool is_spare =
          slot.state == Slot::State::ready && slot.users == 0 && !slot.key.is_volatile();
      if (slot.state == Slot::State::empty || is_spare) chosen = &slot;
      if (slot.state == Slot::State::empty) break;
    }
    if (chosen == nullptr) return nullptr;
    chosen->state = Slot::State::taken;
  }
  wipe(&chosen->key, sizeof chosen->key);
  return chosen;
}

// An identifier comes round again only after 2^30 others, so a stale one finds no key.
psa_key_id_t publish(Slot& slot, std::uint32_t users) {
  const port::CriticalSection section;
  psa_key_id_t& id = slot.key.attributes.id;
  if (slot.key.is_volatile()) {
    do {
      id = PSA_KEY_ID_VENDOR_MIN | (volatile_keys_made++ & PSA_KEY_ID_USER_MAX);
    } while (find_slot(id) != nullptr);
  }
  slot.users = users;
  slot.state = Slot::State::ready;
  return id;
}

}  // namespace

KeyInUse::~KeyInUse() {
  if (slot_ != nullptr) release_slot(*slot_);
}

const Key& KeyInUse::operator*() const { return slot_->key; }

psa_status_t KeyInUse::open(psa_key_id_t id) {
  slot_ = use_slot(id);
  if (slot_ != nullptr) return PSA_SUCCESS;
  if (!is_user_id(id) || key_store == nullptr) return PSA_ERROR_INVALID_HANDLE;

  const StoreLock lock;
  FERRULE_PSA_TRY(lock.status());
  slot_ = use_slot(id);  // Another thread may have loaded it meanwhile.
  if (slot_ != nullptr) return PSA_SUCCESS;
  Slot* const slot = take_slot();
  if (slot == nullptr) return PSA_ERROR_INSUFFICIENT_MEMORY;
  if (const psa_status_t status = key_store->load(id, slot->key); status != PSA_SUCCESS) {
    free_slot(*slot);
    return status;
  }
  slot_ = slot;
  publish(*slot, 1);
  return PSA_SUCCESS;
}

psa_status_t KeyInUse::open(psa_key_id_t id, psa_key_usage_t usage, psa_algorithm_t algorithm) {
  FERRULE_PSA_TRY(open(id));
  FERRULE_PSA_TRY(require(!PSA_ALG_IS_WILDCARD(algorithm)));
  const psa_key_attributes_t& policy = slot_->key.attributes;
  return require((policy.usage & usage) != 0 && permits(policy, algorithm),
                 PSA_ERROR_NOT_PERMITTED);
}

NewKey::~NewKey() {
  if (slot_ != nullptr) free_slot(*slot_);
}

Key& NewKey::operator*() const { return slot_->key; }

psa_status_t NewKey::reserve(const psa_key_attributes_t& attributes) {
  FERRULE_PSA_TRY(check_new_attributes(attributes));
  const psa_key_location_t location = PSA_KEY_LIFETIME_GET_LOCATION(attributes.lifetime);
  const bool has_place = location == PSA_KEY_LOCATION_LOCAL_STORAGE ||
                         (key_devices != nullptr && key_devices->has_location(location));
  const bool can_last = PSA_KEY_LIFETIME_IS_VOLATILE(attributes.lifetime) || key_store != nullptr;
  FERRULE_PSA_TRY(require(has_place && can_last, PSA_ERROR_NOT_SUPPORTED));
  slot_ = take_slot();
  if (slot_ == nullptr) return PSA_ERROR_INSUFFICIENT_MEMORY;
  slot_->key.attributes = attributes;
  slot_->key.attributes.usage = with_implied_usage(attributes.usage);
  return PSA_SUCCESS;
}

psa_status_t NewKey::commit(psa_key_id_t& id) {
  if (slot_->key.is_volatile()) {
    id = publish(*slot_, 0);
  } else {
    const StoreLock lock;
    FERRULE_PSA_TRY(lock.status());
    FERRULE_PSA_TRY(key_store->save(slot_->key));
    forget(slot_->key.attributes.id);  // There is a copy if the application wiped the medium.
    id = publish(*slot_, 0);
  }
  slot_ = nullptr;
  return PSA_SUCCESS;
}

psa_status_t NewKey::commit_clear(psa_key_id_t& id) {
  if (!slot_->key.is_local()) FERRULE_PSA_TRY(key_devices->wrap(slot_->key));
  return commit(id);
}

void attach(const KeyStore* store) {
  key_store = store;
  for (const Slot& slot : slots) {
    if (!slot.key.is_volatile()) forget(slot.key.attributes.id);
  }
}

}  // namespace ferrule::psa

using namespace ferrule::psa;

psa_status_t psa_destroy_key(psa_key_id_t key) {
  if (key == PSA_KEY_ID_NULL) return PSA_SUCCESS;
  if (!is_user_id(key) || key_store == nullptr)
    return require(forget(key), PSA_ERROR_INVALID_HANDLE);
  const StoreLock lock;
  FERRULE_PSA_TRY(lock.status());
  const bool was_loaded = forget(key);
  const psa_status_t status = key_store->remove(key);
  return was_loaded && status == PSA_ERROR_INVALID_HANDLE ? PSA_SUCCESS : status;
}

psa_status_t psa_purge_key(psa_key_id_t key) {
  KeyInUse purged;
  FERRULE_PSA_TRY(purged.open(key));
  if (!purged->is_volatile()) forget(key);
  return PSA_SUCCESS;
}
