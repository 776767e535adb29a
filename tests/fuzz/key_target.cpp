// Key files of every type, checked by the real algorithms, and the stored form of a wrapped key.
#include "base/memory.hpp"
#include "crypto/wrapped_key_format.hpp"
#include "ferrule/crypto/dh.hpp"
#include "ferrule/crypto/dsa.hpp"
#include "ferrule/crypto/ec_key.hpp"
#include "ferrule/crypto/eddsa.hpp"
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "ferrule/crypto/rsa_private_key.hpp"
#include "ferrule/crypto/sm2.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "ferrule/crypto/x448.hpp"
#include "ferrule/pki/key_files.hpp"
#include "fuzz/fixtures.hpp"
#include "fuzz/mutators.hpp"

namespace ferrule::fuzz {
namespace {

constexpr Route real = Route::software_only();

template <class Key>
Status read_key(Bytes file, Key& key, MutableBytes storage, pki::Failure* failure) {
  if constexpr (requires { pki::read_private_key(file, key); }) {
    return pki::read_private_key(file, key, failure, real);
  } else if constexpr (requires { pki::read_private_key(file, key, storage); }) {
    return pki::read_private_key(file, key, storage, failure, real);
  } else if constexpr (requires { pki::read_public_key(file, key, storage); }) {
    return pki::read_public_key(file, key, storage, failure, real);
  } else if constexpr (requires { pki::read_public_key(file, key, failure, real); }) {
    return pki::read_public_key(file, key, failure, real);
  } else {
    return pki::read_public_key(file, key, failure);
  }
}

template <class Key>
Buffer file_of(const Key& key, std::size_t room, pki::KeyFormat format) {
  Buffer file(room);
  Result<std::size_t> size = Status::wrong_state;
  if constexpr (requires { pki::write_private_key(key, file); }) {
    size = pki::write_private_key(key, file, format);
  } else {
    size = pki::write_public_key(key, file, format);
  }
  demand(size.status() == Status::ok, "a key that is set can be written");
  return buffer_of(Bytes{file}.first(size.value()));
}

// Gives the key as Ferrule writes it, or nothing if it is refused.
template <class Key>
Buffer rewrite(Bytes file, pki::KeyType type) {
  const auto key = std::make_unique<Key>();
  Buffer storage(file.size());
  pki::Failure failure;
  const Status status = read_key(file, *key, storage, &failure);
  demand(status == failure.status, "the failure has the status");
  demand(status != Status::output_too_small, "the file's size is enough storage");
  if (status == Status::ok) return file_of(*key, pki::max_key_file_size(type), {});
  if constexpr (requires { key->status(); }) {
    demand(key->status() != Status::ok, "a failure leaves no key");
  }
  demand_description(failure);
  return {};
}

using Rewrite = Buffer (*)(Bytes, pki::KeyType);
struct Rewriters {
  Rewrite private_half, public_half;
};
template <class Private, class Public>
constexpr Rewriters pair_of{&rewrite<Private>, &rewrite<Public>};
template <class Curve>
constexpr Rewriters on_curve = pair_of<EcPrivateKey<Curve>, EcPublicKey<Curve>>;
template <class Set>
constexpr Rewriters on_lattice =
    pair_of<detail::LatticePrivateKey<Set>, detail::LatticePublicKey<Set>>;

Rewriters rewriters_for(pki::KeyType type) {
  using Type = pki::KeyType;
  switch (type) {
    case Type::unknown:
    case Type::rsa: break;
    case Type::dsa: return pair_of<legacy::DsaPrivateKey, legacy::DsaPublicKey>;
    case Type::dh: return pair_of<DhPrivateKey, DhPublicKey>;
    case Type::p256: return on_curve<P256>;
    case Type::p384: return on_curve<P384>;
    case Type::p521: return on_curve<P521>;
    case Type::brainpool_p256r1: return on_curve<BrainpoolP256r1>;
    case Type::brainpool_p384r1: return on_curve<BrainpoolP384r1>;
    case Type::brainpool_p512r1: return on_curve<BrainpoolP512r1>;
    case Type::sm2: return on_curve<Sm2Curve>;
    case Type::ed25519: return pair_of<Ed25519PrivateKey, Ed25519PublicKey>;
    case Type::ed448: return pair_of<Ed448PrivateKey, Ed448PublicKey>;
    case Type::x25519: return pair_of<X25519PrivateKey, pki::X25519PublicKey>;
    case Type::x448: return pair_of<X448PrivateKey, pki::X448PublicKey>;
    case Type::ml_kem_512: return on_lattice<MlKem512>;
    case Type::ml_kem_768: return on_lattice<MlKem768>;
    case Type::ml_kem_1024: return on_lattice<MlKem1024>;
    case Type::ml_dsa_44: return on_lattice<MlDsa44>;
    case Type::ml_dsa_65: return on_lattice<MlDsa65>;
    case Type::ml_dsa_87: return on_lattice<MlDsa87>;
  }
  return pair_of<legacy::RsaPrivateKey, legacy::RsaPublicKey>;
}

bool read_half(Bytes file, pki::KeyType type, Rewrite Rewriters::*half) {
  const Rewrite again = rewriters_for(type).*half;
  const Buffer written = again(file, type);
  if (written.empty()) return false;
  demand(again(written, type) == written, "a key that is written reads back the same");
  return true;
}

bool read_wrapped_key(Bytes input) {
  const Result<detail::StoredKey> stored = detail::parse_stored_key(input);
  if (!stored) return false;
  Buffer again(input.size());
  const Bytes written = detail::write_stored_key(stored.value(), again).value();
  demand(!written.empty() && same_bytes(written, input.first(written.size())),
         "a wrapped key has one stored form");
  return true;
}

bool run_key(Bytes input) {
  const bool is_private =
      read_half(input, pki::private_key_type(input).value(), &Rewriters::private_half);
  const bool is_public =
      read_half(input, pki::public_key_type(input).value(), &Rewriters::public_half);
  return read_wrapped_key(input) || is_private || is_public;
}

// The other tests' OpenSSL keys lack these types, so Ferrule writes them.
class OwnKeys {
 public:
  explicit OwnKeys(std::vector<Buffer>& seeds) : seeds_{seeds} {}

  template <class Key>
  void add(const Key& key, pki::KeyFormat format = {.der = true}) {
    seeds_.push_back(file_of(key, 8192, format));
  }

  template <class Private, class Public = void, class... Parameters>
  void generate(const Parameters&... parameters) {
    Private key;
    demand(key.generate(parameters..., random, real) == Status::ok, "a key is made");
    add(key);
    if constexpr (requires { key.public_key().status(); }) {
      add(key.public_key());
    } else if constexpr (!std::is_void_v<Public>) {
      Public half;
      demand(half.derive(key) == Status::ok, "a public key is derived");
      add(half, {.der = true, .compressed = true});
    }
    if constexpr (std::is_same_v<Private, legacy::DsaPrivateKey>) add(key, {true, true});
  }

  test::Seeded seeded{3};
  Random random{seeded.entropy(), {}, real};

 private:
  std::vector<Buffer>& seeds_;
};

std::vector<Buffer> key_seeds() {
  using test::TestKey;
  std::vector<Buffer> seeds;
  for (const TestKey& key : {TestKey::p256(), TestKey::p384(), TestKey::p521(), TestKey::ed25519(),
                             TestKey::two_prime_rsa()}) {
    seeds.insert(seeds.end(), {key.pkcs8(), key.traditional(), key.public_key_info()});
  }
  const test::TestCertificate root = test::ca("/CN=Root").self_signed();
  seeds.push_back(buffer_of(bytes_of(root.pem() + root.key.pem())));

  OwnKeys own{seeds};
  own.generate<EcPrivateKey<BrainpoolP256r1>, EcPublicKey<BrainpoolP256r1>>();
  own.generate<Sm2PrivateKey, Sm2PublicKey>();
  own.generate<Ed448PrivateKey, Ed448PublicKey>();
  own.generate<X25519PrivateKey>();
  own.generate<X448PrivateKey>();
  own.add(pki::X25519PublicKey{{9}});
  own.add(pki::X448PublicKey{{5}});
  own.generate<MlKemPrivateKey<MlKem512>>();
  own.generate<MlDsaPrivateKey<MlDsa44>>();
  own.generate<DhPrivateKey, DhPublicKey>(ffdhe2048);

  MlKemPrivateKey<MlKem512> kem, expanded_kem;
  MlDsaPrivateKey<MlDsa44> dsa, expanded_dsa;
  legacy::DsaParameterStorage storage;
  legacy::DsaParameters group;
  for (const Status status :
       {kem.generate(own.random, real), expanded_kem.set_expanded(kem.expanded(), real),
        dsa.generate(own.random, real), expanded_dsa.set_expanded(dsa.expanded(), real),
        group.generate(1024, 160, own.random, storage, real)}) {
    demand(status == Status::ok, "a key is made");
  }
  own.add(expanded_kem);
  own.add(expanded_dsa);
  own.generate<legacy::DsaPrivateKey, legacy::DsaPublicKey>(group);

  const Buffer blob(40, 1), identity(16, 2);
  Buffer stored(128);
  const DeviceKey wrapped{EngineId::user_1, DeviceKeyType::aes128, 0, blob};
  seeds.push_back(buffer_of(detail::write_stored_key({wrapped, identity}, stored).value()));
  return seeds;
}

}  // namespace

Target key_target() {
  return {"key", "were read", run_key, key_seeds,
          [](Buffer& input, test::Seeded& seeded) { mutate_der(input, seeded); }};
}

}  // namespace ferrule::fuzz
