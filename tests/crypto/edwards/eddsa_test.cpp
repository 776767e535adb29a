#include "ferrule/crypto/eddsa.hpp"

#include "kernel/edwards/reference.hpp"

namespace ferrule::test {
namespace {

template <class Curve>
Buffer signature_of(const EddsaPrivateKey<Curve>& key, Bytes message, Bytes context = {}) {
  Buffer signature(Curve::signature_size);
  REQUIRE_OK(eddsa_sign(key, message, signature, context));
  return signature;
}

// In one call, and as a stream in random pieces. The two must agree.
template <class Curve>
Status verdict(const EddsaPublicKey<Curve>& key, Bytes message, Bytes signature,
               Bytes context = {}) {
  static Seeded pieces{7};
  EddsaVerifier verifier{key, signature, context};
  pieces.split(message, [&](Bytes piece) { verifier.update(piece); });
  const Status streamed = verifier.finish();
  CHECK_EQ(verifier.finish(), Status::wrong_state);
  CHECK_EQ(eddsa_verify(key, message, signature, context), streamed);
  return streamed;
}

template <class Curve>
struct Signed {
  const EdwardsCurve curve = edwards_curve(Curve{});
  const Buffer seed = Seeded{2}.bytes(curve.size);
  const Buffer message = Seeded{3}.bytes(20);
  const EddsaPrivateKey<Curve> key{seed};
  const EddsaPublicKey<Curve> public_key{OpensslRawKey{curve.openssl_type, seed}.public_key()};
  const Buffer signature = OpensslRawKey{curve.openssl_type, seed}.sign(message);
  const Buffer r = buffer_of(Bytes{signature}.first(curve.size));
  const Buffer s = buffer_of(Bytes{signature}.last(curve.size));
};

TEST_CASE_TEMPLATE("EdDSA matches OpenSSL at any length and alignment", Curve, Ed25519, Ed448) {
  const EdwardsCurve curve = edwards_curve(Curve{});
  Seeded seeded{1};
  Random random{seeded.entropy()};
  Buffer previous;
  for (int trial = 0; trial < (curve.size == 32 ? 40 : 8); ++trial) {
    EddsaPrivateKey<Curve> key;
    REQUIRE_OK(key.generate(random));
    Buffer seed(curve.size);
    REQUIRE_OK(key.export_to(seed));
    CHECK_NE(seed, previous);
    previous = seed;
    const OpensslRawKey same{curve.openssl_type, seed};
    EddsaPublicKey<Curve> derived;
    REQUIRE_OK(derived.derive(key));
    CHECK_EQ(buffer_of(derived.bytes()), same.public_key());

    const std::size_t offset = 1 + seeded.below(4);
    Buffer storage = seeded.bytes(offset + (trial == 0 ? 0 : seeded.below(400)));
    const Bytes message = Bytes{storage}.subspan(offset);
    Buffer output(offset + Curve::signature_size + 1, 0xa5);
    const MutableBytes signature = MutableBytes{output}.subspan(offset, Curve::signature_size);
    REQUIRE_OK(eddsa_sign(key, message, MutableBytes{output}.subspan(offset)));
    CHECK_EQ(output, concatenated({Buffer(offset, 0xa5), same.sign(message), {0xa5}}));

    const EddsaPublicKey<Curve> imported{same.public_key()};
    CHECK_OK(verdict(imported, message, signature));
    const std::size_t flipped = seeded.below(message.size() + signature.size());
    (flipped < message.size() ? storage[offset + flipped] : signature[flipped - message.size()]) ^=
        static_cast<std::uint8_t>(1 << seeded.below(8));
    const Status refusal = verdict(imported, message, signature);
    CHECK((refusal == Status::signature_mismatch || refusal == Status::signature_malformed));
  }
}

TEST_CASE_TEMPLATE("A signature may be written over its message", Curve, Ed25519, Ed448) {
  const Signed<Curve> known;
  Buffer both = known.message;
  both.resize(Curve::signature_size);
  REQUIRE_OK(eddsa_sign(known.key, Bytes{both}.first(known.message.size()), both));
  CHECK_EQ(both, known.signature);
}

// OpenSSL 3.0 takes no context, so S is computed here as RFC 8032, 5.2.6 says.
TEST_CASE("Ed448 binds a context of up to 255 bytes") {
  const auto shake = [](const Buffer& input) {
    const std::shared_ptr<EVP_MD_CTX> state{EVP_MD_CTX_new(), EVP_MD_CTX_free};
    Buffer digest(114);
    REQUIRE(EVP_DigestInit(state.get(), EVP_shake256()) == 1);
    REQUIRE(EVP_DigestUpdate(state.get(), input.data(), input.size()) == 1);
    REQUIRE(EVP_DigestFinalXOF(state.get(), digest.data(), digest.size()) == 1);
    return digest;
  };
  const Signed<Ed448> known;
  Buffer expanded = shake(known.seed);
  expanded[0] &= 0xfc;
  expanded[55] |= 0x80;
  const Integer scalar = from_little_endian(Bytes{expanded}.first(56));

  const Buffer context = Seeded{4}.bytes(255);
  const Buffer signature = signature_of(known.key, known.message, context);
  const auto hashed = [&](Bytes first, Bytes second) {
    const Buffer domain{'S', 'i', 'g', 'E', 'd', '4', '4', '8', 0, 255};
    return from_little_endian(
        shake(concatenated({domain, context, buffer_of(first), buffer_of(second), known.message})));
  };
  const Integer nonce = hashed(Bytes{expanded}.last(57), {});
  const Integer challenge = hashed(Bytes{signature}.first(57), known.public_key.bytes());
  CHECK_EQ(from_little_endian(Bytes{signature}.last(57)),
           (nonce + challenge * scalar) % known.curve.order);
  CHECK_OK(verdict(known.public_key, known.message, signature, context));
  CHECK_EQ(verdict(known.public_key, known.message, signature), Status::signature_mismatch);
}

TEST_CASE_TEMPLATE("A signature that is not canonical is named", Curve, Ed25519, Ed448) {
  const Signed<Curve> known;
  const EdwardsCurve& curve = known.curve;
  const auto with = [&](const Buffer& r, const Integer& s) {
    return verdict(known.public_key, known.message,
                   concatenated({r, to_little_endian(s, curve.size)}));
  };
  const Integer s = from_little_endian(known.s);
  const Integer top_bit = Integer{1} << static_cast<int>(8 * curve.size - 1);
  CHECK_OK(with(known.r, s));
  for (const Integer& large : {s + curve.order, curve.order, s + top_bit}) {
    CHECK_EQ(with(known.r, large), Status::signature_malformed);
  }
  CHECK_EQ(with(known.r, curve.order - 1), Status::signature_mismatch);
  CHECK_EQ(with(known.r, 0), Status::signature_mismatch);

  CHECK_EQ(with(curve.encode(curve.p, false), s), Status::signature_malformed);
  CHECK_EQ(with(curve.encode(top_bit - 1, true), s), Status::signature_malformed);
  CHECK_EQ(with(curve.encode(curve.p - 1, false), s), Status::signature_mismatch);
  Buffer opposite = known.r;
  opposite.back() ^= 0x80;
  CHECK_EQ(with(opposite, s), Status::signature_mismatch);
}

TEST_CASE_TEMPLATE("A bad public key is named, and replaces the old one", Curve, Ed25519, Ed448) {
  const Signed<Curve> known;
  const EdwardsCurve& curve = known.curve;
  const auto refuses = [&](const Buffer& encoded, Status expected) {
    INFO(to_hex(encoded));
    EddsaPublicKey<Curve> key = known.public_key;
    CHECK_EQ(key.set(encoded), expected);
    CHECK(key.bytes().empty());
    CHECK_EQ(verdict(key, known.message, known.signature), expected);
  };
  for (const std::size_t size : {std::size_t{0}, curve.size - 1, curve.size + 1}) {
    refuses(Buffer(size, 3), Status::wrong_key_size);
  }

  for (const bool odd : {false, true}) {
    for (const Integer& y : {curve.p, curve.p + 1, curve.p + 18}) {
      refuses(curve.encode(y, odd), Status::public_key_invalid);
    }
    // Here x is zero, which is not odd.
    for (const Integer& y : {Integer{1}, curve.p - 1}) {
      refuses(curve.encode(y, odd),
              odd ? Status::public_key_invalid : Status::point_of_small_order);
    }
    refuses(curve.encode(0, odd), Status::point_of_small_order);
    for (int y = 2; y < 12; ++y) {
      CHECK_EQ(EddsaPublicKey<Curve>{curve.encode(y, odd)}.status(),
               curve.has_point_at(y) ? Status::ok : Status::point_not_on_curve);
    }

    if constexpr (std::is_same_v<Curve, Ed25519>) {
      const Integer of_order_8 = from_little_endian(
          from_hex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05"));
      refuses(curve.encode(of_order_8, odd), Status::point_of_small_order);
      refuses(curve.encode(curve.p - of_order_8, odd), Status::point_of_small_order);
    } else {
      refuses(curve.encode(curve.base.y + (Integer{1} << 448), odd), Status::public_key_invalid);
    }
  }
}

TEST_CASE_TEMPLATE("Wrong sizes are named, and nothing is written", Curve, Ed25519, Ed448) {
  const Signed<Curve> known;
  const Buffer filling(Curve::signature_size, 0xa5), context(Curve::max_context_size + 1);
  Buffer output = filling;
  CHECK_EQ(eddsa_sign(known.key, known.message, MutableBytes{output}.subspan(1)),
           Status::output_too_small);
  CHECK_EQ(eddsa_sign(known.key, known.message, output, context), Status::context_too_long);
  CHECK_EQ(output, filling);

  CHECK_EQ(verdict(known.public_key, known.message, known.signature, context),
           Status::context_too_long);
  for (const Buffer& signature : {Buffer{}, known.r, concatenated({known.signature, {0}})}) {
    CHECK_EQ(verdict(known.public_key, known.message, signature), Status::wrong_signature_size);
  }
}

TEST_CASE_TEMPLATE("A private key that fails to be set keeps neither half", Curve, Ed25519, Ed448) {
  const Signed<Curve> known;
  EddsaPrivateKey<Curve> key{known.seed};
  Status expected = Status::ok;
  SUBCASE("a seed with a public key after it") {
    expected = Status::wrong_key_size;
    CHECK_EQ(key.set(concatenated({known.seed, buffer_of(key.public_key())})), expected);
  }
  SUBCASE("no engine to derive the public half") {
    expected = Status::no_engine;
    CHECK_EQ(key.set(known.seed, Route::only(EngineId::user_1)), expected);
  }
  SUBCASE("no entropy") {
    expected = Status::entropy_failed;
    Random dead{{[](void*, MutableBytes) -> Result<std::size_t> { return Status::entropy_failed; },
                 nullptr, 8}};
    CHECK_EQ(key.generate(dead), expected);
  }
  SUBCASE("cleared") {
    expected = Status::key_not_set;
    key.clear();
  }
  Buffer output(Curve::signature_size);
  CHECK(key.public_key().empty());
  CHECK_EQ(key.export_to(output), expected);
  CHECK_EQ(eddsa_sign(key, known.message, output), expected);
  CHECK_EQ(output, Buffer(Curve::signature_size));
  EddsaPublicKey<Curve> derived = known.public_key;
  CHECK_EQ(derived.derive(key), expected);
  CHECK(derived.bytes().empty());
}

}  // namespace
}  // namespace ferrule::test
