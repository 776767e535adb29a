#include "tls/message/message_stream.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "tls/record/may_use.hpp"

namespace ferrule::tls::detail {

Status MessageStream::gather(std::size_t size, const MutableBytes& spill) {
  const std::size_t available = fragment_.unread().size();
  const bool is_in_place = gathered_ == 0 && size <= available;
  if (!is_in_place && available != 0 && size > spill.size()) return Status::scratch_too_small;
  piece_ = fragment_.take(std::min(available, size - gathered_));
  if (is_in_place) return Status::ok;

  if (available != 0) copy_bytes(piece_, spill.last(size - gathered_));
  gathered_ += piece_.size();
  starved_ = gathered_ < size;
  if (starved_) return Status::pending;
  gathered_ = 0;
  piece_ = spill.last(size);
  return Status::ok;
}

Status MessageStream::begin() {
  while (!in_message_) {
    FERRULE_TRY(gather(message_header_size, small_));
    const std::uint32_t type_and_size = number();
    type_ = static_cast<MessageType>(type_and_size >> 24);
    size_ = remaining_ = type_and_size & 0xffffff;
    const bool may_ignore =
        may_use(feature::v12) && may_use(feature::streams) && requests_to_ignore_ != 0;
    in_message_ = !may_ignore || type_and_size != 0;  // A HelloRequest is all zeros.
    if (!in_message_) --requests_to_ignore_;
  }
  return Status::ok;
}

Status MessageStream::take(std::size_t size, const MutableBytes& spill) {
  if (size > remaining_) return Status::message_malformed;
  FERRULE_TRY(gather(size, spill));
  remaining_ -= size;
  return Status::ok;
}

Status MessageStream::take_some(std::size_t most) {
  if (most > remaining_) return Status::message_malformed;
  return take_small(fragment_.empty() ? 1 : std::min(most, fragment_.unread().size()));
}

Status MessageStream::end() {
  if (remaining_ != 0) return Status::message_malformed;
  in_message_ = false;
  return Status::ok;
}

Status MessageStream::skip() {
  FERRULE_TRY(check_size());
  while (remaining_ != 0) FERRULE_TRY(take_some(remaining_));
  return end();
}

Status MessageStream::end_with_record() {
  FERRULE_TRY(end());
  return fragment_.empty() ? Status::ok : Status::message_spans_key_change;
}

}  // namespace ferrule::tls::detail
