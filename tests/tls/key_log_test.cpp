// The key log and the exporters. OpenSSL works out what must follow from the logged secrets.
#include <algorithm>

#include "tls/secrets.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// An established pair with AES-128-GCM, unless told otherwise.
struct LoggedPair : Pair {
  explicit LoggedPair(Version chosen, tls::CipherSuites suites = tls::all_suites) : Pair{chosen} {
    server_config.suites = suites;
    client_config.key_log = clients.log();
    server_config.key_log = servers.log();
    client.script.watch();
    server.script.watch();
    establish();
  }

  Buffer client_random() const {
    return client.script.parts_of_last(MessageType::client_hello).random;
  }
  Buffer server_random() const {
    return server.script.parts_of_last(MessageType::server_hello).random;
  }
  Buffer exported(std::string_view label, std::optional<Bytes> context) const {
    Buffer by_client(32), by_server(32);
    CHECK_OK(client->export_keys(label, context, by_client));
    CHECK_OK(server->export_keys(label, context, by_server));
    CHECK(by_client == by_server);
    return by_client;
  }

  LoggedSecrets clients, servers;
};

// RFC 8446, 5.2 and 7.3: the first record under a traffic secret.
Buffer first_record_13(const Buffer& secret, ContentType type, const Buffer& content) {
  const Buffer header =
      from_hex("17 0303 00") + Buffer{static_cast<std::uint8_t>(content.size() + 17)};
  return header + reference::seal("AES-128-GCM", reference_expand(secret, "key", {}, 16),
                                  reference_expand(secret, "iv", {}, 12), header,
                                  content + Buffer{static_cast<std::uint8_t>(type)});
}

}  // namespace

TEST_CASE("both ends log the same lines, in the format of SSLKEYLOGFILE") {
  static constexpr std::array with_sha384{&tls::tls13_aes256_gcm_sha384,
                                          &tls::ecdhe_ecdsa_aes256_gcm_sha384};
  const std::vector<std::string> labels_12{"CLIENT_RANDOM"};
  const std::vector<std::string> labels_13{
      "CLIENT_HANDSHAKE_TRAFFIC_SECRET", "SERVER_HANDSHAKE_TRAFFIC_SECRET",
      "CLIENT_TRAFFIC_SECRET_0", "SERVER_TRAFFIC_SECRET_0", "EXPORTER_SECRET"};
  for (const Version version : every_version) {
    LoggedPair pair{version, with_sha384};
    for (const bool is_resumed : {false, true}) {
      if (is_resumed) REQUIRE(pair.resumes());
      std::vector<std::string> expected;
      for (const std::string& label : is_12(version) ? labels_12 : labels_13) {
        const Buffer secret = pair.clients.secret(label);
        CHECK(secret.size() == 48);
        expected.push_back(label + ' ' + to_hex(pair.client_random()) + ' ' + to_hex(secret));
      }
      CHECK((std::exchange(pair.clients.lines, {}) == expected));
      CHECK((std::exchange(pair.servers.lines, {}) == expected));
    }
  }
}

TEST_CASE("the logged secrets of TLS 1.3 give its records and its exported keys") {
  LoggedPair pair{Version::tls13};
  const Buffer data = buffer_of(bytes_of("hello"));
  pair.write(pair.client, data);
  const auto was_sent = [&](const Party& party, const char* label, ContentType type,
                            const Buffer& content) {
    const Buffer record = first_record_13(pair.clients.secret(label), type, content);
    return std::find(party.sent.begin(), party.sent.end(), record) != party.sent.end();
  };
  const auto has_message = [&](const Party& party, const char* label, MessageType type) {
    return was_sent(party, label, ContentType::handshake, party.script.last(type).bytes());
  };
  CHECK(has_message(pair.client, "CLIENT_HANDSHAKE_TRAFFIC_SECRET", MessageType::finished));
  CHECK(has_message(pair.server, "SERVER_HANDSHAKE_TRAFFIC_SECRET",
                    MessageType::encrypted_extensions));
  CHECK(has_message(pair.server, "SERVER_TRAFFIC_SECRET_0", MessageType::new_session_ticket));
  CHECK(was_sent(pair.client, "CLIENT_TRAFFIC_SECRET_0", ContentType::application_data, data));

  // 7.5.
  const Buffer for_label = reference_expand(pair.clients.secret("EXPORTER_SECRET"), "label",
                                            reference::hash("SHA256", {}));
  CHECK(pair.exported("label", data) ==
        reference_expand(for_label, "exporter", reference::hash("SHA256", data)));
  CHECK(pair.exported("label", std::nullopt) == pair.exported("label", Bytes{}));
}

TEST_CASE("the logged secret of TLS 1.2 gives its records and its exported keys") {
  LoggedPair pair{Version::tls12};
  const Buffer master = pair.clients.secret("CLIENT_RANDOM"), data = buffer_of(bytes_of("hello"));
  pair.write(pair.client, data);

  // RFC 5246, 6.2.3.3 and 6.3. The Finished was record zero.
  const Buffer block =
      reference_prf(master, "key expansion", pair.server_random() + pair.client_random(), 40);
  const Buffer number = from_hex("0000000000000001");
  CHECK(pair.client.sent.back() ==
        from_hex("17 0303 001d") + number +
            reference::seal("AES-128-GCM", Bytes{block}.first(16),
                            buffer_of(Bytes{block}.subspan(32, 4)) + number,
                            number + from_hex("17 0303 0005"), data));

  // RFC 5705, section 4.
  const Buffer randoms = pair.client_random() + pair.server_random();
  CHECK(pair.exported("label", std::nullopt) == reference_prf(master, "label", randoms, 32));
  CHECK(pair.exported("label", Bytes{}) == reference_prf(master, "label", randoms + Buffer(2), 32));
  CHECK(pair.exported("label", data) ==
        reference_prf(master, "label", randoms + Buffer{0, 5} + data, 32));
}

TEST_CASE("an exporter keeps to its limits, and writes nothing beyond them") {
  for (const Version version : every_version) {
    CAPTURE(version);
    LoggedPair pair{version};
    const Buffer at_first = pair.exported(std::string(64, 'a'), Buffer(255));
    Buffer output(16);
    const auto attempt = [&](std::string_view label, std::size_t context_size = 0) {
      return pair.client->export_keys(label, Buffer(context_size), output);
    };
    CHECK(attempt("") == Status::export_label_invalid);
    CHECK(attempt(std::string(65, 'a')) == Status::export_label_invalid);
    CHECK(attempt("label", 256) == Status::input_too_long);
    if (is_12(version)) {
      for (const char* label : {"client finished", "server finished", "master secret",
                                "extended master secret", "key expansion"}) {
        CHECK(attempt(label) == Status::export_label_invalid);
      }
    } else {
      Buffer most(255 * 32), more(255 * 32 + 1);  // RFC 5869, 2.3.
      CHECK_OK(pair.client->export_keys("label", {}, most));
      CHECK(pair.client->export_keys("label", {}, more) == Status::output_too_long);
      CHECK_OK(pair.client->update_keys());
      pair.run();
      CHECK(pair.exported(std::string(64, 'a'), Buffer(255)) == at_first);
    }

    REQUIRE(pair.resumes());
    CHECK(pair.exported(std::string(64, 'a'), Buffer(255)) != at_first);
    pair.client->transport_closed();
    pair.run();
    CHECK(attempt("label") == Status::wrong_state);
    pair.start();
    CHECK(attempt("label") == Status::wrong_state);
    CHECK(output == Buffer(16));
  }
}
