#include "ferrule/crypto/hkdf.hpp"

#include "crypto/output.hpp"
#include "ferrule/crypto/hmac.hpp"

namespace ferrule {

// RFC 5869, 2.2. HMAC pads its key with zeros, so an empty salt is already the default one.
Status hkdf_extract(const HashAlgorithm& algorithm, Bytes salt, Bytes secret, MutableBytes key,
                    Route route) {
  return hmac(algorithm, salt, secret, key, route);
}

// RFC 5869, 2.3.
Status hkdf_expand(const HashAlgorithm& algorithm, Bytes key, Bytes info, MutableBytes output,
                   Route route) {
  if (key.size() < algorithm.digest_size) return Status::wrong_key_size;
  if (output.size() > std::size_t{255} * algorithm.digest_size) return Status::output_too_long;
  if (overlap(output, key) || overlap(output, info)) return Status::buffers_overlap;
  const job::Key job_key{.secret = key};
  job::HkdfExpand expand{route, algorithm, job_key, info, output};
  return output.empty() ? Status::ok : complete_into(expand, output);
}

Status hkdf(const HashAlgorithm& algorithm, Bytes salt, Bytes secret, Bytes info,
            MutableBytes output, Route route) {
  Secret<max_digest_size> key;
  FERRULE_TRY(hkdf_extract(algorithm, salt, secret, key, route));
  return hkdf_expand(algorithm, key.first(algorithm.digest_size), info, output, route);
}

}  // namespace ferrule
