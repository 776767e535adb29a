// The channel of DTLS. It makes handshake messages reliable, and leaves application data as it is.
#pragma once

#include "base/memory.hpp"
#include "tls/dtls/datagram_code.hpp"
#include "tls/dtls/retransmitter.hpp"

namespace ferrule::tls::detail {

class DatagramChannel final : public Channel {
 public:
  void start(const DatagramBuffers& buffers, const DatagramSettings& own_settings);
  // Takes the room for that from the flight buffer.
  Status prepare_for_budget();
  void end() { forget_write_keys(); }

  // For a server, which goes on from the hello that its listener took.
  void follow_hello(std::uint16_t message_number, std::uint64_t sequence, Bytes address);
  void set_mtu(std::size_t mtu);
  void received(std::size_t count, Bytes from);
  Bytes peer_address() const { return peer_.bytes(); }

  Bytes outgoing() const override { return writer.outgoing(); }
  void sent(std::size_t count) override;
  MutableBytes incoming() const override;
  void received(std::size_t count) override;
  const Milliseconds* deadline() const override;

  Status receive_record() override;
  Status receive_other_message() override {
    return v13() != nullptr ? v13()->receive_other_message() : Status::wrong_state;
  }
  Status append_handshake(Bytes& bytes, Lasting lasting) override;
  Status flush() override;
  bool awaits_acknowledgement() const override { return !retransmitter.flight.empty(); }
  std::size_t room() const override;
  Status send_record(ContentType type, const Bytes& content) override;
  void abandon_output() override;

  Status read_with(const TrafficKeys& keys) override;
  Status write_with(const TrafficKeys& keys) override;
  std::uint32_t records_sealed() const override { return writer.present.next; }
  void forget_read_keys() override;

  // The rest is for the channel's parts, and for the code of each version.

  const DatagramCode& datagram_code() const { return static_cast<const DatagramCode&>(*code); }
  // One expanded key serves every epoch and both directions, as it is most of a connection's RAM.
  Status load(const RecordKeys& keys);
  RecordOpener& cipher() { return cipher_; }
  // For the content of a record under the present keys.
  MutableBytes place_for_record() const { return writer.room(writer.present.number, mtu_); }
  // After an authentic record with this side's connection ID (RFC 9146, section 6).
  void follow_peer();

  // Null until version 1.3 has been chosen.
  FERRULE_FOLDS Datagram13* v13() const { return may_use(feature::v13) ? state_13 : nullptr; }

  Datagram13* state_13 = nullptr;
  const DatagramSettings* settings = nullptr;
  bool has_data_keys_proven = false;  // The peer has sent under the keys for application data.
  Reassembly reassembly;
  Retransmitter retransmitter;
  DatagramReader reader;
  DatagramWriter writer;

 private:
  struct Address {
    Bytes bytes() const { return Bytes{storage}.first(size); }
    void set(Bytes address);

    std::array<std::uint8_t, max_address_size> storage;
    std::uint8_t size = 0;
  };

  void forget_write_keys() override;
  MutableBytes spare() override { return retransmitter.flight.unused(); }

  void forget(RecordKeys& keys);
  void settle_flight();
  Status on_record(const DatagramRecord& record);
  void doubt(const Bytes& alert);
  Status on_fragment();
  bool is_timer_running() const;
  Status check_timer();

  std::uint16_t mtu_ = 0;
  std::uint16_t first_unanswered_ = 0;  // The number of the peer's first message after our flight.
  bool has_seen_end_ = false;           // Of the handshake.
  bool has_authentic_record_ = false;
  std::array<std::uint8_t, 2> doubted_alert_;
  std::uint16_t timeouts_to_believe_ = 0;  // In a row. Zero unless there is such an alert.
  Reader fragments_;                       // The rest of a handshake record.
  const RecordKeys* loaded_ = nullptr;     // Those that the cipher holds.

  RecordNumber newest_ = 0;  // Of the authentic records with a connection ID.
  ConnectionIds connection_ids_;
  Address peer_, source_;
  RecordOpener cipher_;
};

}  // namespace ferrule::tls::detail
