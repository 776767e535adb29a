// Reading and writing private keys, in DER and in PEM. The private numbers are secret, and so are
// the base64 digits that hold nothing else.
#include "ferrule/pki/key_files.hpp"

#include <algorithm>

#include "constant_time/guest/inputs.hpp"
#include "ferrule/crypto/dsa.hpp"
#include "ferrule/crypto/ec_key.hpp"
#include "ferrule/crypto/eddsa.hpp"
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "ferrule/crypto/x448.hpp"
#include "firmware/apps/bench/modular_inputs.hpp"

namespace ferrule::timing {
namespace {

using File = std::array<std::uint8_t, 3600>;
using Parts = std::initializer_list<Bytes>;

// `size` bytes from `at` in the DER. PEM has lines of 64 digits.
void conceal_in_files(std::size_t at, std::size_t size, Bytes der, Bytes pem) {
  conceal(der.subspan(at, size));
  const Bytes body{std::ranges::find(pem, '\n') + 1, pem.end()};
  for (std::size_t digit = (8 * at + 5) / 6; digit < 8 * (at + size) / 6; ++digit) {
    conceal(body.subspan(digit + digit / 64, 1));
  }
}

// `parts` are the private numbers, where they lie in `key`.
template <class Key>
Status write_and_read(const Key& key, Parts parts, bool traditional = false) {
  File der_storage, pem_storage, spare;
  const auto der_size = pki::write_private_key(key, der_storage, {true, traditional});
  const auto pem_size = pki::write_private_key(key, pem_storage, {false, traditional});
  FERRULE_TRY(der_size.status());
  FERRULE_TRY(pem_size.status());
  const Bytes der = Bytes{der_storage}.first(der_size.value());
  const Bytes pem = Bytes{pem_storage}.first(pem_size.value());
  const File plain = der_storage;
  for (Bytes part : parts) {
    while (part.front() == 0) part = part.subspan(1);
    const auto* found = std::search(plain.begin(), plain.end(), part.begin(), part.end());
    if (found == plain.end()) return Status::result_check_failed;
    conceal_in_files(static_cast<std::size_t>(found - plain.begin()), part.size(), der, pem);
  }

  for (const Bytes file : {der, pem}) {
    Key read;
    if constexpr (requires { key.parameters(); }) {
      FERRULE_TRY(pki::read_private_key(file, read, spare));
    } else {
      FERRULE_TRY(pki::read_private_key(file, read));
    }
  }
  for (const Bytes part : parts) conceal(part);
  return pki::write_private_key(key, spare, {false, traditional}).status();
}

template <class Key, std::size_t Size, bool Traditional = false>
Status curve_file() {
  const Key key{Arbitrary<Size>{}};
  return write_and_read(key, {key.job_key().secret}, Traditional);
}

template <class Set, bool Expanded>
Status lattice_file() {
  detail::LatticePrivateKey<Set> key;
  FERRULE_TRY(key.set_seed(Arbitrary<Set::seed_size>{}));
  if (Expanded) FERRULE_TRY(key.set_expanded(key.expanded()));
  return write_and_read(key, {Expanded ? key.expanded() : key.seed()});
}

Status rsa_file() {
  const legacy::RsaPrivateKey key{rsa_numbers_in(app::bench::rsa1024_key)};
  const RsaComponents& numbers = key.job_key();
  return write_and_read(key, {numbers.private_exponent, numbers.prime1, numbers.prime2,
                              numbers.exponent1, numbers.exponent2, numbers.coefficient});
}

template <bool Traditional>
Status dsa_file() {
  const legacy::DsaParameters group{group_numbers_in(app::bench::dsa1024_group, 128)};
  const legacy::DsaPrivateKey key{group, Arbitrary<20>{}};
  return write_and_read(key, {key.job_key().secret}, Traditional);
}

constexpr Operation key_files[] = {
    {"file-p256", curve_file<EcPrivateKey<P256>, 32>},
    {"file-p256-sec1", curve_file<EcPrivateKey<P256>, 32, true>},
    {"file-p384", curve_file<EcPrivateKey<P384>, 48>, Kind::large},
    {"file-ed25519", curve_file<Ed25519PrivateKey, 32>},
    {"file-ed448", curve_file<Ed448PrivateKey, 57>, Kind::large},
    {"file-x25519", curve_file<X25519PrivateKey, 32>},
    {"file-x448", curve_file<X448PrivateKey, 56>},
    {"file-rsa1024", rsa_file},
    {"file-dsa1024", dsa_file<false>, Kind::large},
    {"file-dsa1024-traditional", dsa_file<true>, Kind::large},
    {"file-mlkem512-expanded", lattice_file<MlKem512, true>},
    {"file-mldsa44-seed", lattice_file<MlDsa44, false>},
};

}  // namespace

constinit const Operations key_file_operations{key_files};

}  // namespace ferrule::timing
