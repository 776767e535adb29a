#include "tls/handshake/transcript.hpp"

#include <algorithm>

namespace ferrule::tls::detail {
namespace {

// SHA-384 does this much in a step of the budget.
constexpr std::size_t slice_size = 1280;
constexpr std::size_t short_size = 64;

}  // namespace

void Transcript::start(const HashAlgorithm& algorithm) {
  hash_.emplace(algorithm, channel_.route);
  hello_added_ = 0;
}

void Transcript::hold_hello(Bytes body, std::uint16_t number) {
  hello_ = body;
  hello_number_ = number;
  hello_added_ = 0;
}

void Transcript::add_hello(std::size_t end) {
  if (hello_added_ == 0) {
    add_header(header_of(MessageType::client_hello, hello_.size()), hello_number_);
  }
  add(hello_.first(end).subspan(hello_added_));
  hello_added_ = end;
}

void Transcript::hash_waiting(std::size_t count) {
  if (count == 0) return;
  hash_->update(waiting_.first(count));
  waiting_ = waiting_.subspan(count);
  const std::size_t cycles_per_byte = algorithm().digest_size > 32 ? 72 : 30;
  channel_.budget.spend(static_cast<std::uint32_t>(count * cycles_per_byte));
}

void Transcript::add(Bytes bytes) {
  if (!has_started()) return;
  hash_waiting(waiting_.size());
  waiting_ = bytes;
  if (bytes.size() <= short_size) hash_waiting(bytes.size());
}

void Transcript::add_header(Bytes header, std::uint16_t number) {
  add(header);
  if (channel_.version != Version::dtls12) return;
  const std::array<std::uint8_t, 5> number_and_offset{static_cast<std::uint8_t>(number >> 8),
                                                      static_cast<std::uint8_t>(number)};
  add(number_and_offset);
  add(header.subspan(1));
}

Status Transcript::catch_up() {
  while (!waiting_.empty()) {
    FERRULE_TRY(channel_.check_budget());
    hash_waiting(channel_.budget.is_limited() ? std::min(waiting_.size(), slice_size)
                                              : waiting_.size());
  }
  return Status::ok;
}

Result<Bytes> Transcript::current(TranscriptHash& hash) {
  hash_waiting(waiting_.size());
  FERRULE_TRY(Hash{*hash_}.finish(hash));
  return Bytes{hash}.first(algorithm().digest_size);
}

Status Transcript::fold() {
  TranscriptHash storage{};
  const Result<Bytes> hash = current(storage);
  hash_->reset();
  add_folded(hash.value());
  return hash.status();
}

void Transcript::add_folded(Bytes hash) {
  add(header_of(MessageType::message_hash, hash.size()));
  add(hash);
}

}  // namespace ferrule::tls::detail
