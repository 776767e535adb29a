// CMAC (SP 800-38B, section 6) from a cipher's CBC job.
#include "base/constant_time.hpp"
#include "engine/composed/cipher_parts.hpp"
#include "engine/composed/composed.hpp"
#include "job/each_block_cipher.hpp"
#include "job/stream_state.hpp"

namespace ferrule::engine {
namespace {

using job::Outcome;

// 6.1, with the constants of 5.3.
void double_subkey(MutableBytes subkey) {
  const std::uint32_t reduction = subkey.size() == 16 ? 0x87 : 0x1b;
  std::uint32_t carry = ct::Mask::from_bit(subkey[0] >> 7).bits() & reduction;
  for (std::size_t i = subkey.size(); i-- > 0; carry >>= 8) {
    carry ^= std::uint32_t{subkey[i]} << 1;
    subkey[i] = static_cast<std::uint8_t>(carry);
  }
}

template <class Cipher>
class CmacMessage {
 public:
  CmacMessage(Route route, const job::CipherKey& key) : parts_{route, key} {}

  // Tries CBC while the job can still decline.
  Outcome start() {
    static constexpr std::array<std::uint8_t, Cipher::block_size> zeros{};
    FERRULE_PART(parts_.chain(subkey_, zeros));
    double_subkey(subkey_);
    parts_.commit();
    return Outcome::done;
  }

  Outcome add(Bytes data) { return mac_.add(parts_, data); }

  Outcome finish(MutableBytes tag) {
    Secret<Cipher::block_size> last;
    const Bytes held = mac_.held.release();
    copy_bytes(held, last);
    if (held.size() < last.size()) {
      last[held.size()] = 0x80;
      double_subkey(subkey_);
    }
    xor_bytes(last, subkey_, last);
    FERRULE_PART(parts_.chain(mac_.sum, last));
    copy_bytes(mac_.sum, tag);
    return Outcome::done;
  }

 private:
  CipherParts<Cipher> parts_;
  CbcMac<Cipher> mac_;
  Secret<Cipher::block_size> subkey_;
};

}  // namespace

template <class Cipher>
Outcome Composed::run(job::CmacStep<Cipher>& job) {
  if (job.stream.is_fresh()) {
    FERRULE_PART(job::create_in<CmacMessage<Cipher>>(job.stream, job.route, job.key).start());
  }
  auto& message = job::object_in<CmacMessage<Cipher>>(job.stream);
  FERRULE_PART(message.add(job.input));
  return job.output.empty() ? Outcome::done : message.finish(job.output);
}

#define FERRULE_CMAC(Cipher) template Outcome Composed::run(job::CmacStep<Cipher>&);
FERRULE_FOR_EACH_BLOCK_CIPHER(FERRULE_CMAC)

}  // namespace ferrule::engine
