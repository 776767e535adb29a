#include "crypto/sm2/party.hpp"

#include <openssl/core_names.h>
#include <openssl/param_build.h>

#include "support/reference.hpp"

namespace ferrule::test {
namespace {

EVP_PKEY* import_pair(const Integer& scalar, Bytes encoded) {
  const std::shared_ptr<OSSL_PARAM_BLD> builder{OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free};
  OSSL_PARAM_BLD_push_utf8_string(builder.get(), OSSL_PKEY_PARAM_GROUP_NAME, "SM2", 0);
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_PRIV_KEY, scalar.get());
  OSSL_PARAM_BLD_push_octet_string(builder.get(), OSSL_PKEY_PARAM_PUB_KEY, encoded.data(),
                                   encoded.size());
  const std::shared_ptr<OSSL_PARAM> parameters{OSSL_PARAM_BLD_to_param(builder.get()),
                                               OSSL_PARAM_free};
  const std::shared_ptr<EVP_PKEY_CTX> context{EVP_PKEY_CTX_new_from_name(nullptr, "SM2", nullptr),
                                              EVP_PKEY_CTX_free};
  EVP_PKEY* pair = nullptr;
  REQUIRE(EVP_PKEY_fromdata_init(context.get()) == 1);
  REQUIRE(EVP_PKEY_fromdata(context.get(), &pair, EVP_PKEY_KEYPAIR, parameters.get()) == 1);
  return pair;
}

// `initialise` is EVP_DigestSignInit or EVP_DigestVerifyInit.
std::shared_ptr<EVP_MD_CTX> digesting(decltype(EVP_DigestSignInit) initialise, EVP_PKEY* pair,
                                      Bytes id) {
  std::shared_ptr<EVP_MD_CTX> digest{EVP_MD_CTX_new(), EVP_MD_CTX_free};
  EVP_PKEY_CTX* inner = nullptr;
  REQUIRE(initialise(digest.get(), &inner, EVP_sm3(), nullptr, pair) == 1);
  REQUIRE(EVP_PKEY_CTX_set1_id(inner, id.data(), int(id.size())) == 1);
  return digest;
}

template <class Context, class Call>
Buffer result_of(Call call, const Context& context, Bytes input) {
  Buffer output(input.size() + 200);
  std::size_t size = output.size();
  REQUIRE(call(context.get(), output.data(), &size, input.data(), input.size()) == 1);
  output.resize(size);
  return output;
}

}  // namespace

const ReferenceCurve& sm2_curve() {
  static const ReferenceCurve curve{"SM2"};
  return curve;
}

Buffer reference_kdf(const Buffer& seed, std::size_t size) {
  Buffer output;
  for (int counter = 1; output.size() < size; ++counter) {
    output = joined(output, reference::hash("SM3", joined(seed, big_endian(counter, 4))));
  }
  output.resize(size);
  return output;
}

Party::Party(const Integer& secret)
    : scalar{secret},
      point{sm2_curve().times_generator(secret)},
      key{sm2_curve().number(secret)},
      public_key{joined({4}, point)},
      other_{import_pair(secret, public_key.bytes()), EVP_PKEY_free} {}

std::shared_ptr<EVP_PKEY_CTX> Party::context() const {
  return {EVP_PKEY_CTX_new(other_.get(), nullptr), EVP_PKEY_CTX_free};
}

Buffer Party::openssl_sign(Bytes id, Bytes message) const {
  return result_of(EVP_DigestSign, digesting(EVP_DigestSignInit, other_.get(), id), message);
}

bool Party::openssl_verify(Bytes id, Bytes message, Bytes signature) const {
  return EVP_DigestVerify(digesting(EVP_DigestVerifyInit, other_.get(), id).get(), signature.data(),
                          signature.size(), message.data(), message.size()) == 1;
}

Buffer Party::openssl_encrypt(Bytes plaintext) const {
  const auto encrypting = context();
  REQUIRE(EVP_PKEY_encrypt_init(encrypting.get()) == 1);
  return result_of(EVP_PKEY_encrypt, encrypting, plaintext);
}

Buffer Party::openssl_decrypt(Bytes ciphertext) const {
  const auto decrypting = context();
  REQUIRE(EVP_PKEY_decrypt_init(decrypting.get()) == 1);
  return result_of(EVP_PKEY_decrypt, decrypting, ciphertext);
}

Buffer Party::reference_identity(const Buffer& id) const {
  const ReferenceCurve& curve = sm2_curve();
  const Buffer numbers = joined(curve.pair(curve.a, curve.b), curve.times_generator(1));
  return reference::hash(
      "SM3", joined(joined(big_endian(int(8 * id.size()), 2), id), joined(numbers, point)));
}

}  // namespace ferrule::test
