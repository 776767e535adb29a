#include "tls/record/record_reader.hpp"

#include <algorithm>

#include "base/reader.hpp"

namespace ferrule::tls::detail {

MutableBytes RecordReader::incoming() const { return buffer_.first(wanted_).subspan(filled_); }

void RecordReader::received(std::size_t count) { filled_ += std::min(count, wanted_ - filled_); }

Status RecordReader::use(const TrafficKeys& keys, Version version, Route route) {
  is_12_ = is_12(version);
  number_ = 0;
  return left_over_ == 0 ? cipher_.set(keys, route) : Status::message_spans_key_change;
}

void RecordReader::restart() {
  state_ = State::header;
  filled_ = 0;
  wanted_ = record_header_size;
  if (left_over_ != 0) want_body(left_over_);
}

void RecordReader::want_body(std::size_t size) {
  const std::size_t piece = std::min(size, buffer_.size() - record_header_size);
  state_ = State::body;
  filled_ = record_header_size;
  wanted_ = record_header_size + piece;
  left_over_ = static_cast<std::uint16_t>(size - piece);
}

Result<Record> RecordReader::next(Findings& findings, WorkBudget& budget) {
  if (state_ == State::given) restart();
  if (state_ == State::header && filled_ == wanted_) FERRULE_TRY(check_header(findings));
  if (filled_ != wanted_) return Status::pending;

  const Result<Record> record = open(findings, budget);
  if (record.status() != Status::pending) state_ = State::given;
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
  const bool is_protected = is_12_ || type == ContentType::application_data;
  const std::size_t limit = is_protected ? max_protected_size : max_fragment_size;
  if (size > limit) return findings.mismatch(Status::record_too_long, limit, size);
  const bool may_come_in_pieces = type == ContentType::handshake && !has_key();
  if (record_header_size + size > buffer_.size() && !may_come_in_pieces) {
    return findings.mismatch(Status::receive_buffer_too_small, record_header_size + size,
                             buffer_.size());
  }
  want_body(size);
  return Status::ok;
}

Result<Record> RecordReader::open(Findings& findings, WorkBudget& budget) {
  const auto outer_type = ContentType{buffer_[0]};
  const MutableBytes body = buffer_.first(wanted_).subspan(record_header_size);
  if (is_12_) return open_12(outer_type, body, budget);
  if (outer_type != ContentType::application_data) return Record{outer_type, false, body};
  if (!has_key()) {
    if (early_data_left_ != 0) return Status::record_damaged;
    return findings.met(Status::unexpected_record, buffer_[0]);
  }

  FERRULE_TRY(cipher_.open(number_, buffer_.first(record_header_size), body, budget));
  ++number_;
  peer_has_keys_ = true;
  early_data_left_ = 0;
  const Bytes inner = body.first(body.size() - cipher_.aead().tag_size);
  if (inner.size() > max_fragment_size + 1) {
    return findings.mismatch(Status::record_too_long, max_fragment_size + 1, inner.size());
  }
  return unwrap_inner_plaintext(inner);
}

// RFC 5246, 6.2.3.3, and RFC 5288, section 3.
Result<Record> RecordReader::open_12(ContentType type, MutableBytes body, WorkBudget& budget) {
  const Aead& aead = cipher_.aead();
  if (body.size() < aead.explicit_nonce_size + aead.tag_size) return Status::record_damaged;
  const std::uint64_t nonce = aead.explicit_nonce_size != 0 ? Reader{body}.u64() : number_;
  const MutableBytes sealed = body.subspan(aead.explicit_nonce_size);
  const Bytes text = sealed.first(sealed.size() - aead.tag_size);
  const std::uint16_t version = Reader{buffer_.subspan(1)}.u16();

  FERRULE_TRY(
      cipher_.open(nonce, associated_data_12(number_, type, version, text.size()), sealed, budget));
  ++number_;
  peer_has_keys_ = true;
  return Record{type, true, text};
}

}  // namespace ferrule::tls::detail
