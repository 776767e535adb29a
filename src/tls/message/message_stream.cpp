#include "tls/message/message_stream.hpp"

#include <algorithm>

#include "base/memory.hpp"

namespace ferrule::tls::detail {

void MessageStream::feed(Bytes fragment) {
  fragment_ = Reader{fragment};
  starved_ = false;
}

Status MessageStream::starve() {
  starved_ = true;
  return Status::pending;
}

Result<Bytes> MessageStream::gather(std::size_t size, MutableBytes spill) {
  const std::size_t available = fragment_.unread().size();
  if (gathered_ == 0 && size <= available) return fragment_.take(size);
  if (available == 0) return starve();
  if (size > spill.size()) return Status::scratch_too_small;

  const MutableBytes whole = spill.last(size);
  const Bytes part = fragment_.take(std::min(available, size - gathered_));
  copy_bytes(part, whole.subspan(gathered_));
  gathered_ += part.size();
  if (gathered_ < size) return starve();
  gathered_ = 0;
  return Bytes{whole};
}

Result<MessageType> MessageStream::begin() {
  while (!in_message_) {
    const Result<Bytes> header = gather(header_.size(), header_);
    FERRULE_TRY(header.status());
    copy_bytes(header.value(), header_);
    remaining_ = Reader{header->subspan(1)}.u24();
    in_message_ = requests_to_ignore_ == 0 || header_ != header_of(MessageType::hello_request, 0);
    if (!in_message_) --requests_to_ignore_;
  }
  return MessageType{header_[0]};
}

Result<Bytes> MessageStream::take(std::size_t size, MutableBytes spill) {
  if (size > remaining_) return Status::message_malformed;
  const Result<Bytes> piece = gather(size, spill);
  if (piece) remaining_ -= size;
  return piece;
}

Result<Bytes> MessageStream::take_some(std::size_t most) {
  if (most > remaining_) return Status::message_malformed;
  if (fragment_.empty()) return starve();
  return take(std::min(most, fragment_.unread().size()), {});
}

Status MessageStream::end() {
  if (remaining_ != 0) return Status::message_malformed;
  in_message_ = false;
  return Status::ok;
}

Status MessageStream::skip() {
  while (remaining_ != 0) FERRULE_TRY(take_some(remaining_).status());
  return end();
}

Status MessageStream::end_with_record() {
  FERRULE_TRY(end());
  return fragment_.empty() ? Status::ok : Status::message_spans_key_change;
}

}  // namespace ferrule::tls::detail
