#include "tls/dtls/reassembly.hpp"

#include <utility>

#include "base/memory.hpp"

namespace ferrule::tls::detail {
namespace {

// No flight has more messages than this.
constexpr unsigned max_messages_ahead = 8;

}  // namespace

bool Reassembly::is_old(const Fragment& fragment) const {
  if (fragment.message_number != next_number_) return fragment.message_number < next_number_;
  return has_begun_ && fragment.end() <= given_;
}

// False unless it has the very next bytes.
bool Reassembly::take(const Fragment& fragment) {
  if (fragment.message_number != next_number_ || fragment.offset > given_) return false;
  const MessageHeader header = header_of(fragment.type, fragment.message_size);
  if (has_begun_ && header != header_) return false;

  header_ = header;
  is_header_due_ = !has_begun_;
  body_due_ = fragment.bytes.subspan(given_ - fragment.offset);
  has_begun_ = fragment.end() != fragment.message_size;
  given_ = has_begun_ ? static_cast<std::uint32_t>(fragment.end()) : 0;
  if (!has_begun_) ++next_number_;
  return true;
}

Reassembly::Fate Reassembly::add(const Fragment& fragment, bool is_of_present_epoch) {
  if (is_old(fragment)) return Fate::repeated;
  if (!is_of_present_epoch) return Fate::dropped;
  return take(fragment) ? Fate::taken : keep(fragment);
}

Reassembly::Fate Reassembly::keep(const Fragment& fragment) {
  const bool is_early = fragment.message_number != next_number_ || fragment.offset > given_;
  if (!is_early || fragment.message_number >= next_number_ + max_messages_ahead) {
    return Fate::dropped;
  }
  for (Reader kept{memory_.first(used_)}; !kept.empty();) {
    const Fragment other = Fragment::parse(kept).value();
    if (other.message_number == fragment.message_number && other.offset <= fragment.offset &&
        other.end() >= fragment.end()) {
      return Fate::repeated;
    }
  }
  Writer writer{memory_.subspan(used_)};
  fragment.write_header(writer, fragment.bytes.size());
  writer.bytes(fragment.bytes);
  used_ += writer.written().size();
  return writer.status() == Status::ok ? Fate::taken : Fate::dropped;
}

void Reassembly::drop_used_fragments() {
  Reader kept{memory_.first(std::exchange(stale_, false) ? 0 : used_)};
  for (used_ = 0; !kept.empty();) {
    const Bytes start = kept.unread();
    if (is_old(Fragment::parse(kept).value())) continue;
    const Bytes whole = start.first(start.size() - kept.unread().size());
    copy_bytes(whole, memory_.subspan(used_));
    used_ += whole.size();
  }
}

Bytes Reassembly::next() {
  if (!is_header_due_ && body_due_.empty()) {
    drop_used_fragments();
    for (Reader kept{memory_.first(used_)}; !kept.empty();) {
      if (take(Fragment::parse(kept).value())) break;
    }
  }
  if (std::exchange(is_header_due_, false)) return header_;
  return std::exchange(body_due_, {});
}

}  // namespace ferrule::tls::detail
