// Connections on different threads share nothing but constants and an engine. `./run threads` runs
// this under the thread sanitizer.
#include <atomic>
#include <thread>

#include "base/memory.hpp"
#include "ferrule/tls/client.hpp"
#include "ferrule/tls/server.hpp"
#include "job/mock_board.hpp"
#include "pki/support/certificates.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// The engine's one register. Nothing but the engine's lock orders the threads that use it.
unsigned jobs_run = 0;

template <class Job>
job::Outcome run_on_engine(Job& job) {
  const unsigned before = jobs_run;
  std::this_thread::yield();  // A second thread that got in here would lose a count.
  jobs_run = before + 1;
  return engine::Software::run(job);
}

struct Memory {
  tls::Buffers buffers() { return {receive, send, scratch}; }

  Buffer receive = Buffer(2048), send = Buffer(2048), scratch = Buffer(tls::client_scratch_size);
};

void carry(tls::Connection& from, tls::Connection& to) {
  from.poll(0);
  const std::size_t count = std::min(from.outgoing().size(), to.incoming().size());
  copy_bytes(from.outgoing().first(count), to.incoming());
  to.received(count);
  from.sent(count);
}

// Whether the client's greeting arrived.
bool greet(const tls::ClientConfig& client_config, const tls::ServerConfig& server_config,
           Random& random) {
  Memory clients, servers;
  tls::Client client{client_config, "server.example", random, clients.buffers()};
  tls::Server server{server_config, random, servers.buffers()};
  std::size_t written = 0;
  for (unsigned turn = 0; turn < 1000 && server.data().empty(); ++turn) {
    if (written == 0) written = client.write(bytes_of("hello"));
    carry(client, server);
    carry(server, client);
  }
  return text_of(server.data()) == "hello" && server.client().fingerprint;
}

}  // namespace

job::Outcome MockDevice::run(job::Ctr<Aes>& job) { return run_on_engine(job); }
job::Outcome MockDevice::run(job::HashMessage<JobKind::sha256>& job) { return run_on_engine(job); }
job::Outcome MockDevice::run(job::HashStream<JobKind::sha256>& job) { return run_on_engine(job); }

TEST_CASE("two threads make connections from the same configurations, on one engine") {
  const TestCertificate root = ca("/CN=Root").self_signed();
  const TestCertificate certificate = leaf("DNS:server.example").signed_by(root);
  const EcPrivateKey<P256> key{certificate.key.scalar()};
  const std::array identities{tls::Identity{pki::Bundle{certificate.der}, key}};
  const pki::ChainPolicy policy{pki::TrustAnchors{root.der}, pki::all_schemes,
                                pki::TimePolicy::at(test_time)};
  const tls::ClientConfig client{.versions = tls::all_client_versions,
                                 .suites = tls::all_suites,
                                 .groups = tls::all_groups,
                                 .trust = policy,
                                 .identities = identities,
                                 .route = Route::prefer_hardware()};

  static constexpr std::array versions{&tls::tls13_server, &tls::tls12_server};
  for (const tls::ServerVersion* const& version : versions) {
    const tls::ServerConfig server{.versions = {&version, 1},
                                   .suites = tls::all_suites,
                                   .groups = tls::all_groups,
                                   .identities = identities,
                                   .trust = policy};
    constexpr unsigned rounds = 2;
    std::atomic<unsigned> greetings = 0;
    const auto work = [&](std::uint64_t seed) {
      Seeded seeded{seed};
      Random random{seeded.entropy()};
      for (unsigned round = 0; round < rounds; ++round) {
        // Relaxed, so that the count does not order the threads and hide a race.
        if (greet(client, server, random)) greetings.fetch_add(1, std::memory_order_relaxed);
      }
    };
    std::thread first{work, 1}, second{work, 2};
    first.join();
    second.join();
    CHECK(greetings.load() == 2 * rounds);
  }
  const std::uint32_t ciphers = job_counts(MockDevice::id, JobKind::aes_ctr).done;
  CHECK(ciphers > 0);
  CHECK(ciphers + job_counts(MockDevice::id, JobKind::sha256).done == jobs_run);
}

// `./run threads` asks for this by name, and expects the sanitizer to object.
TEST_CASE("planted: two threads use the engine without its lock" * doctest::skip()) {
  const auto work = [] { ++jobs_run; };
  std::jthread first{work}, second{work};
}
