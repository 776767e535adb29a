#include "tls/record/record_writer.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "base/writer.hpp"

namespace ferrule::tls::detail {
namespace {

constexpr std::size_t change_cipher_spec_size = record_header_size + 1;

}  // namespace

void RecordWriter::sent(std::size_t count) {
  sent_ += std::min(count, sealed_ - sent_);
  if (sent_ == sealed_ && open_size_ == 0) sent_ = sealed_ = 0;
}

std::size_t RecordWriter::room() const {
  const std::size_t taken = sealed_ + (change_cipher_spec_due_ ? change_cipher_spec_size : 0) +
                            record_header_size + trailer_size();
  return taken < buffer_.size() ? std::min(buffer_.size() - taken, max_fragment_size) : 0;
}

MutableBytes RecordWriter::open_content() const {
  return buffer_.subspan(sealed_ + record_header_size, open_size_);
}

void RecordWriter::write_header(ContentType type, std::size_t size) {
  Writer header{buffer_.subspan(sealed_)};
  header.u8(static_cast<std::uint8_t>(type));
  header.u16(legacy_version);
  header.u16(static_cast<std::uint16_t>(size));
}

std::size_t RecordWriter::append(ContentType type, Bytes content) {
  const std::size_t count = std::min(content.size(), room() - open_size_);
  if (count == 0) return 0;
  if (change_cipher_spec_due_) {
    write_header(ContentType::change_cipher_spec, 1);
    buffer_[sealed_ + record_header_size] = 1;
    sealed_ += change_cipher_spec_size;
    change_cipher_spec_due_ = false;
  }
  open_type_ = type;
  open_size_ += count;
  copy_bytes(content.first(count), open_content().last(count));
  return count;
}

Status RecordWriter::flush() {
  if (open_size_ == 0) return Status::ok;
  const std::size_t size = open_size_ + trailer_size();
  const MutableBytes record = buffer_.subspan(sealed_, record_header_size + size);
  write_header(cipher_.is_set() ? ContentType::application_data : open_type_, size);
  if (cipher_.is_set()) {
    const MutableBytes body = record.subspan(record_header_size);
    body[open_size_] = static_cast<std::uint8_t>(open_type_);
    FERRULE_TRY(cipher_.seal(record.first(record_header_size), body));
  }
  sealed_ += record.size();
  open_size_ = 0;
  return Status::ok;
}

void RecordWriter::abandon() {
  if (open_size_ != 0) wipe(open_content());
  open_size_ = 0;
  sent(0);
}

}  // namespace ferrule::tls::detail
