// RSASSA-PKCS1-v1_5 (RFC 8017, 8.2). To verify, the expected encoding is built and compared:
// parsing the recovered one is how forgeries have slipped through.
#include <algorithm>

#include "base/der.hpp"
#include "base/hex_literal.hpp"
#include "base/memory.hpp"
#include "ferrule/crypto/rsa_signing.hpp"

namespace ferrule {
namespace {

constexpr auto nist_hashes = hex_literal("6086480165030402");   // 2.16.840.1.101.3.4.2
constexpr auto rsadsi_digests = hex_literal("2a864886f70d02");  // 1.2.840.113549.2
constexpr auto oiw_algorithms = hex_literal("2b0e0302");        // 1.3.14.3.2

struct HashOid {
  Bytes first_arcs{};
  std::uint8_t last_arc = 0;
};

// RFC 8017, B.1.
HashOid oid_of(HashId hash) {
  switch (hash) {
    case HashId::md5: return {rsadsi_digests, 5};
    case HashId::sha1: return {oiw_algorithms, 26};
    case HashId::sha224: return {nist_hashes, 4};
    case HashId::sha256: return {nist_hashes, 1};
    case HashId::sha384: return {nist_hashes, 2};
    case HashId::sha512: return {nist_hashes, 3};
    case HashId::sha512_224: return {nist_hashes, 5};
    case HashId::sha512_256: return {nist_hashes, 6};
    case HashId::sha3_224: return {nist_hashes, 7};
    case HashId::sha3_256: return {nist_hashes, 8};
    case HashId::sha3_384: return {nist_hashes, 9};
    case HashId::sha3_512: return {nist_hashes, 10};
    default: return {};
  }
}

// An encoding is 00 01 ff .. ff, and then this: 00 and the DigestInfo (RFC 8017, 9.2). Even the
// shortest legacy key leaves room for eight bytes of ff.
using EndingStorage = std::array<std::uint8_t, 20 + max_digest_size>;
Result<Bytes> write_ending(const HashAlgorithm& hash, Bytes digest, EndingStorage& storage) {
  const HashOid oid = oid_of(hash.id);
  if (oid.first_arcs.empty()) return Status::rsa_hash_unsupported;
  if (digest.size() != hash.digest_size) return Status::wrong_digest_size;
  const std::size_t oid_size = oid.first_arcs.size() + 1;
  const std::size_t algorithm_size = der::encoded_size(oid_size) + der::encoded_size(0);
  Writer writer{storage};
  writer.u8(0);
  der::write_header(writer, der::Tag::sequence,
                    der::encoded_size(algorithm_size) + der::encoded_size(digest.size()));
  der::write_header(writer, der::Tag::sequence, algorithm_size);
  der::write_header(writer, der::Tag::oid, oid_size);
  writer.bytes(oid.first_arcs);
  writer.u8(oid.last_arc);
  der::write_header(writer, der::Tag::null, 0);
  der::write_header(writer, der::Tag::octet_string, digest.size());
  writer.bytes(digest);
  FERRULE_TRY(writer.status());
  return Bytes{writer.written()};
}

Status encode(const HashAlgorithm& hash, Bytes digest, MutableBytes encoded) {
  EndingStorage storage{};
  const Result<Bytes> ending = write_ending(hash, digest, storage);
  FERRULE_TRY(ending.status());
  std::fill(encoded.begin(), encoded.end(), 0xff);
  encoded[0] = 0;
  encoded[1] = 1;
  copy_bytes(ending.value(), encoded.last(ending->size()));
  return Status::ok;
}

}  // namespace

RsaPkcs1Verification::RsaPkcs1Verification(const RsaPublicKey& key, const HashAlgorithm& hash,
                                           Bytes digest, Bytes signature)
    : RsaRecovery{key, hash, digest, signature} {
  begin(check_arguments(key.status()));
}

Status RsaPkcs1Verification::finish() {
  EndingStorage storage{};
  const Result<Bytes> ending = write_ending(hash(), digest(), storage);
  FERRULE_TRY(ending.status());

  const Bytes encoded = work().result;
  const Bytes padding = encoded.subspan(2, encoded.size() - 2 - ending->size());
  const bool same =
      encoded[0] == 0 && encoded[1] == 1 &&
      std::all_of(padding.begin(), padding.end(), [](std::uint8_t byte) { return byte == 0xff; }) &&
      same_bytes(encoded.last(ending->size()), ending.value());
  return same ? Status::ok : Status::signature_mismatch;
}

Status rsa_pkcs1_verify(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                        Bytes signature) {
  return RsaPkcs1Verification{key, hash, digest, signature}.wait();
}

RsaPkcs1Signing::RsaPkcs1Signing(const RsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest,
                                 Random& random, MutableBytes signature)
    : RsaPrivateOperation{key, random, signature} {
  const Status checks = detail::check_key_and_output(key.status(), signature, key.signature_size());
  begin(checks == Status::ok ? encode(hash, digest, input()) : checks);
}

Status rsa_pkcs1_sign(const RsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest,
                      Random& random, MutableBytes signature) {
  return RsaPkcs1Signing{key, hash, digest, random, signature}.wait();
}

}  // namespace ferrule
