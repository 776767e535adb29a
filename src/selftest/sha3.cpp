// The answers are OpenSSL's, for the messages of FIPS 180-4.
#include "ferrule/crypto/shake.hpp"
#include "selftest/hash.hpp"

namespace ferrule::selftest {
namespace {

// `answer` lies past the first block of output.
Status check_shake(Shake&& shake, Bytes answer) {
  std::array<std::uint8_t, 168> output{};
  shake.update(bytes_of("abc"));
  FERRULE_TRY(shake.squeeze(output));
  FERRULE_TRY(shake.squeeze(MutableBytes{output}.first(answer.size())));
  return expect(output, answer);
}

}  // namespace

Status sha3_224(Route route) {
  static constexpr auto abc =
      hex_literal("e642824c3f8cf24ad09234ee7d3c766fc9a3a5168d0c94ad73b46fdf");
  static constexpr auto longer =
      hex_literal("543e6868e1666c1a643630df77367ae5a62a85070a51c14cbf665cbc");
  return check_hash(route, ferrule::sha3_224, abc, message_896, longer);
}

Status sha3_256(Route route) {
  static constexpr auto abc =
      hex_literal("3a985da74fe225b2045c172d6bd390bd855f086e3e9d525b46bfe24511431532");
  static constexpr auto longer =
      hex_literal("916f6061fe879741ca6469b43971dfdb28b1a32dc36cb3254e812be27aad1d18");
  return check_hash(route, ferrule::sha3_256, abc, message_896, longer);
}

Status sha3_384(Route route) {
  static constexpr auto abc = hex_literal(
      "ec01498288516fc926459f58e2c6ad8df9b473cb0fc08c2596da7cf0e49be4b2"
      "98d88cea927ac7f539f1edf228376d25");
  static constexpr auto longer = hex_literal(
      "79407d3b5916b59c3e30b09822974791c313fb9ecc849e406f23592d04f625dc"
      "8c709b98b43b3852b337216179aa7fc7");
  return check_hash(route, ferrule::sha3_384, abc, message_896, longer);
}

Status sha3_512(Route route) {
  static constexpr auto abc = hex_literal(
      "b751850b1a57168a5693cd924b6b096e08f621827444f70d884f5d0240d2712e"
      "10e116e9192af3c91a7ec57647e3934057340b4cf408d5a56592f8274eec53f0");
  static constexpr auto longer = hex_literal(
      "afebb2ef542e6579c50cad06d2e578f9f8dd6881d7dc824d26360feebf18a4fa"
      "73e3261122948efcfd492e74e82e2189ed0fb440d187f382270cb455f21dd185");
  return check_hash(route, ferrule::sha3_512, abc, message_896, longer);
}

Status shake128(Route route) {
  static constexpr auto answer =
      hex_literal("6aa01b3f5af057805f973ff8ecb8b226ac32ada6f01c1fcd4818cb006aa5b4cd");
  return check_shake(Shake128{route}, answer);
}

Status shake256(Route route) {
  static constexpr auto answer =
      hex_literal("9442b99903f4dcfd8559ed3950faf40fe6f3b5d710ed3b677513771af6bfe119");
  return check_shake(Shake256{route}, answer);
}

}  // namespace ferrule::selftest
