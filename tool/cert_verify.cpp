// ferrule cert verify --ca FILE [--name NAME] [--time ISO8601] [--crl FILE] CHAIN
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

pki::Revocation::Required coverage_named(const std::string& name) {
  if (name == "all") return pki::Revocation::Required::all;
  if (name == "leaf") return pki::Revocation::Required::leaf;
  if (name == "none") return pki::Revocation::Required::none;
  throw UsageError{"--crl-required '" + name + "' is not all, leaf or none"};
}

pki::KeyPin pin_from(const std::string& digits) {
  pki::KeyPin pin{};
  if (!read_hex(digits, pin)) {
    throw UsageError{"--pin '" + digits + "' is not 64 hexadecimal digits, as cert show prints"};
  }
  return pin;
}

}  // namespace

void cert_verify_command(CommandLine& line) {
  std::string ca_path;
  std::optional<std::string> name;
  std::optional<std::string> time;
  std::optional<std::string> purpose;
  std::vector<std::string> crl_paths;
  std::optional<std::string> crl_required;
  std::vector<std::string> pin_texts;
  std::string chain_path;
  line.required("--ca", ca_path, "The certificates to trust", "FILE");
  line.optional("--name", name, "A DNS name or IP address that the leaf must be for", "NAME");
  line.optional("--time", time, "As in 2030-01-31T12:00:00Z; now if it is left out", "ISO8601");
  line.optional("--purpose", purpose, "server (the default with --name), client or any", "PURPOSE");
  line.optional("--crl", crl_paths, "Revocation lists to check; may be repeated", "FILE");
  line.optional("--crl-required", crl_required,
                "Which certificates must have a list: leaf (the default), all or none", "WHICH");
  line.optional("--pin", pin_texts, "A key that must be on the path; if repeated, any one", "HEX");
  line.required("CHAIN", chain_path, "The leaf, then any other certificates");
  line.parse();

  const pki::TimePolicy when = time_policy_for(time);
  const pki::Purpose wanted = purpose_named(purpose.value_or(name ? "server" : "any"));
  if (crl_required && crl_paths.empty()) throw UsageError{"--crl-required needs --crl"};
  const pki::Revocation::Required required = coverage_named(crl_required.value_or("leaf"));
  std::vector<pki::KeyPin> keys(pin_texts.size());
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = pin_from(pin_texts[i]);

  const CertificateFile ca{ca_path};
  const CertificateFile chain{chain_path};
  std::vector<std::uint8_t> crls;
  for (const std::string& path : crl_paths) {
    const std::vector<std::uint8_t> der = read_crl_file(path);
    crls.insert(crls.end(), der.begin(), der.end());
  }
  const pki::Pins pins{keys};
  const pki::Revocation revocation{pki::Bundle{crls}, required};
  const pki::PathChecks checks{&pki::name_constraints, keys.empty() ? nullptr : &pins,
                               crls.empty() ? nullptr : &revocation};
  const pki::ChainPolicy policy{ca.anchors(), pki::all_schemes, when, wanted, checks};
  std::vector<std::uint8_t> workspace(
      pki::ChainVerifier::workspace_for(policy.schemes, pki::ChainVerifier::max_certificates,
                                        checks) +
      chain.bundle().der().size());

  pki::Failure failure;
  const Status verdict =
      name ? pki::verify_chain(policy, pki::PeerName{*name}, chain.bundle(), workspace, &failure)
           : pki::verify_chain(policy, pki::any_name, chain.bundle(), workspace, &failure);
  if (verdict != Status::ok) throw Failure{chain_path + ": " + describe(failure)};
  print(chain_path + ": OK" + (name ? " for " + *name : " (no name was checked)") + "\n");
}

}  // namespace ferrule::tool
