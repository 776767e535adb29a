#include "tool/any_key.hpp"

#include "ferrule/crypto/ml_kem.hpp"
#include "ferrule/pki/files.hpp"
#include "tool/contents.hpp"
#include "tool/key_pair.hpp"
#include "tool/spelling.hpp"

namespace ferrule::tool {
namespace {

struct KeyAlgorithm {
  std::unique_ptr<AnyKey> make() const { return make_of(type); }

  const char* name;
  pki::KeyType type;
  std::unique_ptr<AnyKey> (*make_of)(pki::KeyType);
  std::size_t bits = 0;
};

template <class Private, class Public>
std::unique_ptr<AnyKey> make_pair_of(pki::KeyType type) {
  return std::unique_ptr<AnyKey>{new KeyPair<Private, Public>{type}};
}

template <class Curve>
constexpr auto on_curve = &make_pair_of<EcPrivateKey<Curve>, EcPublicKey<Curve>>;
template <class Set>
constexpr auto of_ml_kem = &make_pair_of<MlKemPrivateKey<Set>, MlKemPublicKey<Set>>;
template <class Set>
constexpr auto of_ml_dsa = &make_pair_of<MlDsaPrivateKey<Set>, MlDsaPublicKey<Set>>;
constexpr auto of_rsa = &make_pair_of<legacy::RsaPrivateKey, legacy::RsaPublicKey>;
constexpr auto of_dsa = &make_pair_of<legacy::DsaPrivateKey, legacy::DsaPublicKey>;
constexpr auto of_dh = &make_pair_of<DhPrivateKey, DhPublicKey>;

using pki::KeyType;

constexpr KeyAlgorithm key_algorithms[] = {
    {"p256", KeyType::p256, on_curve<P256>},
    {"p384", KeyType::p384, on_curve<P384>},
    {"p521", KeyType::p521, on_curve<P521>},
    {"brainpoolP256r1", KeyType::brainpool_p256r1, on_curve<BrainpoolP256r1>},
    {"brainpoolP384r1", KeyType::brainpool_p384r1, on_curve<BrainpoolP384r1>},
    {"brainpoolP512r1", KeyType::brainpool_p512r1, on_curve<BrainpoolP512r1>},
    {"sm2", KeyType::sm2, on_curve<Sm2Curve>},
    {"ed25519", KeyType::ed25519, &make_pair_of<Ed25519PrivateKey, Ed25519PublicKey>},
    {"ed448", KeyType::ed448, &make_pair_of<Ed448PrivateKey, Ed448PublicKey>},
    {"x25519", KeyType::x25519, &make_pair_of<X25519PrivateKey, pki::X25519PublicKey>},
    {"x448", KeyType::x448, &make_pair_of<X448PrivateKey, pki::X448PublicKey>},
    {"ml-kem-512", KeyType::ml_kem_512, of_ml_kem<MlKem512>},
    {"ml-kem-768", KeyType::ml_kem_768, of_ml_kem<MlKem768>},
    {"ml-kem-1024", KeyType::ml_kem_1024, of_ml_kem<MlKem1024>},
    {"ml-dsa-44", KeyType::ml_dsa_44, of_ml_dsa<MlDsa44>},
    {"ml-dsa-65", KeyType::ml_dsa_65, of_ml_dsa<MlDsa65>},
    {"ml-dsa-87", KeyType::ml_dsa_87, of_ml_dsa<MlDsa87>},
    {"rsa2048", KeyType::rsa, of_rsa, 2048},
    {"rsa3072", KeyType::rsa, of_rsa, 3072},
    {"rsa4096", KeyType::rsa, of_rsa, 4096},
    {"ffdhe2048", KeyType::dh, of_dh, 2048},
    {"ffdhe3072", KeyType::dh, of_dh, 3072},
    {"ffdhe4096", KeyType::dh, of_dh, 4096},
    {"ffdhe6144", KeyType::dh, of_dh, 6144},
    {"ffdhe8192", KeyType::dh, of_dh, 8192},
    {"rsa1024", KeyType::rsa, of_rsa, 1024},
    {"dsa1024", KeyType::dsa, of_dsa, 1024},
    {"dsa2048", KeyType::dsa, of_dsa, 2048},
    {"dsa3072", KeyType::dsa, of_dsa, 3072},
};

std::unique_ptr<AnyKey> empty_key(KeyType type) {
  for (const KeyAlgorithm& algorithm : key_algorithms) {
    if (algorithm.type == type) return algorithm.make();
  }
  throw Failure{message(Status::unsupported_key_type)};
}

}  // namespace

std::string AnyKey::algorithm_names() {
  std::string names;
  for (const KeyAlgorithm& algorithm : key_algorithms) {
    names.append(names.empty() ? "" : ", ").append(algorithm.name);
  }
  return names;
}

std::unique_ptr<AnyKey> AnyKey::generate(const std::string& algorithm) {
  for (const KeyAlgorithm& known : key_algorithms) {
    if (!is_same_name(known.name, algorithm)) continue;
    std::unique_ptr<AnyKey> key = known.make();
    check(key->generate_of_size(known.bits), known.name);
    return key;
  }
  throw UsageError{"there is no algorithm '" + algorithm + "' among " + algorithm_names()};
}

std::unique_ptr<AnyKey> AnyKey::read_private(const std::string& path) {
  const Contents file{path};
  return from_half(file, file.bytes(), &pki::private_key_type, &AnyKey::load_private);
}

std::unique_ptr<AnyKey> AnyKey::read_public(const std::string& path) {
  const Contents file{path};
  const Status status = pki::public_key_type(file.bytes()).status();
  if (status == Status::private_instead_of_public_key) {
    return from_half(file, file.bytes(), &pki::private_key_type, &AnyKey::load_private);
  }
  if (status != Status::certificate_instead_of_public_key) {
    return from_half(file, file.bytes(), &pki::public_key_type, &AnyKey::load_public);
  }
  std::vector<std::uint8_t> decoded(file.bytes().size());
  pki::Failure failure;
  const pki::Bundle bundle = pki::read_certificates(file.bytes(), decoded, &failure).value();
  file.check(failure);
  const Result<pki::Certificate> first = pki::Certificate::parse(bundle.front());
  file.check({first.status()});
  return from_half(file, first->public_key.der, &pki::public_key_type, &AnyKey::load_public);
}

std::unique_ptr<AnyKey> AnyKey::from_half(const Contents& file, Bytes half,
                                          decltype(&pki::public_key_type) type_of,
                                          Status (AnyKey::*load)(Bytes, pki::Failure&)) {
  pki::Failure failure;
  const KeyType type = type_of(half, &failure).value();
  file.check(failure);
  std::unique_ptr<AnyKey> key = empty_key(type);
  (void)(*key.*load)(half, failure);
  file.check(failure);
  return key;
}

}  // namespace ferrule::tool
