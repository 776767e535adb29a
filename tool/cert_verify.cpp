// ferrule cert verify --ca FILE [--name NAME] [--time ISO8601] CHAIN
#include <ctime>

#include "ferrule/pki/chain_verifier.hpp"
#include "tool/command.hpp"
#include "tool/credentials.hpp"
#include "tool/io.hpp"
#include "tool/iso_time.hpp"

namespace ferrule::tool {
namespace {

pki::TimePolicy time_policy_for(const std::optional<std::string>& text) {
  if (!text) return pki::TimePolicy::clock([] { return pki::UnixTime{std::time(nullptr)}; });
  if (const std::optional<pki::UnixTime> time = parse_iso_time(*text)) {
    return pki::TimePolicy::at(*time);
  }
  throw UsageError{"--time '" + *text + "' is not a time such as 2030-01-31T12:00:00Z"};
}

pki::Purpose purpose_named(const std::string& name) {
  if (name == "server") return pki::Purpose::server;
  if (name == "client") return pki::Purpose::client;
  if (name == "any") return pki::Purpose::any;
  throw UsageError{"--purpose '" + name + "' is not server, client or any"};
}

}  // namespace

void cert_verify_command(CommandLine& line) {
  std::string ca_path;
  std::optional<std::string> name;
  std::optional<std::string> time;
  std::optional<std::string> purpose;
  std::string chain_path;
  line.required("--ca", ca_path, "The certificates to trust", "FILE");
  line.optional("--name", name, "A DNS name or IP address that the leaf must be for", "NAME");
  line.optional("--time", time, "As in 2030-01-31T12:00:00Z; now if it is left out", "ISO8601");
  line.optional("--purpose", purpose, "server (the default with --name), client or any", "PURPOSE");
  line.required("CHAIN", chain_path, "The leaf, then any other certificates");
  line.parse();

  const pki::TimePolicy when = time_policy_for(time);
  const pki::Purpose wanted = purpose_named(purpose.value_or(name ? "server" : "any"));
  const CertificateFile ca{ca_path};
  const CertificateFile chain{chain_path};
  const pki::ChainPolicy policy{ca.anchors(), pki::all_schemes, when, wanted};
  std::vector<std::uint8_t> workspace(
      pki::ChainVerifier::workspace_for(policy.schemes, pki::ChainVerifier::max_certificates) +
      chain.bundle().der().size());

  pki::Failure failure;
  const Status verdict =
      name ? pki::verify_chain(policy, pki::PeerName{*name}, chain.bundle(), workspace, &failure)
           : pki::verify_chain(policy, pki::any_name, chain.bundle(), workspace, &failure);
  if (verdict != Status::ok) throw Failure{chain_path + ": " + describe(failure)};
  print(chain_path + ": OK" + (name ? " for " + *name : " (no name was checked)") + "\n");
}

}  // namespace ferrule::tool
