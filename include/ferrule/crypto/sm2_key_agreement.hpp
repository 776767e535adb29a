// SM2 key agreement (GB/T 32918.3), with SM3. Each side has a long-term key and an identity that
// the other knows, and sends a fresh ephemeral key.
#pragma once

#include "ferrule/crypto/sm2.hpp"

namespace ferrule {

enum class Sm2Role : std::uint8_t { initiator, responder };

// One side of an exchange: start(), send ephemeral_key(), receive(), optionally send
// confirmation(), then finish(). A call out of this order is wrong_state. A short output changes
// nothing; any other failure ends the exchange.
class Sm2KeyAgreement {
 public:
  static constexpr std::size_t confirmation_size = sm2_digest_size;

  // `public_key` is the other half of `key`. The arguments must outlive this object.
  Sm2KeyAgreement(Sm2Role role, const Sm2PrivateKey& key, const Sm2PublicKey& public_key, Bytes id)
      : role_{role}, key_{key}, public_key_{public_key}, id_{id} {}
  Sm2KeyAgreement(const Sm2KeyAgreement&) = delete;
  Sm2KeyAgreement& operator=(const Sm2KeyAgreement&) = delete;

  // Begins an exchange with a fresh ephemeral key, and drops any earlier one.
  Status start(Random& random);
  // The same with a given ephemeral private key, for known-answer tests. Never use one twice.
  Status start_with_ephemeral(Bytes scalar);

  // To send to the peer.
  const Sm2PublicKey& ephemeral_key() const { return ephemeral_point_; }

  // Computes the shared point, and wipes the ephemeral private key.
  Status receive(const Sm2PublicKey& peer, Bytes peer_id, const Sm2PublicKey& peer_ephemeral);

  // Writes confirmation_size bytes that show the peer that this side has the key.
  Status confirmation(MutableBytes output) const;

  // Fills all of `key`, but only if the peer's confirmation is right, and ends the exchange.
  Status finish(Bytes peer_confirmation, MutableBytes key);
  // For protocols that have no confirmation: with an impostor the two keys just differ.
  Status finish_unconfirmed(MutableBytes key);

 private:
  enum class Stage : std::uint8_t { idle, started, agreed };

  Status start(Status ephemeral);
  Status agree(const Sm2PublicKey& peer, Bytes peer_id, const Sm2PublicKey& peer_ephemeral);
  Status confirmation_of(Sm2Role sender, MutableBytes output) const;
  Status end(Status status);

  Sm2Role role_;
  Stage stage_ = Stage::idle;
  const Sm2PrivateKey& key_;
  const Sm2PublicKey& public_key_;
  Bytes id_;
  Sm2PrivateKey ephemeral_;
  Sm2PublicKey ephemeral_point_;
  Secret<2 * Sm2Curve::private_key_size + 2 * sm2_digest_size> seed_;  // The point, ZA and ZB.
  Secret<sm2_digest_size> transcript_;
};

}  // namespace ferrule
