// A client of TLS 1.2 or DTLS 1.2 that has sent its hello, for the kernels' rig to feed.
#include <algorithm>
#include <new>

#include "ferrule/tls/client.hpp"

using namespace ferrule;

namespace {

constexpr std::uint8_t key[16]{1};
constexpr tls::Psk psk{key, key};
constexpr std::array versions{&tls::tls12_client, &tls::dtls12_client};
constexpr std::array suites{&tls::psk_aes128_ccm8};
constexpr tls::ClientConfig config{
    .versions = versions, .suites = suites, .trust = tls::no_certificates, .psk = &psk};

tls::Connection* client;

// Not random, but it passes the health tests.
Result<std::size_t> read_counter(void* /*context*/, MutableBytes output) {
  static std::uint8_t next;
  for (std::uint8_t& byte : output) byte = next++;
  return output.size();
}

struct Memory {
  std::uint8_t receive[1500], send[512], scratch[32768], flight[512], reordering[32768];
  alignas(Random) std::uint8_t random[sizeof(Random)];
  alignas(tls::DatagramClient)
      std::uint8_t client[std::max(sizeof(tls::Client), sizeof(tls::DatagramClient))];
};

}  // namespace

extern "C" {

std::size_t memory_size() { return sizeof(Memory); }

Status begin(Memory* memory, bool over_datagrams) {
  Random& random = *new (memory->random) Random{{&read_counter, nullptr, 8}};
  if (over_datagrams) {
    client = new (memory->client) tls::DatagramClient{
        config,
        "",
        random,
        {memory->receive, memory->send, memory->scratch, memory->flight, memory->reordering}};
  } else {
    client = new (memory->client)
        tls::Client{config, "", random, {memory->receive, memory->send, memory->scratch}};
  }
  while (client->poll(0).send) client->sent(client->outgoing().size());
  return client->status();
}

// One record, or one datagram.
Status receive(const std::uint8_t* bytes, std::size_t size) {
  for (Bytes rest{bytes, size}; client->poll(0).receive && !rest.empty();) {
    const std::size_t count = std::min(rest.size(), client->incoming().size());
    std::copy_n(rest.begin(), count, client->incoming().begin());
    client->received(count);
    rest = rest.subspan(count);
  }
  return client->status();
}
}
