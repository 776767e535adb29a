#include "tls/dtls/flight.hpp"

#include <algorithm>

#include "base/memory.hpp"

namespace ferrule::tls::detail {

Flight::Piece Flight::piece_at(std::size_t offset) const {
  Piece piece{};
  std::memcpy(&piece, &memory_[offset], sizeof piece);
  return piece;
}

Status Flight::append(Bytes bytes, Lasting lasting, std::uint16_t epoch, Findings& findings) {
  const bool is_copied = lasting == Lasting::no;
  Piece piece = empty() ? Piece{} : piece_at(last_piece_);
  const bool extends = !empty() && (is_copied ? piece.lasting == nullptr
                                              : piece.lasting != nullptr &&
                                                    piece.lasting + piece.size == bytes.data());
  const std::size_t needed = used_ + (extends ? 0 : sizeof piece) + (is_copied ? bytes.size() : 0);
  if (needed > memory_.size()) {
    return findings.mismatch(Status::flight_buffer_too_small, needed, memory_.size());
  }
  if (!extends) {
    last_piece_ = used_;
    piece = {is_copied ? nullptr : bytes.data(), 0};
  }
  piece.size += bytes.size();
  std::memcpy(&memory_[last_piece_], &piece, sizeof piece);
  if (is_copied) copy_bytes(bytes, memory_.subspan(needed - bytes.size()));
  used_ = needed;

  size_ += bytes.size();
  if (epoch == 0) clear_size_ = size_;
  epoch_ = epoch;
  return Status::ok;
}

void Flight::clear() {
  if (empty()) return;
  std::size_t last = size_ - 1;
  next_number_ = static_cast<std::uint16_t>(message_at(last).message_number + 1);
  wipe(memory_.first(used_));
  used_ = size_ = clear_size_ = 0;
}

void Flight::copy(std::size_t position, MutableBytes output) const {
  for (std::size_t offset = 0; offset < used_ && !output.empty();) {
    const Piece piece = piece_at(offset);
    offset += sizeof piece;
    const bool is_here = piece.lasting == nullptr;
    const Bytes bytes =
        is_here ? memory_.subspan(offset, piece.size) : Bytes{piece.lasting, piece.size};
    if (is_here) offset += piece.size;

    const std::size_t skipped = std::min(position, bytes.size());
    const std::size_t count = std::min(bytes.size() - skipped, output.size());
    copy_bytes(bytes.subspan(skipped, count), output);
    output = output.subspan(count);
    position -= skipped;
  }
}

Fragment Flight::message_at(std::size_t& position) const {
  Fragment message{.message_number = next_number_};
  for (std::size_t start = 0;; ++message.message_number) {
    std::array<std::uint8_t, message_header_size> header{};
    copy(start, header);
    Reader reader{header};
    message.type = MessageType{reader.u8()};
    message.message_size = reader.u24();
    const std::size_t end = start + message_header_size + message.message_size;
    if (position < end) {
      position = start;
      return message;
    }
    start = end;
  }
}

std::size_t Flight::write_fragment(std::size_t& position, MutableBytes room) const {
  std::size_t start = position;
  Fragment fragment = message_at(start);
  const std::size_t body = start + message_header_size;
  position = std::max(position, body);
  fragment.offset = static_cast<std::uint32_t>(position - body);
  const std::size_t size = std::min<std::size_t>(fragment.message_size - fragment.offset,
                                                 room.size() - fragment_header_size);
  Writer writer{room};
  fragment.write_header(writer, size);
  copy(position, writer.reserve(size));
  position += size;
  return writer.size();
}

}  // namespace ferrule::tls::detail
