#include "crypto/public_key/openssl_key.hpp"

#include <openssl/core_names.h>
#include <openssl/param_build.h>

namespace ferrule::test {
namespace {

constexpr std::size_t ample = 1024;

EVP_PKEY* import_key(const char* type, const std::function<void(OSSL_PARAM_BLD*)>& describe) {
  OSSL_PARAM_BLD* const builder = OSSL_PARAM_BLD_new();
  describe(builder);
  OSSL_PARAM* const parameters = OSSL_PARAM_BLD_to_param(builder);
  EVP_PKEY_CTX* const context = EVP_PKEY_CTX_new_from_name(nullptr, type, nullptr);
  EVP_PKEY* key = nullptr;
  EVP_PKEY_fromdata_init(context);
  EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, parameters);
  EVP_PKEY_CTX_free(context);
  OSSL_PARAM_free(parameters);
  OSSL_PARAM_BLD_free(builder);
  return key;
}

Buffer output_of(const std::function<int(std::uint8_t*, std::size_t*)>& call) {
  Buffer output(ample);
  std::size_t size = output.size();
  REQUIRE(call(output.data(), &size) == 1);
  output.resize(size);
  return output;
}

void set_options(EVP_PKEY_CTX* context, const OpensslKey::Options& options) {
  for (const auto& option : options) {
    REQUIRE(EVP_PKEY_CTX_ctrl_str(context, option.first.c_str(), option.second.c_str()) > 0);
  }
}

}  // namespace

OpensslKey::OpensslKey(EVP_PKEY* key) : key_{key, EVP_PKEY_free} { REQUIRE(key != nullptr); }

std::shared_ptr<EVP_PKEY_CTX> OpensslKey::context() const {
  return {EVP_PKEY_CTX_new(key_.get(), nullptr), EVP_PKEY_CTX_free};
}

OpensslKey OpensslKey::ec(const ReferenceCurve& curve, const Integer& scalar) {
  const Buffer point = joined({4}, curve.times_generator(scalar));
  return OpensslKey{import_key("EC", [&](OSSL_PARAM_BLD* to) {
    OSSL_PARAM_BLD_push_utf8_string(to, OSSL_PKEY_PARAM_GROUP_NAME, curve.parameters.name, 0);
    OSSL_PARAM_BLD_push_BN(to, OSSL_PKEY_PARAM_PRIV_KEY, scalar.get());
    OSSL_PARAM_BLD_push_octet_string(to, OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size());
  })};
}

OpensslKey OpensslKey::x25519(Bytes secret) {
  return OpensslKey{
      EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, secret.data(), secret.size())};
}

OpensslKey OpensslKey::rsa(const Integer& n, const Integer& e, const Integer& d) {
  return of("RSA", {{"n", n}, {"e", e}, {"d", d}});
}

OpensslKey OpensslKey::of(const char* type,
                          const std::vector<std::pair<const char*, Integer>>& numbers) {
  return OpensslKey{import_key(type, [&](OSSL_PARAM_BLD* to) {
    for (const auto& number : numbers)
      OSSL_PARAM_BLD_push_BN(to, number.first, number.second.get());
  })};
}

Buffer OpensslKey::public_key() const {
  return output_of([&](std::uint8_t* output, std::size_t* size) {
    return EVP_PKEY_get_octet_string_param(key_.get(), OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, output,
                                           *size, size);
  });
}

Buffer OpensslKey::agree(const OpensslKey& peer) const {
  const auto agreement = context();
  REQUIRE(EVP_PKEY_derive_init(agreement.get()) == 1);
  REQUIRE(EVP_PKEY_derive_set_peer(agreement.get(), peer.key_.get()) == 1);
  return output_of([&](std::uint8_t* output, std::size_t* size) {
    return EVP_PKEY_derive(agreement.get(), output, size);
  });
}

Buffer OpensslKey::sign(Bytes digest, const Options& options) const {
  const auto signing = context();
  REQUIRE(EVP_PKEY_sign_init(signing.get()) == 1);
  set_options(signing.get(), options);
  return output_of([&](std::uint8_t* output, std::size_t* size) {
    return EVP_PKEY_sign(signing.get(), output, size, digest.data(), digest.size());
  });
}

bool OpensslKey::verify(Bytes digest, Bytes signature, const Options& options) const {
  const auto verifying = context();
  REQUIRE(EVP_PKEY_verify_init(verifying.get()) == 1);
  set_options(verifying.get(), options);
  return EVP_PKEY_verify(verifying.get(), signature.data(), signature.size(), digest.data(),
                         digest.size()) == 1;
}

Buffer OpensslKey::encrypt(Bytes message, const Options& options) const {
  const auto encryption = context();
  REQUIRE(EVP_PKEY_encrypt_init(encryption.get()) == 1);
  set_options(encryption.get(), options);
  return output_of([&](std::uint8_t* output, std::size_t* size) {
    return EVP_PKEY_encrypt(encryption.get(), output, size, message.data(), message.size());
  });
}

Buffer OpensslKey::decrypt(Bytes ciphertext, const Options& options) const {
  const auto decryption = context();
  REQUIRE(EVP_PKEY_decrypt_init(decryption.get()) == 1);
  set_options(decryption.get(), options);
  return output_of([&](std::uint8_t* output, std::size_t* size) {
    return EVP_PKEY_decrypt(decryption.get(), output, size, ciphertext.data(), ciphertext.size());
  });
}

bool OpensslKey::is_valid() const { return EVP_PKEY_check(context().get()) == 1; }

Buffer openssl_der(const Integer& r, const Integer& s) {
  const std::shared_ptr<ECDSA_SIG> signature{ECDSA_SIG_new(), ECDSA_SIG_free};
  ECDSA_SIG_set0(signature.get(), BN_dup(r.get()), BN_dup(s.get()));
  return output_of([&](std::uint8_t* output, std::size_t* size) {
    *size = std::size_t(i2d_ECDSA_SIG(signature.get(), &output));
    return 1;
  });
}

}  // namespace ferrule::test
