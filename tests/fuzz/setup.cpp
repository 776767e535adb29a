#include "fuzz/setup.hpp"

#include "ferrule/pki/key_files.hpp"
#include "fuzz/fixtures.hpp"
#include "fuzz/transparent.hpp"
#include "tls/record/aead.hpp"
#include "tls/record/record.hpp"

namespace ferrule::fuzz {
namespace {

using tls::detail::Aead;
using tls::detail::AeadKey;
using tls::detail::AeadMessage;

// It leaves the text as it is, and its tag is constant.
struct TransparentAead {
  static Status set_key(AeadKey& /*key*/, const Bytes& /*secret*/, Route /*route*/) {
    return Status::ok;
  }
  static Status seal(const AeadKey& /*key*/, const AeadMessage& message) {
    touch(message.text);
    fill(message.tag);
    return Status::ok;
  }
  static Status open(const AeadKey& /*key*/, const AeadMessage& message) {
    for (const Bytes part : {message.associated_data, Bytes{message.text}, Bytes{message.tag}}) {
      touch(part);
    }
    return message.tag.back() == filler ? Status::ok : Status::tag_mismatch;
  }
  static Status open_in_steps(const AeadKey& key, const AeadMessage& message, Task& task,
                              WorkBudget& budget) {
    struct Idle {
      static Status poll() { return Status::ok; }
    };
    if (task.is_running()) return task.cancel(), open(key, message);
    FERRULE_TRY(task.start<Idle>());
    budget.spend(budget.left());
    return Status::pending;
  }
  static Status mask(Bytes /*secret*/, Route /*route*/, Bytes sample, MutableBytes /*number*/) {
    touch(sample);
    return Status::ok;
  }
};

// Every suite, with its own sizes of key, nonce and tag.
struct TransparentSuites {
  TransparentSuites() {
    for (std::size_t i = 0; i < suites.size(); ++i) {
      suites[i] = *tls::all_suites[i];
      Aead& aead = aeads[i] = *suites[i].aead;
      aead.set_key = TransparentAead::set_key;
      aead.seal = TransparentAead::seal;
      aead.open = TransparentAead::open;
      aead.open_in_steps = TransparentAead::open_in_steps;
      aead.mask = TransparentAead::mask;
      aead.records_per_key = aead.forgeries_per_key = 64;  // Within reach.
      suites[i].aead = &aead;
    }
  }
  std::array<Aead, tls::all_suites.size()> aeads{};
  std::array<tls::CipherSuite, tls::all_suites.size()> suites{};
};

struct KnownParties {
  KnownParties() {
    const test::TestKey curve = test::TestKey::p256(), edwards = test::TestKey::ed25519();
    const test::TestKey modular = test::TestKey::two_prime_rsa();
    demand(p256.set(curve.scalar()) == Status::ok &&
               pki::read_private_key(edwards.pkcs8(), ed25519) == Status::ok &&
               pki::read_private_key(modular.pkcs8(), rsa) == Status::ok,
           "the keys are set");
    add(p256, curve);
    add(ed25519, edwards);
    add(rsa, modular);
  }

  void add(pki::Signer key, const test::TestKey& made) {
    Buffer& chain = chains[identities.size()];
    chain = test::bundle_of({test::leaf("DNS:server.example", made).signed_by(middle), middle});
    identities.push_back({pki::Bundle{chain}, key});
  }

  const test::TestCertificate root = test::ca("/CN=Root").self_signed();
  const test::TestCertificate middle = test::ca("/CN=Middle").signed_by(root);
  const pki::ChainPolicy policy{pki::TrustAnchors{root.der}, pki::all_schemes,
                                pki::TimePolicy::at(test::test_time)};
  EcPrivateKey<P256> p256;
  Ed25519PrivateKey ed25519;
  RsaPrivateKey rsa;
  std::array<Buffer, 3> chains;
  std::vector<tls::Identity> identities;
  const tls::Psk psk{bytes_of("device-1"), bytes_of("0123456789abcdef")};
  // Tickets are sealed with real AES, under a key that is the same in every run.
  tls::TicketKeys tickets{still_clock};
};

template <class Listed, class All>
void list_versions(std::vector<Listed>& listed, const All& all, tls::Version version, bool both) {
  for (const Listed each : all) {
    if (both || each->version == version) listed.push_back(each);
  }
}

template <class Item>
void put_first(std::vector<Item>& items, std::size_t index) {
  std::swap(items.front(), items[index % items.size()]);
}

constexpr std::array<std::string_view, 2> protocols{"h2", "http/1.1"};

}  // namespace

Setup::Setup(tls::Version version, const Options& chosen)
    : options{chosen},
      is_datagram{version == tls::Version::dtls12 || version == tls::Version::dtls13},
      client{.versions = {}, .suites = {}, .trust = tls::no_certificates},
      server{.versions = {}, .suites = {}},
      groups_{tls::all_groups.begin(), tls::all_groups.end()} {
  static const TransparentSuites transparent;
  static KnownParties& known = *new KnownParties;  // OpenSSL shuts down before statics end.

  const bool both = options.has(Options::both_versions);
  list_versions(client_versions_, tls::all_client_versions, version, both);
  list_versions(server_versions_, tls::all_server_versions, version, both);
  for (const tls::CipherSuite& suite : transparent.suites) suites_.push_back(&suite);
  put_first(suites_, options.first_suite);
  put_first(groups_, options.first_group);
  client.versions = client_versions_;
  server.versions = server_versions_;
  client.suites = server.suites = suites_;
  client.groups = server.groups = groups_;
  if (options.only_server_group != 0) {
    server.groups = server.groups.subspan((options.only_server_group - 1U) % groups_.size(), 1);
  }

  const unsigned kind = options.credentials % Options::kinds;
  const auto identity = std::span{known.identities}.subspan(kind <= Options::rsa ? kind : 0, 1);
  server.identities = identity;
  server.psks = {&known.psk, 1};
  if (kind != Options::psk && kind != Options::ecdhe_psk) client.trust = known.policy;
  if (kind >= Options::psk) client.psk = &known.psk;
  if (kind == Options::psk) client.groups = {};
  if (options.has(Options::client_certificate)) server.trust = known.policy;
  server.allow_anonymous_clients = options.has(Options::anonymous);
  if (!options.has(Options::anonymous)) client.identities = identity;

  if (!options.has(Options::no_sessions)) server.tickets = &known.tickets;
  if (options.has(Options::budget)) client.budget = server.budget = WorkBudget::smallest();
  if (options.has(Options::alpn)) client.alpn = server.alpn = protocols;
  client.datagrams = {.max_retransmissions = 7, .ccm8_forgery_limit = 4};
  if (options.has(Options::connection_ids)) client.datagrams.connection_id_size = 4;
  server.datagrams = client.datagrams;
}

}  // namespace ferrule::fuzz
