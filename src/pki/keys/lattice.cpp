// Keys of ML-DSA (RFC 9881, 6) and of ML-KEM, which have the same forms.
#include "base/memory.hpp"
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "pki/keys/instances.hpp"
#include "pki/keys/reading.hpp"
#include "pki/keys/writing.hpp"

namespace ferrule::pki {
namespace {

using ferrule::detail::LatticePrivateKey;
using ferrule::detail::LatticePublicKey;

constexpr der::Tag lattice_seed_tag = der::primitive(0);

// A file has either, or both.
struct LatticeForms {
  std::optional<Bytes> seed{}, expanded{};
};

LatticeForms read_lattice_forms(Reader& reader) {
  if (der::next_is(reader, lattice_seed_tag)) return {der::element(reader).content};
  if (der::next_is(reader, der::Tag::octet_string)) return {{}, der::element(reader).content};
  der::Nested both{reader};
  return {der::content(both, der::Tag::octet_string), der::content(both, der::Tag::octet_string)};
}

Result<std::size_t> write_lattice_private_key(KeyType type, Bytes seed, Bytes expanded,
                                              MutableBytes output, KeyFormat format) {
  if (expanded.empty()) return Status::key_not_exportable;
  const auto content = [&](Writer& writer) {
    if (seed.empty()) return der::write(writer, der::Tag::octet_string, expanded);
    der::write(writer, lattice_seed_tag, seed);
  };
  return write_pkcs8(AlgorithmOf{type}, content, output, format);
}

}  // namespace

template <class Set>
Status read_private_key(Bytes file, LatticePrivateKey<Set>& key, Failure* failure, Route route) {
  Secret<key_wrapping_size + Set::seed_size + Set::private_key_size + Set::public_key_size> buffer;
  const auto set = [&](const StoredKey& stored) {
    Reader reader{stored.key};
    const auto [seed, expanded] = read_lattice_forms(reader);
    FERRULE_TRY(private_syntax(reader));
    FERRULE_TRY(seed ? key.set_seed(*seed, route)
                     : key.set_expanded(expanded.value_or(Bytes{}), route));
    if (expanded && !equal_in_constant_time(*expanded, key.expanded())) {
      return Status::private_key_invalid;
    }
    return check_public_half(stored, key.public_key().bytes());
  };
  return import_key(open_private_key(file, detail::key_type_of<Set>, {buffer}, failure), key,
                    failure, set);
}

template <class Set>
Status read_public_key(Bytes file, LatticePublicKey<Set>& key, MutableBytes storage,
                       Failure* failure, Route route) {
  const auto set = [&](const StoredKey& stored) { return key.set(stored.key, route); };
  return import_viewing_key(open_public_key, file, detail::key_type_of<Set>, key, storage, failure,
                            set);
}

template <class Set>
Result<std::size_t> write_private_key(const LatticePrivateKey<Set>& key, MutableBytes output,
                                      KeyFormat format) {
  FERRULE_TRY(key.status());
  return write_lattice_private_key(detail::key_type_of<Set>, key.seed(), key.expanded(), output,
                                   format);
}

template <class Set>
Result<std::size_t> write_public_key(const LatticePublicKey<Set>& key, MutableBytes output,
                                     KeyFormat format) {
  FERRULE_TRY(key.status());
  if (overlap(key.bytes(), output)) return Status::buffers_overlap;
  return write_key_info(detail::key_type_of<Set>, key.bytes(), output, format);
}

#define FERRULE_LATTICE_FILES(Set)                                                               \
  template Status read_private_key(Bytes, LatticePrivateKey<Set>&, Failure*, Route);             \
  template Status read_public_key(Bytes, LatticePublicKey<Set>&, MutableBytes, Failure*, Route); \
  FERRULE_KEY_WRITERS(LatticePrivateKey<Set>, LatticePublicKey<Set>)

FERRULE_LATTICE_FILES(MlKem512);
FERRULE_LATTICE_FILES(MlKem768);
FERRULE_LATTICE_FILES(MlKem1024);
FERRULE_LATTICE_FILES(MlDsa44);
FERRULE_LATTICE_FILES(MlDsa65);
FERRULE_LATTICE_FILES(MlDsa87);

}  // namespace ferrule::pki
