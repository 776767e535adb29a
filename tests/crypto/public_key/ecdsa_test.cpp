#include "ferrule/crypto/ecdsa.hpp"

#include "crypto/public_key/openssl_key.hpp"
#include "crypto/scalar.hpp"

namespace ferrule::test {
namespace {

Buffer der_of(Bytes signature) {
  Buffer der(160);
  const Result<std::size_t> size = ecdsa_signature_to_der(signature, der);
  REQUIRE_OK(size.status());
  der.resize(size.value());
  return der;
}

Buffer digest_of(const HashAlgorithm& algorithm, std::string_view message) {
  Buffer digest(algorithm.digest_size);
  REQUIRE_OK(hash(algorithm, bytes_of(message), digest));
  return digest;
}

TEST_CASE_TEMPLATE("ECDSA and OpenSSL accept each other's signatures", Curve,
                   FERRULE_ECDSA_CURVES) {
  const ReferenceCurve curve = reference_for(Curve{});
  Seeded seeded{1};
  Random random{seeded.entropy()};
  for (Buffer digest : {seeded.bytes(20), seeded.bytes(28), seeded.bytes(32), seeded.bytes(48),
                        seeded.bytes(64), Buffer(48, 0), Buffer(64, 0xff)}) {
    INFO(to_hex(digest));
    const Integer scalar = curve.any_scalar(seeded);
    const OpensslKey other = OpensslKey::ec(curve, scalar);
    Buffer signature(Curve::signature_size);
    REQUIRE_OK(ecdsa_sign(EcPrivateKey<Curve>{curve.number(scalar)}, digest, random, signature));
    CHECK(other.verify(digest, der_of(signature)));

    const EcPublicKey<Curve> key{other.public_key()};
    const Buffer der = other.sign(digest);
    INFO("OpenSSL's signature ", to_hex(der));
    REQUIRE_OK(ecdsa_signature_from_der(der, signature));
    CHECK_OK(ecdsa_verify(key, digest, signature));
    Buffer& altered = seeded.below(2) == 0 ? digest : signature;
    altered[seeded.below(20)] ^= std::uint8_t(1 << seeded.below(8));
    CHECK_EQ(ecdsa_verify(key, digest, signature), Status::signature_mismatch);
  }
}

template <class Curve>
void check_deterministic(const char* key, const HashAlgorithm& algorithm, const char* expected) {
  Buffer signature(Curve::signature_size);
  REQUIRE_OK(ecdsa_sign_deterministic(EcPrivateKey<Curve>{from_hex(key)}, algorithm,
                                      digest_of(algorithm, "sample"), signature));
  CHECK_EQ(signature, from_hex(expected));
}

TEST_CASE("Deterministic signatures are those of RFC 6979, A.2.5 and A.2.6") {
  const char* const p256_key = "C9AFA9D845BA75166B5C215767B1D6934E50C3DB36E89B127B8A622B120F6721";
  check_deterministic<P256>(p256_key, sha256,
                            "EFD48B2AACB6A8FD1140DD9CD45E81D69D2C877B56AAF991C34D0EA84EAF3716"
                            "F7CB1C942D657C41D436C7A1B6E29F65F3E900DBB9AFF4064DC4AB2F843ACDA8");
  check_deterministic<P256>(p256_key, sha512,
                            "8496A60B5E9B47C825488827E0495B0E3FA109EC4568FD3F8D1097678EB97F00"
                            "2362AB1ADBE2B8ADF9CB9EDAB740EA6049C028114F2460F96554F61FAE3302FE");
  check_deterministic<P384>(
      "6B9D3DAD2E1B8C1C05B19875B6659F4DE23C3B667BF297BA"
      "9AA47740787137D896D5724E4C70A825F872C9EA60D2EDF5",
      sha256,
      "21B13D1E013C7FA1392D03C5F99AF8B30C570C6F98D4EA8E"
      "354B63A21D3DAA33BDE1E888E63355D92FA2B3C36D8FB2CD"
      "F3AA443FB107745BF4BD77CB3891674632068A10CA67E3D4"
      "5DB2266FA7D1FEEBEFDC63ECCD1AC42EC0CB8668A4FA0AB0");
}

TEST_CASE("RFC 6979 takes the digest modulo n") {
  const ReferenceCurve curve = reference_for(P256{});
  const EcPrivateKey<P256> key{curve.number(77)};
  Buffer reduced(64);
  Buffer unreduced(64);
  REQUIRE_OK(ecdsa_sign_deterministic(key, sha256, curve.number(0xff00), reduced));
  REQUIRE_OK(ecdsa_sign_deterministic(key, sha256, curve.number(curve.n + 0xff00), unreduced));
  CHECK_EQ(reduced, unreduced);
}

TEST_CASE("A hedged nonce changes with the randomness, the key and the digest, each alone") {
  const auto r_of = [](std::uint64_t seed, std::uint8_t key, std::uint8_t digest) {
    Seeded seeded{seed};
    Random random{seeded.entropy()};
    Buffer signature(64);
    REQUIRE_OK(
        ecdsa_sign(EcPrivateKey<P256>{Buffer(32, key)}, Buffer(32, digest), random, signature));
    signature.resize(32);
    return signature;
  };
  const Buffer r = r_of(1, 1, 1);
  CHECK_EQ(r_of(1, 1, 1), r);
  CHECK_NE(r_of(2, 1, 1), r);
  CHECK_NE(r_of(1, 2, 1), r);
  CHECK_NE(r_of(1, 1, 2), r);
}

TEST_CASE("A candidate scalar is cut to the order's bits, and drawn again if out of range") {
  const ReferenceCurve curve{"secp521r1"};
  std::vector<Integer> candidates{(curve.n - 1) * 128 + 127, 127, curve.n * 128};
  Buffer scalar(curve.size);
  CHECK_OK(detail::draw_scalar(curve.parameters, scalar, [&](MutableBytes /*same*/) {
    std::copy_n(curve.number(candidates.back()).begin(), curve.size, scalar.begin());
    candidates.pop_back();
    return Status::ok;
  }));
  CHECK_EQ(scalar, curve.number(curve.n - 1));
}

TEST_CASE_TEMPLATE("Short r and s verify, and are refused with n added", Curve, P256, P384, P521) {
  // The public key is made to fit: R = (digest / s) G + (r / s) Q.
  const ReferenceCurve curve = reference_for(Curve{});
  const Buffer sum = curve.point_from(1);
  const Integer r = curve.first_of(sum);
  const Integer s = 3;
  const Integer over_r = r.inverse(curve.n);
  const EcPublicKey<Curve> key{joined({4}, curve.combine(over_r * -9, over_r * s, sum))};
  const Buffer digest = big_endian(9, 32);

  Buffer signature = untouched(Curve::signature_size);
  REQUIRE_OK(ecdsa_signature_from_der(openssl_der(r, s), signature));
  CHECK_OK(ecdsa_verify(key, digest, signature));
  for (const Buffer& bad :
       {curve.pair(r + curve.n, s), curve.pair(r, s + curve.n), curve.pair(0, s), curve.pair(r, 0),
        curve.pair(0, 0), curve.pair(r, curve.n)}) {
    CHECK_EQ(ecdsa_verify(key, digest, bad), Status::signature_mismatch);
  }
}

TEST_CASE("ECDSA names each bad argument, and writes nothing") {
  Seeded seeded{2};
  Random random{seeded.entropy()};
  Random dead{dead_entropy};
  const EcPrivateKey<P256> key{Buffer(32, 1)};
  const Buffer digest(32, 2);
  Buffer output = untouched(64);

  CHECK_EQ(ecdsa_sign(EcPrivateKey<P256>{}, digest, random, output), Status::key_not_set);
  CHECK_EQ(ecdsa_sign(key, Buffer(19), random, output), Status::wrong_digest_size);
  CHECK_EQ(ecdsa_sign(key, Buffer(65), random, output), Status::wrong_digest_size);
  CHECK_EQ(ecdsa_sign(key, digest, random, MutableBytes{output}.first(63)),
           Status::output_too_small);
  CHECK_EQ(ecdsa_sign(key, digest, dead, output), Status::entropy_failed);
  CHECK_EQ(ecdsa_sign_deterministic(key, sha384, digest, output), Status::wrong_digest_size);
  CHECK_EQ(output, untouched(64));

  EcPublicKey<P256> public_key;
  REQUIRE_OK(ecdsa_sign(key, digest, random, output));
  CHECK_EQ(ecdsa_verify(public_key, digest, output), Status::key_not_set);
  REQUIRE_OK(public_key.derive(key));
  CHECK_EQ(ecdsa_verify(public_key, {}, output), Status::wrong_digest_size);
  CHECK_EQ(ecdsa_verify(public_key, digest, der_of(output)), Status::wrong_signature_size);
  CHECK_EQ(ecdsa_verify(public_key, digest, {}), Status::wrong_signature_size);
}

TEST_CASE("DER signatures match OpenSSL's for numbers of every length, in place") {
  Seeded seeded{3};
  for (const std::size_t size : {32U, 48U, 66U}) {
    for (std::size_t bits = 0; bits <= 8 * size; ++bits) {
      const Integer r = power_of_two(bits) - 1;
      const Integer s = any_below(seeded, power_of_two(seeded.below(8 * size + 1)));
      const Buffer raw = joined(big_endian(r, size), big_endian(s, size));
      const Buffer der = openssl_der(r, s);

      Buffer memory = joined(raw, Buffer(16));
      const MutableBytes raw_place = MutableBytes{memory}.first(raw.size());
      const Bytes der_place =
          Bytes{memory}.first(ecdsa_signature_to_der(raw_place, memory).value());
      REQUIRE_EQ(buffer_of(der_place), der);
      REQUIRE_OK(ecdsa_signature_from_der(der_place, raw_place));
      REQUIRE_EQ(buffer_of(raw_place), raw);
    }
  }
  CHECK_EQ(der_of(Buffer(64, 0xff)).size(), P256::max_der_signature_size);
  CHECK_EQ(der_of(Buffer(96, 0xff)).size(), P384::max_der_signature_size);
  CHECK_EQ(der_of(Buffer(128, 0xff)).size(), BrainpoolP512r1::max_der_signature_size);
  CHECK_EQ(der_of(Buffer(132, 0x01)).size(), P521::max_der_signature_size);
}

TEST_CASE("A signature that is not strict DER is refused, and nothing is written") {
  Buffer output = untouched(64);
  for (const std::string bad : {
           "",
           "3006 020101 020102 00",      // Padded.
           "3007 020101 020102 00",      // Padded inside.
           "308106 020101 020102",       // A long length for a short value.
           "3080 020101 020102 0000",    // An indefinite length.
           "3007 02020001 020102",       // A needless zero.
           "3006 020181 020102",         // Negative.
           "3005 0200 020102",           // An empty number.
           "3003 020101",                // One number.
           "3009 020101 020102 020103",  // Three.
           "3106 020101 020102",         // A set.
           "3006 020101 0201",           // Cut short.
       }) {
    INFO(bad);
    CHECK_EQ(ecdsa_signature_from_der(from_hex(bad), output), Status::signature_malformed);
  }
  const Integer too_long = power_of_two(256);
  CHECK_EQ(ecdsa_signature_from_der(openssl_der(too_long, 1), output), Status::signature_malformed);
  CHECK_EQ(ecdsa_signature_from_der(openssl_der(1, too_long), output), Status::signature_malformed);
  CHECK_EQ(ecdsa_signature_from_der(openssl_der(1, 1), MutableBytes{output}.first(63)),
           Status::wrong_signature_size);
  CHECK_EQ(ecdsa_signature_to_der(Buffer(64, 1), output).status(), Status::output_too_small);
  CHECK_EQ(ecdsa_signature_to_der(Buffer(134, 1), output).status(), Status::wrong_signature_size);
  CHECK_EQ(output, untouched(64));
}

}  // namespace
}  // namespace ferrule::test
