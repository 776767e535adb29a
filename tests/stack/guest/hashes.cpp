// The inputs are a key, a secret message, 16 public bytes, and the name of a hash or a key's size.
#include <algorithm>
#include <optional>

#include "ferrule/crypto/ctr_drbg.hpp"
#include "ferrule/crypto/hkdf.hpp"
#include "ferrule/crypto/hmac.hpp"
#include "ferrule/crypto/pbkdf2.hpp"
#include "ferrule/crypto/shake.hpp"
#include "ferrule/crypto/tls12_prf.hpp"
#include "guest.hpp"

namespace ferrule::test::guest {
namespace {

const HashAlgorithm& hash_named(Bytes name) {
  return **std::ranges::find(all_hashes(), text_of(name), &HashAlgorithm::name);
}

Status hashing(Inputs inputs) {
  const Bytes key = inputs[0], message = inputs[1], known = inputs[2];
  const HashAlgorithm& algorithm = hash_named(inputs[3]);
  Secret<150> output;
  const Bytes digest = output.first(algorithm.digest_size);
  Hash running{algorithm};
  std::optional<Hmac> mac;

  FERRULE_WATCH("%", hash(algorithm, message, output));
  show_secret("digest", digest);
  FERRULE_WATCH("%", (running.update(message.first(5)), running.update(message), running.status()));
  FERRULE_WATCH("%", running.finish(output));
  running.update(key);  // It is destroyed in the middle of a message.

  // A key that is longer than a block is hashed.
  for (const Bytes each : {key, message}) {
    FERRULE_WATCH("hmac-%", hmac(algorithm, each, message, output));
    show_secret("tag", digest);
    FERRULE_WATCH("hmac-%", hmac_verify(algorithm, each, message, digest));
    FERRULE_WATCH("hmac-%", (mac.emplace(algorithm, each).update(message), mac->verify(digest)));
  }
  FERRULE_WATCH("hkdf-%", hkdf(algorithm, known, key, known, output));
  show_secret("derived key", output);
  FERRULE_WATCH("hkdf-%", hkdf_extract(algorithm, message, key, output));
  FERRULE_WATCH("hkdf-%", hkdf_expand(algorithm, message, known, output));
  FERRULE_WATCH("pbkdf2-%", pbkdf2(algorithm, message, known, 2, output.first(70)));
  FERRULE_WATCH("tls12-prf-%", tls12_prf(algorithm, message, "label", known, output.first(70)));
  return Status::ok;
}

template <class Running, auto Whole>
Status shaking(Inputs inputs) {
  Secret<200> output;
  Running running;
  FERRULE_WATCH("%", Whole(inputs[1], output, Route{}));
  show_secret("output", output);
  FERRULE_WATCH("%", (running.update(inputs[1]), running.squeeze(output.first(5))));
  return watched("%", [&] { return running.squeeze(output); });
}

template <class Drbg>
Status generate_with(const char* name, Drbg& drbg, Inputs inputs) {
  Secret<100> output;
  FERRULE_WATCH(name, drbg.instantiate(inputs[1], inputs[0], inputs[2]));
  FERRULE_WATCH(name, drbg.generate(output, inputs[0]));
  show_secret("output", output);
  return watched(name, [&] { return drbg.reseed(inputs[1], inputs[0]); });
}

Status hmac_generator(Inputs inputs) {
  HmacDrbg drbg{hash_named(inputs[3])};
  return generate_with("hmac-drbg-%", drbg, inputs);
}

Status ctr_generator(Inputs inputs) {
  CtrDrbg drbg{inputs[0].size()};
  return generate_with("ctr-drbg-%", drbg, inputs);
}

// A source of one bit a byte needs the longest seed.
Status first_draws(Inputs /*inputs*/) {
  Secret<100> output;
  const EntropySource poor{entropy.read, nullptr, 1};
  Random by_hmac{poor}, by_aes{poor, ctr_drbg_aes256};
  for (Random* random : {&by_hmac, &by_aes}) {
    FERRULE_WATCH("random-first-draw", random->fill(output));
    show_secret("output", output);
  }
  return Status::ok;
}

constexpr Scenario hashes[] = {
    {"hash", hashing},
    {"shake128", shaking<Shake128, shake128>},
    {"shake256", shaking<Shake256, shake256>},
    {"hmac-drbg", hmac_generator},
    {"ctr-drbg", ctr_generator},
    {"random", first_draws},
};

}  // namespace

constinit const Scenarios hash_scenarios{hashes};

}  // namespace ferrule::test::guest
