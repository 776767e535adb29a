#include "ferrule/crypto/tls12_prf.hpp"

#include "crypto/output.hpp"

namespace ferrule {

Status tls12_prf(const HashAlgorithm& algorithm, Bytes secret, std::string_view label, Bytes seed,
                 MutableBytes output, Route route) {
  if (overlap(output, secret) || overlap(output, bytes_of(label)) || overlap(output, seed)) {
    return Status::buffers_overlap;
  }
  const job::Key key{.secret = secret};
  job::Tls12Prf expand{route, algorithm, key, bytes_of(label), seed, output};
  return output.empty() ? Status::ok : complete_into(expand, output);
}

}  // namespace ferrule
