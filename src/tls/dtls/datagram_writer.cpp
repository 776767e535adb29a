#include "tls/dtls/datagram_writer.hpp"

#include <algorithm>

#include "tls/dtls/datagram_code.hpp"

namespace ferrule::tls::detail {
namespace {

constexpr std::size_t unified_header_size = 5;  // With a 16-bit sequence number, and a length.

}  // namespace

Status DatagramWriter::use(const TrafficKeys& keys) {
  if (epoch_ == UINT16_MAX) return Status::sequence_exhausted;
  epoch_ = epoch_after(epoch_, channel_.version);
  epochs_[epoch_ & 1U] = {keys, 0};
  return Status::ok;
}

void DatagramWriter::forget_keys() {
  epochs_ = {};
  cipher_.clear();
  loaded_epoch_ = 0;
}

bool DatagramWriter::is_key_worn() const {
  const Epoch& epoch = epochs_[epoch_ & 1U];
  return epoch.keys.aead != nullptr && is_worn(*epoch.keys.aead, epoch.next);
}

DatagramWriter::Layout DatagramWriter::layout(std::uint16_t epoch) const {
  if (epoch == 0) return {full_header_size, 0};
  const Aead& aead = *epochs_[epoch & 1U].keys.aead;
  const std::size_t id_size = channel_.ids->peer().size();
  if (is_13(channel_.version)) return {unified_header_size + id_size, 1U + aead.tag_size};
  return {full_header_size + id_size + aead.explicit_nonce_size,
          (id_size != 0 ? 1U : 0U) + aead.tag_size};
}

MutableBytes DatagramWriter::room(std::uint16_t epoch, std::size_t mtu) const {
  const Aead* const aead = epochs_[epoch & 1U].keys.aead;
  if (epoch != 0 && aead == nullptr) return {};
  const auto [lead, trailer] = layout(epoch);
  // So that there is always room to pad a short record to the size of the mask's sample.
  const std::size_t end = std::min(mtu, buffer_.size());
  if (size_ + lead + trailer + Aead::sample_size > end) return {};
  std::size_t size = std::min<std::size_t>(end - size_ - lead - trailer, channel_.send_limit);
  if (epoch != 0) size = std::min(size, affordable_size(*aead, channel_.budget));
  return buffer_.subspan(size_ + lead, size);
}

Result<RecordNumber> DatagramWriter::seal(std::uint16_t epoch, ContentType type, std::size_t size) {
  if (epoch == 0) {
    const RecordNumber number = sequence_of(next_clear_++);
    Writer header{buffer_.subspan(size_)};
    write_full_header(header, type, code_of(Version::dtls12), number, {}, size);
    size_ += full_header_size + size;
    return number;
  }
  Epoch& state = epochs_[epoch & 1U];
  if (is_exhausted(*state.keys.aead, state.next)) return Status::sequence_exhausted;
  if (loaded_epoch_ != epoch) {
    FERRULE_TRY(cipher_.set(state.keys, channel_.route));
    loaded_epoch_ = epoch;
  }
  const RecordNumber number = record_number(epoch, state.next++);
  FERRULE_TRY((this->*channel_.datagram_code->seal)(state.keys, number, type, size));
  return number;
}

Status DatagramWriter::seal_12(const TrafficKeys& keys, RecordNumber number, ContentType type,
                               std::size_t size) {
  const Aead& aead = *keys.aead;
  constexpr std::uint16_t version = code_of(Version::dtls12);
  const Bytes id = channel_.ids->peer();
  const auto [lead, trailer] = layout(epoch_of(number));
  const MutableBytes body = buffer_.subspan(size_ + lead, size + trailer);
  if (!id.empty()) body[size] = static_cast<std::uint8_t>(type);
  const ContentType outer_type = id.empty() ? type : ContentType::with_connection_id;

  Writer header{buffer_.subspan(size_)};
  write_full_header(header, outer_type, version, number, id,
                    aead.explicit_nonce_size + body.size());
  if (aead.explicit_nonce_size != 0) header.u64(number);
  const DatagramAssociatedData data{outer_type, version, number, id, body.size() - aead.tag_size};
  FERRULE_TRY(cipher_.seal(number, data.bytes(), body, channel_.budget));
  size_ += lead + body.size();
  return Status::ok;
}

Status DatagramWriter::seal_13(const TrafficKeys& keys, RecordNumber number, ContentType type,
                               std::size_t size) {
  const Bytes id = channel_.ids->peer();
  const auto [lead, trailer] = layout(epoch_of(number));
  const MutableBytes body =
      buffer_.subspan(size_ + lead, std::max(size + trailer, Aead::sample_size));
  std::fill(body.begin() + static_cast<std::ptrdiff_t>(size), body.end(), 0);
  body[size] = static_cast<std::uint8_t>(type);

  Writer header{buffer_.subspan(size_)};
  header.u8(static_cast<std::uint8_t>(unified::fixed_bits | unified::long_sequence |
                                      unified::has_length | (id.empty() ? 0 : unified::has_id) |
                                      (epoch_of(number) & unified::epoch_mask)));
  header.bytes(id);
  header.u16(static_cast<std::uint16_t>(number));
  header.u16(static_cast<std::uint16_t>(body.size()));
  FERRULE_TRY(cipher_.seal(sequence_of(number), header.written(), body, channel_.budget));
  FERRULE_TRY(keys.aead->mask(keys.mask_key.first(keys.aead->key_size), channel_.route,
                              body.first(Aead::sample_size),
                              header.written().subspan(1 + id.size(), 2)));
  size_ += lead + body.size();
  return Status::ok;
}

}  // namespace ferrule::tls::detail
