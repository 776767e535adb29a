// Keys and signatures by OpenSSL's public interface, as another program would make them.
#pragma once

#include <openssl/evp.h>

#include <functional>

#include "ferrule/job/curves.hpp"
#include "kernel/weierstrass/reference.hpp"

namespace ferrule::test {

class OpensslKey {
 public:
  // Sets a scheme's options, as `openssl pkeyutl -pkeyopt` would.
  using Options = std::vector<std::pair<std::string, std::string>>;

  static OpensslKey ec(const ReferenceCurve& curve, const Integer& scalar);
  static OpensslKey x25519(Bytes secret);
  static OpensslKey rsa(const Integer& n, const Integer& e, const Integer& d);
  // `type` and the numbers' names are those of EVP_PKEY_fromdata.
  static OpensslKey of(const char* type,
                       const std::vector<std::pair<const char*, Integer>>& numbers);

  // In the form that TLS sends.
  Buffer public_key() const;
  Buffer agree(const OpensslKey& peer) const;
  Buffer sign(Bytes digest, const Options& options = {}) const;
  bool verify(Bytes digest, Bytes signature, const Options& options = {}) const;
  Buffer encrypt(Bytes message, const Options& options) const;
  Buffer decrypt(Bytes ciphertext, const Options& options) const;
  // OpenSSL's own validation of every number.
  bool is_valid() const;

 private:
  explicit OpensslKey(EVP_PKEY* key);
  std::shared_ptr<EVP_PKEY_CTX> context() const;

  std::shared_ptr<EVP_PKEY> key_;
};

// OpenSSL's DER for any two numbers.
Buffer openssl_der(const Integer& r, const Integer& s);

inline ReferenceCurve reference_for(P256 /*curve*/) { return ReferenceCurve{"prime256v1"}; }
inline ReferenceCurve reference_for(P384 /*curve*/) { return ReferenceCurve{"secp384r1"}; }
inline ReferenceCurve reference_for(P521 /*curve*/) { return ReferenceCurve{"secp521r1"}; }
inline ReferenceCurve reference_for(BrainpoolP256r1 /*curve*/) {
  return ReferenceCurve{"brainpoolP256r1"};
}
inline ReferenceCurve reference_for(BrainpoolP384r1 /*curve*/) {
  return ReferenceCurve{"brainpoolP384r1"};
}
inline ReferenceCurve reference_for(BrainpoolP512r1 /*curve*/) {
  return ReferenceCurve{"brainpoolP512r1"};
}
inline ReferenceCurve reference_for(Sm2Curve /*curve*/) { return ReferenceCurve{"SM2"}; }

#define FERRULE_ECDSA_CURVES P256, P384, P521, BrainpoolP256r1, BrainpoolP384r1, BrainpoolP512r1

// An output buffer whose filling shows whether it was touched.
inline Buffer untouched(std::size_t size) { return Buffer(size, 0xa5); }

inline constexpr EntropySource dead_entropy{
    [](void* /*context*/, MutableBytes /*output*/) -> Result<std::size_t> {
      return Status::entropy_failed;
    },
    nullptr, 8};

}  // namespace ferrule::test
