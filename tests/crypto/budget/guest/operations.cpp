// The operations of a handshake through the public API, for the kernels' rig to time and trace.
#include <optional>

#include "actions.hpp"
#include "base/memory.hpp"
#include "ferrule/crypto/ecdh.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "ferrule/pki/signer.hpp"

namespace ferrule::test::guest {
namespace {

using Arguments = const MutableBytes*;

Result<std::size_t> read_seeded(void* context, MutableBytes output) {
  auto& state = *static_cast<std::uint32_t*>(context);
  for (std::uint8_t& byte : output) {
    state = state * 1664525 + 1013904223;
    byte = static_cast<std::uint8_t>(state >> 24);
  }
  return output.size();
}

class Device {
 public:
  Device(MutableBytes workspace, std::uint32_t seed) : entropy_{seed}, task_{workspace} {}

  Status act(Action action, std::uint16_t algorithm, WorkBudget budget, Arguments argument) {
    switch (action) {
      case Action::import_key: return import_key(algorithm, argument);
      case Action::export_key: return export_key(algorithm, argument);
      case Action::cancel: return task_.cancel(), Status::ok;
      case Action::poll: break;
      default: FERRULE_TRY(start(action, algorithm, argument));
    }
    return task_.poll(budget);
  }

 private:
  template <class Use>
  Status with_curve_key(std::uint16_t algorithm, const Use& use) {
    if (algorithm == p256) return use(p256_, P256{});
    return algorithm == p384 ? use(p384_, P384{}) : use(p521_, P521{});
  }

  Status import_key(std::uint16_t algorithm, Arguments part) {
    switch (algorithm) {
      case x25519: return x25519_.set(part[0]);
      case ml_kem768: return ml_kem_.set_expanded(part[0]);
      case ed25519: FERRULE_TRY(ed25519_.set(part[0])); return ed25519_public_.derive(ed25519_);
      case rsa:
        return rsa_.set({part[0], part[1], part[2], part[3], part[4], part[5], part[6], part[7]});
      default: return with_curve_key(algorithm, [&](auto& key, auto) { return key.set(part[0]); });
    }
  }

  Status export_key(std::uint16_t algorithm, Arguments output) {
    if (algorithm == x25519) return x25519_.export_to(output[0]);
    if (algorithm != ml_kem768) {
      return with_curve_key(algorithm, [&](auto& key, auto) { return key.export_to(output[0]); });
    }
    copy_bytes(ml_kem_.seed(), output[0]);
    copy_bytes(ml_kem_.expanded(), output[1]);
    return ml_kem_.status();
  }

  Status start(Action action, std::uint16_t algorithm, Arguments argument) {
    switch (action) {
      case Action::generate: return start_generation(algorithm, argument[0]);
      case Action::agree: return start_agreement(algorithm, argument[0], argument[1]);
      case Action::encapsulate:
        return task_.start<MlKemEncapsulation<MlKem768>>(Bytes{argument[0]}, random_, argument[1],
                                                         argument[2]);
      case Action::sign:
        return signer_for(scheme(algorithm).key_type)
            .start_sign(task_, scheme(algorithm), argument[0], random_, argument[1], size_);
      case Action::verify:
        return scheme(algorithm).start_verify(
            task_, {scheme(algorithm).key_type, {}, argument[0], argument[1]}, argument[2],
            argument[3]);
      case Action::sign_long:
        return task_.start<EddsaSigning<Ed25519>>(ed25519_, argument[0], argument[1]);
      default:
        return task_.start<EddsaVerification<Ed25519>>(ed25519_public_, argument[0], argument[1]);
    }
  }

  Status start_generation(std::uint16_t algorithm, MutableBytes output) {
    if (algorithm == x25519) return task_.start<X25519KeyGeneration>(x25519_, random_, output);
    if (algorithm == ml_kem768) return task_.start<MlKemKeyGeneration<MlKem768>>(ml_kem_, random_);
    return with_curve_key(algorithm, [&]<class Curve>(auto& key, Curve) {
      return task_.start<EcKeyGeneration<Curve>>(key, random_, output);
    });
  }

  Status start_agreement(std::uint16_t algorithm, Bytes peer, MutableBytes secret) {
    if (algorithm == x25519) return task_.start<X25519Agreement>(x25519_, peer, secret);
    if (algorithm == ml_kem768)
      return task_.start<MlKemDecapsulation<MlKem768>>(ml_kem_, peer, secret);
    return with_curve_key(algorithm, [&]<class Curve>(auto& key, Curve) {
      return task_.start<EcdhAgreement<Curve>>(key, peer, secret);
    });
  }

  static const pki::SignatureScheme& scheme(std::uint16_t code) {
    const auto* each = pki::all_schemes.begin();
    while ((*each)->tls_code != code) ++each;
    return **each;
  }

  pki::Signer signer_for(pki::KeyType type) const {
    const pki::Signer signers[] = {p256_, p384_, p521_, ed25519_};
    for (const pki::Signer& signer : signers) {
      if (signer.key_type() == type) return signer;
    }
    return static_cast<const RsaPrivateKey&>(rsa_);
  }

  std::uint32_t entropy_;
  Random random_{{read_seeded, &entropy_, 8}};  // Unseeded, so its first use is its longest.
  X25519PrivateKey x25519_;
  EcPrivateKey<P256> p256_;
  EcPrivateKey<P384> p384_;
  EcPrivateKey<P521> p521_;
  MlKemPrivateKey<MlKem768> ml_kem_;
  Ed25519PrivateKey ed25519_;
  Ed25519PublicKey ed25519_public_;
  legacy::RsaPrivateKey rsa_;
  std::size_t size_ = 0;
  Task task_;
};

alignas(Device) std::uint8_t memory[sizeof(Device)];

}  // namespace

extern "C" std::uint32_t act(Action action, std::uint16_t algorithm, std::uint32_t budget,
                             Arguments argument) {
  if (action == Action::set_up) {
    new (memory) Device{argument[0], load_le32(argument[1].data())};
    return 0;
  }
  auto& device = *std::launder(reinterpret_cast<Device*>(memory));
  return static_cast<std::uint32_t>(device.act(action, algorithm, WorkBudget{budget}, argument));
}

}  // namespace ferrule::test::guest
