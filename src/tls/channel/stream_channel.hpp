// The channel of TLS, over a transport that loses nothing and keeps the order.
#pragma once

#include "tls/channel/channel.hpp"
#include "tls/record/record_reader.hpp"
#include "tls/record/record_writer.hpp"

namespace ferrule::tls::detail {

class StreamChannel final : public Channel {
 public:
  StreamChannel(MutableBytes receive, MutableBytes send, Route chosen_route)
      : Channel{chosen_route, nullptr}, reader_{receive}, writer_{send} {}

  Bytes outgoing() const override { return writer_.outgoing(); }
  void sent(std::size_t count) override { writer_.sent(count); }
  MutableBytes incoming() const override { return reader_.incoming(); }
  void received(std::size_t count) override { reader_.received(count); }

  Status receive_record() override;
  Result<std::size_t> append_handshake(Bytes bytes, Lasting lasting) override;
  Status flush() override { return budget.is_spent() ? Status::ok : writer_.flush(budget); }
  std::size_t room() const override;
  Status send_record(ContentType type, Bytes content) override;

  Status read_with(const TrafficKeys& keys) override { return reader_.use(keys, version, route); }
  Status write_with(const TrafficKeys& keys) override;
  bool is_write_key_worn() const override { return writer_.is_key_worn(); }
  void forget_read_keys() override { reader_.forget_key(); }

  Status send_change_cipher_spec() override;
  Status receive_change_cipher_spec() override;
  void skip_early_data(bool is_coming) override;

 private:
  enum class Change : std::uint8_t { unwanted, dropped, awaited, received };

  void abandon_output() override { writer_.abandon(); }
  void forget_write_keys() override { writer_.forget_key(); }
  Status on_change_cipher_spec(const Record& record);
  Status unexpected(const Record& record);

  Change change_ = Change::unwanted;
  RecordReader reader_;
  RecordWriter writer_;
};

}  // namespace ferrule::tls::detail
