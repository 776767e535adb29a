// Certificates and private keys as files hold them: PEM (RFC 7468) or DER.
//
// PEM may have any line ends, line width or indentation, or none; a byte-order mark; a final NUL;
// and other text or other kinds of block around the ones wanted.
#pragma once

#include "ferrule/pki/bundle.hpp"
#include "ferrule/pki/failure.hpp"
#include "ferrule/pki/signature_operations.hpp"

namespace ferrule::pki {

// Every certificate in the file, in order. DER is left where it is, and `output` is not used. PEM
// is decoded into `output`, which may be the file's own memory, and for which three quarters of
// the file's size is always enough. On failure nothing is written; a file of another kind gets a
// status that names it.
Result<Bundle> read_certificates(Bytes file, MutableBytes output, Failure* failure = nullptr);

// The type of the file's first private key, in PKCS #8 (RFC 5958), SEC 1 (RFC 5915) or PKCS #1.
Result<KeyType> private_key_type(Bytes file, Failure* failure = nullptr);

namespace detail {
Status read_ec_scalar(Bytes file, KeyType type, MutableBytes scalar, Failure* failure);
}

// Sets `key` from the file's first private key. A file that cannot be read leaves `key` as it was.
// The key's base64 is decoded in constant time. Wiping the file is up to the caller.
template <class Curve>
Status read_private_key(Bytes file, EcPrivateKey<Curve>& key, Failure* failure = nullptr,
                        Route route = {}) {
  Secret<Curve::private_key_size> scalar;
  FERRULE_TRY(detail::read_ec_scalar(file, detail::key_type_of<Curve>, scalar, failure));
  const Status status = key.set(scalar, route);
  if (failure != nullptr) *failure = Failure{status};
  return status;
}

}  // namespace ferrule::pki
