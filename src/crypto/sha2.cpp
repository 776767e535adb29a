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

}  // namespace ferrule
