// Keys as files hold them, in PEM (RFC 7468) or DER. The key object's type selects the code, so
// firmware links only the types that it reads or writes. Include that type's header too.
#pragma once

#include "ferrule/job/route.hpp"
#include "ferrule/pki/failure.hpp"
#include "ferrule/pki/key_type.hpp"

namespace ferrule {

template <class Curve>
class EcPrivateKey;
template <class Curve>
class EcPublicKey;
template <class Curve>
class EddsaPrivateKey;
template <class Curve>
class EddsaPublicKey;
class X25519PrivateKey;
class X448PrivateKey;
class RsaPrivateKey;
class RsaPublicKey;
template <class Parameters>
class GroupPrivateKey;
template <class Parameters>
class GroupPublicKey;

namespace legacy {
class RsaPrivateKey;
class RsaPublicKey;
}  // namespace legacy

namespace detail {
template <class Set>
class LatticePrivateKey;
template <class Set>
class LatticePublicKey;
}  // namespace detail

namespace pki {

// Any bytes are a key on these curves; the types only tell a file's algorithm.
struct X25519PublicKey : std::array<std::uint8_t, 32> {};
struct X448PublicKey : std::array<std::uint8_t, 56> {};

// The type of the file's first key of that half. Only its start is looked at.
Result<KeyType> private_key_type(Bytes file, Failure* failure = nullptr);
Result<KeyType> public_key_type(Bytes file, Failure* failure = nullptr);

// These set `key` from the file's first key of that half, with all the checks of its own set(). A
// public half that is stored with a private key must be the one derived from it. A failure leaves
// the object without a key. Base64 is decoded in constant time; wiping the file is up to the
// caller.
template <class Curve>
Status read_private_key(Bytes file, EcPrivateKey<Curve>& key, Failure* = nullptr, Route = {});
template <class Curve>
Status read_private_key(Bytes file, EddsaPrivateKey<Curve>& key, Failure* = nullptr, Route = {});
template <class Set>
Status read_private_key(Bytes file, ferrule::detail::LatticePrivateKey<Set>& key,
                        Failure* = nullptr, Route = {});
Status read_private_key(Bytes file, X25519PrivateKey& key, Failure* = nullptr, Route = {});
Status read_private_key(Bytes file, X448PrivateKey& key, Failure* = nullptr, Route = {});
Status read_private_key(Bytes file, RsaPrivateKey& key, Failure* = nullptr, Route = {});
Status read_private_key(Bytes file, legacy::RsaPrivateKey& key, Failure* = nullptr, Route = {});

template <class Curve>
Status read_public_key(Bytes file, EcPublicKey<Curve>& key, Failure* = nullptr, Route = {});
template <class Curve>
Status read_public_key(Bytes file, EddsaPublicKey<Curve>& key, Failure* = nullptr, Route = {});
Status read_public_key(Bytes file, X25519PublicKey& key, Failure* = nullptr);
Status read_public_key(Bytes file, X448PublicKey& key, Failure* = nullptr);

// The same for keys that view their numbers. Those are put in `storage`, which must outlive the key
// and lie apart from the file. The file's size is always enough. No secret is left there.
template <class Parameters>
Status read_private_key(Bytes file, GroupPrivateKey<Parameters>& key, MutableBytes storage,
                        Failure* = nullptr, Route = {});
template <class Parameters>
Status read_public_key(Bytes file, GroupPublicKey<Parameters>& key, MutableBytes storage,
                       Failure* = nullptr, Route = {});
template <class Set>
Status read_public_key(Bytes file, ferrule::detail::LatticePublicKey<Set>& key,
                       MutableBytes storage, Failure* = nullptr, Route = {});
Status read_public_key(Bytes file, RsaPublicKey& key, MutableBytes storage, Failure* = nullptr,
                       Route = {});
Status read_public_key(Bytes file, legacy::RsaPublicKey& key, MutableBytes storage,
                       Failure* = nullptr, Route = {});

// The defaults give PKCS #8 or a SubjectPublicKeyInfo, in PEM.
struct KeyFormat {
  bool der = false;
  // PKCS #1 for either half of RSA, SEC 1 for an EC private key, OpenSSL's for a DSA private key.
  bool traditional = false;
  bool compressed = false;  // The point of a Weierstrass curve; other types ignore it.
};

// These write the file at the start of `output` and return its size, or on failure write nothing.
// PEM has lines of 64 characters that end in LF, and no final NUL.
template <class Curve>
Result<std::size_t> write_private_key(const EcPrivateKey<Curve>& key, MutableBytes output,
                                      KeyFormat = {});
template <class Curve>
Result<std::size_t> write_private_key(const EddsaPrivateKey<Curve>& key, MutableBytes output,
                                      KeyFormat = {});
template <class Parameters>
Result<std::size_t> write_private_key(const GroupPrivateKey<Parameters>& key, MutableBytes output,
                                      KeyFormat = {});
template <class Set>
Result<std::size_t> write_private_key(const ferrule::detail::LatticePrivateKey<Set>& key,
                                      MutableBytes output, KeyFormat = {});
Result<std::size_t> write_private_key(const X25519PrivateKey& key, MutableBytes output,
                                      KeyFormat = {});
Result<std::size_t> write_private_key(const X448PrivateKey& key, MutableBytes output,
                                      KeyFormat = {});
Result<std::size_t> write_private_key(const RsaPrivateKey& key, MutableBytes output,
                                      KeyFormat = {});

template <class Curve>
Result<std::size_t> write_public_key(const EcPublicKey<Curve>& key, MutableBytes output,
                                     KeyFormat = {});
template <class Curve>
Result<std::size_t> write_public_key(const EddsaPublicKey<Curve>& key, MutableBytes output,
                                     KeyFormat = {});
template <class Parameters>
Result<std::size_t> write_public_key(const GroupPublicKey<Parameters>& key, MutableBytes output,
                                     KeyFormat = {});
template <class Set>
Result<std::size_t> write_public_key(const ferrule::detail::LatticePublicKey<Set>& key,
                                     MutableBytes output, KeyFormat = {});
Result<std::size_t> write_public_key(const X25519PublicKey& key, MutableBytes output,
                                     KeyFormat = {});
Result<std::size_t> write_public_key(const X448PublicKey& key, MutableBytes output, KeyFormat = {});
Result<std::size_t> write_public_key(const RsaPublicKey& key, MutableBytes output, KeyFormat = {});

// An output that is enough for either half of the largest key of a type, in any format.
constexpr std::size_t max_key_file_size(KeyType type) {
  switch (type) {
    case KeyType::rsa: return 3400;
    case KeyType::dsa: return 1900;
    case KeyType::dh: return 5800;
    case KeyType::ml_kem_512: return 2400;
    case KeyType::ml_kem_768: return 3400;
    case KeyType::ml_kem_1024: return 4400;
    case KeyType::ml_dsa_44: return 3600;
    case KeyType::ml_dsa_65: return 5600;
    case KeyType::ml_dsa_87: return 6800;
    default: return 400;
  }
}

}  // namespace pki
}  // namespace ferrule
