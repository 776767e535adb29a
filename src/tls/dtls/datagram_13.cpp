// What DTLS 1.3 adds to the channel: the unified header (RFC 9147, section 4), two epochs at a
// time, and ACKs (section 7).
#include <algorithm>

#include "base/constant_time.hpp"
#include "ferrule/tls/client_code.hpp"
#include "tls/dtls/acknowledgements.hpp"
#include "tls/dtls/datagram_channel.hpp"
#include "tls/dtls/id_updates.hpp"

namespace ferrule::tls::detail {
namespace {

constexpr std::size_t unified_header_size = 5;  // With a 16-bit sequence number, and a length.

// Epoch 1 is kept for early data (6.1).
void skip_early_epoch(std::uint16_t& epoch) { epoch = std::max<std::uint16_t>(epoch, 1); }

class State13 final : public Datagram13 {
 public:
  explicit State13(DatagramChannel& channel) : channel_{channel} {}

  static Status start(Channel& base) {
    static_assert(sizeof(State13) + alignof(State13) - 1 <= dtls13_state_size);
    auto& channel = static_cast<DatagramChannel&>(base);
    const Result<MutableBytes> memory =
        channel.retransmitter.flight.lend_end(dtls13_state_size, channel.findings);
    FERRULE_TRY(memory.status());
    void* place = memory->data();
    std::size_t room = memory->size();
    auto* const state =
        new (std::align(alignof(State13), sizeof(State13), place, room)) State13{channel};
    channel.state_13 = state;
    channel.writer.earlier = &state->earlier_write_;
    return Status::ok;
  }

  static RecordLayout layout(const DatagramChannel& channel, const Aead& aead) {
    return {static_cast<std::uint16_t>(unified_header_size + channel.ids->peer().size()),
            static_cast<std::uint16_t>(1 + aead.tag_size)};
  }

  static Status seal(DatagramChannel& channel, const WriteEpoch& epoch, ContentType type,
                     std::size_t size) {
    const Aead& aead = *epoch.keys.aead;
    const Bytes id = channel.ids->peer();
    const std::size_t body_size = std::max(size + 1 + aead.tag_size, Aead::sample_size);
    Writer record{channel.writer.unused()};
    record.u8(static_cast<std::uint8_t>(unified::fixed_bits | unified::long_sequence |
                                        unified::has_length | (id.empty() ? 0 : unified::has_id) |
                                        (epoch.number & unified::epoch_mask)));
    record.bytes(id);
    record.u16(static_cast<std::uint16_t>(epoch.next));
    record.u16(static_cast<std::uint16_t>(body_size));
    const MutableBytes header = record.written(), body = record.reserve(body_size);
    std::fill(body.begin() + static_cast<std::ptrdiff_t>(size), body.end(), 0);
    body[size] = static_cast<std::uint8_t>(type);

    FERRULE_TRY(channel.cipher().seal({epoch.next, header, body}, channel.budget));
    const State13& state = static_cast<State13&>(*channel.v13());
    FERRULE_TRY(state.mask(aead, state.write_masks_[epoch.number & 1U], body,
                           header.subspan(1 + id.size(), 2)));
    channel.writer.add(record.size());
    return Status::ok;
  }

  // 4.2.3. The header is unmasked in place, once, as the associated data has it.
  Status open_unified(Reader& datagram) override {
    DatagramReader& reader = channel_.reader;
    Framed framed;
    if (!framed.read_unified(datagram, channel_.ids->own().size())) return Status::record_damaged;
    const auto has_bits = [&](const ReadEpoch& epoch) {
      return ((epoch.number ^ framed.first) & unified::epoch_mask) == 0;
    };
    ReadEpoch& epoch = has_bits(reader.present) ? reader.present : earlier_read_;
    if (epoch.keys.aead == nullptr || !has_bits(epoch) || framed.body.size() < Aead::sample_size ||
        !same_bytes(framed.id, channel_.ids->own())) {
      return Status::record_damaged;
    }

    const MutableBytes low = reader.writable(framed.masked_sequence);
    if (!channel_.cipher().is_opening()) {
      FERRULE_TRY(mask(*epoch.keys.aead, read_masks_[epoch.number & 1U], framed.body, low));
      ct::declassify(low);  // Whoever counts the records knows it.
    }
    const std::uint64_t sequence = epoch.window.complete(Reader{low}.number(low.size()),
                                                         8 * static_cast<unsigned>(low.size()));
    reader.record.number = record_number(epoch.number, sequence);
    Protected sealed{sequence, framed.header, reader.writable(framed.body)};
    FERRULE_TRY(reader.decrypt(epoch, sealed));
    unwrap_inner_plaintext(reader.record);
    if (!framed.id.empty()) channel_.follow_peer();
    return Status::ok;
  }

  Status on_record(const DatagramRecord& record) override {
    has_kept_all_ = true;
    if (epoch_of(record.number) >= first_data_epoch_13) {
      channel_.has_data_keys_proven = true;
    } else if (record.type == ContentType::application_data) {
      return channel_.findings.met(Status::unexpected_record,
                                   static_cast<std::uint8_t>(record.type));
    }
    return record.type == ContentType::ack ? on_ack(record.fragment) : Status::ok;
  }

  void on_fragment(Reassembly::Fate fate, bool ends_record) override {
    const RecordNumber number = channel_.reader.record.number;
    if (epoch_of(number) == 0) return;
    if (fate == Reassembly::Fate::dropped) has_kept_all_ = false;
    // 7.2: an answer shows that the whole flight arrived.
    if (fate == Reassembly::Fate::taken && !channel_.is_established()) {
      channel_.retransmitter.drop_flight();
    }
    if (!ends_record || !has_kept_all_) return;

    // 7.1: within the handshake, the rest of the flight gets a moment to arrive.
    unacknowledged_.add(number);
    if (channel_.is_established() || unacknowledged_.is_full()) {
      ack_deadline_ = channel_.now;
    } else if (!ack_deadline_) {
      ack_deadline_ = channel_.now + channel_.settings->first_timeout / 4;
    }
  }

  Status receive_other_message() override {
    const MessageType type = channel_.messages.type();
    const bool is_about_ids =
        type == MessageType::new_connection_id || type == MessageType::request_connection_id;
    return is_about_ids ? id_updates_.receive(channel_, type) : channel_.unexpected_message();
  }

  bool is_ack_full() const override { return unacknowledged_.is_full(); }

  // Within the handshake, an answer does the work of an ACK.
  void on_new_flight() override {
    if (channel_.writer.present.number >= first_data_epoch_13) return;
    unacknowledged_.clear();
    ack_deadline_.reset();
  }

  void on_handshake_end() override {
    if (!unacknowledged_.empty()) ack_deadline_ = channel_.now;
  }

  const Milliseconds* sooner(const Milliseconds* deadline) const override {
    if (!ack_deadline_) return deadline;
    return deadline != nullptr && has_come(*deadline, *ack_deadline_) ? deadline : &*ack_deadline_;
  }

  Status send_ack() override {
    if (!ack_deadline_ || !has_come(*ack_deadline_, channel_.now)) return Status::ok;
    DatagramWriter& writer = channel_.writer;
    const std::size_t size = unacknowledged_.write_ack(channel_.place_for_record());
    if (unacknowledged_.empty()) ack_deadline_.reset();
    return writer.seal(writer.present.number, ContentType::ack, size);
  }

  void abandon_ack() override { ack_deadline_.reset(); }

  std::size_t begin_transmission() override {
    sent_.begin_transmission();
    return sent_.first_missing(0);
  }

  // A record holds fragments of several messages, so that few need acknowledging.
  Status send_fragments(std::size_t& position, const MutableBytes& room) override {
    const Flight& flight = channel_.retransmitter.flight;
    const std::size_t start = position;
    const std::uint16_t epoch = flight.epoch_at(start);
    std::size_t size = 0;
    do {
      size += flight.write_fragment(position, room.subspan(size));
    } while (position < flight.size() && flight.epoch_at(position) == epoch &&
             room.size() - size >= least_fragment_room);
    if (epoch != 0) sent_.add(channel_.writer.state_of(epoch).next_record(), start, position);
    position = sent_.first_missing(position);
    return channel_.writer.seal(epoch, ContentType::handshake, size);
  }

  void forget_flight() override { sent_.clear(); }

  // The epoch before stays readable.
  Status read_with(const TrafficKeys& keys) override {
    ReadEpoch& present = channel_.reader.present;
    if (present.number == UINT16_MAX) return Status::sequence_exhausted;
    in_own_frame([&] { earlier_read_ = present; });
    skip_early_epoch(present.number);
    in_own_frame([&] { channel_.reader.use(keys); });
    if (keys.aead->has_short_tag()) present.forgeries_left = channel_.settings->ccm8_forgery_limit;
    read_masks_[present.number & 1U] = keys.mask_key;
    return Status::ok;
  }

  Status write_with(const TrafficKeys& keys) override {
    WriteEpoch& present = channel_.writer.present;
    if (present.number == UINT16_MAX) return Status::sequence_exhausted;
    in_own_frame([&] { earlier_write_ = present; });
    skip_early_epoch(present.number);
    in_own_frame([&] { channel_.writer.use(keys); });
    write_masks_[present.number & 1U] = keys.mask_key;
    return Status::ok;
  }

  void forget_read_keys() override {
    wipe(&earlier_read_.keys, sizeof earlier_read_.keys);
    wipe(&read_masks_, sizeof read_masks_);
  }

  void forget_write_keys() override {
    wipe(&earlier_write_.keys, sizeof earlier_write_.keys);
    wipe(&write_masks_, sizeof write_masks_);
  }

 private:
  // A copy in line leaves words of a key in registers, which the next call saves on the stack.
  template <class Copy>
  [[gnu::noinline]] static void in_own_frame(const Copy& copy) {
    copy();
  }

  Status mask(const Aead& aead, const MaskKey& key, Bytes body, MutableBytes number) const {
    return aead.mask(Bytes{key}.first(aead.key_size), channel_.route, body.first(Aead::sample_size),
                     number);
  }

  Status on_ack(Bytes message) {
    ct::declassify(message);  // What is sent again shows it.
    Retransmitter& retransmitter = channel_.retransmitter;
    const Flight& flight = retransmitter.flight;
    if (retransmitter.is_building() || flight.empty()) return Status::ok;
    // Whoever can send a protected ACK has had the part in the clear.
    const Result<bool> is_news = sent_.read_ack(message, flight.clear_size());
    FERRULE_TRY(is_news.status());
    if (is_news.value()) retransmitter.on_progress();
    if (sent_.first_missing(0) == flight.size()) {
      retransmitter.drop_flight();
    } else if (is_news.value()) {
      retransmitter.on_repeat();
    }
    return Status::ok;
  }

  DatagramChannel& channel_;
  bool has_kept_all_ = false;  // Of the present record's fragments.
  IdUpdates id_updates_;
  std::optional<Milliseconds> ack_deadline_;
  ReceivedRecords unacknowledged_;
  SentRecords sent_;
  ReadEpoch earlier_read_{};
  WriteEpoch earlier_write_{};
  std::array<MaskKey, 2> read_masks_{}, write_masks_{};  // By the lowest bit of the epoch.
};

constexpr DatagramCode datagram_code_13{
    {&State13::start}, nullptr, &State13::layout, &State13::seal};

}  // namespace

const RecordCode& dtls13_records() { return datagram_code_13; }

}  // namespace ferrule::tls::detail
