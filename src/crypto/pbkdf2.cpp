#include "ferrule/crypto/pbkdf2.hpp"

#include "crypto/output.hpp"

namespace ferrule {

Status pbkdf2(const HashAlgorithm& algorithm, Bytes password, Bytes salt, std::uint32_t iterations,
              MutableBytes output, Route route) {
  if (iterations == 0) return Status::zero_iterations;
  if (output.size() > std::uint64_t{UINT32_MAX} * algorithm.digest_size) {
    return Status::output_too_long;
  }
  if (overlap(output, password) || overlap(output, salt)) return Status::buffers_overlap;
  const job::Key key{.secret = password};
  job::Pbkdf2 derive{route, algorithm, key, salt, iterations, output};
  return output.empty() ? Status::ok : complete_into(derive, output);
}

}  // namespace ferrule
