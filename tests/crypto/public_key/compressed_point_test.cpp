#include "crypto/public_key/openssl_key.hpp"
#include "ferrule/crypto/ec_key.hpp"

namespace ferrule::test {
namespace {

TEST_CASE_TEMPLATE("Compressed points are OpenSSL's, and one is taken only if its x has a point",
                   Curve, FERRULE_ECDSA_CURVES, Sm2Curve) {
  const ReferenceCurve curve = reference_for(Curve{});
  Seeded seeded{1};
  int accepted = 0;
  int refused = 0;
  for (int trial = 0; trial < 16; ++trial) {
    const Integer x = trial < 3 ? (curve.p + trial - 1) % curve.p : any_below(seeded, curve.p);
    for (const std::uint8_t form : Buffer{2, 3}) {
      const Buffer compressed = joined({form}, curve.number(x));
      INFO(to_hex(compressed));
      const Buffer expected = curve.decompressed(compressed);
      EcPublicKey<Curve> key;
      CHECK_EQ(key.set_any_form(compressed),
               expected.empty() ? Status::point_not_on_curve : Status::ok);
      CHECK_EQ(buffer_of(key.bytes()), expected);
      ++(expected.empty() ? refused : accepted);
      if (expected.empty()) continue;

      Buffer output = untouched(compressed.size() + 1);
      CHECK_OK(key.set_any_form(expected));
      CHECK_OK(key.export_compressed(output));
      CHECK_EQ(output, joined(compressed, untouched(1)));
    }
  }
  CHECK_GT(accepted, 0);
  CHECK_GT(refused, 0);
}

TEST_CASE("A bad compressed point is named, replaces the old key, and exports nothing") {
  const ReferenceCurve curve = reference_for(P521{});
  const Buffer point = curve.point_from(1);
  const Integer x = curve.first_of(point);
  const std::pair<Buffer, Status> cases[] = {
      {joined({2}, curve.number(x + curve.p)), Status::point_not_on_curve},
      {joined({2}, big_endian(x, curve.size - 1)), Status::wrong_key_size},
      {joined({3}, point), Status::wrong_key_size},
      {joined({4}, curve.number(x)), Status::wrong_key_size},
      {joined({7}, point), Status::unsupported_point_format},
      {{0}, Status::unsupported_point_format},
      {{2}, Status::wrong_key_size},
      {{}, Status::wrong_key_size}};
  Buffer output = untouched(P521::compressed_public_key_size);
  for (const auto& bad : cases) {
    EcPublicKey<P521> key{joined({4}, point)};
    CHECK_EQ(key.export_compressed(MutableBytes{output}.subspan(1)), Status::output_too_small);
    CHECK_EQ(key.set_any_form(bad.first), bad.second);
    CHECK_EQ(key.export_compressed(output), bad.second);
  }
  CHECK_EQ(output, untouched(output.size()));
}

}  // namespace
}  // namespace ferrule::test
