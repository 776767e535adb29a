#include "ferrule/crypto/hash.hpp"
#include "ferrule/crypto/hkdf.hpp"
#include "ferrule/crypto/hmac.hpp"
#include "ferrule/crypto/hmac_drbg.hpp"
#include "firmware/apps/bench/inputs.hpp"
#include "firmware/apps/bench/row.hpp"

namespace ferrule::app::bench {
namespace {

template <const HashAlgorithm& Algorithm>
Status digest(Meter& meter, std::uint32_t expected) {
  const Buffer<message_size> message{Input::message};
  Buffer<max_digest_size> output;
  FERRULE_TRY(meter.time([&] { return hash(Algorithm, message, output, meter.route()); }));
  return Checksum{}.add({output.data(), Algorithm.digest_size}).expect(expected);
}

template <const HashAlgorithm& Algorithm>
Status authenticate(Meter& meter, std::uint32_t expected) {
  const Buffer<32> key{Input::key};
  const Buffer<message_size> message{Input::message};
  Buffer<max_digest_size> tag;
  FERRULE_TRY(meter.time([&] { return hmac(Algorithm, key, message, tag, meter.route()); }));
  return Checksum{}.add({tag.data(), Algorithm.digest_size}).expect(expected);
}

template <const HashAlgorithm& Algorithm>
Status derive(Meter& meter, std::uint32_t expected) {
  const Buffer<32> secret{Input::key};
  const Buffer<32> salt{Input::nonce};
  const Buffer<associated_data_size> info{Input::associated_data};
  Buffer<message_size> output;
  FERRULE_TRY(
      meter.time([&] { return hkdf(Algorithm, salt, secret, info, output, meter.route()); }));
  return Checksum{}.add(output).expect(expected);
}

template <const HashAlgorithm& Algorithm>
Status generate(Meter& meter, std::uint32_t expected) {
  HmacDrbg drbg{Algorithm, meter.route()};
  FERRULE_TRY(drbg.instantiate(Buffer<32>{Input::key}, Buffer<16>{Input::nonce}));
  Buffer<message_size> output;
  FERRULE_TRY(meter.time([&] { return drbg.generate(output); }));
  return Checksum{}.add(output).expect(expected);
}

constexpr Row rows[] = {
    {"sha224", message_size, digest<sha224>, 0x76ca1a35},
    {"sha256", message_size, digest<sha256>, 0x30eb8889},
    {"sha384", message_size, digest<sha384>, 0xf3f0e4c3},
    {"sha512", message_size, digest<sha512>, 0x0267eb58},
    {"hmac-sha256", message_size, authenticate<sha256>, 0x23abb419},
    {"hmac-sha384", message_size, authenticate<sha384>, 0x7bf286a6},
    {"hmac-sha512", message_size, authenticate<sha512>, 0x1a8386d8},
    {"hkdf-sha256", message_size, derive<sha256>, 0xcd5aa062},
    {"hkdf-sha384", message_size, derive<sha384>, 0x1db44a71},
    {"hmac-drbg-sha256", message_size, generate<sha256>, 0x5ecbbef5},
};

}  // namespace

std::span<const Row> hash_rows() { return rows; }

}  // namespace ferrule::app::bench
