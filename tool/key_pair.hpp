// AnyKey for one type. The overloads make up for how the types differ.
#pragma once

#include "ferrule/crypto/dh.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "ferrule/crypto/x448.hpp"
#include "tool/any_key.hpp"
#include "tool/signatures.hpp"

namespace ferrule::tool {

template <class Private, class Public>
Status derive_half(const Private& key, Public& half) {
  if constexpr (requires { half.derive(key); }) {
    return half.derive(key);
  } else {
    half = key.public_key();
    return half.status();
  }
}
inline Status derive_half(const legacy::RsaPrivateKey& key, legacy::RsaPublicKey& half) {
  return half.set(key.public_key().modulus(), key.public_key().exponent());
}
inline Status derive_half(const X25519PrivateKey& key, pki::X25519PublicKey& half) {
  return x25519_public_key(key, half);
}
inline Status derive_half(const X448PrivateKey& key, pki::X448PublicKey& half) {
  return x448_public_key(key, half);
}

template <class Private, class Public>
class KeyPair final : public AnyKey {
 public:
  using AnyKey::AnyKey;

  bool is_legacy() const override {
    if constexpr (is_rsa) return public_.bits() < RsaPublicKey::min_bits;
    return is_dsa;
  }

  Result<std::size_t> write_private(MutableBytes output, pki::KeyFormat format) const override {
    return pki::write_private_key(private_, output, format);
  }
  Result<std::size_t> write_public(MutableBytes output, pki::KeyFormat format) const override {
    return pki::write_public_key(public_, output, format);
  }

  Signature sign_file(const SignedFile& file) const override {
    file.check_suits(type());
    Random random{board_entropy};
    if constexpr (signs) return sign(private_, public_, file, random);
    throw Failure{message(Status::wrong_key_type)};
  }
  Status verify_file(const SignedFile& file, Bytes signature) const override {
    file.check_suits(type());
    if constexpr (signs) return verify(public_, file, signature);
    return Status::wrong_key_type;
  }

  std::optional<pki::Signer> signer() const override {
    if constexpr (is_rsa) return pki::Signer{static_cast<const RsaPrivateKey&>(private_)};
    if constexpr (pki::SigningKey<Private>) return pki::Signer{private_};
    return std::nullopt;
  }

 private:
  static constexpr bool is_rsa = std::is_same_v<Private, legacy::RsaPrivateKey>;
  static constexpr bool is_dsa = std::is_same_v<Private, legacy::DsaPrivateKey>;
  static constexpr bool is_dh = std::is_same_v<Private, DhPrivateKey>;
  static constexpr bool signs = requires(const Public& key, const SignedFile& file) {
    verify(key, file, Bytes{});
  };

  Status generate_of_size([[maybe_unused]] std::size_t bits) override {
    Random random{board_entropy};
    if constexpr (is_rsa) {
      FERRULE_TRY(private_.generate(bits, random));
    } else if constexpr (is_dsa) {
      legacy::DsaParameters group;
      dsa_group_ = std::make_unique<legacy::DsaParameterStorage>();
      FERRULE_TRY(group.generate(bits, bits == 1024 ? 160 : 256, random, *dsa_group_));
      FERRULE_TRY(private_.generate(group, random));
    } else if constexpr (is_dh) {
      for (const auto* group : {&ffdhe2048, &ffdhe3072, &ffdhe4096, &ffdhe6144, &ffdhe8192}) {
        if (group->bits() == bits) FERRULE_TRY(private_.generate(*group, random));
      }
    } else {
      FERRULE_TRY(private_.generate(random));
    }
    return derive_half(private_, public_);
  }

  Status load_private(Bytes file, pki::Failure& failure) override {
    if constexpr (is_dsa || is_dh) {
      storage_.resize(file.size());
      FERRULE_TRY(pki::read_private_key(file, private_, storage_, &failure));
    } else {
      FERRULE_TRY(pki::read_private_key(file, private_, &failure));
    }
    return failure.status = derive_half(private_, public_);
  }

  Status load_public(Bytes file, pki::Failure& failure) override {
    if constexpr (requires { pki::read_public_key(file, public_, &failure); }) {
      return pki::read_public_key(file, public_, &failure);
    } else {
      storage_.resize(file.size());
      return pki::read_public_key(file, public_, storage_, &failure);
    }
  }

  // What the keys view.
  std::vector<std::uint8_t> storage_;
  std::unique_ptr<legacy::DsaParameterStorage> dsa_group_;

  Private private_;
  Public public_{};
};

}  // namespace ferrule::tool
