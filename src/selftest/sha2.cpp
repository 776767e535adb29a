#include "selftest/hash.hpp"

namespace ferrule::selftest {
namespace {

// NIST's examples for FIPS 180-4.
constexpr auto abc_224 = hex_literal("23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7");
constexpr auto two_blocks_224 =
    hex_literal("75388b16512776cc5dba5da1fd890150b0c6455cb4f58b1952522525");

constexpr auto abc_256 =
    hex_literal("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
constexpr auto two_blocks_256 =
    hex_literal("248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");

constexpr auto abc_384 = hex_literal(
    "cb00753f45a35e8bb5a03d699ac65007272c32ab0eded1631a8b605a43ff5bed"
    "8086072ba1e7cc2358baeca134c825a7");
constexpr auto two_blocks_384 = hex_literal(
    "09330c33f71147e83d192fc782cd1b4753111b173b3b05d22fa08086e3b0f712"
    "fcc7c71a557e2db966c3e9fa91746039");

constexpr auto abc_512 = hex_literal(
    "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
    "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f");
constexpr auto two_blocks_512 = hex_literal(
    "8e959b75dae313da8cf4f72814fc143f8f7779c6eb9f7fa17299aeadb6889018"
    "501d289e4900f7e4331b99dec4b5433ac7d329eeb6dd26545e96e55b874be909");

}  // namespace

Status sha224(Route route) {
  return check_hash(route, ferrule::sha224, abc_224, message_448, two_blocks_224);
}

Status sha256(Route route) {
  return check_hash(route, ferrule::sha256, abc_256, message_448, two_blocks_256);
}

Status sha384(Route route) {
  return check_hash(route, ferrule::sha384, abc_384, message_896, two_blocks_384);
}

Status sha512(Route route) {
  return check_hash(route, ferrule::sha512, abc_512, message_896, two_blocks_512);
}

Status sha512_224(Route route) {
  static constexpr auto abc =
      hex_literal("4634270f707b6a54daae7530460842e20e37ed265ceee9a43e8924aa");
  static constexpr auto longer =
      hex_literal("23fec5bb94d60b23308192640b0c453335d664734fe40e7268674af9");
  return check_hash(route, ferrule::sha512_224, abc, message_896, longer);
}

Status sha512_256(Route route) {
  static constexpr auto abc =
      hex_literal("53048e2681941ef99b2e29b76b4c7dabe4c2d0c634fc6d46e0e2f13107e7af23");
  static constexpr auto longer =
      hex_literal("3928e184fb8690f840da3988121d31be65cb9d3ef83ee6146feac861e19b563a");
  return check_hash(route, ferrule::sha512_256, abc, message_896, longer);
}

}  // namespace ferrule::selftest
