#include "ferrule/crypto/x448.hpp"

#include "kernel/edwards/reference.hpp"

namespace ferrule::test {
namespace {

TEST_CASE("X448 matches OpenSSL, in place and at any alignment") {
  Seeded seeded{1};
  Random random{seeded.entropy()};
  for (std::size_t offset = 0; offset < 8; ++offset) {
    X448PrivateKey key;
    REQUIRE_OK(key.generate(random));
    Buffer output(x448_size);
    REQUIRE_OK(key.export_to(output));
    const OpensslRawKey same{EVP_PKEY_X448, output};
    REQUIRE_OK(x448_public_key(key, output));
    CHECK_EQ(output, same.public_key());

    Buffer storage = seeded.bytes(offset + x448_size);
    const MutableBytes both = MutableBytes{storage}.subspan(offset);
    const Buffer expected = same.agree(both);
    REQUIRE_OK(x448(key, both, both));
    CHECK_EQ(buffer_of(both), expected);
  }
}

// RFC 7748, section 5.
TEST_CASE("X448 reduces a peer's key that is not below the prime") {
  const Integer p = edwards_curve(Ed448{}).p;
  for (const Buffer& secret : {Buffer(x448_size), Buffer(x448_size, 0xff)}) {
    for (const Integer& u : {p + 5, (Integer{1} << 448) - 1}) {
      Buffer output(x448_size);
      REQUIRE_OK(x448(X448PrivateKey{secret}, to_little_endian(u, x448_size), output));
      CHECK_EQ(output,
               OpensslRawKey{EVP_PKEY_X448, secret}.agree(to_little_endian(u - p, x448_size)));
    }
  }
}

TEST_CASE("X448 names bad input, and writes nothing") {
  const Integer p = edwards_curve(Ed448{}).p;
  const Buffer any = Seeded{2}.bytes(x448_size);
  const X448PrivateKey key{any};
  Buffer output(x448_size, 0xa5);
  for (const Integer& u : {Integer{0}, Integer{1}, p - 1, p, p + 1}) {
    CHECK_EQ(x448(key, to_little_endian(u, x448_size), output), Status::point_of_small_order);
  }
  for (const Buffer& wrong : {Buffer{}, Buffer(x448_size - 1, 5), Buffer(x448_size + 1, 5)}) {
    CHECK_EQ(x448(key, wrong, output), Status::wrong_key_size);
    CHECK_EQ(x448(X448PrivateKey{wrong}, any, output), Status::wrong_key_size);
  }
  CHECK_EQ(x448_public_key(X448PrivateKey{}, output), Status::key_not_set);
  CHECK_EQ(x448_public_key(key, MutableBytes{output}.subspan(1)), Status::output_too_small);
  CHECK_EQ(x448(key, any, MutableBytes{output}.subspan(1)), Status::output_too_small);
  CHECK_EQ(output, Buffer(x448_size, 0xa5));
}

}  // namespace
}  // namespace ferrule::test
