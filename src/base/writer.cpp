#include "base/writer.hpp"

#include "base/memory.hpp"

namespace ferrule {
namespace {

void store_number(std::size_t value, MutableBytes place) {
  for (std::size_t i = place.size(); i-- > 0; value >>= 8) {
    place[i] = static_cast<std::uint8_t>(value);
  }
}

}  // namespace

Writer::Prefix::Prefix(Writer& writer, std::size_t size)
    : writer_{writer}, place_{writer.reserve(size)}, start_{writer.size_} {}

Writer::Prefix::~Prefix() {
  if (writer_.status_ != Status::ok) return;
  const std::size_t length = writer_.size_ - start_;
  if (length >> (8 * place_.size()) != 0) writer_.status_ = Status::input_too_long;
  store_number(length, place_);
}

MutableBytes Writer::reserve(std::size_t size) {
  if (status_ == Status::ok && size > output_.size() - size_) status_ = Status::output_too_small;
  size_ += size;
  return status_ == Status::ok ? output_.subspan(size_ - size, size) : MutableBytes{};
}

void Writer::bytes(Bytes data) {
  const MutableBytes place = reserve(data.size());
  if (!place.empty()) copy_bytes(data, place);
}

void Writer::number(std::uint32_t value, std::size_t size) { store_number(value, reserve(size)); }

}  // namespace ferrule
