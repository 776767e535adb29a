// secure_element_publisher PORT ROOT_DER
// A device's life in brief. It makes a key in its secure element, prints a certificate request,
// reads the certificate as DER from standard input, and then publishes to the MQTT broker on that
// loopback port, once in each version of TLS.
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <ctime>

#include "ferrule/pki/key_files.hpp"
#include "ferrule/pki/request.hpp"
#include "ferrule/tls/client.hpp"
#include "interop/secure_element/element.hpp"
#include "tool/io.hpp"

namespace ferrule::test {
namespace {

using Memory = std::vector<std::uint8_t>;

void require(Status status) {
  if (status != Status::ok) throw tool::Failure{message(status)};
}

Bytes written_in(const Memory& memory, Result<std::size_t> size) {
  require(size.status());
  return Bytes{memory}.first(size.value());
}

void print_request(const EcPrivateKey<P256>& key, Random& random) {
  EcPublicKey<P256> half;
  require(half.derive(key));
  Memory info(pki::max_key_file_size(pki::KeyType::p256));
  Memory workspace(pki::CertificateRequest::workspace_for(key)), pem(2 * workspace.size());
  pki::CertificateRequest request{
      key,
      {"CN=device-1", written_in(info, pki::write_public_key(half, info, {.der = true}))},
      random,
      workspace};
  require(request.wait());
  tool::print(written_in(pem, request.write_pem(pem)));
}

// MQTT 3.1.1: CONNECT, then PUBLISH to "t" with an acknowledgement. The text is short.
Memory mqtt_packets(std::string_view text) {
  Memory packets{0x10, 13, 0, 4, 'M', 'Q', 'T', 'T', 4, 2, 0, 60, 0, 1, 'd'};
  packets.insert(packets.end(),
                 {0x32, static_cast<std::uint8_t>(5 + text.size()), 0, 1, 't', 0, 1});
  packets.insert(packets.end(), text.begin(), text.end());
  return packets;
}

int connect_to_loopback(std::uint16_t port) {
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  const int descriptor = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw tool::Failure{"cannot connect"};
  }
  return descriptor;
}

std::size_t count_or_close(ssize_t count, tls::Client& client) {
  if (count > 0) return static_cast<std::size_t>(count);
  client.transport_closed();
  return 0;
}

void publish(const tls::ClientConfig& config, std::uint16_t port, Random& random) {
  const std::string version = name(config.versions.front()->version);
  const Memory packets = mqtt_packets("sent in " + version);
  const Memory accepted_and_acknowledged{0x20, 2, 0, 0, 0x40, 2, 0, 1};
  Memory receive(tls::full_record_size), send(1024), scratch(tls::client_scratch_size), replies;
  tls::Client client{config, "server.example", random, {receive, send, scratch}};
  const int broker = connect_to_loopback(port);

  for (Bytes unsent = packets; replies != accepted_and_acknowledged;) {
    const tls::Events events = client.poll();
    if (events.closed) {
      std::array<char, tls::Failure::description_size> text{};
      throw tool::Failure{version + ": " + std::string{client.failure().describe(text)}};
    }
    if (events.send) {
      const Bytes bytes = client.outgoing();
      client.sent(count_or_close(::send(broker, bytes.data(), bytes.size(), MSG_NOSIGNAL), client));
    } else if (events.data) {
      replies.insert(replies.end(), client.data().begin(), client.data().end());
      client.consumed(client.data().size());
    } else if (events.writable && !unsent.empty()) {
      unsent = unsent.subspan(client.write(unsent));
    } else if (!events.working) {
      const MutableBytes room = client.incoming();
      client.received(count_or_close(recv(broker, room.data(), room.size(), 0), client));
    }
  }
  close(broker);
  tool::note(version + ": published; the element has signed " +
             std::to_string(signatures_by_element()) + " times");
}

void enrol_and_publish(std::uint16_t port, const Memory& root) {
  const Result<DeviceKey> handle = generate_in_element();
  require(handle.status());
  const EcPrivateKey<P256> key{handle.value()};
  Memory exported(P256::private_key_size);
  if (key.export_to(exported) == Status::ok) throw tool::Failure{"the key could be exported"};

  Random random{element_entropy};
  print_request(key, random);
  close(STDOUT_FILENO);
  const Memory certificate = tool::read_file("-");
  const tls::Identity identity{pki::Bundle{certificate}, key};
  require(identity.check());

  const pki::ChainPolicy policy{pki::TrustAnchors{Bytes{root}}, pki::all_schemes,
                                pki::TimePolicy::at(std::time(nullptr))};
  for (const tls::ClientVersion* version : {&tls::tls12_client, &tls::tls13_client}) {
    publish({.versions = {&version, 1},
             .suites = tls::all_suites,
             .groups = tls::all_groups,
             .trust = policy,
             .identities = {&identity, 1}},
            port, random);
  }
}

}  // namespace
}  // namespace ferrule::test

int main(int count, char** arguments) try {
  if (count != 3) return 2;
  ferrule::test::enrol_and_publish(static_cast<std::uint16_t>(std::stoi(arguments[1])),
                                   ferrule::tool::read_file(arguments[2]));
  return 0;
} catch (const std::exception& error) {
  ferrule::tool::note(error.what());
  return 1;
}
