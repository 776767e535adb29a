#include "tls/dtls/datagram_reader.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "tls/dtls/datagram_code.hpp"

namespace ferrule::tls::detail {

void DatagramReader::received(std::size_t count) {
  if (rest_.empty()) rest_ = buffer_.first(std::min(count, buffer_.size()));
}

Status DatagramReader::use(const TrafficKeys& keys, std::uint32_t forgery_limit) {
  if (epoch_ == UINT16_MAX) return Status::sequence_exhausted;
  epoch_ = epoch_after(epoch_, channel_.version);
  epochs_[epoch_ & 1U] = {keys, {}, forgery_limit, epoch_};
  return Status::ok;
}

void DatagramReader::forget_keys() {
  epochs_ = {};
  cipher_.clear();
  loaded_epoch_ = 0;
  rest_ = {};
}

MutableBytes DatagramReader::writable(Bytes part) const {
  return buffer_.subspan(static_cast<std::size_t>(part.data() - buffer_.data()), part.size());
}

Result<DatagramRecord> DatagramReader::next() {
  while (has_more() && !channel_.budget.is_spent()) {
    Reader datagram{rest_};
    const Result<Framed> framed = Framed::parse(datagram, channel_.ids->own().size());
    const Result<DatagramRecord> record = framed ? open(framed.value()) : Status::record_damaged;
    if (record.status() == Status::pending) break;
    rest_ = datagram.unread();
    if (record.status() != Status::record_damaged) return record;
  }
  return Status::pending;
}

Result<DatagramRecord> DatagramReader::open(const Framed& framed) {
  const bool is_unified = framed.is_unified();
  if (!is_unified && epoch_of(framed.number) == 0) {
    return DatagramRecord{{framed.type(), false, framed.body}, framed.number};
  }
  const unsigned bits = is_unified ? framed.first & unified::epoch_mask : epoch_of(framed.number);
  Epoch& epoch = epochs_[bits & 1];
  const bool is_known = epoch.keys.aead != nullptr && is_unified == is_13(channel_.version) &&
                        bits == (is_unified ? epoch.number & unified::epoch_mask : epoch.number);
  if (!is_known || !same_bytes(framed.id, channel_.ids->own())) return Status::record_damaged;

  const Result<DatagramRecord> opened = (this->*channel_.datagram_code->open)(framed, epoch);
  FERRULE_TRY(opened.status());
  DatagramRecord record = opened.value();
  record.may_move_peer = !framed.id.empty() && record.number > newest_;
  newest_ = std::max(newest_, record.number);
  return record;
}

// RFC 6347, 4.1.2.4, and RFC 9146, section 4.
Result<DatagramRecord> DatagramReader::open_12(const Framed& framed, Epoch& epoch) {
  const Aead& aead = *epoch.keys.aead;
  if (framed.body.size() < aead.explicit_nonce_size + aead.tag_size) return Status::record_damaged;
  Reader body{framed.body};
  const std::uint64_t nonce = aead.explicit_nonce_size != 0 ? body.u64() : framed.number;
  const DatagramAssociatedData data{framed.type(), framed.version, framed.number, framed.id,
                                    body.unread().size() - aead.tag_size};
  const Result<Bytes> text = decrypt(epoch, framed.number, nonce, data.bytes(), body.unread());
  FERRULE_TRY(text.status());
  if (!framed.id.empty())
    return DatagramRecord{unwrap_inner_plaintext(text.value()), framed.number};
  return DatagramRecord{{framed.type(), true, text.value()}, framed.number};
}

// RFC 9147, 4.2.3. The header is unmasked in place, once, as the associated data has it.
Result<DatagramRecord> DatagramReader::open_13(const Framed& framed, Epoch& epoch) {
  const Aead& aead = *epoch.keys.aead;
  if (framed.body.size() < Aead::sample_size) return Status::record_damaged;
  const MutableBytes low = writable(framed.masked_sequence);
  if (!cipher_.is_opening()) {
    FERRULE_TRY(aead.mask(epoch.keys.mask_key.first(aead.key_size), channel_.route,
                          framed.body.first(Aead::sample_size), low));
  }
  const std::uint64_t sequence =
      epoch.window.complete(Reader{low}.number(low.size()), 8 * static_cast<unsigned>(low.size()));
  const RecordNumber number = record_number(epoch.number, sequence);
  const Result<Bytes> text = decrypt(epoch, number, sequence, framed.header, framed.body);
  FERRULE_TRY(text.status());
  return DatagramRecord{unwrap_inner_plaintext(text.value()), number};
}

Result<Bytes> DatagramReader::decrypt(Epoch& epoch, RecordNumber number, std::uint64_t nonce,
                                      Bytes associated_data, Bytes body) {
  if (loaded_epoch_ != epoch.number) {
    FERRULE_TRY(cipher_.set(epoch.keys, channel_.route));
    loaded_epoch_ = epoch.number;
  }
  const Status status = cipher_.open(nonce, associated_data, writable(body), channel_.budget);
  if (status == Status::record_damaged && epoch.forgeries_left-- == 0) {
    return Status::too_many_forgeries;
  }
  FERRULE_TRY(status);
  if (!epoch.window.admit(sequence_of(number))) return Status::record_damaged;
  return body.first(body.size() - epoch.keys.aead->tag_size);
}

}  // namespace ferrule::tls::detail
