// RSA keys (RFC 8017, A.1).
#include "base/memory.hpp"
#include "ferrule/crypto/rsa_private_key.hpp"
#include "pki/keys/pkcs1.hpp"
#include "pki/keys/reading.hpp"
#include "pki/keys/writing.hpp"

namespace ferrule::pki {
namespace {

Status read_stored_numbers(const StoredKey& stored, RsaComponents& numbers) {
  Reader reader{stored.key};
  FERRULE_TRY(read_pkcs1_private(reader, numbers));
  FERRULE_TRY(private_syntax(reader));
  if (!stored.public_key) return Status::ok;

  reader = Reader{*stored.public_key};
  const RsaComponents half = read_pkcs1_public(reader);
  FERRULE_TRY(private_syntax(reader));
  const bool agrees = same_bytes(half.modulus, numbers.modulus) &&
                      same_bytes(half.public_exponent, numbers.public_exponent);
  return agrees ? Status::ok : Status::key_pair_mismatch;
}

template <class Key>
Status read_rsa_private_key(Bytes file, Key& key, Failure* failure, Route route) {
  // Two numbers of full size and five of half, and perhaps the public key again.
  Secret<key_wrapping_size + RsaPrivateKey::max_bits / 8 * 11 / 2> buffer;
  const auto set = [&](const StoredKey& stored) {
    RsaComponents numbers;
    FERRULE_TRY(read_stored_numbers(stored, numbers));
    return key.set(numbers, route);
  };
  const KeyRoom room{buffer, Status::rsa_key_too_long};
  return import_key(open_private_key(file, KeyType::rsa, room, failure), key, failure, set);
}

template <class Key>
Status read_rsa_public_key(Bytes file, Key& key, MutableBytes storage, Failure* failure,
                           Route route) {
  const auto set = [&](const StoredKey& stored) {
    Reader reader{stored.key};
    const RsaComponents numbers = read_pkcs1_public(reader);
    FERRULE_TRY(public_syntax(reader));
    return key.set(numbers.modulus, numbers.public_exponent, route);
  };
  return import_viewing_key(open_public_key, file, KeyType::rsa, key, storage, failure, set);
}

}  // namespace

Status read_private_key(Bytes file, RsaPrivateKey& key, Failure* failure, Route route) {
  return read_rsa_private_key(file, key, failure, route);
}

Status read_private_key(Bytes file, legacy::RsaPrivateKey& key, Failure* failure, Route route) {
  return read_rsa_private_key(file, key, failure, route);
}

Status read_public_key(Bytes file, RsaPublicKey& key, MutableBytes storage, Failure* failure,
                       Route route) {
  return read_rsa_public_key(file, key, storage, failure, route);
}

Status read_public_key(Bytes file, legacy::RsaPublicKey& key, MutableBytes storage,
                       Failure* failure, Route route) {
  return read_rsa_public_key(file, key, storage, failure, route);
}

Result<std::size_t> write_private_key(const RsaPrivateKey& key, MutableBytes output,
                                      KeyFormat format) {
  const Result<RsaComponents> numbers = key.components();
  FERRULE_TRY(numbers.status());
  const auto pkcs1 = [&](Writer& writer) { write_pkcs1_private(writer, numbers.value()); };
  if (format.traditional) return write_key_item("RSA PRIVATE KEY", pkcs1, output, format);
  return write_pkcs8(AlgorithmOf{KeyType::rsa}, pkcs1, output, format);
}

Result<std::size_t> write_public_key(const RsaPublicKey& key, MutableBytes output,
                                     KeyFormat format) {
  FERRULE_TRY(key.status());
  if (overlap(key.modulus(), output)) return Status::buffers_overlap;
  const auto pkcs1 = [&](Writer& writer) {
    write_pkcs1_public(writer, key.modulus(), key.exponent());
  };
  if (format.traditional) return write_key_item("RSA PUBLIC KEY", pkcs1, output, format);
  return write_key_info(AlgorithmOf{KeyType::rsa}, pkcs1, output, format);
}

}  // namespace ferrule::pki
