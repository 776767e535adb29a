// Keys of EdDSA, X25519 and X448 (RFC 8410). Both halves are plain strings of bytes.
#include "base/memory.hpp"
#include "ferrule/crypto/eddsa.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "ferrule/crypto/x448.hpp"
#include "pki/keys/instances.hpp"
#include "pki/keys/reading.hpp"
#include "pki/keys/writing.hpp"

namespace ferrule::pki {
namespace {

constexpr std::size_t longest_edwards_key = Ed448::private_key_size;

// `check_half` is called once the key is set, if the file has a public half.
template <class Key, class CheckHalf>
Status read_curve_private_key(Bytes file, KeyType type, Key& key, Failure* failure, Route route,
                              CheckHalf check_half) {
  Secret<key_wrapping_size + 2 * longest_edwards_key> buffer;
  const auto set = [&](const StoredKey& stored) {
    Reader reader{stored.key};
    const Bytes secret = der::content(reader, der::Tag::octet_string);
    FERRULE_TRY(private_syntax(reader));
    FERRULE_TRY(key.set(secret, route));
    return stored.public_key ? check_half(stored) : Status::ok;
  };
  return import_key(open_private_key(file, type, {buffer}, failure), key, failure, set);
}

template <class Key>
Status read_montgomery_public_key(Bytes file, KeyType type, Key& key, Failure* failure) {
  std::array<std::uint8_t, key_wrapping_size> buffer{};
  const auto set = [&](const StoredKey& stored) {
    if (stored.key.size() != key.size()) return Status::wrong_key_size;
    copy_bytes(stored.key, key);
    return Status::ok;
  };
  return import_key(open_public_key(file, type, {buffer}, failure), key, failure, set);
}

template <std::size_t Size>
Result<std::size_t> write_curve_private_key(KeyType type,
                                            const ferrule::detail::PrivateKey<Size>& key,
                                            MutableBytes output, KeyFormat format) {
  Secret<Size> secret;
  FERRULE_TRY(key.export_to(secret));
  const auto content = [&](Writer& writer) { der::write(writer, der::Tag::octet_string, secret); };
  return write_pkcs8(AlgorithmOf{type}, content, output, format);
}

}  // namespace

template <class Curve>
Status read_private_key(Bytes file, EddsaPrivateKey<Curve>& key, Failure* failure, Route route) {
  const auto check_half = [&](const StoredKey& stored) {
    return check_public_half(stored, key.public_key());
  };
  return read_curve_private_key(file, detail::key_type_of<Curve>, key, failure, route, check_half);
}

Status read_private_key(Bytes file, X25519PrivateKey& key, Failure* failure, Route route) {
  const auto check_half = [&](const StoredKey& stored) {
    X25519PublicKey derived{};
    FERRULE_TRY(x25519_public_key(key, derived));
    return check_public_half(stored, derived);
  };
  return read_curve_private_key(file, KeyType::x25519, key, failure, route, check_half);
}

Status read_private_key(Bytes file, X448PrivateKey& key, Failure* failure, Route route) {
  const auto check_half = [&](const StoredKey& stored) {
    X448PublicKey derived{};
    FERRULE_TRY(x448_public_key(key, derived));
    return check_public_half(stored, derived);
  };
  return read_curve_private_key(file, KeyType::x448, key, failure, route, check_half);
}

template <class Curve>
Status read_public_key(Bytes file, EddsaPublicKey<Curve>& key, Failure* failure, Route route) {
  std::array<std::uint8_t, key_wrapping_size> buffer{};
  const auto set = [&](const StoredKey& stored) { return key.set(stored.key, route); };
  return import_key(open_public_key(file, detail::key_type_of<Curve>, {buffer}, failure), key,
                    failure, set);
}

Status read_public_key(Bytes file, X25519PublicKey& key, Failure* failure) {
  return read_montgomery_public_key(file, KeyType::x25519, key, failure);
}

Status read_public_key(Bytes file, X448PublicKey& key, Failure* failure) {
  return read_montgomery_public_key(file, KeyType::x448, key, failure);
}

template <class Curve>
Result<std::size_t> write_private_key(const EddsaPrivateKey<Curve>& key, MutableBytes output,
                                      KeyFormat format) {
  return write_curve_private_key(detail::key_type_of<Curve>, key, output, format);
}

Result<std::size_t> write_private_key(const X25519PrivateKey& key, MutableBytes output,
                                      KeyFormat format) {
  return write_curve_private_key(KeyType::x25519, key, output, format);
}

Result<std::size_t> write_private_key(const X448PrivateKey& key, MutableBytes output,
                                      KeyFormat format) {
  return write_curve_private_key(KeyType::x448, key, output, format);
}

template <class Curve>
Result<std::size_t> write_public_key(const EddsaPublicKey<Curve>& key, MutableBytes output,
                                     KeyFormat format) {
  FERRULE_TRY(key.status());
  return write_key_info(detail::key_type_of<Curve>, key.bytes(), output, format);
}

Result<std::size_t> write_public_key(const X25519PublicKey& key, MutableBytes output,
                                     KeyFormat format) {
  return write_key_info(KeyType::x25519, key, output, format);
}

Result<std::size_t> write_public_key(const X448PublicKey& key, MutableBytes output,
                                     KeyFormat format) {
  return write_key_info(KeyType::x448, key, output, format);
}

FERRULE_KEY_FILES(Ed25519PrivateKey, Ed25519PublicKey);
FERRULE_KEY_FILES(Ed448PrivateKey, Ed448PublicKey);

}  // namespace ferrule::pki
