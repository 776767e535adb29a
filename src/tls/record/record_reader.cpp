#include "tls/record/record_reader.hpp"

#include <algorithm>

#include "base/reader.hpp"

namespace ferrule::tls::detail {

MutableBytes RecordReader::incoming() const { return buffer_.first(wanted_).subspan(filled_); }

void RecordReader::received(std::size_t count) { filled_ += std::min(count, wanted_ - filled_); }

void RecordReader::restart() {
  state_ = State::header;
  filled_ = 0;
  wanted_ = record_header_size;
}

Result<Record> RecordReader::next(Findings& findings) {
  if (state_ == State::given) restart();
  if (state_ == State::header && filled_ == wanted_) FERRULE_TRY(check_header(findings));
  if (filled_ != wanted_) return Status::pending;

  state_ = State::given;
  const Result<Record> record = open(findings);
  const std::size_t size = wanted_ - record_header_size;
  if (record.status() == Status::record_damaged && size != 0 && size <= early_data_left_) {
    early_data_left_ = static_cast<std::uint16_t>(early_data_left_ - size);
    restart();
    return Status::pending;
  }
  return record;
}

Status RecordReader::check_header(Findings& findings) {
  Reader header{buffer_.first(record_header_size)};
  const auto type = ContentType{header.u8()};
  header.u16();  // The version is ignored (5.1).
  const std::size_t size = header.u16();

  if (type < ContentType::change_cipher_spec || type > ContentType::application_data) {
    return findings.met(has_seen_header_ ? Status::unexpected_record : Status::not_tls, buffer_[0]);
  }
  has_seen_header_ = true;
  const std::size_t limit =
      type == ContentType::application_data ? max_protected_size : max_fragment_size;
  if (size > limit) return findings.mismatch(Status::record_too_long, limit, size);
  if (record_header_size + size > buffer_.size()) {
    return findings.mismatch(Status::receive_buffer_too_small, record_header_size + size,
                             buffer_.size());
  }
  state_ = State::body;
  wanted_ += size;
  return Status::ok;
}

Result<Record> RecordReader::open(Findings& findings) {
  const auto outer_type = ContentType{buffer_[0]};
  const MutableBytes body = buffer_.first(wanted_).subspan(record_header_size);
  if (outer_type != ContentType::application_data) return Record{outer_type, false, body};
  if (!cipher_.is_set()) {
    if (early_data_left_ != 0) return Status::record_damaged;
    return findings.met(Status::unexpected_record, buffer_[0]);
  }

  FERRULE_TRY(cipher_.open(buffer_.first(record_header_size), body));
  peer_has_keys_ = true;
  early_data_left_ = 0;

  // TLSInnerPlaintext (5.2): the content, its type, then zeros. The time taken shows the content's
  // length, as does all that is done with it afterwards (E.3).
  std::size_t size = body.size() - cipher_.tag_size();
  if (size > max_fragment_size + 1) {
    return findings.mismatch(Status::record_too_long, max_fragment_size + 1, size);
  }
  while (size != 0 && body[size - 1] == 0) --size;
  if (size == 0) return findings.met(Status::unexpected_record, 0);
  return Record{ContentType{body[size - 1]}, true, body.first(size - 1)};
}

}  // namespace ferrule::tls::detail
