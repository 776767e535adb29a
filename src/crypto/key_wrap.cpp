#include "ferrule/crypto/key_wrap.hpp"

#include "crypto/resized_output.hpp"
#include "ferrule/job/mode_jobs.hpp"

namespace ferrule {
namespace {

using job::Direction;

constexpr std::size_t semiblock = 8;

// SP 800-38F, table 1. KWP's limit serves both.
Status check_secret_size(std::uint64_t secret_size, bool padded) {
  if (secret_size > 0xffffffffU) return Status::input_too_long;
  const bool fits = padded ? secret_size != 0 : secret_size >= 16 && secret_size % semiblock == 0;
  return fits ? Status::ok : Status::wrong_input_size;
}

Result<std::size_t> wrap(const AesKey& key, bool padded, Bytes input, MutableBytes output) {
  FERRULE_TRY(key.status());
  FERRULE_TRY(check_secret_size(input.size(), padded));
  FERRULE_TRY(fit_resized_output(input, wrapped_key_size(input.size()), output));
  job::KeyWrap<Aes, Direction::encrypt> work{key.route(), key.job_key(), padded, input, output};
  FERRULE_TRY(complete_into(work, output));
  return output.size();
}

Result<std::size_t> unwrap(const AesKey& key, bool padded, Bytes input, MutableBytes output) {
  FERRULE_TRY(key.status());
  if (input.empty() || input.size() % semiblock != 0) return Status::wrong_input_size;
  FERRULE_TRY(check_secret_size(input.size() - semiblock, padded));
  FERRULE_TRY(fit_resized_output(input, input.size() - semiblock, output));
  job::KeyWrap<Aes, Direction::decrypt> work{key.route(), key.job_key(), padded, input, output};
  FERRULE_TRY(complete_into(work, output));
  if (work.unwrapped_size != 0) return work.unwrapped_size;
  wipe(output);
  return Status::decryption_failed;
}

}  // namespace

Result<std::size_t> key_wrap(const AesKey& key, Bytes secret, MutableBytes wrapped) {
  return wrap(key, false, secret, wrapped);
}

Result<std::size_t> key_unwrap(const AesKey& key, Bytes wrapped, MutableBytes secret) {
  return unwrap(key, false, wrapped, secret);
}

Result<std::size_t> key_wrap_padded(const AesKey& key, Bytes secret, MutableBytes wrapped) {
  return wrap(key, true, secret, wrapped);
}

Result<std::size_t> key_unwrap_padded(const AesKey& key, Bytes wrapped, MutableBytes secret) {
  return unwrap(key, true, wrapped, secret);
}

}  // namespace ferrule
