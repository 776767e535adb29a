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

Status RecordWriter::use(const TrafficKeys& keys, Version version, Route route) {
  is_12_ = is_12(version);
  number_ = 0;
  return cipher_.set(keys, route);
}

std::size_t RecordWriter::lead_size() const {
  return record_header_size + (cipher_.is_set() && is_12_ ? cipher_.aead().explicit_nonce_size : 0);
}

std::size_t RecordWriter::trailer_size() const {
  return cipher_.is_set() ? cipher_.aead().tag_size + (is_12_ ? 0U : 1U) : 0;
}

std::size_t RecordWriter::capacity(const WorkBudget& budget) const {
  const std::size_t taken = sealed_ + (change_cipher_spec_due_ ? change_cipher_spec_size : 0) +
                            lead_size() + trailer_size();
  const std::size_t room = taken < buffer_.size() ? buffer_.size() - taken : 0;
  return cipher_.is_set() ? std::min(room, affordable_size(cipher_.aead(), budget)) : room;
}

MutableBytes RecordWriter::open_content() const {
  return buffer_.subspan(sealed_ + lead_size(), open_size_);
}

void RecordWriter::write_header(ContentType type, std::size_t size) {
  Writer header{buffer_.subspan(sealed_)};
  header.u8(static_cast<std::uint8_t>(type));
  header.u16(code_of(Version::tls12));
  header.u16(static_cast<std::uint16_t>(size));
}

void RecordWriter::append(ContentType type, Bytes content) {
  if (change_cipher_spec_due_) {
    write_header(ContentType::change_cipher_spec, 1);
    buffer_[sealed_ + record_header_size] = 1;
    sealed_ += change_cipher_spec_size;
    change_cipher_spec_due_ = false;
  }
  open_type_ = type;
  open_size_ += content.size();
  copy_bytes(content, open_content().last(content.size()));
}

Status RecordWriter::seal(MutableBytes record, WorkBudget& budget) {
  if (is_exhausted(cipher_.aead(), number_)) return Status::sequence_exhausted;
  const MutableBytes body = record.subspan(lead_size());
  if (!is_12_) {
    body[open_size_] = static_cast<std::uint8_t>(open_type_);
    return cipher_.seal(number_++, record.first(record_header_size), body, budget);
  }
  if (cipher_.aead().explicit_nonce_size != 0) store_be64(&record[record_header_size], number_);
  const auto data = associated_data_12(number_, open_type_, code_of(Version::tls12), open_size_);
  return cipher_.seal(number_++, data, body, budget);
}

Status RecordWriter::flush(WorkBudget& budget) {
  if (open_size_ == 0) return Status::ok;
  const MutableBytes record = buffer_.subspan(sealed_, lead_size() + open_size_ + trailer_size());
  const bool hides_type = cipher_.is_set() && !is_12_;
  write_header(hides_type ? ContentType::application_data : open_type_,
               record.size() - record_header_size);
  if (cipher_.is_set()) FERRULE_TRY(seal(record, budget));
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
