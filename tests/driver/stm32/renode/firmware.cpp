// The STM32H753's drivers on Renode's models, which other people wrote. Its CRYP has ECB and GCM.
//
// Two bugs of that model (1.16.1) are worked around here, and not in the driver:
// - GCM aborts the emulator if the header phase is skipped, so there is always associated data.
// - ECB keeps its old key through a reset, until the mode changes: see forget_key().
#include "base/hex_literal.hpp"
#include "base/memory.hpp"
#include "ferrule/crypto/block_modes.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "ferrule/crypto/random.hpp"
#include "ferrule/job/engines.hpp"
#include "firmware/apps/common/report.hpp"

namespace ferrule {
namespace {

constexpr Route on_cryp = Route::only(EngineId::stm32_cryp);
using Block = std::array<std::uint8_t, 16>;

// FIPS 197, appendix C. The shorter keys are the start of this one.
constexpr auto ecb_key =
    hex_literal("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
constexpr auto ecb_plain = hex_literal("00112233445566778899aabbccddeeff");
constexpr std::array ecb_ciphers{hex_literal("69c4e0d86a7b0430d8cdb78070b4c55a"),
                                 hex_literal("dda97ca4864cdfe06eaf70a0ec0d7191"),
                                 hex_literal("8ea2b7ca516745bfeafc49904b496089")};

// The GCM specification's test cases 4, 10 and 16, likewise.
constexpr auto gcm_key =
    hex_literal("feffe9928665731c6d6a8f9467308308feffe9928665731c6d6a8f9467308308");
constexpr auto nonce = hex_literal("cafebabefacedbaddecaf888");
constexpr auto header = hex_literal("feedfacedeadbeeffeedfacedeadbeefabaddad2");
constexpr auto gcm_plain = hex_literal(
    "d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72"
    "1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39");
constexpr std::array gcm_tags{hex_literal("5bc94fbc3221a5db94fae95ae7121a47"),
                              hex_literal("2519498e80f1478f37ba55bd6d27618c"),
                              hex_literal("76fc6ece0f4e1768cddf8853bb2d551b")};

void forget_key() {
  volatile auto& control = *reinterpret_cast<volatile std::uint32_t*>(0x48021000);
  control = 0x8038;  // Key preparation.
  control = 0;
}

bool ecb_is_right(Bytes secret, const Block& expected) {
  const AesKey key{secret, on_cryp};
  Block block{};
  forget_key();
  return ecb_encrypt(key, ecb_plain, block) == Status::ok && block == expected &&
         ecb_decrypt(key, block, block) == Status::ok && block == ecb_plain;
}

// The software engine has to accept the ciphertext and tag too.
bool gcm_is_right(Bytes secret, Bytes associated_data, Bytes plain, Block& tag) {
  const AesKey key{secret, on_cryp}, software_key{secret, Route::software_only()};
  std::array<std::uint8_t, gcm_plain.size()> cipher_storage{}, opened_storage{};
  const MutableBytes cipher = MutableBytes{cipher_storage}.first(plain.size());
  const MutableBytes opened = MutableBytes{opened_storage}.first(plain.size());
  forget_key();
  return gcm_seal(key, nonce, associated_data, plain, cipher, tag) == Status::ok &&
         gcm_open(key, nonce, associated_data, cipher, tag, opened) == Status::ok &&
         same_bytes(opened, plain) &&
         gcm_open(software_key, nonce, associated_data, cipher, tag, opened) == Status::ok;
}

int check_all() {
  app::Report report;
  Block tag{};
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t key_size = 16 + 8 * i;
    report.check("aes-ecb", ecb_is_right(Bytes{ecb_key}.first(key_size), ecb_ciphers[i]));
    report.check("aes-gcm", gcm_is_right(Bytes{gcm_key}.first(key_size), header, gcm_plain, tag) &&
                                tag == gcm_tags[i]);
  }

  bool agrees = true;
  for (std::size_t size = 1; size <= gcm_plain.size(); ++size) {
    agrees &= gcm_is_right(Bytes{gcm_key}.first(16), Bytes{header}.first(1 + size % header.size()),
                           Bytes{gcm_plain}.first(size), tag);
  }
  report.check("aes-gcm lengths", agrees);
  report.check("random", Random{board_entropy, {}, Route::software_only()}.fill(tag));

  report.check("counters", hardware_job_count(JobKind::aes_ecb) == 3 * 2 &&
                               hardware_job_count(JobKind::aes_gcm) == (3 + gcm_plain.size()) * 2 &&
                               hardware_job_count(JobKind::random) != 0);
  return report.finish();
}

}  // namespace
}  // namespace ferrule

int main() { return ferrule::check_all(); }
