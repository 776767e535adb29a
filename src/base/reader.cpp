#include "base/reader.hpp"

namespace ferrule {

Bytes Reader::take(std::size_t size) {
  if (size > input_.size()) {
    fail(Status::input_truncated);
    return {};
  }
  const Bytes taken = input_.first(size);
  input_ = input_.subspan(size);
  return taken;
}

std::uint32_t Reader::number(std::size_t size) {
  std::uint32_t value = 0;
  for (const std::uint8_t byte : take(size)) value = value << 8 | byte;
  return value;
}

Reader Reader::field(std::size_t size) {
  Reader inner{take(size)};
  inner.status_ = status_;
  return inner;
}

void Reader::fail(Status reason) {
  if (status_ == Status::ok) status_ = reason;
  input_ = input_.last(0);
}

}  // namespace ferrule
