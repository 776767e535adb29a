#include "ferrule/crypto/ecdh.hpp"
#include "ferrule/crypto/ecdsa.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "firmware/apps/bench/inputs.hpp"
#include "firmware/apps/bench/row.hpp"

namespace ferrule::app::bench {
namespace {

template <class Curve>
EcPrivateKey<Curve> private_key(const Meter& meter, std::uint32_t index) {
  return EcPrivateKey<Curve>{Buffer<Curve::private_key_size>{Input::key, index}, meter.route()};
}

template <class Curve>
Status keygen(Meter& meter, std::uint32_t expected) {
  Checksum sum;
  for (std::uint32_t i = 0; i < public_key_inputs; ++i) {
    const auto key = private_key<Curve>(meter, i);
    EcPublicKey<Curve> public_key;
    FERRULE_TRY(meter.time([&] { return public_key.derive(key); }));
    sum.add(public_key.bytes());
  }
  return sum.expect(expected);
}

// Hedged signatures have no known answer, so each is verified.
template <class Curve>
Status sign(Meter& meter, std::uint32_t /*expected*/) {
  std::uint32_t draws = 0;
  Random random{{repeatable_noise, &draws, 8}, {}, meter.route()};
  FERRULE_TRY(random.reseed());
  const auto key = private_key<Curve>(meter, 0);
  EcPublicKey<Curve> public_key;
  FERRULE_TRY(public_key.derive(key));

  for (std::uint32_t i = 0; i < public_key_inputs; ++i) {
    const Buffer<Curve::private_key_size> digest{Input::message, i};
    Buffer<Curve::signature_size> signature;
    FERRULE_TRY(meter.time([&] { return ecdsa_sign(key, digest, random, signature); }));
    FERRULE_TRY(ecdsa_verify(public_key, digest, signature));
  }
  return Status::ok;
}

// `expected` is of the signatures, which are those of RFC 6979.
template <class Curve, const HashAlgorithm& Algorithm>
Status verify(Meter& meter, std::uint32_t expected) {
  const auto key = private_key<Curve>(meter, 0);
  EcPublicKey<Curve> public_key;
  FERRULE_TRY(public_key.derive(key));

  Checksum sum;
  for (std::uint32_t i = 0; i < public_key_inputs; ++i) {
    const Buffer<Curve::private_key_size> digest{Input::message, i};
    Buffer<Curve::signature_size> signature;
    FERRULE_TRY(ecdsa_sign_deterministic(key, Algorithm, digest, signature));
    FERRULE_TRY(meter.time([&] { return ecdsa_verify(public_key, digest, signature); }));
    sum.add(signature);
  }
  return sum.expect(expected);
}

template <class Curve>
Status agree(Meter& meter, std::uint32_t expected) {
  EcPublicKey<Curve> peer;
  FERRULE_TRY(peer.derive(private_key<Curve>(meter, public_key_inputs)));

  Checksum sum;
  for (std::uint32_t i = 0; i < public_key_inputs; ++i) {
    const auto key = private_key<Curve>(meter, i);
    Buffer<Curve::shared_secret_size> secret;
    FERRULE_TRY(meter.time([&] { return ecdh(key, peer, secret); }));
    sum.add(secret);
  }
  return sum.expect(expected);
}

template <bool WithPeer>
Status montgomery(Meter& meter, std::uint32_t expected) {
  Checksum sum;
  for (std::uint32_t i = 0; i < public_key_inputs; ++i) {
    const X25519PrivateKey key{Buffer<x25519_size>{Input::key, i}, meter.route()};
    const Buffer<x25519_size> peer{Input::nonce, i};
    Buffer<x25519_size> output;
    FERRULE_TRY(meter.time(
        [&] { return WithPeer ? x25519(key, peer, output) : x25519_public_key(key, output); }));
    sum.add(output);
  }
  return sum.expect(expected);
}
constexpr auto x25519_keygen = montgomery<false>;
constexpr auto x25519_agree = montgomery<true>;

constexpr Row rows[] = {
    {"p256-keygen", 0, keygen<P256>, 0x4caf0eb7},         {"p256-sign", 0, sign<P256>},
    {"p256-verify", 0, verify<P256, sha256>, 0x0e867e70}, {"p256-ecdh", 0, agree<P256>, 0x8d8c94be},
    {"p384-keygen", 0, keygen<P384>, 0xe9577f61},         {"p384-sign", 0, sign<P384>},
    {"p384-verify", 0, verify<P384, sha384>, 0x02e7df0a}, {"p384-ecdh", 0, agree<P384>, 0xe133e199},
    {"x25519-keygen", 0, x25519_keygen, 0x36fe14b7},      {"x25519", 0, x25519_agree, 0x09fcd7d8},
};

}  // namespace

std::span<const Row> curve_rows() { return rows; }

}  // namespace ferrule::app::bench
