// X25519MLKEM768 (draft-ietf-tls-ecdhe-mlkem). In the shares and the secret, ML-KEM's part is
// first.
#include <variant>

#include "base/memory.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "tls/handshake/diffie_hellman.hpp"

namespace ferrule::tls {
namespace {

using detail::Shares;
using Kem = MlKem768;

// The client makes a key pair, and decapsulates.
class KemClient {
 public:
  static constexpr std::size_t own_size = Kem::public_key_size, peer_size = Kem::ciphertext_size;

  Status make_own(const Shares& shares, WorkBudget& budget) {
    FERRULE_TRY(stage<MlKemKeyGeneration<Kem>>(*shares.random, shares.route).poll(budget));
    copy_bytes(key_.public_key().bytes(), shares.own);
    return Status::ok;
  }

  Status finish(const Shares& shares, WorkBudget& budget) {
    return stage<MlKemDecapsulation<Kem>>(shares.peer.first(peer_size), shares.secret).poll(budget);
  }

 private:
  // Starts it, unless it is the present one.
  template <class Stage, class... Argument>
  Stage& stage(Argument&&... arguments) {
    Stage* const present = std::get_if<Stage>(&stage_);
    return present != nullptr ? *present : stage_.emplace<Stage>(key_, arguments...);
  }

  MlKemPrivateKey<Kem> key_;
  std::variant<std::monostate, MlKemKeyGeneration<Kem>, MlKemDecapsulation<Kem>> stage_;
};

// The server has the client's share from the start, and encapsulates.
class KemServer {
 public:
  static constexpr std::size_t own_size = Kem::ciphertext_size, peer_size = Kem::public_key_size;

  Status make_own(const Shares& shares, WorkBudget& budget) {
    if (!encapsulation_) {
      encapsulation_.emplace(shares.peer.first(peer_size), *shares.random, shares.own,
                             shares.secret, shares.route);
    }
    const Status status = encapsulation_->poll(budget);
    return status == Status::public_key_invalid ? Status::key_share_invalid : status;
  }

  static Status finish(const Shares& /*shares*/, WorkBudget& /*budget*/) { return Status::ok; }

 private:
  std::optional<MlKemEncapsulation<Kem>> encapsulation_;
};

template <class KemSide>
class Hybrid {
 public:
  static constexpr std::size_t share_size = KemSide::own_size + x25519_size;

  explicit Hybrid(Shares& shares)
      : shares_{shares},
        curve_shares_{.random = shares.random,
                      .route = shares.route,
                      .own = shares.own.last(x25519_size),
                      .secret = shares.secret.last(x25519_size)} {}

  Status poll(WorkBudget& budget) {
    const bool has_peer = !shares_.peer.empty();
    if (has_peer && shares_.peer.size() != KemSide::peer_size + x25519_size) {
      return Status::key_share_invalid;
    }
    if (!has_own_kem_part_) FERRULE_TRY(kem_.make_own(shares_, budget));
    has_own_kem_part_ = true;
    if (has_peer) {
      FERRULE_TRY(kem_.finish(shares_, budget));
      curve_shares_.peer = shares_.peer.last(x25519_size);
    }
    const Status status = curve_.poll(budget);
    shares_.has_own = curve_shares_.has_own;
    return status;
  }

 private:
  Shares& shares_;
  Shares curve_shares_;
  bool has_own_kem_part_ = false;
  KemSide kem_;
  detail::DiffieHellman<detail::X25519Kind> curve_{curve_shares_};
};

constexpr detail::KeyExchange hybrid_exchange{
    detail::KeyExchange::side<Hybrid<KemClient>>, detail::KeyExchange::side<Hybrid<KemServer>>,
    Kem::shared_secret_size + x25519_size, /*serves_12=*/false};

}  // namespace

constinit const Group x25519_ml_kem768{0x11ec, "X25519MLKEM768", &hybrid_exchange};

}  // namespace ferrule::tls
