// Between C's plain values and opaque structs, and the C++ objects that they stand for.
#pragma once

#include <bit>
#include <new>
#include <utility>

#include "ferrule/base/secret.hpp"
#include "ferrule/c/keys.h"
#include "ferrule/job/job.hpp"

namespace ferrule::c {

constexpr ferrule_status_t to_c(Status status) { return static_cast<ferrule_status_t>(status); }
constexpr ferrule_bytes_t to_c(Bytes bytes) { return {bytes.data(), bytes.size()}; }
constexpr ferrule_route_t to_c(Route route) { return std::bit_cast<ferrule_route_t>(route); }
constexpr ferrule_device_key_t to_c(const DeviceKey& key) {
  return {static_cast<ferrule_engine_t>(key.owner), static_cast<int>(key.type), key.slot,
          to_c(key.blob)};
}

// NULL is empty whatever its size, which most calls then refuse by name. The others ask
// is_missing().
inline Bytes bytes_at(const void* data, std::size_t size) {
  return {static_cast<const std::uint8_t*>(data), data != nullptr ? size : 0};
}
inline MutableBytes buffer_at(void* data, std::size_t size) {
  return {static_cast<std::uint8_t*>(data), data != nullptr ? size : 0};
}
constexpr bool is_missing(const void* data, std::size_t size) {
  return data == nullptr && size != 0;
}

inline Bytes from_c(ferrule_bytes_t bytes) { return bytes_at(bytes.data, bytes.size); }
inline MutableBytes from_c(ferrule_buffer_t buffer) { return buffer_at(buffer.data, buffer.size); }
inline std::span<char> text_at(char* text, std::size_t size) {
  return {text, text != nullptr ? size : 0};
}
constexpr Route from_c(ferrule_route_t route) { return std::bit_cast<Route>(route); }

// A plain cast would turn some numbers into Status::ok.
constexpr Status status_from_c(ferrule_status_t status, Status if_out_of_range) {
  return status >= 0 && status <= UINT16_MAX ? static_cast<Status>(status) : if_out_of_range;
}

constexpr EngineId engine_from_c(ferrule_engine_t engine) {
  const bool is_in_range = static_cast<unsigned>(engine) < engine_id_limit;
  return is_in_range ? static_cast<EngineId>(engine) : EngineId::none;
}

// For a call that sets `*written`, whatever its status.
template <class Write>
ferrule_status_t count_into(std::size_t* written, Write write) {
  if (written == nullptr) return ferrule_status_argument_invalid;
  const Result<std::size_t> size = write();
  *written = size.value();
  return to_c(size.status());
}

// Constructs an object in a struct's member `opaque`.
template <class Object, class Struct, class... Argument>
Object& place_in(Struct& memory, Argument&&... arguments) {
  static_assert(sizeof(Object) <= sizeof memory.opaque && alignof(Object) <= alignof(Struct),
                "enlarge this struct in ferrule/c/layout.h");
  return *new (memory.opaque.bytes) Object{std::forward<Argument>(arguments)...};
}

// The same after its own address, which tells it from zeroed memory and from a copy.
template <class Object>
class Held {
 public:
  template <class Struct, class... Argument>
  static Object& make_in(Struct& memory, Argument&&... arguments) {
    return place_in<Held>(memory, std::in_place, std::forward<Argument>(arguments)...).object_;
  }

  // Null if there is none. Constness is up to the caller.
  template <class Struct>
  static Object* in(const Struct* memory) {
    if (memory == nullptr) return nullptr;
    auto* const bytes = const_cast<unsigned char*>(memory->opaque.bytes);
    const void* self = nullptr;
    __builtin_memcpy(&self, bytes, sizeof self);
    return self == bytes ? &std::launder(reinterpret_cast<Held*>(bytes))->object_ : nullptr;
  }

  template <class Struct>
  static void destroy_in(Struct* memory) {
    Object* const object = in(memory);
    if (object == nullptr) return;
    object->~Object();
    wipe(memory->opaque.bytes, sizeof(Held));
  }

  template <class... Argument>
  explicit Held(std::in_place_t /*tag*/, Argument&&... arguments)
      : object_{std::forward<Argument>(arguments)...} {}

 private:
  const void* self_ = this;
  Object object_;
};

// A copy of a list that ends in NULL, with each entry as C++ has it.
template <class Item, std::size_t Capacity>
class List {
 public:
  template <class Entry, class Convert>
  Status assign(const Entry* const* entries, Convert convert) {
    for (size_ = 0; entries != nullptr && entries[size_] != nullptr; ++size_) {
      if (size_ == Capacity) return Status::list_too_long;
      new (&items_[size_]) Item{convert(entries[size_])};
    }
    return Status::ok;
  }
  // For the constants of trust.h and tls_algorithms.h.
  template <class Entry>
  Status assign(const Entry* const* entries) {
    return assign(entries, [](const Entry* entry) { return entry->item; });
  }

  Status add(const Item& item) {
    if (size_ == Capacity) return Status::list_too_long;
    new (&items_[size_++]) Item{item};
    return Status::ok;
  }

  std::span<const Item> items() const { return {items_, size_}; }

  List() {}  // NOLINT(modernize-use-equals-default): an item may have no default.

 private:
  union {
    Item items_[Capacity];
  };
  std::size_t size_ = 0;
};

}  // namespace ferrule::c
