// How every call reports success or names what went wrong.
#pragma once

#include <cstdint>
#include <type_traits>

namespace ferrule {

// The lists give each status its name, its number and its message. Numbers never change.
enum class [[nodiscard]] Status : std::uint16_t{
#define FERRULE_STATUS(name, number, message) name = (number),
#include "ferrule/base/status/all.def"
#undef FERRULE_STATUS
};

// The enumerator's spelling, such as "tag_mismatch".
const char* name(Status status);

// A sentence for a person. Firmware that never calls this links none of the texts.
const char* message(Status status);

// A value, or the reason that there is none.
template <class Value>
class [[nodiscard]] Result {
  static_assert(std::is_trivially_copyable_v<Value>, "secrets are not passed around by value");

 public:
  constexpr Result(const Value& value) : value_{value} {}
  constexpr Result(Status failure) : status_{failure} {}

  constexpr Status status() const { return status_; }
  constexpr explicit operator bool() const { return status_ == Status::ok; }

  // After a failure these give a default-constructed value.
  constexpr const Value& value() const { return value_; }
  constexpr const Value* operator->() const { return &value_; }

 private:
  Value value_{};
  Status status_ = Status::ok;
};

}  // namespace ferrule

// Returns from the calling function unless the expression is Status::ok.
#define FERRULE_TRY(...)                                                               \
  do {                                                                                 \
    if (const ::ferrule::Status tried = (__VA_ARGS__); tried != ::ferrule::Status::ok) \
      return tried;                                                                    \
  } while (false)
