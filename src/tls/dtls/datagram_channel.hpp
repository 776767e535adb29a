// The channel of DTLS. It makes handshake messages reliable, and leaves application data as it is.
#pragma once

#include "ferrule/tls/connection.hpp"
#include "tls/dtls/datagram_reader.hpp"
#include "tls/dtls/id_updates.hpp"
#include "tls/dtls/reassembly.hpp"
#include "tls/dtls/retransmitter.hpp"

namespace ferrule::tls::detail {

class DatagramChannel final : public Channel {
 public:
  DatagramChannel(const DatagramBuffers& buffers, const DatagramSettings& settings,
                  Route chosen_route);

  // For a server, which goes on from the hello that its listener took.
  void follow_hello(std::uint16_t message_number, std::uint64_t sequence, Bytes address);
  void set_mtu(std::size_t mtu);
  void received(std::size_t count, Bytes from);
  Bytes peer_address() const { return peer_.bytes(); }

  Bytes outgoing() const override { return writer_.outgoing(); }
  void sent(std::size_t count) override;
  MutableBytes incoming() const override;
  void received(std::size_t count) override { received(count, {}); }
  std::optional<Milliseconds> deadline() const override;

  Status receive_record() override;
  Status receive_id_update(MessageType type) override { return id_updates_.receive(*this, type); }
  Result<std::size_t> append_handshake(Bytes bytes, Lasting lasting) override;
  Status flush() override;
  bool awaits_acknowledgement() const override { return retransmitter_.has_flight(); }
  std::size_t room() const override;
  Status send_record(ContentType type, Bytes content) override;

  Status read_with(const TrafficKeys& keys) override;
  Status write_with(const TrafficKeys& keys) override { return writer_.use(keys); }
  bool is_write_key_worn() const override { return writer_.is_key_worn(); }
  void forget_read_keys() override { reader_.forget_keys(); }

 private:
  friend DatagramCode;

  struct Address {
    Bytes bytes() const { return Bytes{storage}.first(size); }
    void set(Bytes address);

    std::array<std::uint8_t, max_address_size> storage{};
    std::uint8_t size = 0;
  };

  struct DoubtedAlert {
    std::array<std::uint8_t, 2> body;
    std::uint8_t timeouts;  // In a row, when it came.
  };

  void abandon_output() override;
  void forget_write_keys() override;

  void settle_flight();
  Status on_record(const DatagramRecord& record);
  void doubt(Bytes alert);
  Status on_data(const DatagramRecord& record);
  void on_fragment();
  void note_for_ack(RecordNumber number);
  bool is_timer_running() const;
  Status check_timer();
  Status send_ack();

  const DatagramSettings& settings_;
  ConnectionIds connection_ids_;
  IdUpdates id_updates_;
  Address peer_, source_;
  std::uint16_t mtu_ = 0;
  std::uint16_t first_unanswered_ = 0;  // The number of the peer's first message after our flight.
  bool has_seen_end_ = false;           // Of the handshake.
  bool has_data_keys_proven_ = false;   // The peer has sent under the keys for application data.

  std::optional<DoubtedAlert> doubted_alert_;

  Reader fragments_;  // The rest of a handshake record.
  RecordNumber fragments_number_ = 0;
  bool has_kept_all_ = false;

  std::optional<Milliseconds> ack_deadline_;
  ReceivedRecords unacknowledged_;
  Reassembly reassembly_;
  Retransmitter retransmitter_;
  DatagramReader reader_;
  DatagramWriter writer_;
};

}  // namespace ferrule::tls::detail
