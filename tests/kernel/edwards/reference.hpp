// The curves of RFC 8032 by their definition, on OpenSSL's numbers, and OpenSSL's own keys.
#pragma once

#include <openssl/evp.h>

#include "ferrule/job/edwards_jobs.hpp"
#include "kernel/uint256/integer.hpp"

namespace ferrule::test {

inline Integer from_little_endian(Bytes bytes) {
  return Integer::from_bytes(Buffer(bytes.rbegin(), bytes.rend()));
}

inline Buffer to_little_endian(const Integer& number, std::size_t size) {
  Buffer bytes(size);
  REQUIRE(BN_bn2lebinpad(number.get(), bytes.data(), static_cast<int>(size)) > 0);
  return bytes;
}

inline Buffer concatenated(std::initializer_list<Buffer> parts) {
  Buffer whole;
  for (const Buffer& part : parts) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

struct EdwardsCurve {
  struct Affine {
    Integer x = 0, y = 1;
  };

  int openssl_type;
  std::size_t size;
  Integer p, a, d, order;
  Affine base;

  Integer over(const Integer& numerator, const Integer& denominator) const {
    return numerator * (denominator % p).inverse(p) % p;
  }
  Affine add(const Affine& left, const Affine& right) const {
    const Integer xx = left.x * right.x, yy = left.y * right.y, t = d * xx * yy;
    return {over(left.x * right.y + left.y * right.x, 1 + t), over(yy - a * xx, 1 - t)};
  }
  Affine negated(const Affine& point) const { return {(0 - point.x) % p, point.y}; }
  Affine multiply(const Integer& scalar, const Affine& point) const {
    Affine sum;
    for (int place = BN_num_bits(scalar.get()); place-- > 0;) {
      sum = add(sum, sum);
      if (BN_is_bit_set(scalar.get(), place) != 0) sum = add(sum, point);
    }
    return sum;
  }

  bool has_point_at(const Integer& y) const {
    return BN_kronecker(over(y * y - 1, d * y * y - a).get(), p.get(), Integer::context()) >= 0;
  }
  Buffer encode(const Integer& y, bool odd) const {
    Buffer encoded = to_little_endian(y, size);
    if (odd) encoded.back() |= 0x80;
    return encoded;
  }
  Buffer encode(const Affine& point) const {
    return encode(point.y, BN_is_odd(point.x.get()) != 0);
  }
};

inline EdwardsCurve edwards_curve(Ed25519 /*curve*/) {
  const auto hex = [](const char* digits) { return Integer::from_bytes(from_hex(digits)); };
  const Integer p = (Integer{1} << 255) - 19;
  return {EVP_PKEY_ED25519,
          32,
          p,
          -1,
          Integer{121666}.inverse(p) * -121665 % p,
          (Integer{1} << 252) + hex("14def9dea2f79cd65812631a5cf5d3ed"),
          {hex("216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a"),
           Integer{5}.inverse(p) * 4 % p}};
}

inline EdwardsCurve edwards_curve(Ed448 /*curve*/) {
  const auto hex = [](const char* digits) { return Integer::from_bytes(from_hex(digits)); };
  return {EVP_PKEY_ED448,
          57,
          (Integer{1} << 448) - (Integer{1} << 224) - 1,
          1,
          -39081,
          (Integer{1} << 446) - hex("8335dc163bb124b65129c96fde933d8d723a70aadc873d6d54a7bb0d"),
          {hex("4f1970c66bed0ded221d15a622bf36da9e146570470f1767ea6de324"
               "a3d3a46412ae1af72ab66511433b80e18b00938e2626a82bc70cc05e"),
           hex("693f46716eb6bc248876203756c9c7624bea73736ca3984087789c1e"
               "05a0c2d73ad3ff1ce67c39c4fdbd132c4ed7c8ad9808795bf230fa14")}};
}

class OpensslRawKey {
 public:
  OpensslRawKey(int type, Bytes secret)
      : key_{EVP_PKEY_new_raw_private_key(type, nullptr, secret.data(), secret.size()),
             EVP_PKEY_free},
        size_{secret.size()} {}

  Buffer public_key() const {
    Buffer encoded(size_);
    std::size_t size = size_;
    REQUIRE(EVP_PKEY_get_raw_public_key(key_.get(), encoded.data(), &size) == 1);
    return encoded;
  }

  Buffer sign(Bytes message) const {
    const std::shared_ptr<EVP_MD_CTX> context{EVP_MD_CTX_new(), EVP_MD_CTX_free};
    Buffer signature(2 * size_);
    std::size_t size = signature.size();
    REQUIRE(EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key_.get()) == 1);
    REQUIRE(EVP_DigestSign(context.get(), signature.data(), &size, message.data(),
                           message.size()) == 1);
    return signature;
  }

  // Empty if OpenSSL refuses the peer.
  Buffer agree(Bytes peer) const {
    const std::shared_ptr<EVP_PKEY> other{
        EVP_PKEY_new_raw_public_key(EVP_PKEY_get_id(key_.get()), nullptr, peer.data(), peer.size()),
        EVP_PKEY_free};
    const std::shared_ptr<EVP_PKEY_CTX> context{EVP_PKEY_CTX_new(key_.get(), nullptr),
                                                EVP_PKEY_CTX_free};
    REQUIRE(EVP_PKEY_derive_init(context.get()) == 1);
    REQUIRE(EVP_PKEY_derive_set_peer(context.get(), other.get()) == 1);
    Buffer secret(size_);
    std::size_t size = size_;
    return EVP_PKEY_derive(context.get(), secret.data(), &size) == 1 ? secret : Buffer{};
  }

 private:
  std::shared_ptr<EVP_PKEY> key_;
  std::size_t size_;
};

}  // namespace ferrule::test
