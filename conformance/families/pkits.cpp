// NIST's Public Key Interoperability Test Suite: a table of runs, and beside it their certificates
// and CRLs.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "conformance/formats/tar.hpp"
#include "conformance/vector_file.hpp"
#include "ferrule/pki/chain_verifier.hpp"

namespace ferrule::conformance {
namespace {
namespace pkits {

using Names = std::vector<std::string>;

constexpr pki::UnixTime may_2022 = 1651363200;
constexpr std::size_t most_refusals = 15;

// What each section's invalid paths may be refused with, beside a feature that we lack.
std::vector<Status> refusals_in(unsigned section) {
  using enum Status;
  switch (section) {
    case 1: return {certificate_signature_invalid, certificate_malformed};
    case 2: return {certificate_expired, certificate_not_yet_valid};
    case 3: return {unknown_issuer};
    case 4: return {certificate_revoked, crl_missing, crl_expired, crl_signature_invalid};
    case 5: return {certificate_revoked, issuer_not_a_ca};
    case 6: return {issuer_not_a_ca, path_length_exceeded};
    case 7: return {wrong_key_usage};
    case 13: return {name_not_permitted, name_excluded};
    case 14:
    case 15: return {certificate_revoked, crl_missing};
    case 16: return {unknown_critical_extension};
    default: return {};
  }
}

// The others are about certificate policies, distribution points and delta CRLs.
bool is_core(unsigned section) { return section <= 7 || section == 13 || section == 16; }

// Empty unless the failure names a feature that the library does not have.
std::string feature_lacked(const pki::Failure& failure) {
  switch (failure.status) {
    case Status::unsupported_policy_constraints: return "policy constraints or mappings";
    case Status::unsupported_signature_algorithm:
    case Status::unsupported_crl: return failure.found.text.data();
    default: return {};
  }
}

Buffer joined(const Archive& archive, const Names& names) {
  Buffer bundle;
  for (const std::string& name : names) {
    const auto file = archive.find(name);
    if (file == archive.end()) fail("the archive has no " + name);
    bundle.insert(bundle.end(), file->second.begin(), file->second.end());
  }
  return bundle;
}

pki::Failure verify(const Archive& archive, const Names& chain, const Names& lists,
                    pki::Revocation::Required required) {
  const Buffer anchor = joined(archive, {"TrustAnchorRootCertificate.crt"});
  const Buffer crls = joined(archive, lists);
  const pki::Revocation revocation{pki::Bundle{crls}, required};
  const pki::ChainPolicy policy{
      pki::TrustAnchors{anchor},
      pki::all_schemes,
      pki::TimePolicy::at(may_2022),
      pki::Purpose::any,
      {.name_constraints = &pki::name_constraints, .revocation = &revocation}};
  Buffer workspace(pki::ChainVerifier::workspace_for(policy.schemes, chain.size(), policy.checks));
  pki::Failure failure;
  (void)pki::verify_chain(policy, pki::any_name, pki::Bundle{joined(archive, chain)}, workspace,
                          &failure);
  return failure;
}

pki::Failure verdict_on(const Archive& archive, const nlohmann::json& run) {
  Names chain = run.value("other_certs", Names{});
  chain.insert(chain.begin(), run.at("cert").get<std::string>());
  Names lists = run.value("crls", Names{});
  lists.emplace_back("TrustAnchorRootCRL.crl");
  using Required = pki::Revocation::Required;
  const Required required = run.value("revocation", true) ? Required::all : Required::none;

  const pki::Failure failure = verify(archive, chain, lists, required);
  std::reverse(chain.begin() + 1, chain.end());
  std::reverse(lists.begin(), lists.end());
  if ((verify(archive, chain, lists, required).status == Status::ok) !=
      (failure.status == Status::ok)) {
    fail("the verdict depends on the order of the certificates or the CRLs");
  }
  return failure;
}

void check_run(const Archive& archive, const nlohmann::json& run, std::size_t& core_refusals) {
  if (run.contains("params")) throw Skip{"no inputs for certificate policies"};
  const std::string id = run.at("id").get<std::string>();  // 40813 is test 4.8.13.
  const auto section = static_cast<unsigned>(std::stoul(id) / 100 % 100);
  const pki::Failure failure = verdict_on(archive, run);
  const std::string lacked = feature_lacked(failure);

  if (run.contains("error")) {
    if (failure.status == Status::ok) fail(id + ": accepted, but must be refused");
    const std::vector<Status> right = refusals_in(section);
    if (!lacked.empty() || std::count(right.begin(), right.end(), failure.status) != 0) return;
  } else if (failure.status == Status::ok) {
    return;
  } else if (!lacked.empty() && (!is_core(section) || ++core_refusals <= most_refusals)) {
    throw Skip{(is_core(section) ? id : "valid paths") + " refused for " + lacked};
  }
  std::array<char, pki::Failure::description_size> text{};
  fail(id + ": " + name(failure.status) + ": " + std::string{failure.describe(text)});
}

}  // namespace pkits
}  // namespace

// A run's place in the table stands for its line.
void pkits_runs(VectorFile& file) {
  const nlohmann::json runs = nlohmann::json::parse(file.text(), nullptr, false);
  if (!runs.is_array()) fail("the file is not a JSON array");
  const Archive archive = read_tar_gz(file.beside("pkits.tar.gz"));
  std::size_t place = 0;
  std::size_t core_refusals = 0;
  for (const nlohmann::json& run : runs) {
    file.run_one(++place, [&] { pkits::check_run(archive, run, core_refusals); });
  }
}

void pkits_archive(VectorFile& file) { file.counted_under("pkits.json"); }

}  // namespace ferrule::conformance
