// RSASSA-PKCS1-v1_5 (RFC 8017, 8.2.2). The expected encoding is built and compared: parsing the
// recovered one is how forgeries have slipped through.
#include <algorithm>

#include "base/der.hpp"
#include "base/hex_literal.hpp"
#include "base/memory.hpp"
#include "ferrule/crypto/rsa.hpp"

namespace ferrule {
namespace {

constexpr auto nist_hashes = hex_literal("6086480165030402");  // 2.16.840.1.101.3.4.2

// RFC 8017, B.1.
std::uint8_t last_arc(HashId hash) {
  switch (hash) {
    case HashId::sha224: return 4;
    case HashId::sha256: return 1;
    case HashId::sha384: return 2;
    case HashId::sha512: return 3;
    case HashId::sha512_224: return 5;
    case HashId::sha512_256: return 6;
    case HashId::sha3_224: return 7;
    case HashId::sha3_256: return 8;
    case HashId::sha3_384: return 9;
    case HashId::sha3_512: return 10;
    default: return 0;
  }
}

// All of the DigestInfo but the digest (RFC 8017, 9.2).
void write_digest_info_header(Writer& writer, const HashAlgorithm& hash) {
  constexpr std::size_t oid_size = nist_hashes.size() + 1;
  constexpr std::size_t algorithm_size = der::encoded_size(oid_size) + der::encoded_size(0);
  der::write_header(writer, der::Tag::sequence,
                    der::encoded_size(algorithm_size) + der::encoded_size(hash.digest_size));
  der::write_header(writer, der::Tag::sequence, algorithm_size);
  der::write_header(writer, der::Tag::oid, oid_size);
  writer.bytes(nist_hashes);
  writer.u8(last_arc(hash.id));
  der::write_header(writer, der::Tag::null, 0);
  der::write_header(writer, der::Tag::octet_string, hash.digest_size);
}

}  // namespace

RsaPkcs1Verification::RsaPkcs1Verification(const RsaPublicKey& key, const HashAlgorithm& hash,
                                           Bytes digest, Bytes signature)
    : RsaRecovery{key, hash, digest, signature} {
  begin(check_arguments(key.status()));
}

// 00 01 ff .. ff 00 DigestInfo. Even the shortest legacy key leaves room for eight bytes of ff.
Status RsaPkcs1Verification::finish() {
  std::array<std::uint8_t, 20 + max_digest_size> storage{};
  Writer writer{storage};
  writer.u8(0);
  write_digest_info_header(writer, hash());
  writer.bytes(digest());
  FERRULE_TRY(writer.status());
  const Bytes ending = writer.written();

  const Bytes encoded = work().result;
  const Bytes padding = encoded.subspan(2, encoded.size() - 2 - ending.size());
  const bool same =
      encoded[0] == 0 && encoded[1] == 1 &&
      std::all_of(padding.begin(), padding.end(), [](std::uint8_t byte) { return byte == 0xff; }) &&
      same_bytes(encoded.last(ending.size()), ending);
  return same ? Status::ok : Status::signature_mismatch;
}

Status rsa_pkcs1_verify(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                        Bytes signature) {
  return RsaPkcs1Verification{key, hash, digest, signature}.wait();
}

}  // namespace ferrule
