#include "ferrule/crypto/ml_dsa.hpp"

#include "crypto/lattice/inputs.hpp"
#include "kernel/ml_dsa/ntt.hpp"
#include "kernel/ml_dsa/workspace.hpp"

namespace ferrule::test {
namespace {

TEST_CASE_TEMPLATE("ML-DSA matches OpenSSL, whole and in pieces", Set, MlDsa44, MlDsa65, MlDsa87) {
  if (!has_new_openssl()) return;
  Seeded seeded{Set::public_key_size};
  Random random{seeded.entropy()};
  for (const std::size_t context_size : {0U, 1U, 70U, 255U}) {
    MlDsaPrivateKey<Set> key, imported;
    REQUIRE_OK(key.generate(random));
    const NewOpensslKey same = NewOpensslKey::from_seed<Set>(key.seed());
    CHECK_EQ(buffer_of(key.expanded()), same.expanded);
    CHECK_EQ(buffer_of(key.public_key().bytes()), same.public_key);
    REQUIRE_OK(imported.set_expanded(Misaligned{seeded, same.expanded}.bytes()));
    CHECK_EQ(buffer_of(imported.public_key().bytes()), same.public_key);

    Misaligned encoded{seeded, same.public_key}, signature{seeded, Buffer(Set::signature_size)};
    Misaligned message{seeded, seeded.bytes(context_size == 1 ? 0 : seeded.below(1000))};
    const MlDsaPublicKey<Set> signer{encoded.bytes()};
    const Buffer context = seeded.bytes(context_size);
    REQUIRE_OK(ml_dsa_sign_deterministic(imported, message.bytes(), signature.bytes(), context));
    CHECK_EQ(signature.contents(), same.sign(message.bytes(), context));
    CHECK_OK(ml_dsa_verify(signer, message.bytes(), signature.bytes(), context));

    MlDsaMessage pieces{signer, context};
    seeded.split(message.bytes(), [&](Bytes piece) { pieces.update(piece); });
    Buffer mu(ml_dsa_mu_size);
    REQUIRE_OK(pieces.finish(mu));
    const Buffer hedge = seeded.bytes(32);
    const detail::KnownRandomness randomness{FixedBytes<32>{hedge}};
    REQUIRE_OK(MlDsaSigning<Set>{key, mu, randomness, signature.bytes()}.wait());
    CHECK_EQ(signature.contents(), same.sign(message.bytes(), context, hedge));

    REQUIRE_OK(ml_dsa_sign(key, message.bytes(), random, signature.bytes(), context));
    CHECK(same.verifies(message.bytes(), context, signature.bytes()));
    const Buffer altered =
        with_bit_flipped(signature.bytes(), seeded.below(8 * Set::signature_size));
    CHECK_FALSE(same.verifies(message.bytes(), context, altered));
    CHECK_EQ(ml_dsa_verify_mu(signer, mu, altered), Status::signature_mismatch);
  }
}

template <class Set>
struct SignedMessage {
  SignedMessage() {
    REQUIRE_OK(key.generate(random));
    REQUIRE_OK(ml_dsa_sign(key, message, random, signature));
    REQUIRE_OK(verify(signature));
  }
  Status verify(Bytes candidate) const {
    return ml_dsa_verify(key.public_key(), message, candidate);
  }

  Seeded seeded{1};
  Random random{seeded.entropy()};
  MlDsaPrivateKey<Set> key;
  const Buffer message = seeded.bytes(50);
  Buffer signature = Buffer(Set::signature_size);
};
using Signed44 = SignedMessage<MlDsa44>;

// Swapped, repeated or stray places stand for the same hints, so only the encoding is wrong. A
// repeated one at the very end of a row would otherwise be ignored.
TEST_CASE_TEMPLATE("An ML-DSA signature's hints have one encoding", Set, MlDsa44, MlDsa65,
                   MlDsa87) {
  const SignedMessage<Set> given;
  const std::size_t ends = Set::signature_size - Set::parameters.k;
  const std::size_t places = ends - Set::parameters.omega, count = given.signature.back();
  REQUIRE((given.signature[ends] >= 2 && count < Set::parameters.omega));

  std::vector<Buffer> changed(6, given.signature);
  std::swap(changed[0][places], changed[0][places + 1]);
  changed[1][places + count] = changed[1][places + count - 1];
  ++changed[1].back();
  changed[2][ends - 1] = 1;
  changed[3].back() = Set::parameters.omega + 1;
  changed[4][ends] = 255;
  changed[5][ends + 1] = 0;
  for (const Buffer& bad : changed) CHECK_EQ(given.verify(bad), Status::signature_mismatch);
}

// Under a public key of zeros the challenge drops out, so any z has a commitment that fits. All of
// this z is zero but its last coefficient.
Buffer signature_with_response(const MlDsaParameters& set, Bytes mu, int last) {
  namespace dsa = kernel::ml_dsa;
  Buffer signature(set.signature_size());
  const dsa::SignatureParts<std::uint8_t> parts{set, signature};
  kernel::lattice::BitPacker packer{parts.z.bytes, parts.z.packing.bits};
  for (int left = 256 * set.l; left > 0; --left) {
    packer.put(parts.z.packing.top - static_cast<std::uint32_t>(left == 1 ? last : 0));
  }

  std::vector<dsa::Polynomial> memory(dsa::workspace_polynomials(set.k));
  dsa::Workspace work{set, memory.data()};
  work.multiply_by_matrix(Buffer(32), parts.z);
  kernel::Shake256 hash;
  hash.absorb(mu);
  for (std::size_t row = 0; row < set.k; ++row) {
    ferrule_ml_dsa_inverse_ntt(work.w[row].data());
    work.absorb_high_bits(hash, row, {});
  }
  hash.squeeze(parts.commitment_hash);
  return signature;
}

TEST_CASE_TEMPLATE("An ML-DSA response stays below gamma1 - beta", Set, MlDsa44, MlDsa65, MlDsa87) {
  const MlDsaParameters& set = Set::parameters;
  const int bound = (1 << set.log2_gamma1) - set.tau * set.eta;  // FIPS 204, algorithm 8, line 13.
  const Buffer zeros(Set::public_key_size), mu(ml_dsa_mu_size, 7);
  const MlDsaPublicKey<Set> signer{zeros};
  for (const int last : {-bound, 1 - bound, bound - 1, bound}) {
    CHECK_EQ(ml_dsa_verify_mu(signer, mu, signature_with_response(set, mu, last)),
             std::abs(last) < bound ? Status::ok : Status::signature_mismatch);
  }
}

TEST_CASE_FIXTURE(Signed44, "An ML-DSA signature holds for one message, context and key") {
  CHECK_EQ(ml_dsa_verify(key.public_key(), with_bit_flipped(message, 9), signature),
           Status::signature_mismatch);
  CHECK_EQ(ml_dsa_verify(key.public_key(), message, signature, Buffer{0}),
           Status::signature_mismatch);
  const Buffer other = with_bit_flipped(key.public_key().bytes(), 300);
  CHECK_EQ(ml_dsa_verify(MlDsaPublicKey<MlDsa44>{other}, message, signature),
           Status::signature_mismatch);
  for (const std::size_t bit : {0U, 255U, 256U, 8U * 2336 - 1}) {
    CHECK_EQ(verify(with_bit_flipped(signature, bit)), Status::signature_mismatch);
  }
  CHECK_EQ(verify(Buffer(signature.size())), Status::signature_mismatch);
  CHECK_EQ(verify(Buffer(signature.size(), 0xff)), Status::signature_mismatch);
}

TEST_CASE_FIXTURE(Signed44, "Hedged ML-DSA signatures differ, and may overwrite the message") {
  Buffer again = joined(message, untouched(signature.size() + 1 - message.size()));
  REQUIRE_OK(ml_dsa_sign(key, Bytes{again}.first(message.size()), random, again));
  CHECK_EQ(again.back(), untouched(1).back());
  again.pop_back();
  CHECK_NE(again, signature);
  CHECK_OK(verify(again));
}

TEST_CASE_TEMPLATE("A damaged ML-DSA private key is named, and replaces the old one", Set, MlDsa44,
                   MlDsa65) {
  SignedMessage<Set> given;
  const MlDsaParameters& set = Set::parameters;
  const Buffer good = buffer_of(given.key.expanded());
  const std::size_t s1 = 128, s2 = s1 + set.l * set.s_size(), t0 = s2 + set.k * set.s_size();
  for (const std::size_t at : {std::size_t{0}, set.hash_at(), s1, s2, t0, good.size() - 1}) {
    INFO(at);
    REQUIRE_OK(given.key.set_expanded(good));
    CHECK_EQ(given.key.set_expanded(with_bit_flipped(good, 8 * at)), Status::private_key_invalid);
    CHECK(given.key.expanded().empty());
    CHECK_EQ(ml_dsa_sign_deterministic(given.key, given.message, given.signature),
             Status::private_key_invalid);
  }
}

// s2 and t0 move together, so the key stays consistent and only the range can be at fault.
TEST_CASE_FIXTURE(Signed44, "An ML-DSA secret coefficient may reach eta, but not pass it") {
  constexpr std::size_t s2 = 128 + 4 * 96, t0 = s2 + 4 * 96;
  const Buffer good = buffer_of(key.expanded());
  const auto with_stored_coefficient = [&](int stored) {
    Buffer changed = good;
    const int low = (good[t0] | good[t0 + 1] << 8) + stored - (good[s2] & 7);
    changed[s2] = static_cast<std::uint8_t>((good[s2] & ~7) | stored);
    changed[t0] = static_cast<std::uint8_t>(low);
    changed[t0 + 1] = static_cast<std::uint8_t>(low >> 8);
    return changed;
  };
  CHECK_OK(key.set_expanded(with_stored_coefficient(0)));
  CHECK_OK(key.set_expanded(with_stored_coefficient(4)));
  CHECK_EQ(key.set_expanded(with_stored_coefficient(5)), Status::private_key_invalid);
}

TEST_CASE_FIXTURE(Signed44, "ML-DSA names bad arguments, and writes nothing") {
  const MlDsaPublicKey<MlDsa44> signer = key.public_key();
  Buffer output = untouched(signature.size());
  const Buffer long_context(256), short_mu(63);
  Random dead{dead_entropy};

  CHECK_EQ(ml_dsa_sign(key, message, random, MutableBytes{output}.subspan(1)),
           Status::output_too_small);
  CHECK_EQ(ml_dsa_sign(key, message, random, output, long_context), Status::context_too_long);
  CHECK_EQ(ml_dsa_sign(key, message, dead, output), Status::entropy_failed);
  CHECK_EQ(ml_dsa_sign_mu(key, short_mu, random, output), Status::wrong_digest_size);
  CHECK_EQ(ml_dsa_verify(signer, message, signature, long_context), Status::context_too_long);
  CHECK_EQ(ml_dsa_verify_mu(signer, short_mu, signature), Status::wrong_digest_size);
  CHECK_EQ(verify(Bytes{signature}.subspan(1)), Status::wrong_signature_size);
  CHECK_EQ(verify(joined(signature, {0})), Status::wrong_signature_size);
  CHECK_EQ(ml_dsa_verify(MlDsaPublicKey<MlDsa65>{signer.bytes()}, message, signature),
           Status::wrong_key_size);
  CHECK_EQ(ml_dsa_verify(MlDsaPublicKey<MlDsa44>{}, message, signature), Status::key_not_set);

  MlDsaMessage pieces{signer};
  Buffer mu(ml_dsa_mu_size);
  CHECK_EQ(pieces.finish(MutableBytes{output}.first(63)), Status::output_too_small);
  CHECK_OK(pieces.finish(mu));
  CHECK_EQ(pieces.finish(output), Status::wrong_state);

  CHECK_EQ(key.set_seed(Buffer(33)), Status::wrong_key_size);
  CHECK_EQ(ml_dsa_sign(key, message, random, output), Status::wrong_key_size);
  CHECK_EQ(output, untouched(output.size()));
}

}  // namespace
}  // namespace ferrule::test
