// Certificates and CRLs, with path building. An input is four bytes of options, then an anchor,
// the leaf, and any other certificates and CRLs.
#include "base/memory.hpp"
#include "base/reader.hpp"
#include "ferrule/pki/chain_verifier.hpp"
#include "ferrule/pki/format.hpp"
#include "fuzz/fixtures.hpp"
#include "fuzz/mutators.hpp"
#include "fuzz/transparent.hpp"
#include "pki/crl.hpp"

namespace ferrule::fuzz {
namespace {

constexpr std::size_t chain_options_size = 4;
enum ChainFlag : std::uint8_t {
  with_constraints = 1,
  with_pins = 2,
  with_wrong_pin = 4,
  with_lists = 8,
  with_two_anchors = 16,
  with_one_scheme = 32,
  with_any_time = 64,
};
constexpr std::array peer_names{"example.com", "a.example.com", "192.0.2.1", "2001:db8::1"};

void show(const pki::Certificate& certificate, std::size_t room) {
  using Room = std::span<char>;
  demand_clean_text(room, [&](Room to) { return pki::format_name(certificate.subject, to); });
  demand_clean_text(room, [&](Room to) { return pki::format_alt_names(certificate, to); });
  demand_clean_text(room, [&](Room to) { return pki::format_time(certificate.not_after, to); });
  demand_clean_text(room, [&](Room to) { return pki::format_key(certificate.public_key, to); });
  demand_clean_text(room,
                    [&](Room to) { return pki::format_signature_algorithm(certificate, to); });
}

// As TLS drives it: in the smallest steps, with each certificate in the spare room if it fits.
Status verify_in_steps(const pki::ChainPolicy& policy, pki::PeerName name, pki::Bundle chain,
                       std::size_t workspace_size) {
  Buffer workspace(workspace_size);
  pki::ChainVerifier verifier{policy, name, workspace};
  const auto finish = [](auto poll) {
    for (unsigned steps = 0;; ++steps) {
      demand(steps < 1000000, "a verification ends");
      WorkBudget budget = WorkBudget::smallest();
      if (const Status status = poll(budget); status != Status::pending) return status;
    }
  };
  for (const Bytes der : chain) {
    Buffer short_lived = buffer_of(der);
    const bool fits = der.size() <= verifier.spare().size();
    const MutableBytes place = fits ? verifier.spare().last(der.size()) : short_lived;
    copy_bytes(der, place);
    FERRULE_TRY(verifier.start_add(place));
    FERRULE_TRY(finish([&](WorkBudget& budget) { return verifier.poll_add(budget); }));
  }
  FERRULE_TRY(finish([&](WorkBudget& budget) { return verifier.poll(budget); }));
  const Result<pki::Certificate> leaf = pki::Certificate::parse(chain.front());
  demand(leaf && name.matches(leaf.value()), "a leaf that passes has the name");
  demand(same_bytes(verifier.leaf_key().der, leaf->public_key.der), "the key is the leaf's");
  return Status::ok;
}

bool run_chain(Bytes input) {
  Reader reader{input};
  const unsigned flags = reader.u8(), choice = reader.u8(), room = reader.u8();
  const std::size_t text_room = 256U - reader.u8();

  Buffer anchors, chain, lists;
  unsigned anchors_left = (flags & with_two_anchors) != 0 ? 2 : 1;
  for (const Bytes item : pki::Bundle{reader.rest()}) {
    const Buffer alone = buffer_of(item);
    const Result<pki::Certificate> certificate = pki::Certificate::parse(alone);
    if (certificate) show(certificate.value(), text_room);
    if (!certificate && (pki::Crl::parse(alone) || !lists.empty())) {
      append(lists, item);
    } else {
      append(anchors_left != 0 ? anchors : chain, item);
      if (anchors_left != 0) --anchors_left;
    }
  }
  for (Buffer* buffer : {&anchors, &chain, &lists}) buffer->shrink_to_fit();

  pki::KeyPin pin{};
  if ((flags & with_wrong_pin) == 0) pin.fill(filler);
  const pki::Pins pins{{&pin, 1}};
  const pki::Revocation revocation{pki::Bundle{lists},
                                   static_cast<pki::Revocation::Required>(choice / 4 % 3)};
  const pki::SignatureSchemes schemes = pki::all_schemes;
  const pki::ChainPolicy policy{pki::TrustAnchors{anchors},
                                schemes.first((flags & with_one_scheme) != 0 ? 1 : schemes.size()),
                                (flags & with_any_time) != 0 ? pki::TimePolicy::unchecked()
                                                             : pki::TimePolicy::at(test::test_time),
                                static_cast<pki::Purpose>(choice / 12 % 3),
                                {(flags & with_constraints) != 0 ? &pki::name_constraints : nullptr,
                                 (flags & with_pins) != 0 ? &pins : nullptr,
                                 (flags & with_lists) != 0 ? &revocation : nullptr}};

  const pki::PeerName name = peer_names[choice % peer_names.size()];
  Buffer workspace(room == 0 ? 16384 : 33 * room);
  pki::Failure failure;
  const Status status = pki::verify_chain(policy, name, pki::Bundle{chain}, workspace, &failure);
  demand(status != Status::pending && status == failure.status, "the failure has the status");
  demand_description(failure);
  demand(verify_in_steps(policy, name, pki::Bundle{chain}, workspace.size()) == status,
         "steps give the same verdict as one call");
  return status == Status::ok;
}

Buffer chain_seed(unsigned flags, std::initializer_list<Buffer> items) {
  return joined({{static_cast<std::uint8_t>(flags), 0, 0, 0}, joined(items)});
}

void add_path_seeds(std::vector<Buffer>& seeds) {
  using namespace test;
  const Draft own = leaf("DNS:*.example.com,DNS:example.com,IP:192.0.2.1,IP:2001:db8::1");
  for (const TestKey& key : {TestKey::p256(), TestKey::p521(), TestKey::ed25519()}) {
    const TestCertificate root = ca("/O=Example/CN=Root", key).self_signed();
    const TestCertificate middle =
        ca("/CN=Middle", key).with("basicConstraints", "CA:TRUE,pathlen:1").signed_by(root);
    const TestCertificate renewed = ca("/CN=Middle").signed_by(middle, {"SHA384"});
    seeds.push_back(chain_seed(with_pins, {root.der, own.signed_by(middle).der, middle.der}));
    seeds.push_back(
        chain_seed(0, {root.der, own.signed_by(renewed).der, root.der, middle.der, renewed.der}));
  }
  const TestCertificate rsa = ca("/CN=RSA", TestKey::two_prime_rsa()).self_signed();
  for (const Signing& how : {Signing{}, Signing{.pss = true}}) {
    seeds.push_back(
        chain_seed(0, {rsa.der, with_transparent_rsa(own.signed_by(rsa, how).der, how)}));
  }
  const TestCertificate old = ca("/CN=Old").version_1().self_signed(), alone = own.self_signed();
  seeds.push_back(chain_seed(with_two_anchors, {rsa.der, old.der, own.signed_by(old).der}));
  seeds.push_back(chain_seed(with_pins | with_constraints, {alone.der, alone.der}));
}

void add_constraint_seeds(std::vector<Buffer>& seeds) {
  using namespace test;
  const TestCertificate root = ca("/CN=Root").self_signed();
  const Draft own = leaf(
                        "DNS:example.com,DNS:*.a.example.com,IP:192.0.2.1,email:a@example.com,"
                        "URI:https://u@www.example.com:1/,RID:2.999.3")
                        .named("/O=Example/CN=Leaf/emailAddress=b@example.com")
                        .with("certificatePolicies", "DER:300730050603883701");
  for (const char* constraints :
       {"permitted;DNS:example.com,excluded;DNS:b.example.com,permitted;IP:192.0.2.0/255.255.255.0",
        "permitted;email:example.com,excluded;email:c@example.com,permitted;URI:.example.com",
        // The directory name O=Example is permitted.
        "DER:301aa0183016a41430123110300e060355040a0c074578616d706c65"}) {
    const TestCertificate middle =
        ca("/CN=Middle").with("nameConstraints", constraints).signed_by(root);
    seeds.push_back(
        chain_seed(with_constraints, {root.der, own.signed_by(middle).der, middle.der}));
  }
}

void add_revocation_seeds(std::vector<Buffer>& seeds) {
  using namespace test;
  for (const TestKey& key : {TestKey::p256(), TestKey::ed25519()}) {
    const TestCertificate root = ca("/CN=Root", key).self_signed();
    const TestCertificate middle = ca("/CN=Middle").signed_by(root);
    const Draft draft =
        leaf("DNS:example.com").with("crlDistributionPoints", "URI:http://a.example/1");
    const TestCertificate own = draft.signed_by(middle), other = draft.signed_by(middle);
    const TestCertificate delegate =
        Draft{"/CN=Middle", TestKey::p256()}.with("keyUsage", "cRLSign").signed_by(root);
    const Buffer start = joined({root.der, own.der, middle.der});
    const Buffer roots_list = CrlDraft{.other_entries = 2}.signed_by(root);
    const CrlDraft list{.revoked = {other},
                        .extensions = {{"issuingDistributionPoint",
                                        "critical,fullname:URI:http://a.example/1,onlyuser:TRUE"},
                                       {"2.5.29.20", "DER:020101"}},
                        .entry_extensions = {{"CRLReason", "DER:0a0106"}}};
    seeds.push_back(chain_seed(with_lists, {start, roots_list, list.signed_by(middle)}));
    seeds.push_back(
        chain_seed(with_lists, {start, delegate.der, roots_list, list.signed_by(delegate)}));
  }
}

std::vector<Buffer> chain_seeds() {
  std::vector<Buffer> seeds;
  add_path_seeds(seeds);
  add_constraint_seeds(seeds);
  add_revocation_seeds(seeds);
  return seeds;
}

void mutate_chain(Buffer& input, test::Seeded& seeded) {
  if (input.size() < chain_options_size || seeded.below(16) != 0) {
    return mutate_der(input, seeded, chain_options_size);
  }
  input[seeded.below(chain_options_size)] ^= static_cast<std::uint8_t>(1U << seeded.below(8));
}

}  // namespace

Target chain_target() { return {"chain", "were verified", run_chain, chain_seeds, mutate_chain}; }

}  // namespace ferrule::fuzz
