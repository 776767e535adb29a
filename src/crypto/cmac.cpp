#include "ferrule/crypto/cmac.hpp"

#include <utility>

#include "crypto/output.hpp"
#include "job/each_block_cipher.hpp"

namespace ferrule {

template <class Cipher>
void Cmac<Cipher>::run(Bytes input, MutableBytes whole_tag) {
  if (status_ == Status::ok) status_ = key_.status();
  job::CmacStep<Cipher> step{key_.route(), key_.job_key(), state_, input, whole_tag};
  if (status_ == Status::ok) status_ = job::complete(step);
}

template <class Cipher>
Status Cmac<Cipher>::finish(Bytes last_input, MutableBytes tag) {
  if (tag.size() < min_cmac_tag_size || tag.size() > Cipher::block_size) {
    return Status::wrong_tag_size;
  }
  Secret<Cipher::block_size> whole_tag;
  run(last_input, whole_tag);
  state_.clear();
  if (status_ == Status::ok) copy_bytes(whole_tag.first(tag.size()), tag);
  if (is_engine_failure(status_)) wipe(tag);
  return std::exchange(status_, Status::ok);
}

template <class Cipher>
Status Cmac<Cipher>::verify(Bytes last_input, Bytes tag) {
  Secret<Cipher::block_size> expected;
  if (tag.size() > expected.size()) return Status::wrong_tag_size;
  FERRULE_TRY(finish(last_input, expected.first(tag.size())));
  return equal_in_constant_time(expected.first(tag.size()), tag) ? Status::ok
                                                                 : Status::tag_mismatch;
}

#define FERRULE_CMAC(Cipher) template class Cmac<Cipher>;
FERRULE_FOR_EACH_BLOCK_CIPHER(FERRULE_CMAC)

}  // namespace ferrule
