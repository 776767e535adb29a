#include "crypto/hash_family.hpp"
#include "ferrule/crypto/hash.hpp"

namespace ferrule {

constinit const HashAlgorithm sha224{HashId::sha224, 28, 64, "sha224",
                                     hash_family<JobKind::sha256>};
constinit const HashAlgorithm sha256{HashId::sha256, 32, 64, "sha256",
                                     hash_family<JobKind::sha256>};
constinit const HashAlgorithm sha384{HashId::sha384, 48, 128, "sha384",
                                     hash_family<JobKind::sha512>};
constinit const HashAlgorithm sha512{HashId::sha512, 64, 128, "sha512",
                                     hash_family<JobKind::sha512>};
constinit const HashAlgorithm sha512_224{HashId::sha512_224, 28, 128, "sha512-224",
                                         hash_family<JobKind::sha512>};
constinit const HashAlgorithm sha512_256{HashId::sha512_256, 32, 128, "sha512-256",
                                         hash_family<JobKind::sha512>};

constinit const HashAlgorithm sha3_224{HashId::sha3_224, 28, 144, "sha3-224",
                                       hash_family<JobKind::sha3>};
constinit const HashAlgorithm sha3_256{HashId::sha3_256, 32, 136, "sha3-256",
                                       hash_family<JobKind::sha3>};
constinit const HashAlgorithm sha3_384{HashId::sha3_384, 48, 104, "sha3-384",
                                       hash_family<JobKind::sha3>};
constinit const HashAlgorithm sha3_512{HashId::sha3_512, 64, 72, "sha3-512",
                                       hash_family<JobKind::sha3>};

constinit const HashAlgorithm sm3{HashId::sm3, 32, 64, "sm3", hash_family<JobKind::sm3>};

// No standard defines HMAC over it. Its 8-byte rate could not hold a digest, as RFC 2104 needs a
// block to, so the block is SHA-256's.
constinit const HashAlgorithm ascon_hash256{HashId::ascon_hash256, 32, 64, "ascon-hash256",
                                            hash_family<JobKind::ascon_hash256>};

namespace legacy {
constinit const HashAlgorithm md5{HashId::md5, 16, 64, "md5", hash_family<JobKind::md5>};
constinit const HashAlgorithm sha1{HashId::sha1, 20, 64, "sha1", hash_family<JobKind::sha1>};
}  // namespace legacy

std::span<const HashAlgorithm* const> all_hashes() {
  static constexpr std::array all{
      &sha224,   &sha256,   &sha384,   &sha512, &sha512_224,    &sha512_256,  &sha3_224,
      &sha3_256, &sha3_384, &sha3_512, &sm3,    &ascon_hash256, &legacy::md5, &legacy::sha1};
  return all;
}

}  // namespace ferrule
