// X25519MLKEM768 (draft-ietf-tls-ecdhe-mlkem). In the shares and the secret, ML-KEM's part is
// first.
#include <memory>
#include <new>
#include <optional>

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

  KemClient() {}
  KemClient(const KemClient&) = delete;
  ~KemClient() { enter(Stage::none); }

  Status make_own(const Shares& shares, WorkBudget& budget) {
    if (enter(Stage::generation)) {
      new (&generation) MlKemKeyGeneration<Kem>(key_, *shares.random, shares.route);
    }
    FERRULE_TRY(generation.poll(budget));
    copy_bytes(key_.public_key().bytes(), shares.own);
    return Status::ok;
  }

  Status finish(const Shares& shares, WorkBudget& budget) {
    if (enter(Stage::decapsulation)) {
      new (&decapsulation)
          MlKemDecapsulation<Kem>(key_, shares.peer.first(peer_size), shares.secret);
    }
    return decapsulation.poll(budget);
  }

 private:
  enum class Stage : std::uint8_t { none, generation, decapsulation };

  // Ends the present stage, and says that the next is to be started, unless they are the same.
  bool enter(Stage next) {
    if (stage_ == next) return false;
    if (stage_ == Stage::generation) std::destroy_at(&generation);
    if (stage_ == Stage::decapsulation) std::destroy_at(&decapsulation);
    stage_ = next;
    return true;
  }

  MlKemPrivateKey<Kem> key_;
  union {  // A std::variant would link abort() into a debug build.
    MlKemKeyGeneration<Kem> generation;
    MlKemDecapsulation<Kem> decapsulation;
  };
  Stage stage_ = Stage::none;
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
