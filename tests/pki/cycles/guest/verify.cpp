// A verifier with every check listed, for the kernels' rig to drive one call at a time.
#include <new>

#include "ferrule/pki/chain_verifier.hpp"
#include "ferrule/pki/files.hpp"

using namespace ferrule;

namespace {

struct Accepting {
  static Status poll() { return Status::ok; }
};

// Takes any signature for right, so that what is timed is the verifier's own work.
constexpr pki::SignatureScheme without_arithmetic(pki::SignatureScheme scheme) {
  scheme.start_check = [](Task& task, const pki::detail::SignatureCheck& /*check*/) {
    return task.start<Accepting>();
  };
  return scheme;
}

constexpr pki::SignatureScheme idle_p256 = without_arithmetic(pki::ecdsa_p256_sha256);
constexpr pki::SignatureScheme idle_p384 = without_arithmetic(pki::ecdsa_p384_sha384);
constexpr pki::SignatureScheme idle_rsa = without_arithmetic(pki::rsa_pkcs1_sha512);
constexpr std::array idle_schemes{&idle_p256, &idle_p384, &idle_rsa};
constexpr pki::UnixTime year_2030 = 1893456000;

struct Guest {
  Guest(Bytes anchors, Bytes lists, Bytes pin, MutableBytes workspace, bool with_arithmetic)
      : pins{{reinterpret_cast<const pki::KeyPin*>(pin.data()), 1}},
        revocation{pki::Bundle{lists}, pki::Revocation::Required::none},
        verifier{{pki::TrustAnchors{anchors},
                  with_arithmetic ? pki::SignatureSchemes{pki::all_schemes} : idle_schemes,
                  pki::TimePolicy::at(year_2030),
                  pki::Purpose::server,
                  {&pki::name_constraints, &pins, &revocation}},
                 "example.com",
                 workspace} {}

  pki::Pins pins;
  pki::Revocation revocation;
  pki::ChainVerifier verifier;
};

Guest* guest;
alignas(Guest) std::uint8_t guest_memory[sizeof(Guest)];

}  // namespace

extern "C" {

void begin(const std::uint8_t* anchors, std::size_t anchors_size, const std::uint8_t* lists,
           std::size_t lists_size, const std::uint8_t* pin, std::uint8_t* workspace,
           std::size_t workspace_size, bool with_arithmetic) {
  guest = new (guest_memory) Guest{{anchors, anchors_size},
                                   {lists, lists_size},
                                   {pin, sizeof(pki::KeyPin)},
                                   {workspace, workspace_size},
                                   with_arithmetic};
}

// Where a certificate of this size goes.
std::uint8_t* place_for(std::size_t size) { return guest->verifier.spare().last(size).data(); }
std::size_t spare_size() { return guest->verifier.spare().size(); }

Status start_add(const std::uint8_t* der, std::size_t size) {
  return guest->verifier.start_add({der, size});
}

Status poll_add() {
  WorkBudget budget = WorkBudget::smallest();
  return guest->verifier.poll_add(budget);
}

Status read_file(std::uint8_t* file, std::size_t size) {
  return pki::read_certificates({file, size}, {file, size}).status();
}

Status poll_verdict() {
  WorkBudget budget = WorkBudget::smallest();
  return guest->verifier.poll(budget);
}
}
