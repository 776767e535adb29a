// Much data through one connection, whose keys must change by themselves.
#include "endurance/scale.hpp"
#include "tls/pair.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

// Each byte depends on its position, so that none can be lost, repeated or moved unseen.
std::uint8_t byte_at(std::uint64_t position) {
  return static_cast<std::uint8_t>(position * 0x9e3779b97f4a7c15U >> 56);
}

// Sends from the client to the server, a record at a time. Unlike Pair::write, it keeps no log.
class Pump {
 public:
  explicit Pump(Pair& pair) : client_{pair.client}, server_{pair.server} {}

  void send(std::uint64_t total, std::size_t longest_record) {
    Buffer text(longest_record);
    for (std::uint64_t sent = 0, records = 0; sent < total; ++records) {
      const auto size =
          static_cast<std::size_t>(std::min(1 + records % longest_record, total - sent));
      for (std::size_t i = 0; i < size; ++i) text[i] = byte_at(sent + i);
      if (client_->write(Bytes{text}.first(size)) != size) FAIL(client_.description());
      count_record();
      while (carry(client_, server_) || carry(server_, client_)) continue;
      sent += size;
      if (sent % (128 * mebibyte) < size) {
        show_progress(std::string{name(client_->version())} + ": " +
                      std::to_string(sent / mebibyte) + " MiB in " + std::to_string(records + 1) +
                      " records, " + std::to_string(key_changes) + " changes of key");
      }
    }
  }

  std::uint64_t received = 0, wrong_bytes = 0, key_changes = 0, most_under_one_key = 0;

 private:
  void count_record() {
    if (const auto& secret = client_.core->traffic.write_secret(); secret != secret_) {
      secret_ = secret;
      under_this_key_ = 0;
      ++key_changes;
    }
    most_under_one_key = std::max(most_under_one_key, ++under_this_key_);
  }

  // Whether anything moved.
  bool carry(const Party& from, const Party& to) {
    if (!from->poll(0).send) return false;
    const Bytes piece =
        from->outgoing().first(std::min(from->outgoing().size(), to->incoming().size()));
    if (piece.empty()) FAIL(to.description());
    copy_bytes(piece, to->incoming());
    to->received(piece.size());
    from->sent(piece.size());
    while (to->poll(0).data) {
      for (const std::uint8_t byte : to->data())
        wrong_bytes += byte != byte_at(received++) ? 1U : 0U;
      to->consumed(to->data().size());
    }
    return true;
  }

  const Party &client_, &server_;
  tls::detail::SecretBytes secret_ = client_.core->traffic.write_secret();
  std::uint64_t under_this_key_ = 0;
};

// `allowed` is the most records that one key may seal.
void check_volume(Version version, const tls::CipherSuite& suite, std::uint64_t total,
                  std::size_t longest_record, std::uint64_t allowed) {
  const std::array suites{&suite};
  Pair pair{version, Kind::psk};
  pair.client_config.suites = suites;
  pair.establish();
  Pump pump{pair};
  pump.send(total, longest_record);
  INFO(version, ": ", pair.client.description(), " / ", pair.server.description());
  CHECK(pump.received == total);
  CHECK(pump.wrong_bytes == 0);
  CHECK(pump.key_changes != 0);
  CHECK(pump.most_under_one_key <= allowed);
  pair.check_echo();
  pair.client->close();
  pair.run();
  CHECK(pair.server->poll(0).closed);
  CHECK_OK(pair.server->status());
}

}  // namespace

TEST_CASE("every byte arrives through hundreds of changes of key, with a lowered limit") {
  tls::detail::Aead aead = *tls::tls13_chacha20_poly1305_sha256.aead;
  aead.records_per_key = is_full_size() ? 1024 : 8;
  tls::CipherSuite suite = tls::tls13_chacha20_poly1305_sha256;
  suite.aead = &aead;
  for (const Version version : versions_13) {
    check_volume(version, suite, is_full_size() ? 1024 * mebibyte : mebibyte, 1100,
                 aead.records_per_key + aead.records_per_key / 4);
  }
}

TEST_CASE("1 GiB in short records changes an AES-GCM key before its true limit") {
  if (!is_full_size()) return void(std::puts("SKIPPED: it takes minutes; run ./run endurance"));
  constexpr std::uint64_t rfc_8446_limit = 23726566;  // Section 5.5: 2^24.5 records.
  // These are 25 million records.
  check_volume(Version::tls13, tls::tls13_aes128_gcm_sha256, 1024 * mebibyte, 84, rfc_8446_limit);
}
