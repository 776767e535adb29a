#include "crypto/sm2/party.hpp"
#include "ferrule/crypto/ecdsa.hpp"
#include "support/reference.hpp"

namespace ferrule::test {
namespace {

TEST_CASE("SM2 and OpenSSL accept each other's signatures, under the same identity only") {
  Seeded seeded{1};
  Random random{seeded.entropy()};
  for (const std::size_t id_size : {1U, 16U, 31U, 32U, 300U, 8190U}) {
    const Party signer{seeded};
    Buffer id = seeded.bytes(id_size);
    const Buffer message = seeded.bytes(seeded.below(200));
    Buffer signature(Sm2Curve::signature_size);
    REQUIRE_OK(sm2_sign(signer.key, signer.public_key, id, message, random, signature));
    Buffer der(Sm2Curve::max_der_signature_size);
    der.resize(ecdsa_signature_to_der(signature, der).value());
    CHECK(signer.openssl_verify(id, message, der));

    der = signer.openssl_sign(id, message);
    INFO("OpenSSL's signature ", to_hex(der));
    REQUIRE_OK(ecdsa_signature_from_der(der, signature));
    CHECK_OK(sm2_verify(signer.public_key, id, message, signature));
    CHECK_EQ(sm2_verify(signer.public_key, id, joined(message, {0}), signature),
             Status::signature_mismatch);
    Buffer& altered = seeded.below(2) == 0 ? id : signature;
    altered[seeded.below(altered.size())] ^= 1;
    CHECK_EQ(sm2_verify(signer.public_key, id, message, signature), Status::signature_mismatch);
  }
}

TEST_CASE("An SM2 message may come in any pieces, and the hash then takes another") {
  Seeded seeded{2};
  const Party signer{seeded};
  for (const std::size_t id_size : {std::size_t{0}, sm2_max_id_size}) {
    const Buffer id = seeded.bytes(id_size);
    Sm2MessageHash running{signer.public_key, id};
    for (const std::size_t size : {300U, 0U, 33U}) {
      const Buffer message = seeded.bytes(size);
      seeded.split(Bytes{message}, [&](Bytes piece) { running.update(piece); });
      Buffer digest(sm2_digest_size);
      CHECK_EQ(running.finish(MutableBytes{digest}.subspan(1)), Status::output_too_small);
      REQUIRE_OK(running.finish(digest));
      CHECK_EQ(digest, reference::hash("SM3", joined(signer.reference_identity(id), message)));
    }
  }
}

TEST_CASE("An SM2 nonce changes with the randomness, the key and the digest, each alone") {
  const auto nonce_of = [](std::uint64_t seed, int scalar, std::uint8_t digest) {
    const ReferenceCurve& curve = sm2_curve();
    Seeded seeded{seed};
    Random random{seeded.entropy()};
    Buffer signature(64);
    REQUIRE_OK(sm2_sign_digest(Sm2PrivateKey{curve.number(scalar)}, Buffer(32, digest), random,
                               signature));
    const Integer s = curve.second_of(signature);
    return (s + (s + curve.first_of(signature)) * scalar) % curve.n;
  };
  const Integer nonce = nonce_of(1, 1, 1);
  CHECK_EQ(nonce_of(1, 1, 1), nonce);
  CHECK_NE(nonce_of(2, 1, 1), nonce);
  CHECK_NE(nonce_of(1, 2, 1), nonce);
  CHECK_NE(nonce_of(1, 1, 2), nonce);
}

TEST_CASE("SM2 signs with extreme keys and digests, and refuses the standard's bad nonces") {
  const ReferenceCurve& curve = sm2_curve();
  const Integer nonce = 12345;
  const Integer x = curve.first_of(curve.times_generator(nonce));
  Buffer signature(64);
  const auto sign = [&](const Party& signer, const Integer& digest) {
    const Buffer numbers[] = {curve.number(digest), curve.number(nonce)};
    job::Sm2Sign job{
        {{}, Sm2Curve::parameters, signer.key.job_key(), numbers[0], numbers[1], signature}};
    return job::complete(job);
  };
  for (const Integer& scalar : {Integer{1}, curve.n - 2}) {
    const Party signer{scalar};
    for (const Integer& digest : {Integer{0}, curve.n, power_of_two(256) - 1}) {
      REQUIRE_OK(sign(signer, digest));
      CHECK_EQ(signature, curve.sm2_sign(scalar, nonce, digest));
      CHECK_OK(sm2_verify_digest(signer.public_key, curve.number(digest), signature));
    }
    for (const Integer& r : {Integer{0}, curve.n - nonce, nonce * scalar.inverse(curve.n)}) {
      CHECK_EQ(sign(signer, (r - x) % curve.n), Status::engine_fault);
    }
  }
}

TEST_CASE("SM2 verification refuses r or s out of range, r + s = n, and a sum at infinity") {
  const ReferenceCurve& curve = sm2_curve();
  const Party signer{Integer{7}};
  // The digest is made to fit, so that only the check in question can refuse.
  const auto verify = [&](const Integer& r, const Integer& s) {
    const Integer x = curve.first_of(curve.times_generator(s + (r + s) * 7));
    return sm2_verify_digest(signer.public_key, curve.number((r - x) % curve.n), curve.pair(r, s));
  };
  CHECK_OK(verify(3, 5));
  CHECK_EQ(verify(0, 5), Status::signature_mismatch);
  CHECK_EQ(verify(3, 0), Status::signature_mismatch);
  CHECK_EQ(verify(curve.n + 3, 5), Status::signature_mismatch);
  CHECK_EQ(verify(3, curve.n + 5), Status::signature_mismatch);
  CHECK_EQ(verify(curve.n - 5, 5), Status::signature_mismatch);
  CHECK_EQ(sm2_verify_digest(signer.public_key, curve.number(8), curve.pair(8, curve.n - 7)),
           Status::signature_mismatch);
}

TEST_CASE("SM2 signatures name each bad argument, and write nothing") {
  Seeded seeded{3};
  Random random{seeded.entropy()};
  const Party signer{seeded};
  const Buffer digest(32, 1);
  const Buffer long_id(sm2_max_id_size + 1);
  Buffer output(64, 0xa5);

  const Sm2PrivateKey highest{sm2_curve().number(sm2_curve().n - 1)};
  CHECK_EQ(sm2_sign_digest(highest, digest, random, output), Status::private_key_out_of_range);
  CHECK_EQ(sm2_sign_digest(signer.key, Buffer(31), random, output), Status::wrong_digest_size);
  CHECK_EQ(sm2_sign_digest(signer.key, digest, random, MutableBytes{output}.first(63)),
           Status::output_too_small);
  CHECK_EQ(sm2_sign(signer.key, {}, {}, digest, random, output), Status::key_not_set);
  CHECK_EQ(sm2_sign(signer.key, signer.public_key, long_id, {}, random, output),
           Status::context_too_long);
  CHECK_EQ(Sm2MessageHash(signer.public_key, long_id).finish(output), Status::context_too_long);
  CHECK_EQ(output, Buffer(64, 0xa5));

  CHECK_EQ(sm2_verify_digest({}, digest, output), Status::key_not_set);
  CHECK_EQ(sm2_verify_digest(signer.public_key, Buffer(48), output), Status::wrong_digest_size);
  CHECK_EQ(sm2_verify_digest(signer.public_key, digest, Buffer(65)), Status::wrong_signature_size);
}

}  // namespace
}  // namespace ferrule::test
