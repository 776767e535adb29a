#include "selftest/hash.hpp"

namespace ferrule::selftest {

// RFC 1321, A.5.
Status md5(Route route) {
  static constexpr auto abc = hex_literal("900150983cd24fb0d6963f7d28e17f72");
  static constexpr auto longer = hex_literal("57edf4a22be3c955ac49da2e2107b67a");
  return check_hash(route, ferrule::legacy::md5, abc,
                    "1234567890123456789012345678901234567890"
                    "1234567890123456789012345678901234567890",
                    longer);
}

// NIST's examples for FIPS 180-4.
Status sha1(Route route) {
  static constexpr auto abc = hex_literal("a9993e364706816aba3e25717850c26c9cd0d89d");
  static constexpr auto longer = hex_literal("84983e441c3bd26ebaae4aa1f95129e5e54670f1");
  return check_hash(route, ferrule::legacy::sha1, abc, message_448, longer);
}

// GB/T 32905-2016, annex A.
Status sm3(Route route) {
  static constexpr auto abc =
      hex_literal("66c7f0f462eeedd9d1f2d46bdc10e4e24167c4875cf2f7a2297da02b8f4ba8e0");
  static constexpr auto longer =
      hex_literal("debe9ff92275b8a138604889c18e5a4d6fdb70e5387e5765293dcba39c0c5732");
  return check_hash(route, ferrule::sm3, abc,
                    "abcdabcdabcdabcdabcdabcdabcdabcdabcdabcdabcdabcdabcdabcdabcdabcd", longer);
}

}  // namespace ferrule::selftest
