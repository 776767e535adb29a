#include "tls/dtls/reassembly.hpp"

#include <cstring>
#include <utility>

#include "base/memory.hpp"

namespace ferrule::tls::detail {
namespace {

// No flight has more messages than this.
constexpr unsigned max_messages_ahead = 8;

// Comes before each kept fragment. All are read again for each that arrives, so they are stored in
// a form that needs no parsing.
struct KeptHeader {
  std::uint32_t type_and_message_size, offset;
  std::uint16_t message_number, size;
};

void write_kept(const Fragment& fragment, MutableBytes room) {
  const KeptHeader header{header_word_of(fragment.type, fragment.message_size), fragment.offset,
                          fragment.message_number,
                          static_cast<std::uint16_t>(fragment.bytes.size())};
  std::memcpy(room.data(), &header, sizeof header);
  copy_bytes(fragment.bytes, room.subspan(sizeof header));
}

[[gnu::always_inline]] inline Fragment next_kept(Bytes& kept) {
  KeptHeader header{};
  std::memcpy(&header, kept.data(), sizeof header);
  Fragment fragment;
  fragment.type = static_cast<MessageType>(header.type_and_message_size >> 24);
  fragment.message_size = header.type_and_message_size & 0xffffff;
  fragment.message_number = header.message_number;
  fragment.offset = header.offset;
  fragment.bytes = kept.subspan(sizeof header, header.size);
  kept = kept.subspan(sizeof header + header.size);
  return fragment;
}

}  // namespace

bool Reassembly::is_old(const Fragment& fragment) const {
  if (fragment.message_number != next_number_) return fragment.message_number < next_number_;
  return has_begun_ && fragment.end() <= given_;
}

// False unless it has the very next bytes.
bool Reassembly::take(const Fragment& fragment) {
  if (fragment.message_number != next_number_ || fragment.offset > given_) return false;
  const std::uint32_t header = header_word_of(fragment.type, fragment.message_size);
  if (has_begun_ && header != load_be32(header_.data())) return false;

  store_be32(header_.data(), header);
  is_header_due_ = !has_begun_;
  body_due_ = fragment.bytes.subspan(given_ - fragment.offset);
  has_begun_ = fragment.end() != fragment.message_size;
  given_ = has_begun_ ? static_cast<std::uint32_t>(fragment.end()) : 0;
  if (!has_begun_) ++next_number_;
  if (may_use(feature::reordering)) has_moved_on_ = true;
  return true;
}

Reassembly::Fate Reassembly::add(const Fragment& fragment, bool is_of_present_epoch) {
  if (is_old(fragment)) return Fate::repeated;
  if (!is_of_present_epoch) return Fate::dropped;
  if (take(fragment)) return Fate::taken;
  return may_use(feature::reordering) && keep_ != nullptr ? keep_(*this, fragment) : Fate::dropped;
}

bool Reassembly::feed(MessageStream& messages) {
  if (may_use(feature::reordering) && !is_header_due_ && body_due_.empty() && recall_ != nullptr)
    recall_(*this);
  const Bytes next = std::exchange(is_header_due_, false) ? header_ : std::exchange(body_due_, {});
  if (next.empty()) return false;
  messages.feed(next);
  return true;
}

void Reassembly::keep_early_fragments() {
  keep_ = &keep;
  recall_ = &recall;
}

Reassembly::Fate Reassembly::keep(Reassembly& self, const Fragment& fragment) {
  const bool is_early =
      fragment.message_number != self.next_number_ || fragment.offset > self.given_;
  if (!is_early || fragment.message_number >= self.next_number_ + max_messages_ahead) {
    return Fate::dropped;
  }
  std::size_t count = 0;
  bool is_repeat = false;
  for (Bytes kept = self.memory_.first(std::exchange(self.used_, 0)); !kept.empty();) {
    const Bytes start = kept;
    const Fragment other = next_kept(kept);
    if (self.is_old(other)) continue;  // It has been used, so the rest close up.
    const Bytes whole = start.first(start.size() - kept.size());
    const MutableBytes place = self.memory_.subspan(self.used_);
    if (place.data() != whole.data()) copy_bytes(whole, place);
    self.used_ += whole.size();
    ++count;
    is_repeat = is_repeat || (other.message_number == fragment.message_number &&
                              other.offset <= fragment.offset && other.end() >= fragment.end());
  }
  if (is_repeat) return Fate::repeated;
  const MutableBytes room = self.memory_.subspan(self.used_);
  const std::size_t size = sizeof(KeptHeader) + fragment.bytes.size();
  if (count == max_early_fragments || size > room.size()) return Fate::dropped;
  write_kept(fragment, room);
  self.used_ += size;
  return Fate::taken;
}

// Takes a kept fragment that has the next bytes, if there is one.
void Reassembly::recall(Reassembly& self) {
  if (std::exchange(self.stale_, false)) self.used_ = 0;
  if (!std::exchange(self.has_moved_on_, false)) return;
  bool is_any_needed = false;
  for (Bytes kept = self.memory_.first(self.used_); !kept.empty();) {
    const Fragment fragment = next_kept(kept);
    if (self.is_old(fragment)) continue;
    if (self.take(fragment)) return;
    is_any_needed = true;
  }
  if (!is_any_needed) self.used_ = 0;
}

}  // namespace ferrule::tls::detail
