#include "ferrule/crypto/x448.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {

// RFC 7748, 5.2: the first vector, and the first round of the iterated test.
Status x448(Route route) {
  static constexpr auto scalar = hex_literal(
      "3d262fddf9ec8e88495266fea19a34d28882acef045104d0d1aae121"
      "700a779c984c24f8cdd78fbff44943eba368f54b29259a4f1c600ad3");
  static constexpr auto point = hex_literal(
      "06fce640fa3487bfda5f6cf2d5263f8aad88334cbd07437f020f08f9"
      "814dc031ddbdc38c19c6da2583fa5429db94ada18aa7a7fb4ef8a086");
  static constexpr auto product = hex_literal(
      "ce3e4ff95a60dc6697da1db1d85e6afbdf79b50a2412d7546d5f239f"
      "e14fbaadeb445fc66a01b0779d98223961111e21766282f73dd96b6f");
  static constexpr std::array<std::uint8_t, x448_size> five{5};
  static constexpr auto first_round = hex_literal(
      "3f482c8a9f19b01e6c46ee9711d9dc14fd4bf67af30765c2ae2b846a"
      "4d23a8cd0db897086239492caf350b51f833868b9bc2b3bca9cf4113");

  std::array<std::uint8_t, x448_size> output{};
  FERRULE_TRY(ferrule::x448(X448PrivateKey{scalar, route}, point, output));
  FERRULE_TRY(expect(output, product));
  FERRULE_TRY(x448_public_key(X448PrivateKey{five, route}, output));
  return expect(output, first_round);
}

}  // namespace ferrule::selftest
