// Firmware that verifies a P-256 chain. CHECKS is the content of its policy's checks.
#include "ferrule/pki/chain_verifier.hpp"

#ifndef CHECKS
#define CHECKS
#endif

using namespace ferrule;

constexpr std::uint8_t in_flash[64]{};
constexpr std::array<pki::KeyPin, 1> keys{};
constexpr pki::Pins pins{keys};
constexpr pki::Revocation revocation{pki::Bundle{in_flash}};
constexpr std::array schemes{&pki::ecdsa_p256_sha256};
constexpr pki::ChainPolicy policy{pki::TrustAnchors{in_flash},
                                  schemes,
                                  pki::TimePolicy::unchecked(),
                                  pki::Purpose::server,
                                  {CHECKS}};

int main() {
  static std::uint8_t workspace[pki::ChainVerifier::workspace_for(schemes, 3, policy.checks)];
  const Status status = pki::verify_chain(policy, "example.com", pki::Bundle{in_flash}, workspace);
  return status == Status::ok ? 0 : 1;
}
