// Times every call of a client and a server that have the smallest work budget, in software, and
// fails if one takes over 200,000 cycles. Each version makes three connections: both sides have the
// budget, then only the client, then only the server. The settings page may give:
//   version           such as "DTLS 1.3"; otherwise all four
//   suite, group      part of a name, such as AES_256_GCM or secp384r1
//   ca, chain, key    PEM, for server.example; otherwise a pre-shared key is used
//   mutual=yes        the client shows that chain too
//   resume=no         the later connections make full handshakes too
//   memory=yes        finds each side's least scratch and its peak stack, slowly
#include "base/text.hpp"
#include "ferrule/pki/files.hpp"
#include "firmware/apps/budget/conversation.hpp"
#include "firmware/apps/common/report.hpp"

namespace ferrule::app {
namespace {

constexpr Route route = Route::software_only();
constexpr std::array<std::uint8_t, tls::Psk::max_key_size> shared_key{1, 2, 3};

std::array<std::uint8_t, 2048> anchor_storage;
std::array<std::uint8_t, 6144> chain_storage;
std::array<std::uint8_t, 512> session_memory;

bool is_set(std::string_view setting, std::string_view value = "yes") {
  return platform::setting(setting) == value;
}

// Those of a list whose names hold the setting's text.
template <class Item, std::size_t Size>
class Chosen {
 public:
  Chosen(const std::array<const Item*, Size>& all, std::string_view setting) {
    for (const Item* item : all) {
      const std::string_view name = item->name;
      if (name.find(platform::setting(setting)) != name.npos) items_[count_++] = item;
    }
  }
  std::span<const Item* const> list() const { return {items_.data(), count_}; }

 private:
  std::array<const Item*, Size> items_{};
  std::size_t count_ = 0;
};

class Credentials {
 public:
  Status read() {
    if (platform::setting("chain").empty()) return Status::ok;
    const auto roots = pki::read_certificates(bytes_of(platform::setting("ca")), anchor_storage);
    const auto chain = pki::read_certificates(bytes_of(platform::setting("chain")), chain_storage);
    FERRULE_TRY(roots.status());
    FERRULE_TRY(chain.status());
    roots_ = roots.value();
    const auto is_read_as = [&](auto& key) {
      status_ = pki::read_private_key(bytes_of(platform::setting("key")), key, nullptr, route);
      if (status_ == Status::ok) identity_.emplace(tls::Identity{chain.value(), key});
      return status_ == Status::ok;
    };
    return is_read_as(p256_) || is_read_as(p384_) || is_read_as(p521_) || is_read_as(ed25519_) ||
                   is_read_as(rsa_)
               ? Status::ok
               : status_;
  }

  std::span<const tls::Identity> identities() const {
    return identity_ ? std::span{&*identity_, 1} : std::span<const tls::Identity>{};
  }

  tls::Trust trust() const {
    if (!identity_) return tls::no_certificates;
    return pki::ChainPolicy{pki::TrustAnchors{roots_}, pki::all_schemes,
                            pki::TimePolicy::clock(&platform::unix_time)};
  }

 private:
  EcPrivateKey<P256> p256_;
  EcPrivateKey<P384> p384_;
  EcPrivateKey<P521> p521_;
  Ed25519PrivateKey ed25519_;
  RsaPrivateKey rsa_;
  Status status_ = Status::ok;
  pki::Bundle roots_;
  std::optional<tls::Identity> identity_;
};

// A side without a budget sends datagrams as long as a full record.
template <class Config>
Config with_budget(Config config, bool has_budget) {
  if (has_budget) config.budget = WorkBudget::smallest();
  if (!has_budget) config.datagrams.mtu = tls::full_record_size;
  return config;
}

// Gives a party the scratch that it last found wanting.
bool grow_scratch(Party& party) {
  const std::uint32_t wanted = party.failure.expected.value_or(0);
  if (party.failure.status != Status::scratch_too_small || wanted <= party.scratch_size ||
      wanted > max_scratch_size) {
    return false;
  }
  party.scratch_size = wanted;
  return true;
}

bool check_outcome(Report& report, std::string_view name, const Outcome& outcome, bool must_resume,
                   const Parties& parties) {
  std::array<char, tls::Failure::description_size> buffer{};
  Text remark{buffer};
  if (outcome.failed_part != nullptr) {
    const Status clients = parties.client.failure.status;
    const bool is_servers = clients == Status::ok || clients == Status::alert_received;
    remark.add(outcome.failed_part).add(is_servers ? ", server: " : ", client: ");
    const tls::Failure& failure = (is_servers ? parties.server : parties.client).failure;
    remark.skip(failure.describe(remark.unused()).size());
    return report.check(name, false, remark.view());
  }
  remark.add(outcome.suite->name);
  if (outcome.group != nullptr) remark.add(", ").add(outcome.group->name);
  if (outcome.is_resumed) remark.add(", resumed");
  return report.check(name, outcome.is_resumed == must_resume, remark.view());
}

void check_calls(Report& report, std::string_view name, const Party& party) {
  const Stopwatch::Call& longest = party.watch.longest();
  std::array<char, 160> buffer{};
  Text remark{buffer};
  remark.decimal(longest.cycles).add(" cycles, the longest of ").decimal(party.watch.calls());
  remark.add(": ").add(longest.name).add(", ").add(tls::name(longest.step));
  if (is_set("memory")) {
    remark.add("; scratch ").decimal(static_cast<std::uint32_t>(party.scratch_size));
    remark.add(", stack ").decimal(party.watch.stack());
  }
  report.check(name, longest.cycles != 0 && longest.cycles <= Stopwatch::ceiling, remark.view());
}

void measure(Report& report, const tls::ClientConfig& client, const tls::ServerConfig& server,
             const EntropySource& entropy) {
  struct Round {
    const char* name;
    bool is_client_timed, is_server_timed;
  };
  const bool finds_memory = is_set("memory");
  const auto party = [&](std::size_t scratch_size) {
    return Party{Random{entropy, {}, route}, Stopwatch{finds_memory},
                 finds_memory ? 0 : scratch_size};
  };
  Parties parties{party(tls::client_scratch_size), party(tls::server_scratch_size),
                  tls::SessionStore{session_memory, &platform::unix_time}};
  bool must_resume = false;
  for (const Round round :
       {Round{"both budgeted", true, true}, Round{"client budgeted", true, false},
        Round{"server budgeted", false, true}}) {
    if (!must_resume) parties.sessions.forget();
    const tls::ClientConfig clients = with_budget(client, round.is_client_timed);
    const tls::ServerConfig servers = with_budget(server, round.is_server_timed);
    const auto session = session_memory;  // A failure would end it.
    Outcome outcome = converse(clients, servers, parties);
    while (finds_memory && (grow_scratch(parties.client) || grow_scratch(parties.server))) {
      session_memory = session;
      outcome = converse(clients, servers, parties);
    }
    if (!check_outcome(report, round.name, outcome, must_resume, parties)) break;
    must_resume = !is_set("resume", "no");
  }
  check_calls(report, "client's calls", parties.client);
  check_calls(report, "server's calls", parties.server);
}

int run() {
  Report report;
  Credentials credentials;
  const EntropySource* const entropy = platform::entropy();
  const Status status = entropy != nullptr ? credentials.read() : Status::entropy_unavailable;
  if (!report.check("set-up", status)) return report.finish();

  const Chosen suites{tls::all_suites, "suite"};
  const Chosen groups{tls::all_groups, "group"};
  const bool has_sha384 = !suites.list().empty() && suites.list().front()->hash == &sha384;
  const tls::Psk psk{bytes_of("device"), shared_key, has_sha384 ? &sha384 : &sha256};
  const bool is_mutual = is_set("mutual"), has_psk = credentials.identities().empty();
  tls::TicketKeys tickets{&platform::unix_time};
  const tls::ServerConfig server{.versions = tls::all_server_versions,
                                 .suites = tls::all_suites,
                                 .groups = tls::all_groups,
                                 .identities = credentials.identities(),
                                 .psks = {&psk, has_psk ? 1U : 0U},
                                 .trust = is_mutual ? credentials.trust() : tls::no_certificates,
                                 .tickets = &tickets,
                                 .route = route};
  for (const tls::ClientVersion* const& version : tls::all_client_versions) {
    if (!is_set("version", "") && !is_set("version", name(version->version))) continue;
    report.say("\n", name(version->version), "\n");
    const tls::ClientConfig client{.versions = {&version, 1},
                                   .suites = suites.list(),
                                   .groups = groups.list(),
                                   .trust = credentials.trust(),
                                   .psk = has_psk ? &psk : nullptr,
                                   .identities = credentials.identities().first(is_mutual ? 1 : 0),
                                   .route = route};
    measure(report, client, server, *entropy);
  }
  return report.finish();
}

}  // namespace
}  // namespace ferrule::app

int main() { return ferrule::app::run(); }
