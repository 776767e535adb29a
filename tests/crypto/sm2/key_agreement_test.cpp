// OpenSSL has no SM2 key agreement, so the expected values are the standard's formulas on OpenSSL's
// curve and hash. The self-test has the standard's own example.
#include "crypto/sm2/party.hpp"
#include "ferrule/crypto/ecdh.hpp"
#include "ferrule/crypto/sm2_key_agreement.hpp"
#include "support/reference.hpp"

namespace ferrule::test {
namespace {

TEST_CASE("Both sides of an SM2 exchange reach the standard's key and confirmations") {
  Seeded seeded{1};
  for (const std::size_t size : {1U, 16U, 32U, 33U, 100U}) {
    const Party a{seeded}, a_ephemeral{seeded}, b{seeded}, b_ephemeral{seeded};
    const Buffer a_id = seeded.bytes(seeded.below(40));
    const Buffer b_id = seeded.bytes(seeded.below(40));
    const Buffer shared =
        sm2_curve().sm2_agree(a.scalar, a_ephemeral.scalar, b.point, b_ephemeral.point);
    const Buffer identities = joined(a.reference_identity(a_id), b.reference_identity(b_id));
    const Buffer transcript =
        reference::hash("SM3", joined(joined(buffer_of(Bytes{shared}.first(32)), identities),
                                      joined(a_ephemeral.point, b_ephemeral.point)));
    const auto confirmation = [&](std::uint8_t label) {
      return reference::hash(
          "SM3", joined(joined({label}, buffer_of(Bytes{shared}.last(32))), transcript));
    };

    for (const bool is_a : {true, false}) {
      const Party& own = is_a ? a : b;
      Sm2KeyAgreement side{is_a ? Sm2Role::initiator : Sm2Role::responder, own.key, own.public_key,
                           is_a ? a_id : b_id};
      REQUIRE_OK(
          side.start_with_ephemeral(sm2_curve().number((is_a ? a_ephemeral : b_ephemeral).scalar)));
      REQUIRE_OK(side.receive((is_a ? b : a).public_key, is_a ? b_id : a_id,
                              (is_a ? b_ephemeral : a_ephemeral).public_key));
      Buffer output(32);
      REQUIRE_OK(side.confirmation(output));
      CHECK_EQ(output, confirmation(is_a ? 3 : 2));
      output.assign(size, 0xa5);
      REQUIRE_OK(side.finish(confirmation(is_a ? 2 : 3), output));
      CHECK_EQ(output, reference_kdf(joined(shared, identities), size));
    }
  }
}

TEST_CASE("An SM2 exchange keeps its order, and a wrong confirmation ends it with no key") {
  Seeded seeded{2};
  Random random{seeded.entropy()};
  const Party own{seeded}, peer{seeded};
  Sm2KeyAgreement side{Sm2Role::initiator, own.key, own.public_key, sm2_default_id};
  const auto receive = [&] { return side.receive(peer.public_key, {}, peer.public_key); };
  Buffer key(32, 0xa5);
  CHECK_EQ(receive(), Status::wrong_state);

  Buffer previous;
  for (const std::size_t confirmation_size : {32U, 0U}) {
    REQUIRE_OK(side.start(random));
    CHECK_NE(buffer_of(side.ephemeral_key().bytes()), previous);
    previous = buffer_of(side.ephemeral_key().bytes());
    CHECK_EQ(side.confirmation(key), Status::wrong_state);
    CHECK_EQ(side.finish_unconfirmed(key), Status::wrong_state);
    REQUIRE_OK(receive());
    CHECK_EQ(receive(), Status::wrong_state);

    Buffer reflected(32);
    CHECK_EQ(side.confirmation(MutableBytes{key}.first(31)), Status::output_too_small);
    CHECK_EQ(side.finish_unconfirmed({}), Status::output_too_small);
    REQUIRE_OK(side.confirmation(reflected));
    CHECK_EQ(side.finish(Bytes{reflected}.first(confirmation_size), key),
             Status::key_confirmation_failed);
    CHECK_EQ(side.finish_unconfirmed(key), Status::wrong_state);
  }
  CHECK_EQ(key, Buffer(32, 0xa5));
}

TEST_CASE("An SM2 exchange names a bad key or identity, and keys that would cancel") {
  const ReferenceCurve& curve = sm2_curve();
  const Party ephemeral{Integer{9}};
  const Integer weighted = curve.sm2_weight(ephemeral.point) * 9;
  const Party usual{Integer{4}}, cancelling{curve.n - weighted}, doubling{weighted};
  const auto exchange = [&](const Party& own, const Sm2PublicKey& peer, Bytes id,
                            const Sm2PublicKey& sent) {
    Sm2KeyAgreement side{Sm2Role::responder, own.key, own.public_key, {}};
    REQUIRE_OK(side.start_with_ephemeral(curve.number(9)));
    const Status status = side.receive(peer, id, sent);
    Buffer key(16);
    CHECK_EQ(side.finish_unconfirmed(key), status == Status::ok ? Status::ok : Status::wrong_state);
    return status;
  };
  const Sm2PublicKey off_curve{joined({4}, curve.pair(1, 1))};
  const Sm2PublicKey& sent = ephemeral.public_key;
  CHECK_EQ(exchange(usual, off_curve, {}, sent), Status::point_not_on_curve);
  CHECK_EQ(exchange(usual, usual.public_key, {}, off_curve), Status::point_not_on_curve);
  CHECK_EQ(exchange(usual, usual.public_key, Buffer(sm2_max_id_size + 1), sent),
           Status::context_too_long);
  CHECK_EQ(exchange(usual, cancelling.public_key, {}, sent), Status::point_of_small_order);
  CHECK_EQ(exchange(cancelling, usual.public_key, {}, sent), Status::point_of_small_order);
  CHECK_OK(exchange(usual, doubling.public_key, {}, sent));

  const Sm2PrivateKey empty;
  Sm2KeyAgreement keyless{Sm2Role::initiator, empty, usual.public_key, {}};
  CHECK_EQ(keyless.start_with_ephemeral(curve.number(9)), Status::key_not_set);
  CHECK(keyless.ephemeral_key().bytes().empty());
}

TEST_CASE("Generated keys and plain ECDH on the SM2 curve match OpenSSL's group law") {
  Seeded seeded{3};
  Random random{seeded.entropy()};
  for (int trial = 0; trial < 4; ++trial) {
    const Party peer{seeded};
    Sm2PrivateKey key;
    Sm2PublicKey public_key;
    Buffer scalar(32), secret(32);
    REQUIRE_OK(key.generate(random));
    REQUIRE_OK(key.export_to(scalar));
    REQUIRE_OK(public_key.derive(key));
    const Party same{Integer::from_bytes(scalar)};
    CHECK_EQ(buffer_of(public_key.bytes()), joined({4}, same.point));
    REQUIRE_OK(ecdh(key, peer.public_key, secret));
    CHECK_EQ(Integer::from_bytes(secret),
             sm2_curve().first_of(sm2_curve().combine(0, peer.scalar, same.point)));
  }
}

}  // namespace
}  // namespace ferrule::test
