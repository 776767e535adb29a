#include "stack/derivations.hpp"

#include <openssl/evp.h>
#include <openssl/kdf.h>

#include "kernel/bignum/numbers.hpp"
#include "pki/support/openssl.hpp"
#include "support/reference.hpp"

namespace ferrule::test {

Buffer shake(const char* algorithm, Bytes message, std::size_t size) {
  const auto context = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  Buffer output(size);
  require(EVP_DigestInit(context.get(), EVP_get_digestbyname(algorithm)) == 1 &&
              EVP_DigestUpdate(context.get(), message.data(), message.size()) == 1 &&
              EVP_DigestFinalXOF(context.get(), output.data(), size) == 1,
          "squeeze");
  return output;
}

Buffer prf_of_tls12(const char* hash, Buffer secret, Buffer seed, std::size_t size) {
  const auto function = own(EVP_KDF_fetch(nullptr, "TLS1-PRF", nullptr), EVP_KDF_free);
  const auto context = own(EVP_KDF_CTX_new(function.get()), EVP_KDF_CTX_free);
  const OSSL_PARAM parameters[] = {
      OSSL_PARAM_construct_utf8_string("digest", const_cast<char*>(hash), 0),
      OSSL_PARAM_construct_octet_string("secret", secret.data(), secret.size()),
      OSSL_PARAM_construct_octet_string("seed", seed.data(), seed.size()), OSSL_PARAM_END};
  Buffer output(size);
  require(EVP_KDF_derive(context.get(), output.data(), size, parameters) == 1, "derive");
  return output;
}

// No label asks for more than one block.
Buffer expand_label(const char* hash, Bytes secret, const std::string& label, Bytes context,
                    std::size_t size) {
  Buffer info =
      joined({0, std::uint8_t(size), std::uint8_t(label.size())}, buffer_of(bytes_of(label)));
  info = joined(joined(info, {std::uint8_t(context.size())}), buffer_of(context));
  Buffer output = reference::hmac(hash, secret, joined(info, {1}));
  output.resize(size);
  return output;
}

}  // namespace ferrule::test
