// What a ferrule_key_t holds: a key object of any type, behind a signer.
#pragma once

#include "c/bridge.hpp"
#include "ferrule/c/keys.h"
#include "ferrule/pki/signer.hpp"

namespace ferrule::c {

// One for each type of key object.
struct KeyCode {
  // Wipes the object, but leaves it whole: a configuration may still point to it.
  void (*clear)(void* object);
  // The public half as a certificate has it, perhaps in `room`. Null for an RsaPrivateKey.
  Result<Bytes> (*public_half)(const void* object, MutableBytes room);
};

template <class Object>
void clear_key(void* object) {
  static_cast<Object*>(object)->clear();
}

struct Key {
  // The one that `key` holds, or the reason that it cannot be used.
  static Result<const Key*> usable_in(const ferrule_key_t* key);

  // Constructs an empty key object in `memory`, or else in the Key's own room.
  template <class Object, class... Struct>
  Object& hold(const KeyCode& its_code, Struct&... memory) {
    Object* made = nullptr;
    if constexpr (sizeof...(memory) == 0) {
      static_assert(sizeof(Object) <= sizeof room);
      static_assert(alignof(Object) <= alignof(void*));
      made = new (room) Object{};
    } else {
      made = &place_in<Object>(memory...);
    }
    object = made;
    code = &its_code;
    signer.emplace(*made);
    return *made;
  }

  Status status = Status::key_not_set;
  void* object = nullptr;
  const KeyCode* code = nullptr;
  std::optional<pki::Signer> signer{};
  static constexpr std::size_t room_size =
      std::max(sizeof(EcPrivateKey<P521>), sizeof(Ed25519PrivateKey));
  alignas(void*) std::uint8_t room[room_size]{};
};

}  // namespace ferrule::c
