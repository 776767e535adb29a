#include "ferrule/pki/chain_verifier.hpp"
#include "ferrule/pki/files.hpp"
#include "ferrule/pki/format.hpp"
#include "ferrule/pki/request.hpp"
#include "ferrule/tls/credentials.hpp"
#include "guest.hpp"
#include "signing_key.hpp"

namespace ferrule::test::guest {
namespace {

Status describe(const pki::Certificate& certificate, std::span<char> text) {
  (void)pki::format_name(certificate.subject, text);
  (void)pki::format_alt_names(certificate, text);
  (void)pki::format_key(certificate.public_key, text);
  (void)pki::format_signature_algorithm(certificate, text);
  (void)pki::format_time(certificate.not_after, text);
  return Status::ok;
}

// The inputs are the root's DER, and PEM of the chain and of CRLs. Gives the verdict.
Status verification(Inputs inputs) {
  std::array<std::uint8_t, 4096> chain_room{}, list_room{};
  std::array<std::uint8_t, 16384> workspace{};
  std::array<char, 256> text{};
  pki::Failure failure;
  Result<pki::Bundle> chain = Status::wrong_state, lists = Status::wrong_state;
  Result<pki::Certificate> root = Status::wrong_state;
  Result<pki::KeyPin> pin = Status::wrong_state;
  FERRULE_WATCH("read-certificates",
                (chain = pki::read_certificates(inputs[1], chain_room, &failure)).status());
  FERRULE_WATCH("read-crls", (lists = pki::read_crls(inputs[2], list_room, &failure)).status());
  FERRULE_WATCH("parse-certificate", (root = pki::Certificate::parse(inputs[0])).status());
  FERRULE_WATCH("format-certificate", describe(root.value(), text));
  FERRULE_WATCH("pin-of-key", (pin = pki::pin_of(root.value().public_key)).status());

  const pki::Pins pins{{&pin.value(), 1}};
  const pki::Revocation revocation{lists.value(), pki::Revocation::Required::leaf};
  const pki::ChainPolicy policy{pki::TrustAnchors{inputs[0]},
                                pki::all_schemes,
                                pki::TimePolicy::unchecked(),
                                pki::Purpose::server,
                                {&pki::name_constraints, &pins, &revocation}};
  const Status verdict = watched("verify-chain-%", [&] {
    return pki::verify_chain(policy, "server.example", chain.value(), workspace, &failure);
  });
  FERRULE_WATCH("describe-chain-failure", ((void)failure.describe(text), Status::ok));
  return verdict;
}

// The inputs are the key's file, its SubjectPublicKeyInfo and its certificate.
Status request(Inputs inputs) {
  ShownRandom random;
  AnySigningKey key;
  // Neither is wiped by the guest.
  std::array<std::uint8_t, 8192> workspace{};
  std::array<std::uint8_t, 2048> output{};
  const std::optional<pki::Signer> signer = key.read(inputs[0]);
  if (!signer) return Status::wrong_key_type;
  const pki::PeerName names[] = {"server.example", "2001:db8::1"};
  const pki::RequestFields fields{"/CN=device-1/O=Example", inputs[1], names};
  const tls::Identity identity{pki::Bundle{inputs[2]}, *signer};
  std::optional<pki::CertificateRequest> made;
  std::size_t size = 0;
  FERRULE_WATCH("check-identity-%", identity.check());
  FERRULE_WATCH("request-%", made.emplace(*signer, fields, random, workspace).wait());
  FERRULE_WATCH("request-%", made->write_pem(output).status());
  FERRULE_WATCH("request-%", sized(size, made->write_der(output)));
  show_public("request", Bytes{output}.first(size));
  return Status::ok;
}

constexpr Scenario certificates[] = {{"verification", verification}, {"request", request}};

}  // namespace

constinit const Scenarios certificate_scenarios{certificates};

}  // namespace ferrule::test::guest
